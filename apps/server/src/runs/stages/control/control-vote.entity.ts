import type { Winner } from '@tiebreak/contracts';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { KEY, KeyColumn } from '../../../platform/store/key.column';
import { RunResultRow } from '../../run-result-row.entity';

/**
 * A judge's choice between the baseline's response to a case and its response to an unrelated one. A whole set is
 * stored when it is planned, so that one which was cut short cannot look complete.
 */
@Entity('control_votes')
@Index('control_votes_by_judge', ['arenaId', 'judge', 'revision', 'baseline', 'runId'])
export class ControlVoteEntity extends RunResultRow {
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

  /** The case that the other response answers. */
  @KeyColumn()
  otherCaseKey!: string;

  /** The hash of all that the judge is shown. */
  @KeyColumn()
  pairHash!: string;

  /** Null until the judge has been asked. */
  @Column('text', { nullable: true })
  winner!: Winner | null;

  /** Why the winner is `error`. */
  @Column('text', { nullable: true })
  failure!: string | null;

  @Column('timestamptz')
  plannedAt!: Date | string;
}

/** Each of these has one set of controls at most. */
export type ControlSetKey = Pick<ControlVoteEntity, 'runId' | 'arenaId' | 'judge' | 'revision' | 'baseline'>;
