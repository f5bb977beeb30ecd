import { type DynamicModule, Module } from '@nestjs/common';
import type { Store } from '@tiebreak/database';
import { AccessModule } from './access/access.module';
import { ArenasModule } from './arenas/arenas.module';
import { BattlesModule } from './battles/battles.module';
import { ChecksModule } from './checks/checks.module';
import { ComparisonsModule } from './comparisons/comparisons.module';
import { BackupsModule } from './backups/backups.module';
import { ExportsModule } from './exports/exports.module';
import { ImportsModule } from './imports/imports.module';
import { LatestModule } from './latest/latest.module';
import { LiveModule } from './live/live.module';
import { MethodModule } from './method/method.module';
import { OperationsModule } from './operations/operations.module';
import { ReportsModule } from './reports/reports.module';
import { ServerOptions } from './server-options';
import { SetupModule } from './setup/setup.module';
import { SharingModule } from './sharing/sharing.module';
import { StoreModule } from './store/store.module';
import { SweepsModule } from './sweeps/sweeps.module';
import { SystemModule } from './system/system.module';
import { VotingModule } from './voting/voting.module';

@Module({
  imports: [
    AccessModule,
    ArenasModule,
    BattlesModule,
    ChecksModule,
    ComparisonsModule,
    BackupsModule,
    ExportsModule,
    ImportsModule,
    LatestModule,
    LiveModule,
    MethodModule,
    OperationsModule,
    ReportsModule,
    SetupModule,
    SharingModule,
    SweepsModule,
    SystemModule,
    VotingModule,
  ],
})
export class AppModule {
  static of(store: Store, options: ServerOptions): DynamicModule {
    return {
      module: AppModule,
      global: true,
      imports: [StoreModule.of(store)],
      providers: [{ provide: ServerOptions, useValue: options }],
      exports: [ServerOptions],
    };
  }
}
