import type { RankQuery, Warning } from '@tiebreak/contracts';
import type { Interval } from '../numeric/case-sums';
import { LEVEL, sum } from '../numeric/descriptive';
import { quadraticForm } from '../numeric/matrix';
import { fitGroups, type GroupFit } from '../ranking/bradley-terry';
import { connectedGroups } from '../ranking/groups';
import { outcomesOf, sigmoid } from '../ranking/outcomes';
import { intervalOf } from '../ranking/ratings';
import type { VoteTable } from '../table/vote-table';
import { indexOfName } from '../verdicts/scope';
import { type Verdicts, verdictsWhere } from '../verdicts/verdicts';
import { byName, listed } from '../wording';
import { normalised, parseWeights } from './weights';

/** The expected win rate against the field, from 0 to 100. Null without a verdict in the category. */
export interface SubScore extends Interval {
  category: string;
  score: number | null;
}

export interface CompositeRow extends Interval {
  contestant: string;
  index: number | null;
  subScores: SubScore[];
}

export interface Composite {
  /** They add up to 1. */
  weights: { category: string; weight: number }[];
  missing: 'no-index' | 'zero';
  /** Best first. */
  rows: CompositeRow[];
  /** Each halving or doubling of one weight that puts another contestant first. */
  leaderChanges: { category: string; factor: number; leader: string }[];
}

interface Score {
  estimate: number;
  variance: number;
  degrees: number;
}

const NOTHING: Score = { estimate: 0, variance: 0, degrees: 1 };

/** The variance is by the delta method. */
function winRateAgainstField({ members, parameters, covariance, casesOf }: GroupFit, i: number): Score {
  const share = 100 / (members.length - 1);
  const slope = new Float64Array(members.length);
  let estimate = 0;
  for (const j of members.keys()) {
    if (j === i) continue;
    const chance = sigmoid(parameters[i]! - parameters[j]!);
    estimate += share * chance;
    slope[j] = -share * chance * (1 - chance);
    slope[i]! -= slope[j];
  }
  const variance = covariance ? quadraticForm(covariance, slope) : Infinity;
  return { estimate, variance, degrees: Math.max(1, casesOf[i]! - 1) };
}

/** Categories share no case, so their variances add. The degrees of freedom are Welch's. */
function weightedMean(scores: Score[], weights: number[]): Score {
  const parts = scores.map(({ variance }, c) => weights[c]! ** 2 * variance);
  const variance = sum(parts);
  return {
    estimate: sum(scores.map(({ estimate }, c) => weights[c]! * estimate)),
    variance,
    degrees: variance ** 2 / sum(parts.map((part, c) => part ** 2 / scores[c]!.degrees)) || 1,
  };
}

function boundsOf(score: Score | undefined): Interval {
  const { low, high } = score
    ? intervalOf({ ...score, standardError: Math.sqrt(score.variance) })
    : { low: null, high: null };
  return { low: low && Math.max(0, low), high: high && Math.min(100, high) };
}

function weightsOf({ categories, settings }: VoteTable, query: RankQuery): [string, number][] | undefined {
  if (query.categoryWeight?.length) {
    const asked = parseWeights(query.categoryWeight);
    for (const [name] of asked) indexOfName(categories, name, 'category');
    return asked;
  }
  const configured = Object.entries(settings.weights?.categories ?? {});
  // Under a filter on one category, the arena's weights would leave nobody an index.
  if (configured.length > 0 && query.category === undefined) return configured;
  if (!query.composite) return undefined;
  return categories
    .filter((name) => name && name === (query.category ?? name))
    .sort(byName)
    .map((name) => [name, 1]);
}

export function compositeIndex(table: VoteTable, verdicts: Verdicts, query: RankQuery) {
  const given = weightsOf(table, query);
  if (!given) return null;
  const warnings: Warning[] = [];
  if (given.length === 0) {
    return {
      composite: null,
      warnings: [
        { code: 'no-categories', message: 'There is no composite index, since no case has a category.' },
      ],
    };
  }
  const weights = normalised(given).map(([category, weight]) => ({ category, weight }));
  const missing = query.missingCategory ?? table.settings.weights?.missing ?? 'no-index';
  const size = table.contestants.length;
  const players = connectedGroups(size, verdicts).flat();
  const partial: string[] = [];
  const byCategory = weights.map(({ category }) => {
    const index = table.categories.indexOf(category);
    const fits = fitGroups(
      size,
      outcomesOf(verdictsWhere(verdicts, (i) => table.cases.category[verdicts.case[i]!] === index)),
    );
    if (players.length > 0 && fits[0]?.members.length !== players.length) partial.push(category);
    return new Map(
      fits.flatMap((fit) => fit.members.map((member, i) => [member, winRateAgainstField(fit, i)])),
    );
  });
  if (partial.length > 0) {
    const fate = missing === 'zero' ? 'scores 0 there' : 'has no index';
    const message = `Not everyone met in ${listed(partial)}, so the field differs. Whoever has no verdict in a category ${fate}.`;
    warnings.push({ code: 'partial-category', message });
  }

  const rowsUnder = (shares: number[]) =>
    players
      .map((player): CompositeRow => {
        const scores = byCategory.map((own) => own.get(player));
        const complete = missing === 'zero' || !scores.includes(undefined);
        const total = complete
          ? weightedMean(
              scores.map((score) => score ?? NOTHING),
              shares,
            )
          : undefined;
        return {
          contestant: table.contestants[player]!.name,
          index: total?.estimate ?? null,
          ...boundsOf(total),
          subScores: scores.map((score, c) => ({
            category: weights[c]!.category,
            score: score?.estimate ?? null,
            ...boundsOf(score),
          })),
        };
      })
      .sort(
        (x, y) =>
          Math.round(((y.index ?? -1) - (x.index ?? -1)) / LEVEL) || byName(x.contestant, y.contestant),
      );
  const rows = rowsUnder(weights.map(({ weight }) => weight));
  const leaderChanges = weights.flatMap(({ category }, changed) =>
    [0.5, 2].flatMap((factor) => {
      const leader = rowsUnder(weights.map(({ weight }, c) => (c === changed ? weight * factor : weight)))[0]
        ?.contestant;
      return leader === undefined || leader === rows[0]!.contestant ? [] : { category, factor, leader };
    }),
  );
  const composite: Composite = { weights, missing, rows, leaderChanges };
  return { composite, warnings };
}
