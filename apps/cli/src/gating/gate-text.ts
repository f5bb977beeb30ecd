import { counted, describeSavings, FINDINGS_TITLE, formatCount, ONLY_ASSOCIATIONS } from '@tiebreak/stats';
import { checkList, comparisonBlocks, type ComparisonOptions } from '../terminal/compare-text';
import { findingList } from '../terminal/explain-text';
import { joinBlocks, printReport, wrap } from '../terminal/layout';
import { describeLocalResponses } from '../terminal/run-text';
import { describeCalls } from '../terminal/sweep-text';
import { SHOWN_FINDINGS } from './gate-findings';
import type { GateResult } from './gate-result';

export function headlineOf({ gate, unfinished }: GateResult): string {
  return `Gate ${unfinished ? 'unfinished' : { pass: 'passed', fail: 'failed', undecided: 'undecided' }[gate]}`;
}

export function describeWork({ calls, commands, saved, savings }: GateResult): string | undefined {
  if (!calls) return undefined;
  const spared = saved?.calls ? `, which saved ${counted(saved.calls, 'call')}` : '';
  return [
    commands && describeLocalResponses(commands),
    describeCalls(calls),
    saved?.cases && `It stopped with ${counted(saved.cases, 'case')} to go${spared}.`,
    savings && describeSavings(savings, calls.cost),
  ]
    .filter(Boolean)
    .join(' ');
}

/** An early stop gives a report several numbers of cases, and may leave a large gain unproven. */
export function describeEarlyStop(result: GateResult): string | undefined {
  const { sequential, unfinished, gate, decision, net } = result;
  if (!sequential || unfinished || sequential.counted === sequential.planned) return undefined;
  const { counted: inNet, judged, planned } = sequential;
  const mayBeBetter = gate === 'pass' && decision === 'undecided' && net !== null && net > 0;
  return [
    `The net is on the first ${formatCount(inNet)} of ${counted(planned, 'case')}, where the gate stopped counting.`,
    judged > inNet &&
      `It judged ${formatCount(judged)}, and the categories and other checks use all of those.`,
    mayBeBetter && `To learn whether ${result.candidate} is also better, add --require better.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Those that are not already listed as failing the gate. */
export const otherCheckRegressions = ({ checkRegressions, brokenChecks }: GateResult) =>
  checkRegressions.filter(({ check }) => !brokenChecks.some((broken) => broken.check === check));

export function gateText(result: GateResult, options: ComparisonOptions): string {
  const { checks, unfinished, reason, calls } = result;
  const others = unfinished ? [] : checks.filter(({ message }) => !reason.includes(message));
  const work = describeWork(result);
  const earlyStop = describeEarlyStop(result);
  const [summary, ...figures] = comparisonBlocks(
    { ...result, checkRegressions: otherCheckRegressions(result) },
    options,
  );
  const findings = findingList(result.findings?.slice(0, SHOWN_FINDINGS) ?? []);
  return joinBlocks(
    wrap(`${headlineOf(result)}. ${reason}${unfinished && calls ? ' The same command resumes it.' : ''}`),
    others.map(({ outcome, message }) => wrap(`Also checked (${outcome}): ${message}`, '  ')).join('\n'),
    checkList('Checks that fail the gate:', result.brokenChecks),
    summary,
    earlyStop && wrap(earlyStop),
    ...figures,
    findings && joinBlocks(`${FINDINGS_TITLE}:`, findings, wrap(ONLY_ASSOCIATIONS)),
    work && wrap(work),
  );
}

export function printGate(result: GateResult, options: ComparisonOptions): void {
  printReport(result, () => gateText(result, options), result.warnings, options);
}
