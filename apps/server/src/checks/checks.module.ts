import { Module } from '@nestjs/common';
import { ArenasModule } from '../arenas/arenas.module';
import { ChecksController } from './checks.controller';
import { ChecksService } from './checks.service';

@Module({ imports: [ArenasModule], controllers: [ChecksController], providers: [ChecksService] })
export class ChecksModule {}
