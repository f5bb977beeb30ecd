import type { Settler, Winner } from '@tiebreak/contracts';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { KEY, KeyColumn } from '../../../platform/store/key.column';
import { RunResultRow } from '../../run-result-row.entity';

/** A judge's answer in an inquiry, under the names that its run has. `modelA` was shown first. */
@Entity('inquiry_votes')
@Index('inquiry_votes_by_revision', ['arenaId', 'revision'])
export class InquiryVoteEntity extends RunResultRow {
  @PrimaryColumn(KEY)
  judge!: string;

  @KeyColumn()
  revision!: string;

  @PrimaryColumn(KEY)
  caseKey!: string;

  @PrimaryColumn(KEY)
  modelA!: string;

  @PrimaryColumn(KEY)
  modelB!: string;

  @PrimaryColumn('int')
  turn!: number;

  @PrimaryColumn('int')
  trial!: number;

  @PrimaryColumn('int')
  repeat!: number;

  @Column('text')
  winner!: Winner;

  /** The winner on each criterion that the judge answered. */
  @Column('jsonb')
  criteria!: { name: string; winner: Winner }[];

  /** For a failure, its message. */
  @Column('text', { nullable: true })
  justification!: string | null;

  /** Why the winner is `error`. */
  @Column('text', { nullable: true })
  failure!: string | null;

  /** Set if no model was asked. The battle then has this one vote, with repeat 0 and no shown order. */
  @Column('text', { nullable: true })
  settledBy!: Settler | null;

  /** The call has the cost, the raw reply and the model that answered. */
  @Column('uuid', { nullable: true })
  callId!: string | null;
}
