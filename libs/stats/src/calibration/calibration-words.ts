// The sentences of a calibration, for the terminal and the web app.
import type { Adoption, NotedBattle, SweepEstimate, Warning } from '@tiebreak/contracts';
import type { Estimate } from '../numeric/case-sums';
import {
  counted,
  formatCount,
  formatDollars,
  formatInterval,
  formatPercent,
  formatSignedPercent,
  listed,
} from '../wording';
import type { BattleName, CandidateOrigin } from './calibration-data';
import type { HoldoutRecord } from './holdout';
import type { CandidateComparison, Disagreement } from './listed-battles';
import type { CalibrationFigures, CandidateReport } from './report-types';

/** With fewer, intervals are too wide to tell any but the worst judges apart. */
const FEW_CASES = 30;

export const ORIGIN_WORDS: Record<CandidateOrigin, string> = {
  present: 'in use',
  earlier: 'earlier revision',
  tried: 'candidate',
  imported: 'imported',
};

const withInterval = (figure: string, interval: string | null) =>
  interval ? `${figure} (95%: ${interval})` : figure;

export function calibrationSummary({ part, counts, judges, holdout }: CalibrationFigures): string {
  const [best, ...others] = judges;
  const cases = `${part === 'holdout' ? 'holdout' : holdout.share > 0 ? 'open' : 'labelled'} case`;
  if (counts.labelledBattles === 0 && part === 'holdout') return 'No labelled case is in the holdout.';
  if (counts.labelledBattles === 0)
    return holdout.cases > 0
      ? 'Every labelled case is sealed.'
      : 'No battle has a human label to compare judges with.';
  if (!best) return `No candidate has been asked about the ${cases}s.`;
  const { agreement, failed } = best;
  if (agreement.share === null) return `${best.judge} failed on every battle.`;
  const figure = withInterval(formatPercent(agreement.share), formatInterval(agreement, formatPercent));
  const [scored, where] = [counted(agreement.total, 'battle'), counted(counts.cases, cases)];
  const finding =
    failed > 0
      ? `${figure} of ${scored}, with ${formatCount(failed)} more that failed, on ${where}`
      : `${figure} of ${scored} on ${where}`;
  if (others.length === 0) return `${best.judge} gives the settled label in ${finding}.`;
  return `${best.judge} gives the settled label most often: in ${finding}. ${describeOthers(others)}`;
}

function describeOthers(others: CandidateReport[]): string {
  if (others.every(({ clearlyBehind }) => clearlyBehind))
    return `${others.length === 1 ? others[0]!.judge : 'Every other candidate'} is clearly behind.`;
  const failing = others.filter(({ failedTooOften }) => failedTooOften).map(({ judge }) => judge);
  const close = others.filter((one) => !one.clearlyBehind && !one.failedTooOften).map(({ judge }) => judge);
  return [
    ...(close.length > 0
      ? [`${listed(close)} ${close.length === 1 ? 'is' : 'are'} not clearly behind.`]
      : []),
    ...(failing.length > 0 ? [`${listed(failing)} failed too often to tell.`] : []),
  ].join(' ');
}

/** `most` is how many battles the candidate with the most was asked about. */
export function calibrationWarnings(
  { counts, judges, notCompared }: CalibrationFigures,
  most: number,
): Warning[] {
  const warnings: Warning[] = [];
  const warn = (code: string, message: string) => warnings.push({ code, message });
  const failing = judges
    .filter(({ failed }) => failed > 0)
    .map(({ judge, failed }) => `${judge} (${formatCount(failed)})`);
  if (failing.length > 0)
    warn('failed-verdicts', `Failed verdicts are in no share, and move no candidate up: ${listed(failing)}.`);
  if (notCompared.length > 0 && counts.labelledBattles > 0) {
    const names = notCompared.map(({ judge, battles }) => `${judge} (${formatCount(battles)})`);
    warn(
      'not-compared',
      `Not compared, for too few of the ${counted(counts.labelledBattles, 'battle')} asked: ${listed(names)}.`,
    );
  }
  if (judges.length > 0 && counts.battles < counts.labelledBattles) {
    const why = counts.battles < most ? 'some candidate was not' : 'no candidate was';
    const left = counts.labelledBattles - counts.battles;
    warn(
      'battles-left-out',
      `Left out, since ${why} asked or a text is missing: ${counted(left, 'labelled battle')}.`,
    );
  }
  if (judges.length > 0 && counts.cases < FEW_CASES)
    warn('few-cases', `With ${counted(counts.cases, 'case')}, only large differences can show. Label more.`);
  return warnings;
}

