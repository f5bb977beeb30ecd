import type { Winner } from '@tiebreak/contracts';
import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { ArenaEntity } from '../arenas/arena.entity';
import { KEY } from '../store/key-column';

/** A judge's choice between the baseline's response to a case and its response to an unrelated one. */
@Entity('control_votes')
export class ControlVoteEntity {
  @PrimaryColumn('int')
  @ForeignKey(() => ArenaEntity, { onDelete: 'CASCADE' })
  arenaId!: number;

  @PrimaryColumn(KEY)
  judge!: string;

  @PrimaryColumn(KEY)
  revision!: string;

  @PrimaryColumn(KEY)
  baseline!: string;

  @PrimaryColumn(KEY)
  caseKey!: string;

  /** Whether the case's own response was shown first. */
  @PrimaryColumn('boolean')
  ownFirst!: boolean;

  @Column('text')
  winner!: Winner;
}
