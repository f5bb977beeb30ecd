import type {
  CallCounts,
  CallEstimate,
  CallerProgress,
  SweepEstimate,
  SweepProgress,
} from '@tiebreak/contracts';
import { counted, formatCount, formatDollars } from '@tiebreak/stats';
import { describeBatches } from './batch-text';
import { joinBlocks, tableOf, wrap } from './layout';
import { describeSavingAdvice } from './savings-text';

const formatCost = (cost: number | null) => (cost === null ? 'unknown' : formatDollars(cost));
function formatRange({ costRange }: CallEstimate): string {
  if (!costRange) return 'unknown';
  return [...new Set([costRange.low, costRange.high].map((cost) => formatDollars(cost)))].join(' to ');
}

const unlessZero = (count: number) => (count > 0 ? formatCount(count) : null);

export function progressNote({ failed, cost }: CallCounts): string {
  return (failed > 0 ? `, ${formatCount(failed)} failed` : '') + (cost ? `, ${formatDollars(cost)}` : '');
}

export function describePause({ role, name, paused }: CallerProgress): string | undefined {
  return paused ? `The ${role} "${name}" is paused: ${paused.message}` : undefined;
}

function describeTrouble({ name, paused, retries, lastError, silentSince }: CallerProgress): string[] {
  return [
    ...(lastError && !paused
      ? [`${name}: ${counted(retries, 'call')} tried again so far. The last error: ${lastError.message}`]
      : []),
    ...(silentSince ? [`${name} has not answered since ${new Date(silentSince).toLocaleTimeString()}.`] : []),
  ];
}

export function describeCalls({ planned, made, reused, failed, settled, cost }: CallCounts): string {
  const parts = [
    `${formatCount(made)} made`,
    `${formatCount(reused)} reused`,
    `${formatCount(failed)} failed`,
  ];
  const calls =
    planned > 0
      ? `Calls: ${parts.join(', ')}, of ${formatCount(planned)} planned.`
      : 'No call to a model was needed.';
  const spent = made > 0 ? ` Cost: ${formatCost(cost)}.` : '';
  return calls + spent + (settled > 0 ? ` Decided without a call: ${counted(settled, 'vote')}.` : '');
}

export function describeFailures({ callers }: SweepProgress): string[] {
  return callers.flatMap(({ name, failures }) =>
    failures.map(
      ({ code, count, message }) => `${name}: ${formatCount(count)} failed as ${code}. ${message}`,
    ),
  );
}

export function describeGoal({ goal, options }: Pick<SweepProgress, 'goal' | 'options'>): string | undefined {
  if (!goal) return undefined;
  const what = options.pairs === 'best' ? 'The best contestant' : 'The order of the contestants';
  if (!goal.settled) return `${what} is unsettled. Still in contention: ${goal.contenders.join(', ')}.`;
  return `${what} is settled${options.pairs === 'best' ? `: ${goal.leader}` : ''}.`;
}

export function describeSweep(progress: SweepProgress): string {
  const { id, arena, runId, branch, status, reason, callers, calls } = progress;
  const table = tableOf(callers, [
    { title: 'Name', cell: ({ name }) => name, text: true },
    { title: 'Role', cell: ({ role }) => role, text: true },
    { title: 'Done', cell: ({ calls }) => `${formatCount(calls.done)} of ${formatCount(calls.planned)}` },
    { title: 'Failed', cell: ({ calls }) => unlessZero(calls.failed) },
    { title: 'Without a call', cell: ({ calls }) => unlessZero(calls.settled) },
    { title: 'Cost', cell: ({ calls }) => (calls.made > 0 ? formatCost(calls.cost) : null) },
  ]);
  const notes = [
    ...callers.flatMap((caller) => describePause(caller) ?? []),
    ...callers.flatMap(describeBatches),
    ...callers.flatMap(describeTrouble),
    ...describeFailures(progress),
  ];
  const origin = runId === null ? '' : ` (run ${runId}${branch === null ? '' : `, branch "${branch}"`})`;
  const heading = `Sweep ${id} of "${arena}"${origin} is ${status}. ${reason?.code.endsWith('-by-user') ? '' : (reason?.message ?? '')}`;
  return joinBlocks(
    wrap(heading),
    callers.length > 0 && table,
    wrap(describeCalls(calls)),
    describeGoal(progress),
    notes.map((note) => wrap(note, '  ')).join('\n'),
  );
}

export function describeEstimate(estimate: SweepEstimate, heading?: string): string {
  const rows = [
    ...estimate.callers,
    ...(estimate.callers.length > 1 ? [{ ...estimate, name: 'All', role: '' }] : []),
  ];
  const table = tableOf(rows, [
    { title: 'Name', cell: ({ name }) => name, text: true },
    { title: 'Role', cell: ({ role }) => role, text: true },
    { title: 'Calls', cell: ({ toMake }) => formatCount(toMake) },
    { title: 'Reused', cell: ({ reused }) => unlessZero(reused) },
    { title: 'Without a call', cell: ({ settled }) => unlessZero(settled) },
    { title: 'Tokens in', cell: ({ inputTokens }) => formatCount(inputTokens) },
    { title: 'Tokens out', cell: ({ outputTokens }) => formatCount(outputTokens) },
    { title: 'Cost', cell: formatRange },
  ]);
  return joinBlocks(
    heading ??
      `A run would make ${counted(estimate.toMake, 'call')}. This dry run made none, and stored nothing.`,
    rows.length > 0 && table,
    estimate.toMake > 0 && wrap(describeBasis(estimate, heading === undefined)),
    describeSavingAdvice(estimate.savings),
  );
}

function describeBasis({ cost, callers, measuredReplies }: SweepEstimate, isRun: boolean): string {
  const assumed = callers.filter(({ toMake, measuredReplies }) => toMake > 0 && measuredReplies === 0);
  const notes = [
    cost !== null && `The likeliest cost is ${formatDollars(cost)}.`,
    measuredReplies > 0 && `Sizes come from ${counted(measuredReplies, 'stored call')}.`,
    assumed.length > 0 &&
      `Replies of usual length are assumed for ${assumed.map(({ name }) => name).join(', ')}. A model that thinks can cost many times more${isRun ? ': --sample 5 measures it' : ''}.`,
  ];
  return notes.filter(Boolean).join(' ');
}
