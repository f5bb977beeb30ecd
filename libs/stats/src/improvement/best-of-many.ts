// The best of many equal candidates looks better than the baseline far more often than one time in forty.
import type { CompareQuery, Warning } from '@tiebreak/contracts';
import { selectVotes } from '../verdicts/selection';
import { isForfeit } from '../verdicts/verdicts';
import type { CaseGain } from './case-gains';
import { type Bounds, type IntervalMethod, ONE_SIDE } from './interval-method';
import { type Decision, describeBounds } from './net-improvement';
import type { PairFacts, Pairing } from './pairing';

const FEWEST_CANDIDATES = 3;
/** Fewer hidden cases than this would seldom confirm anything. */
const FEWEST_TO_CONFIRM = 30;

/** What holds of a candidate that may have been picked from several. */
export interface CandidateSelection extends Bounds {
  candidates: number;
  decision: Decision;
  casesNeeded: number | null;
  /**
   * `hidden`: the others were not tried on the hidden cases, so these bounds are the ordinary ones on those alone.
   * `all`: they are on all the cases, and hold for all the candidates at once.
   */
  on: 'hidden' | 'all';
}

/** How to test a claim of "better" or "worse". */
export interface Allowance extends Pick<CandidateSelection, 'candidates' | 'on'> {
  method: IntervalMethod;
  gainsOf: (gains: CaseGain[]) => CaseGain[];
}

/** For each contestant that the report's voters set against the baseline, the cases on which they did. */
function challengersOf(
  { table, baseline, candidate, electorate }: Pairing,
  query: CompareQuery,
): Set<number>[] {
  const { contestants, voters } = table;
  const { name } = contestants[baseline]!;
  const isSibling = (other: number) =>
    contestants[candidate]!.previous !== name || contestants[other]!.previous === name;
  const { attempts } = selectVotes(
    table,
    query,
    (first, second) => first === baseline || second === baseline,
  );
  const counts = (voter: number) =>
    voters[voter]!.kind === 'human' ? electorate.summary.kind !== 'judge' : electorate.counts(voter);
  const cases = new Map<number, Set<number>>();
  attempts.case.forEach((index, i) => {
    const other = attempts.a[i]! + attempts.b[i]! - baseline;
    if (!isSibling(other) || !(counts(attempts.voter[i]!) || isForfeit(table, attempts, i))) return;
    cases.set(other, (cases.get(other) ?? new Set()).add(index));
  });
  return [...cases].flatMap(([other, own]) => (other === candidate ? [] : own));
}

/** Undefined if the candidate is one of fewer than three. */
export function allowanceOf(
  pairing: Pairing,
  query: CompareQuery,
  { scope }: PairFacts,
): Allowance | undefined {
  const { table, gains, basis, progress, method } = pairing;
  // A gate on a config judges a pair that was chosen beforehand.
  const isChosen = scope !== undefined || progress !== undefined;
  const mayHaveRivals = !isChosen && basis === 'direct' && table.contestants.length > FEWEST_CANDIDATES;
  const challengers =
    mayHaveRivals && (query.candidates ?? Infinity) >= FEWEST_CANDIDATES ? challengersOf(pairing, query) : [];
  const sharing = (some: CaseGain[]) =>
    challengers.filter(
      (cases) => 2 * some.filter((gain) => cases.has(gain.case)).length > Math.min(some.length, cases.size),
    );
  const candidates = query.candidates ?? 1 + sharing(gains).length;
  if (candidates < FEWEST_CANDIDATES || gains.length === 0) return undefined;

  const onHidden = (some: CaseGain[]) => some.filter((gain) => table.cases.hidden[gain.case]);
  const hidden = onHidden(gains);
  const triedOnHidden = 1 + challengers.filter((cases) => hidden.some((gain) => cases.has(gain.case))).length;
  const isFresh =
    challengers.length > 0 && triedOnHidden < FEWEST_CANDIDATES && hidden.length >= FEWEST_TO_CONFIRM;
  if (isFresh) return { candidates, on: 'hidden', method, gainsOf: onHidden };
  return { candidates, on: 'all', method: method.withTail(ONE_SIDE / candidates), gainsOf: (all) => all };
}

export function selectionOf(
  { gains, estimate }: Pairing,
  { candidates, on, method, gainsOf }: Allowance,
): CandidateSelection {
  const { low, high, decision, casesNeeded } = estimate(gainsOf(gains), method);
  return { candidates, low: low!, high: high!, decision, casesNeeded, on };
}

export function selectionWarnings(selection: CandidateSelection | null, baseline: string): Warning[] {
  if (!selection) return [];
  const { candidates, on } = selection;
  const cure =
    on === 'hidden'
      ? 'So the decision rests on the hidden cases, on which the others were not tried.'
      : `The decision allows for that, with an interval of ${describeBounds(selection)}. If this pair was chosen beforehand, say so with --candidates 1.`;
  const message = `${candidates} contestants were compared with ${baseline}, and the best of so many looks better than it is. ${cure}`;
  return [{ code: 'best-of-many', message }];
}
