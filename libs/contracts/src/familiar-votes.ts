import type { RowBatch, VoteRow } from './records';

/**
 * Votes of a file that differ from an earlier one only in their case and contestants, as columns. A large file has
 * few other rows, and an object for each would take most of the time that a ranking needs.
 */
export interface FamiliarVotes {
  size: number;
  line: Int32Array;
  /** Where the case's id is in `bytes`, as ASCII. It is empty for a vote without one. */
  caseFrom: Int32Array;
  caseTo: Int32Array;
  bytes: Uint8Array;
  /** Indexes into `contestants`. */
  modelA: Int32Array;
  modelB: Int32Array;
  /** The index of the example that has all the other fields. */
  example: Int32Array;
  /** These two lists are the same in every batch of a file, and only gain entries. */
  contestants: readonly (string | undefined)[];
  examples: readonly (VoteRow | undefined)[];
}

/** The lines give the order of `votes` and `familiar` among each other. */
export interface CompactBatch extends RowBatch {
  /** Its columns are overwritten when the next batch is read. */
  familiar?: FamiliarVotes;
}
