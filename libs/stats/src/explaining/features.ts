export type FeatureKind =
  | 'failure'
  | 'refusal'
  | 'check'
  | 'category'
  | 'variable'
  | 'length'
  | 'prompt-words'
  | 'candidate-words'
  | 'baseline-words';

export interface FeatureName {
  /** Names the feature in a link. It is the label without any threshold, since that moves as cases are added. */
  id: string;
  label: string;
}

/** Something that a case has or lacks. Cases are places in the sample, in ascending order. */
export interface Fact extends FeatureName {
  cases: number[];
}

/** Features that are known for the same cases. Those that have one are set against the rest of these. */
export interface FactSet {
  kind: FeatureKind;
  known: number[];
  facts: Fact[];
  /** The facts are thresholds on one scale, so they give one finding at most. */
  isScale?: boolean;
  /** A judge votes by these facts, so they go with its verdicts whatever the cause is. Any other finding comes first. */
  decidesVerdicts?: boolean;
}

/** A fact must hold in this many groups, and fail to hold in as many, to be tested. */
export const FEWEST_GROUPS = 5;

export const fact = (label: string, cases: number[]): Fact => ({ id: label, label, cases });

/** The cases for which there is a value. */
export const placesWith = (values: readonly (number | undefined)[]): number[] =>
  values.flatMap((value, place) => (value === undefined ? [] : place));

interface ScaleWords {
  low: string;
  high: string;
  format: (threshold: number) => string;
}

/** The lowest and the highest quarter of a quantity. */
export function quartersOf(
  kind: FeatureKind,
  values: readonly (number | undefined)[],
  { low, high, format }: ScaleWords,
): FactSet {
  const known = placesWith(values);
  if (known.length === 0) return { kind, known, facts: [] };
  const sorted = Float64Array.from(known, (place) => values[place]!).sort();
  const quarter = Math.ceil(sorted.length / 4);
  const [lower, upper] = [sorted[quarter - 1]!, sorted[sorted.length - quarter]!];
  const facts = [
    {
      id: low,
      label: `${low} (up to ${format(lower)})`,
      cases: known.filter((place) => values[place]! <= lower),
    },
    {
      id: high,
      label: `${high} (${format(upper)} or more)`,
      cases: known.filter((place) => values[place]! >= upper),
    },
  ];
  return { kind, known, facts, isScale: true };
}
