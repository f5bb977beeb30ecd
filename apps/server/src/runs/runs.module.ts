import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ArenasModule } from '../arenas/arenas.module';
import { CallsModule } from '../calls/calls.module';
import { ReportsModule } from '../reports/reports.module';
import { AttendanceRepository } from './attendance/attendance.repository';
import { AttendanceService } from './attendance/attendance.service';
import { EarlierGatesRepository } from './gates/earlier-gates.repository';
import { EarlierGatesService } from './gates/earlier-gates.service';
import { GateFiltersService } from './gates/gate-filters.service';
import { GatesService } from './gates/gates.service';
import { InquiriesService } from './inquiries/inquiries.service';
import { RunListModule } from './listing/run-list.module';
import { EarlierResponsesRepository } from './local-work/earlier-responses.repository';
import { EarlierResponsesService } from './local-work/earlier-responses.service';
import { LocalWorkController } from './local-work/local-work.controller';
import { LocalWorkRepository } from './local-work/local-work.repository';
import { LocalWorkService } from './local-work/local-work.service';
import { RunRecordsModule } from './records/run-records.module';
import { RunProgressService } from './run-progress.service';
import { RunEntity } from './run.entity';
import { RunsController } from './runs.controller';
import { RunsRepository } from './runs.repository';
import { RunsService } from './runs.service';
import { SweepsController } from './sweeps.controller';
import { SweepsModule } from './sweeps/sweeps.module';
import { UnattendedRunsService } from './unattended-runs.service';

@Module({
  imports: [
    ArenasModule,
    CallsModule,
    ReportsModule,
    RunListModule,
    RunRecordsModule,
    SweepsModule,
    TypeOrmModule.forFeature([RunEntity]),
  ],
  controllers: [LocalWorkController, RunsController, SweepsController],
  providers: [
    AttendanceRepository,
    AttendanceService,
    EarlierGatesRepository,
    EarlierGatesService,
    EarlierResponsesRepository,
    EarlierResponsesService,
    GateFiltersService,
    GatesService,
    InquiriesService,
    LocalWorkRepository,
    LocalWorkService,
    RunProgressService,
    RunsRepository,
    RunsService,
    UnattendedRunsService,
  ],
  exports: [
    GateFiltersService,
    InquiriesService,
    LocalWorkService,
    RunProgressService,
    RunsRepository,
    RunsService,
  ],
})
export class RunsModule {}
