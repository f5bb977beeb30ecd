import type { FailedCall, RequestTraits } from '@tiebreak/providers';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { KeyColumn } from '../../platform/store/key.column';
import { BatchEntity } from './batch.entity';

/** What a model said is in `calls`, under the request's id. An `unsent` request cost nothing, and was no attempt. */
export type RequestOutcome =
  { kind: 'answered' } | { kind: 'failed'; failure: Omit<FailedCall, 'text'> } | { kind: 'unsent' };

/** One call in a batch. Its prompt is not stored. */
@Entity('batch_requests')
@Index('batch_requests_by_batch', ['batchId'])
@Index('batch_requests_open', ['identity'], { unique: true, where: 'outcome IS NULL' })
@Index('batch_requests_settled', ['identity'], { where: 'outcome IS NOT NULL' })
export class BatchRequestEntity {
  /** Also its `custom_id`, and the id of its call and of its line in the ledger. */
  @PrimaryColumn('uuid')
  id!: string;

  @Column('uuid')
  @ForeignKey(() => BatchEntity, { onDelete: 'CASCADE' })
  batchId!: string;

  /** In its batch, from 0. */
  @Column('int')
  place!: number;

  /** The sweep whose budget and run pay for it. No foreign key, since it is paid for even if that is deleted. */
  @Column('int')
  sweepId!: number;

  /** See `CacheLookup`. Null once its case is deleted: only the cost of its reply is then stored. */
  @KeyColumn({ nullable: true })
  identity!: string | null;

  @KeyColumn({ nullable: true })
  caseKey!: string | null;

  @KeyColumn({ nullable: true })
  otherCaseKey!: string | null;

  @Column('jsonb')
  traits!: RequestTraits;

  @Column('jsonb', { nullable: true })
  outcome!: RequestOutcome | null;
}
