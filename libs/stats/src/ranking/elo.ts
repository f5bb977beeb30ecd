import { inverse, sortedPlaces } from '../numeric/counting-sort';
import { ranksOf } from '../numeric/descriptive';
import type { Selection } from '../verdicts/selection';
import type { Verdicts } from '../verdicts/verdicts';
import { connectedGroups } from './groups';
import { sigmoid } from './outcomes';
import { MEAN_RATING, POINTS, type Standing } from './ratings';

export const ELO_K = 4;
const HISTORY_POINTS = 100;

/** Ratings after a number of verdicts, in the order of `contestants`; null before one's first verdict. */
export interface EloHistory {
  contestants: string[];
  points: { verdicts: number; ratings: (number | null)[] }[];
}

/** Sequential Elo over the verdicts in the order of their first vote. */
export function runElo({ table, rows }: Selection, verdicts: Verdicts, anchor?: number) {
  const { a, b, score, from, countsFor } = verdicts;
  const firstVote = from.map((place) => table.arrival[rows[place]!]!);
  const order = inverse(sortedPlaces(firstVote, table.arrival.length));
  const groups = connectedGroups(table.contestants.length, verdicts);
  const players = groups.flat();
  const ratings = new Float64Array(table.contestants.length).fill(MEAN_RATING);
  const started = new Uint8Array(ratings.length);
  const history: EloHistory = { contestants: players.map((i) => table.contestants[i]!.name), points: [] };
  const stride = Math.ceil(order.length / HISTORY_POINTS);
  order.forEach((i, done) => {
    const surprise = score[i]! - sigmoid((ratings[a[i]!]! - ratings[b[i]!]!) / POINTS);
    const change = ELO_K * surprise * (countsFor?.[i] ?? 1);
    ratings[a[i]!]! += change;
    ratings[b[i]!]! -= change;
    started[a[i]!] = started[b[i]!] = 1;
    if ((done + 1) % stride > 0 && done + 1 < order.length) return;
    history.points.push({
      verdicts: done + 1,
      ratings: players.map((x) => (started[x] ? ratings[x]! : null)),
    });
  });

  const standings = groups.map((members): Standing[] => {
    const shift = anchor !== undefined && members.includes(anchor) ? MEAN_RATING - ratings[anchor]! : 0;
    const ranks = ranksOf(members.map((member) => ratings[member]!));
    return members.map((contestant, i) => ({
      contestant,
      rating: ratings[contestant]! + shift,
      low: null,
      high: null,
      rank: ranks[i]!,
      bestRank: null,
      worstRank: null,
    }));
  });
  return { standings, history };
}
