import { Column, ForeignKey, PrimaryColumn } from 'typeorm';
import { ArenaEntity } from '../arenas/arena.entity';
import { RunEntity } from './run.entity';

/** A row that one run has found, and that is deleted with that run or with its arena. */
export abstract class RunResultRow {
  @PrimaryColumn('int')
  @ForeignKey(() => RunEntity, { onDelete: 'CASCADE' })
  runId!: number;

  @Column('int')
  @ForeignKey(() => ArenaEntity, { onDelete: 'CASCADE' })
  arenaId!: number;
}
