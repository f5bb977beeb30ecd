import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccessModule } from '../access/access.module';
import { ArenaEntity } from './arena.entity';
import { ArenaVersionsGateway } from './arena-versions.gateway';
import { ArenasController } from './arenas.controller';
import { ArenasRepository } from './arenas.repository';
import { ArenasService } from './arenas.service';
import { CheckRunner } from './checks/check-runner';
import { ArtifactsService } from './files/artifacts.service';
import { FileDeletionRepository } from './files/file-deletion.repository';
import { FilesController } from './files/files.controller';
import { FilesRepository } from './files/files.repository';
import { FilesService } from './files/files.service';
import { ChangeEntity } from './history/change.entity';
import { ChangesRepository } from './history/changes.repository';
import { ImportEntity } from './history/import.entity';
import { ImportsRepository } from './history/imports.repository';
import { UnpublishedImportsRepository } from './history/unpublished-imports.repository';
import { RenamingsRepository } from './names/renamings.repository';
import { CasesRepository } from './records/cases.repository';
import { ExcludedRaterEntity } from './records/excluded-rater.entity';
import { ExcludedRatersRepository } from './records/excluded-raters.repository';
import { ContentsRepository } from './setup/contents.repository';
import { ContestantEntity } from './setup/contestant.entity';
import { JudgeEntity } from './setup/judge.entity';
import { SelfNamingRepository } from './setup/self-naming.repository';
import { SelfNamingService } from './setup/self-naming.service';
import { SetupRepository } from './setup/setup.repository';
import { SetupService } from './setup/setup.service';

const shared = [
  ArtifactsService,
  FileDeletionRepository,
  FilesRepository,
  FilesService,
  ArenasRepository,
  ArenasService,
  CasesRepository,
  ChangesRepository,
  CheckRunner,
  ContentsRepository,
  ExcludedRatersRepository,
  ImportsRepository,
  RenamingsRepository,
  SelfNamingRepository,
  SelfNamingService,
  SetupRepository,
  SetupService,
  UnpublishedImportsRepository,
];

@Module({
  imports: [
    AccessModule,
    TypeOrmModule.forFeature([
      ArenaEntity,
      ChangeEntity,
      ContestantEntity,
      ExcludedRaterEntity,
      ImportEntity,
      JudgeEntity,
    ]),
  ],
  controllers: [ArenasController, FilesController],
  providers: [...shared, ArenaVersionsGateway],
  exports: shared,
})
export class ArenasModule {}
