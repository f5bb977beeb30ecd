import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ArenasModule } from '../arenas/arenas.module';
import { BattleListService } from './battles/battle-list.service';
import { BattleScanRepository } from './battles/battle-scan.repository';
import { BattleSearchService } from './battles/battle-search.service';
import { BattlesController } from './battles/battles.controller';
import { BattlesRepository } from './battles/battles.repository';
import { BattlesService } from './battles/battles.service';
import { PairFilesService } from './pair-files/pair-files.service';
import { ChecksController } from './checks/checks.controller';
import { ChecksService } from './checks/checks.service';
import { FindingsRepository } from './checks/findings.repository';
import { FindingsService } from './checks/findings.service';
import { BriefsService } from './comparisons/briefs.service';
import { ComparisonsController } from './comparisons/comparisons.controller';
import { ComparisonsRepository } from './comparisons/comparisons.repository';
import { ComparisonsService } from './comparisons/comparisons.service';
import { JustificationsRepository } from './comparisons/justifications.repository';
import { JustificationsService } from './comparisons/justifications.service';
import { SequenceEntity } from './comparisons/sequence.entity';
import { SequencesRepository } from './comparisons/sequences.repository';
import { SequencesService } from './comparisons/sequences.service';
import { CaseTextsRepository } from './explaining/case-texts.repository';
import { ExplainController } from './explaining/explain.controller';
import { ExplainService } from './explaining/explain.service';
import { GateFindingsService } from './explaining/gate-findings.service';
import { ArenaPagesRepository } from './fitting/arena-pages.repository';
import { ArenaReader } from './fitting/arena-reader';
import { ChangedBattlesRepository } from './fitting/changed-battles.repository';
import { ChatTalliesRepository } from './fitting/chat-tallies.repository';
import { JudgeCostsService } from './fitting/judge-costs.service';
import { ReportExtrasService } from './fitting/report-extras.service';
import { ReportPool } from './fitting/report-pool';
import { ReportsController } from './fitting/reports.controller';
import { ReportsService } from './fitting/reports.service';
import { RunFactsRepository } from './fitting/run-facts.repository';
import { SweepFactsRepository } from './fitting/sweep-facts.repository';
import { VariablesReader } from './fitting/variables-reader';
import { HiddenCasesRepository } from './hidden/hidden-cases.repository';
import { HiddenCasesService } from './hidden/hidden-cases.service';
import { LatestController } from './latest/latest.controller';
import { LatestService } from './latest/latest.service';
import { MethodController } from './method/method.controller';
import { MethodRepository } from './method/method.repository';
import { MethodService } from './method/method.service';
import { PublicLeaderboardsRepository } from './public/public-leaderboards.repository';
import { PublicLeaderboardsService } from './public/public-leaderboards.service';
import { PublicRefreshService } from './public/public-refresh.service';
import { PublicController } from './public/public.controller';
import { PublicationService } from './public/publication.service';
import { SharingController } from './sharing/sharing.controller';
import { SharingRepository } from './sharing/sharing.repository';
import { SharingService } from './sharing/sharing.service';
import { SnapshotEntity } from './sharing/snapshot.entity';
import { SnapshotsRepository } from './sharing/snapshots.repository';
import { SnapshotsService } from './sharing/snapshots.service';
import { VariablesController } from './variables/variables.controller';
import { VariablesService } from './variables/variables.service';

@Module({
  imports: [ArenasModule, TypeOrmModule.forFeature([SequenceEntity, SnapshotEntity])],
  controllers: [
    BattlesController,
    ChecksController,
    ComparisonsController,
    ExplainController,
    LatestController,
    MethodController,
    PublicController,
    ReportsController,
    SharingController,
    VariablesController,
  ],
  providers: [
    ArenaPagesRepository,
    ArenaReader,
    BattleListService,
    BattleScanRepository,
    BattleSearchService,
    BattlesRepository,
    BattlesService,
    PairFilesService,
    BriefsService,
    CaseTextsRepository,
    ChecksService,
    ComparisonsRepository,
    ComparisonsService,
    ExplainService,
    FindingsRepository,
    FindingsService,
    GateFindingsService,
    HiddenCasesRepository,
    HiddenCasesService,
    JudgeCostsService,
    JustificationsRepository,
    JustificationsService,
    LatestService,
    MethodRepository,
    MethodService,
    PublicationService,
    PublicLeaderboardsRepository,
    PublicLeaderboardsService,
    PublicRefreshService,
    ReportExtrasService,
    ReportPool,
    ReportsService,
    RunFactsRepository,
    SequencesRepository,
    SequencesService,
    SharingRepository,
    SharingService,
    SnapshotsRepository,
    SnapshotsService,
    SweepFactsRepository,
    ChangedBattlesRepository,
    ChatTalliesRepository,
    VariablesReader,
    VariablesService,
  ],
  exports: [
    ChangedBattlesRepository,
    ComparisonsRepository,
    ComparisonsService,
    FindingsService,
    GateFindingsService,
    HiddenCasesService,
    MethodService,
    PublicLeaderboardsRepository,
    ReportsService,
    SequencesService,
    SweepFactsRepository,
    ChatTalliesRepository,
    VariablesService,
  ],
})
export class ReportsModule {}
