import type { JudgeDrift, Warning, Winner } from '@tiebreak/contracts';
import { Column, Entity, Index } from 'typeorm';
import { RunResultRow } from '../run-result-row.entity';

/** The stored votes that one judge is asked about again. */
export interface DriftSample {
  judge: string;
  revision: string;
  voteIds: number[];
  /** The votes are those that a cascade's strong judge gave. */
  strongOnly?: boolean;
  /** Why there are none. */
  unchecked?: Warning;
}

export type DriftResult = Omit<JudgeDrift, 'changed' | 'outdated' | 'strongOnly'> & {
  changed: { voteId: number; now: Winner }[];
};

/**
 * One attempt at a check for drift, whose run is an inquiry. Judges have the names of that run. Votes are named by
 * their ids alone, so that renaming a contestant and deleting a case have nothing to change here.
 */
@Entity('drift_checks')
@Index('drift_checks_in_order', ['arenaId', 'runId'])
export class DriftCheckEntity extends RunResultRow {
  /** Its calls have this repeat number and the next. The attempts at one check share them, and so share the cache. */
  @Column('int')
  firstRepeat!: number;

  @Column('jsonb')
  samples!: DriftSample[];

  /** Set when it is first read after its run has ended. */
  @Column('jsonb', { nullable: true })
  results!: DriftResult[] | null;
}
