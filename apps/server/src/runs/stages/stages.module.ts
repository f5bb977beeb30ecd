import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ArenasModule } from '../../arenas/arenas.module';
import { CallsModule } from '../../calls/calls.module';
import { RunRecordsModule } from '../records/run-records.module';
import { CascadeVotesRepository } from './cascade/cascade-votes.repository';
import { CascadesService } from './cascade/cascades.service';
import { ControlVoteEntity } from './control/control-vote.entity';
import { ControlVotesRepository } from './control/control-votes.repository';
import { GeneratedResponsesRepository } from './generate/generated-responses.repository';
import { InquiryVotesRepository } from './inquiry/inquiry-votes.repository';
import { JudgeVotesRepository } from './judge/judge-votes.repository';
import { PlanService } from './plan/plan.service';
import { RoundsRepository } from './plan/rounds.repository';
import { RoundsService } from './plan/rounds.service';
import { ResultsService } from './results.service';
import { StagesService } from './stages.service';
import { TextsRepository } from './texts/texts.repository';

const shared = [PlanService, ResultsService, StagesService, TextsRepository];

@Module({
  imports: [ArenasModule, CallsModule, RunRecordsModule, TypeOrmModule.forFeature([ControlVoteEntity])],
  providers: [
    ...shared,
    CascadesService,
    CascadeVotesRepository,
    ControlVotesRepository,
    GeneratedResponsesRepository,
    InquiryVotesRepository,
    JudgeVotesRepository,
    RoundsRepository,
    RoundsService,
  ],
  exports: shared,
})
export class StagesModule {}
