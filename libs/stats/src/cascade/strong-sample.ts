// The verdicts of a cascade's strong judge are a sample of its battles, with known chances. Within a few dozen cases
// they show a loss that the cheap judge hides, where the corrected verdicts of `audit-columns.ts` vary too much.
import type { CascadeStep } from '@tiebreak/contracts';
import { FEWEST_CASES_TO_FAIL } from '@tiebreak/contracts/cascade';
import { meanOf, type Observation } from '../improvement/interval-method';
import { ROUNDING } from '../improvement/net-improvement';
import type { Pairing } from '../improvement/pairing';
import { addToList } from '../lists-by-key';
import { sum } from '../numeric/descriptive';
import { groupOf } from '../table/vote-table';
import { cheapScore, stepAt } from './audit-columns';

/** The candidate's gain in one battle. Its weight is 0 unless it is in the sample. */
export interface SampledGain extends Observation {
  case: number;
  /** How many battles it would stand for if it were audited. */
  heaviest: number;
  /** The verdict is the cheap judge's alone. */
  isUnchecked: boolean;
  /** If it was audited: how far the strong judge lowered the candidate's score, from −1 to 1. */
  lowered?: number;
}

/** How many battles one stands for. The audit stands for all that the cheap judge decided, even if handed over since. */
function battlesBehind({ route, cheap }: CascadeStep, standsFor: number): number {
  if (route === 'audit') return 1 + standsFor;
  return route === 'agreed' || cheap !== undefined ? 0 : 1;
}

/** By the name of each cascade among the judges, from its direct verdicts. */
export function strongSamples({ table, selection, electorate, basis, candidate }: Pairing) {
  const samples = new Map<string, SampledGain[]>();
  const { rows, attempts, scope } = selection;
  const { standsFor, unchecked } = attempts;
  if (!standsFor || !unchecked || basis !== 'direct') return samples;

  const byVoter = new Map<number, number[]>();
  attempts.voter.forEach((voter, i) => {
    const isGiven = !Number.isNaN(attempts.score[i]) && stepAt(table, rows[attempts.from[i]!]!);
    if (isGiven && electorate.isJudge(voter)) addToList(byVoter, voter, i);
  });
  for (const [voter, verdicts] of byVoter) {
    const onCase = new Map<number, number[]>();
    for (const i of verdicts) addToList(onCase, attempts.case[i]!, i);
    const gains = [...onCase].flatMap(([index, own]) =>
      own.map((i): SampledGain => {
        const row = rows[attempts.from[i]!]!;
        const step = stepAt(table, row)!;
        const score = attempts.a[i] === candidate ? attempts.score[i]! : 1 - attempts.score[i]!;
        return {
          case: index,
          group: groupOf(table, index),
          value: 2 * score - 1,
          weight: battlesBehind(step, standsFor[i]!) / own.length,
          heaviest: 1 + standsFor[i]!,
          isUnchecked: unchecked[i]! > 0,
          lowered: step.route === 'audit' ? (cheapScore(table, row, candidate) ?? score) - score : undefined,
        };
      }),
    );
    samples.set(scope.voterNames[voter]!, gains);
  }
  return samples;
}

/** The strong judge's verdicts among these. No weight is above 1, so an interval's pseudo-cases count as two more. */
export function sampleIn(gains: SampledGain[]): SampledGain[] {
  const largest = gains.reduce((most, { heaviest }) => Math.max(most, heaviest), 1);
  return gains.filter(({ weight }) => weight > 0).map((gain) => ({ ...gain, weight: gain.weight / largest }));
}

/** How many verdicts, and what share of an audit, must be turned against the candidate. Fewer come together by chance. */
const DISCREDITING = { verdicts: 3, share: 0.5 };
/** Less is enough where the strong judge's own verdicts have the candidate behind. */
const HIDING_A_LOSS = { verdicts: 2, share: 0.2 };
/** A smaller audit often misses a cheap judge that is wrong on half of the cases. */
export const FEWEST_AUDITED = 5;

/** Whether cheap verdicts stand among these, though the audit shows that they favour the candidate. */
export function isDisputed(gains: SampledGain[], margin: number): boolean {
  if (!gains.some(({ isUnchecked }) => isUnchecked)) return false;
  const audit = gains.flatMap(({ lowered }) => lowered ?? []);
  const reaches = ({ verdicts, share }: typeof DISCREDITING) =>
    sum(audit) >= Math.max(verdicts, share * audit.length) - ROUNDING;
  return reaches(DISCREDITING) || (reaches(HIDING_A_LOSS) && meanOf(sampleIn(gains)) < -margin);
}

/** Whether the cheap judge alone has decided enough of these to hide a failure, with next to no audit. */
export function isThinlyAudited(gains: SampledGain[]): boolean {
  const casesWhere = (test: (gain: SampledGain) => boolean) =>
    new Set(gains.filter(test).map((gain) => gain.case)).size;
  return (
    casesWhere(({ isUnchecked }) => isUnchecked) >= FEWEST_CASES_TO_FAIL &&
    casesWhere(({ lowered }) => lowered !== undefined) < FEWEST_AUDITED
  );
}
