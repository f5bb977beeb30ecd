// A voter's votes on one battle in one order are told apart by their `repeat`.
import { VOTE_KEY } from '../../../../arenas/records/vote.entity';
import type { KeyedVote } from './vote.mapper';

export const sameAnswer = (one: KeyedVote, other: KeyedVote) =>
  one.winner === other.winner && one.preference === other.preference;

export const nextRepeat = (repeats: KeyedVote[]) => Math.max(...repeats.map(({ repeat }) => repeat)) + 1;

const keyOf = (vote: KeyedVote) => JSON.stringify(VOTE_KEY.map((field) => field !== 'repeat' && vote[field]));

/** Gives a lookup of any vote's repeats among these. The caller may add to the lists. */
export function repeatsAmong<Vote extends KeyedVote>(votes: Vote[]): (vote: KeyedVote) => Vote[] {
  const lists = new Map<string, Vote[]>();
  const repeatsOf = (vote: KeyedVote) => {
    const key = keyOf(vote);
    if (!lists.has(key)) lists.set(key, []);
    return lists.get(key)!;
  };
  for (const vote of votes) repeatsOf(vote).push(vote);
  return repeatsOf;
}
