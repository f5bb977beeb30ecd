import { Module } from '@nestjs/common';
import { ArenasModule } from '../arenas/arenas.module';
import { ComparisonsModule } from '../comparisons/comparisons.module';
import { BattleSearchService } from './battle-search.service';
import { BattleService } from './battle.service';
import { BattlesController } from './battles.controller';

@Module({
  imports: [ArenasModule, ComparisonsModule],
  controllers: [BattlesController],
  providers: [BattleSearchService, BattleService],
})
export class BattlesModule {}
