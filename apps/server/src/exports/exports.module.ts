import { Module } from '@nestjs/common';
import { ArenasModule } from '../arenas/arenas.module';
import { ComparisonsModule } from '../comparisons/comparisons.module';
import { ExportsController } from './exports.controller';
import { ExportsService } from './exports.service';

@Module({
  imports: [ArenasModule, ComparisonsModule],
  controllers: [ExportsController],
  providers: [ExportsService],
  exports: [ExportsService],
})
export class ExportsModule {}