const describeDifference = (difference: Estimate) =>
  withInterval(formatSignedPercent(difference.value), formatInterval(difference, formatSignedPercent));

export function describeCandidateComparison(comparison: CandidateComparison): string {
  const { baseline, candidate, fixed, broken, difference, failed } = comparison;
  if (!difference) return `${candidate} and ${baseline} have no battle on which both gave a verdict.`;
  const changes = `Against ${baseline}, ${candidate} fixed ${counted(fixed.length, 'battle')} and broke ${formatCount(broken.length)}: ${describeDifference(difference)}.`;
  const failures = (['candidate', 'baseline'] as const)
    .filter((side) => failed[side] > 0)
    .map((side) => `${formatCount(failed[side])} on which ${comparison[side]} failed`);
  return failures.length > 0 ? `${changes} That leaves out ${listed(failures)}.` : changes;
}

/** A candidate's list ends with its failures, which are no misses. */
export function describeMisses({
  candidate,
  battles,
}: NonNullable<CalibrationFigures['disagreements']>): string {
  const failed = battles.filter(({ verdict }) => verdict === 'failed').length;
  const missed = `${candidate} misses the label in ${counted(battles.length - failed, 'battle')}`;
  return failed > 0 ? `${missed}, and failed on ${formatCount(failed)}` : missed;
}

/** The name of the side that is preferred. */
export const describePreference = ({ pair }: BattleName, verdict: Disagreement['verdict']) =>
  ({ first: pair[0], second: pair[1], tie: 'a tie', failed: 'none' })[verdict];

export function describeHoldout({ part, holdout: { share, cases, openings } }: CalibrationFigures): string {
  if (share === 0)
    return 'No case is sealed, so the best figure may flatter a candidate that was tuned on these cases.';
  const times = openings.length === 1 ? 'once' : `${formatCount(openings.length)} times`;
  const opened = openings.length === 0 ? 'It has never been opened.' : `It has been opened ${times}.`;
  const worn = openings.length > 1 ? ' Each look makes it a weaker test.' : '';
  const size = `${counted(cases, 'labelled case')} (a share of ${formatPercent(share)})`;
  return `${part === 'holdout' ? `The holdout has ${size}` : `The holdout seals ${size}`}. ${opened}${worn}`;
}

export function describeOpening({ kind, share, candidates, by }: HoldoutRecord): string {
  const what = kind === 'opened' ? 'opened it' : `changed its share to ${formatPercent(share)}`;
  return `${by} ${what}${candidates.length > 0 ? `, with ${candidates.join(', ')}` : ''}.`;
}

/** Who chose what, and which response their words call A. */
export function describeNote(
  battle: BattleName,
  { voter, kind, verdict, shownFirst, text }: NotedBattle['notes'][number],
): string {
  const verb = kind === 'ruling' ? 'ruled for' : 'chose';
  const choice = verdict === 'failed' ? 'failed' : `${verb} ${describePreference(battle, verdict)}`;
  const order = shownFirst !== null && (text || kind === 'judge') ? ` (A was ${shownFirst})` : '';
  return `${voter ?? 'An unnamed rater'} ${choice}${order}`;
}

export function describeCallsLeft({ toMake, cost }: Pick<SweepEstimate, 'toMake' | 'cost'>): string {
  return `${counted(toMake, 'call')}${toMake === 0 ? '' : cost === null ? ', at an unknown price' : `, about ${formatDollars(cost)}`}`;
}

export function describeAdopted({ judge, joinedVotes, rest }: Adoption): string {
  const joined = `${judge.name} is now a judge of the arena, and ${counted(joinedVotes, 'vote')} of it joined at no cost.`;
  return rest ? `${joined} Judging the other battles would take ${describeCallsLeft(rest)}.` : joined;
}
