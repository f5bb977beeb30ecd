import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { ArenaEntity } from '../../arenas/arena.entity';
import type { Limits, CallPace } from '../../calls/limits/pace';
import type { HasClock } from './sweep-clock';

/** One sweep's use of one judge or contestant. */
export interface CallerUse {
  /** Among that sweep's callers. */
  index: number;
  /** As that sweep's config gives them. */
  limits: Limits;
  /** It had more calls to make than the limits left room for. */
  waits: boolean;
  /** When it last started a call. */
  servedAt: number;
}

/** Times are on its own clock. The keys of `paces` and `uses` stand for a judge or contestant at one server. */
export interface SharedState extends HasClock {
  paces?: Record<string, CallPace>;
  /** Those at work, by id. */
  sweeps?: Record<number, { seenAt: number; uses: Record<string, CallerUse> }>;
}

/** What the sweeps of an arena share. Every step of one of them holds this row's lock. */
@Entity('shared_limits')
export class SharedLimitsEntity {
  @PrimaryColumn('int')
  @ForeignKey(() => ArenaEntity, { onDelete: 'CASCADE' })
  arenaId!: number;

  @Column('jsonb')
  state!: SharedState;
}
