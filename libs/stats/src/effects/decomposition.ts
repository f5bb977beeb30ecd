import type { Interval } from '../numeric/case-sums';
import { mean, sum } from '../numeric/descriptive';
import { critical95, criticalValue } from '../numeric/student-t';
import { type Measured, NEGLIGIBLE } from './measured';
import { twoWayFit } from './two-way-fit';

export interface Effect extends Interval {
  /** Null if the grid cannot tell it apart from another. */
  effect: number | null;
  /** Why the effect or its interval is null. */
  reason: string | null;
  /** It differs from 0 even with an allowance for the number of levels or cells. */
  clear: boolean;
}

interface Explained {
  /** Of the sum of squares of the cells' means. */
  share: number | null;
  /** Why the share is null. */
  reason: string | null;
}

export interface LevelEffect extends Effect {
  level: string;
}

export interface FactorEffects extends Explained {
  name: string;
  /** The best first. */
  levels: LevelEffect[];
}

/** Its effect is what the grand mean and its two levels' effects leave of its mean. */
export interface CellEffect extends Effect {
  /** Several are joined by commas. */
  contestant: string;
  contestants: string[];
  /** In the order of the factors. */
  levels: [string, string];
  mean: number;
}

export interface Decomposition {
  grandMean: number | null;
  factors: FactorEffects[];
  interaction: Explained & { cells: CellEffect[] };
}

export interface FactorGrid {
  factors: { name: string; levels: string[] }[];
  /** `members` are places among the measured contestants. */
  cells: { levels: [string, string]; contestants: string[]; members: number[] }[];
}

const ONE_CASE = 'A single case, or group of cases, gives no interval.';
const NO_SPREAD = 'All cells have the same mean.';

/** Splits the cells' means into the grand mean, each factor's effects and their interaction. */
export function decompose(
  { factors, cells }: FactorGrid,
  measured: Pick<Measured, 'values' | 'uncertainty'>,
): Decomposition {
  const { values } = measured;
  const [rows, columns] = [factors[0]!, factors[1]!];
  const fit = twoWayFit(
    [rows.levels.length, columns.levels.length],
    cells.map(({ levels }) => [rows.levels.indexOf(levels[0]), columns.levels.indexOf(levels[1])]),
  );
  const means = cells.map(({ members }) => mean(members.map((member) => values[member]!)));
  const valueOf = (weights: Float64Array) => sum(means.map((own, cell) => own * weights[cell]!));
  const noise = NEGLIGIBLE * Math.max(...means.map(Math.abs));

  function effectOf(weights: Float64Array | null | undefined, among: number, unknown: string): Effect {
    if (!weights) return { effect: null, low: null, high: null, reason: unknown, clear: false };
    const effect = Math.abs(valueOf(weights)) > noise ? valueOf(weights) : 0;
    const ofMembers = new Float64Array(values.length);
    cells.forEach(({ members }, cell) => {
      for (const member of members) ofMembers[member] = weights[cell]! / members.length;
    });
    const uncertainty = measured.uncertainty(ofMembers);
    if (!uncertainty) return { effect, low: null, high: null, reason: ONE_CASE, clear: false };
    const error = Math.sqrt(uncertainty.variance);
    const reach = critical95(uncertainty.degrees) * error;
    const clear = Math.abs(effect) > criticalValue(0.025 / among, uncertainty.degrees) * error;
    return { effect, low: effect - reach, high: effect + reach, reason: null, clear };
  }

  const confounded = `The grid falls into parts that share no ${rows.name} and no ${columns.name}, so a gap between them could come from either.`;
  const exact = `Too few combinations were tried to tell a pairing apart from its ${rows.name} and its ${columns.name}.`;
  const levels = factors.map(({ levels: names }, factor) => {
    // Two levels mirror each other, and so make one test.
    const tests = names.length === 2 ? 1 : names.length;
    return names.map((level, at) => ({ level, ...effectOf(fit.effects?.[factor]![at], tests, confounded) }));
  });
  const pairings = cells.map(({ levels: own, contestants }, cell) => ({
    contestant: contestants.join(', '),
    contestants,
    levels: own,
    mean: means[cell]!,
    ...effectOf(fit.interactions[cell], cells.length === 4 ? 1 : cells.length, exact),
  }));

  // As if each gap held its fitted value, so that the parts add up.
  const squares = (effects: Effect[]) => sum(effects.map(({ effect }) => (effect ?? 0) ** 2));
  const ofFactors = levels.map((own, factor) => squares(own) * levels[1 - factor]!.length);
  const total = sum(ofFactors) + squares(pairings);
  function partOf(own: number): Explained {
    const reason = !fit.effects ? confounded : total === 0 ? NO_SPREAD : null;
    return { share: reason ? null : own / total, reason };
  }
  return {
    grandMean: fit.grandMean && valueOf(fit.grandMean),
    factors: factors.map(({ name }, factor) => ({
      name,
      ...partOf(ofFactors[factor]!),
      levels: levels[factor]!.toSorted((x, y) => {
        const gap = (y.effect ?? 0) - (x.effect ?? 0);
        return Math.abs(gap) > noise ? gap : 0;
      }),
    })),
    interaction: {
      ...(fit.interactions.some(Boolean) ? partOf(squares(pairings)) : { share: null, reason: exact }),
      cells: pairings,
    },
  };
}
