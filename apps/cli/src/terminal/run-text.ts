// What `run` and `gate --config` both say of their work.
import { counted, formatCount } from '@tiebreak/stats';
import type { CommandCounts, RunEstimate } from '../running/run-report';
import { joinBlocks, wrap } from './layout';
import { describeEstimate } from './sweep-text';

export function describeLocalResponses({ run, failed }: CommandCounts): string | undefined {
  if (run === 0) return undefined;
  const failures = failed > 0 ? `, of which ${formatCount(failed)} failed` : '';
  return `Your own code was asked for ${counted(run, 'response')}${failures}.`;
}

export function describeDryRun({ calls, localResponses }: RunEstimate): string {
  const own = `It would also ask your own code for up to ${counted(localResponses, 'response')}. What that spends is not in these figures, or in the budget. A response that comes out as before is not judged again.`;
  return joinBlocks(describeEstimate(calls), localResponses > 0 && wrap(own));
}
