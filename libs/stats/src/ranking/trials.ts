import { isConstant } from '../numeric/counting-sort';
import { mean, sampleVariance } from '../numeric/descriptive';
import type { Selection } from '../verdicts/selection';
import { type Verdicts, verdictsWhere } from '../verdicts/verdicts';
import { byName } from '../wording';
import { mapGroups, strengthsOf } from './bradley-terry';
import { connectedGroups } from './groups';
import { outcomesOf } from './outcomes';
import { MEAN_RATING, POINTS } from './ratings';

/** How far a rating moves when the contestants answer the same cases again. */
export interface TrialSpread {
  contestant: string;
  ratings: { trial: number; rating: number }[];
  /** The standard deviation of those ratings. */
  deviation: number;
}

/** Fits each trial alone. A trial that lacks part of a group has another mean, and is left out for that group. */
export function trialSpread({ table, rows }: Selection, verdicts: Verdicts): TrialSpread[] | null {
  const { trial: column } = table.votes;
  if (isConstant(column)) return null;
  const trialOf = (i: number) => column[rows[verdicts.from[i]!]!]!;
  const size = table.contestants.length;
  const wholeGroups = new Set(connectedGroups(size, verdicts).map(String));
  const ratings = table.contestants.map((): TrialSpread['ratings'] => []);
  for (const trial of [...new Set(column)].sort((x, y) => x - y)) {
    mapGroups(
      size,
      outcomesOf(
        table,
        verdictsWhere(verdicts, (i) => trialOf(i) === trial),
      ),
      (members, own) => {
        if (!wholeGroups.has(String(members))) return;
        strengthsOf(members.length, own).parameters.forEach((strength, place) =>
          ratings[members[place]!]!.push({ trial, rating: MEAN_RATING + POINTS * strength }),
        );
      },
    );
  }
  const values = (own: TrialSpread['ratings']) => own.map(({ rating }) => rating);
  const spreads = ratings
    .map((own, i) => ({ contestant: table.contestants[i]!.name, ratings: own }))
    .filter((row) => row.ratings.length > 1)
    .map((row) => ({ ...row, deviation: Math.sqrt(sampleVariance(values(row.ratings))) }))
    .sort((x, y) => mean(values(y.ratings)) - mean(values(x.ratings)) || byName(x.contestant, y.contestant));
  return spreads.length > 0 ? spreads : null;
}
