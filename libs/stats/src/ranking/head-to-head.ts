import { CaseSums, type Interval } from '../numeric/case-sums';
import type { VoteTable } from '../table/vote-table';
import { raterOf, sourceOf } from '../verdicts/sources';
import { labelOf, type Verdicts } from '../verdicts/verdicts';

/** One pair that met, from the side of `contestant`, who is listed before `opponent` in the ranking. */
export interface HeadToHead extends Interval {
  contestant: string;
  opponent: string;
  verdicts: number;
  won: number;
  tied: number;
  lost: number;
  /** The mean score, which the interval is of. */
  winRate: number;
}

export function headToHead(
  table: VoteTable,
  { a, b, score, voter, countsFor, case: cases }: Verdicts,
  ranked: string[],
): HeadToHead[] {
  const placeByName = new Map(ranked.map((name, place) => [name, place]));
  const places = table.contestants.map(({ name }) => placeByName.get(name)!);
  const pairs = new Map<number, Omit<HeadToHead, 'winRate' | keyof Interval> & { scores: CaseSums }>();
  for (let i = 0; i < score.length; i++) {
    const upper = Math.min(places[a[i]!]!, places[b[i]!]!);
    const lower = Math.max(places[a[i]!]!, places[b[i]!]!);
    const key = upper * ranked.length + lower;
    let pair = pairs.get(key);
    if (!pair) {
      pair = {
        contestant: ranked[upper]!,
        opponent: ranked[lower]!,
        verdicts: 0,
        won: 0,
        tied: 0,
        lost: 0,
        scores: new CaseSums(2),
      };
      pairs.set(key, pair);
    }
    const own = places[a[i]!] === upper ? score[i]! : 1 - score[i]!;
    pair.verdicts++;
    const weight = countsFor?.[i] ?? 1;
    pair.scores.add(sourceOf(table, cases[i]!), [weight * own, weight]);
    if (table.voters[voter[i]!]!.kind === 'human')
      pair.scores.credit(raterOf(table, voter[i]!), [weight * own, weight]);
    pair[(['lost', 'tied', 'won'] as const)[labelOf(own) + 1]!]++;
  }
  return [...pairs]
    .sort(([x], [y]) => x - y)
    .map(([, { scores, ...pair }]) => {
      const { share, low, high } = scores.share(0, 1);
      return { ...pair, winRate: share!, low, high };
    });
}
