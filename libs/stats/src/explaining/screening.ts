// Counts what is tried, and keeps the features that pass the shuffle test after allowing for that number.
import { sum } from '../numeric/descriptive';
import { criticalValue } from '../numeric/student-t';
import type { SampleCase } from './explain-sample';
import type { Feature, FeatureSet } from './feature-sets';
import { type FeatureKind, FEWEST_GROUPS } from './features';
import { columnsOf, Population, type Tally } from './population';
import { roughScore, shuffleScore } from './shuffle-test';

/** The chance of any finding where no feature makes a difference. The tails are approximate, so it stays below 5%. */
const FALSE_FINDINGS = 0.04;
const NEARLY_NORMAL = 10_000;
const WORTH_TESTING = 2;

export interface Tried {
  facts: number;
  words: number;
}

export interface Lead {
  set: FeatureSet;
  feature: Feature;
  population: Population;
  tally: Tally;
  /** The chance to err on each side that is left for this one feature, and the score that it takes. */
  tail: number;
  critical: number;
  /** How much of the variance of the gains it accounts for. */
  strength: number;
}

type Candidate = Omit<Lead, 'tail' | 'critical' | 'strength'>;
/** All words are one pool, and each other kind of feature is its own. */
type Pool = FeatureKind | 'words';

const poolOf = ({ family, kind }: FeatureSet): Pool => (family === 'words' ? family : kind);

function candidatesOf(cases: SampleCase[], sets: FeatureSet[]) {
  const columns = columnsOf(cases);
  const splits = new Map<Pool, Set<string>>();
  const candidates: Candidate[] = [];
  for (const set of sets.filter(({ features }) => features.length > 0)) {
    const population = new Population(columns, set.known);
    const distinct = splits.get(poolOf(set)) ?? new Set<string>();
    for (const feature of set.features) {
      const tally = population.tally(feature.cases);
      if (tally.groupsWith < set.fewestGroups || tally.groupsWithout < FEWEST_GROUPS) continue;
      // Features that split the cases in the same way are one test.
      const split = Math.min(tally.signature, population.signature - tally.signature);
      distinct.add(`${population.signature} ${split}`);
      if (Math.abs(roughScore(population, tally)) > WORTH_TESTING)
        candidates.push({ set, feature, population, tally });
    }
    if (distinct.size > 0) splits.set(poolOf(set), distinct);
  }
  return { candidates, tests: new Map([...splits].map(([pool, { size }]) => [pool, size])) };
}

/** Half for the words. The other kinds share the rest equally, so a variable with many values does not drown a check. */
function shareOf(pool: Pool, tests: Map<Pool, number>): number {
  if (!tests.has('words') || tests.size === 1) return 1 / tests.size;
  return pool === 'words' ? 0.5 : 0.5 / (tests.size - 1);
}

const differenceOf = ({ tally }: Candidate) => tally.netWith - tally.netWithout;

/** `whole` is the weight of the cases that it could account for: for words, only the public ones. */
function strengthOf(candidate: Candidate, whole: number): number {
  const { tally, population } = candidate;
  const squares = differenceOf(candidate) ** 2 * tally.share * (1 - tally.share) * population.weight;
  // Rounded, so that features which mirror each other are level.
  return Number((squares / whole).toPrecision(9));
}

/** Of two that are level, the one that hurts comes first, unless it has over twice the other's cases. */
const sizeOf = (lead: Lead) => lead.tally.cases * (differenceOf(lead) < 0 ? 1 : 2);
const isGiven = ({ set }: Lead) => Number(set.decidesVerdicts === true);
const strongestFirst = (x: Lead, y: Lead) =>
  isGiven(x) - isGiven(y) ||
  y.strength - x.strength ||
  sizeOf(x) - sizeOf(y) ||
  Math.sign(differenceOf(x)) - Math.sign(differenceOf(y));

/** Bonferroni's correction within each pool. */
export function screen(cases: SampleCase[], sets: FeatureSet[]): { leads: Lead[]; tried: Tried } {
  const { candidates, tests } = candidatesOf(cases, sets);
  const weightOf = (some: SampleCase[]) => sum(some.map(({ weight }) => weight));
  const whole = { facts: weightOf(cases), words: weightOf(cases.filter(({ key }) => key !== null)) };
  const leads = candidates.flatMap((candidate) => {
    const { set, population, tally } = candidate;
    const tail = (FALSE_FINDINGS * shareOf(poolOf(set), tests)) / tests.get(poolOf(set))! / 2;
    const critical = criticalValue(tail, NEARLY_NORMAL);
    const score = Math.sign(differenceOf(candidate)) * shuffleScore(population, tally);
    return score > critical
      ? { ...candidate, tail, critical, strength: strengthOf(candidate, whole[set.family]) }
      : [];
  });
  const words = tests.get('words') ?? 0;
  return { leads: leads.sort(strongestFirst), tried: { facts: sum([...tests.values()]) - words, words } };
}
