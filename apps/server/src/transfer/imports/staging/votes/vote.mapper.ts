import type { Lined, VoteRow } from '@tiebreak/contracts';
import type { VOTE_KEY, VoteEntity } from '../../../../arenas/records/vote.entity';

export type VoteFields = ReturnType<typeof toVoteFields>;

/** What tells one vote from another, and its answer. */
export type KeyedVote = Pick<
  VoteEntity,
  (typeof VOTE_KEY)[number] | 'importId' | 'winner' | 'preference' | 'kind'
>;

export function toVoteFields(arenaId: number, importId: number, caseKey: string, row: Lined<VoteRow>) {
  return {
    line: row.line,
    arenaId,
    importId,
    caseKey,
    turn: row.turn,
    trial: row.trial,
    modelA: row.modelA,
    modelB: row.modelB,
    winner: row.winner,
    preference: row.preference ?? null,
    voter: row.voter ?? null,
    kind: row.kind,
    revision: row.revision ?? '',
    criterion: row.criterion ?? '',
    repeat: row.repeat ?? 0,
    lane: row.lane ?? null,
    orderKnown: row.orderKnown ?? null,
    category: row.category ?? null,
    justification: row.justification ?? null,
    settledBy: row.settledBy ?? null,
    cascadeStep: row.cascadeStep ?? null,
    votedAt: row.votedAt ?? null,
  };
}
