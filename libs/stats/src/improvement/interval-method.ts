export interface Bounds {
  low: number;
  high: number;
}

/** Each side of a 95% interval misses with this chance. */
export const ONE_SIDE = 0.025;

/** Standard errors that give an 80% chance of clearing a line. */
export const Z_POWER = 0.84;

/** One case's figure. Cases of one group are one piece of evidence. */
export interface Observation {
  value: number;
  weight: number;
  group: number;
}

export type Sample = readonly Observation[];

export const negated = (sample: Sample): Sample =>
  sample.map(({ value, weight, group }) => ({ value: -value, weight, group }));

export function weightedMean<Row extends { weight: number }>(
  rows: readonly Row[],
  read: (row: Row) => number,
): number {
  let [total, weight] = [0, 0];
  for (const row of rows) [total, weight] = [total + row.weight * read(row), weight + row.weight];
  return total / weight;
}

export const meanOf = (sample: Sample) => weightedMean(sample, ({ value }) => value);

/** A way to draw conclusions from the gains of cases, each from −1 to 1, in the order in which they count. */
export interface IntervalMethod {
  bounds(gains: Sample): Bounds;
  /** After how many cases the lower bound is known to lie above `line`. Infinite if it does not. */
  casesToExceed(gains: Sample, line: number): number;
  /**
   * About how many cases like these, in all, would keep the interval within `room` of their mean on one side, and
   * `farRoom` on the other. Null if none.
   */
  casesToClear(gains: Sample, room: number, farRoom: number): number | null;
  /** The smallest margin at which two equal versions pass four times in five. */
  marginFor(cases: number, variance: number): number;
}
