import { DEFAULT_CONCURRENCY, hasEndpoint, type SweepEstimate, type SweepScope } from '@tiebreak/contracts';
import type { LoadedConfig } from '../config/load-config';

/** A share of the calls. */
const NOT_WORTH_SAVING = 0.05;
/** An early stop bets once on each group, and fewer bets than this can seldom end a run. */
const FEWEST_GROUPS = 30;
const FEWEST_CASES = 20;
const MOST_CASES = 100;
const SHARE_OF_DONE = 0.2;
/** A judge begins each stretch with a single call, and ends it waiting for its slowest. */
const CALLS_FOR_EACH_SLOT = 3;

/**
 * After how many cases to look next. Cases judged beyond the answer are wasted, and short stretches leave
 * the judges idle, so a stretch grows with the work done and with the judges' concurrency.
 */
export function nextLook(done: number, { judges, sweep }: LoadedConfig['config']): number {
  const toKeepBusy = judges.filter(hasEndpoint).map(({ concurrency = DEFAULT_CONCURRENCY, repeats = 1 }) => {
    const callsForACase = repeats * (sweep.order === 'both' ? 2 : 1);
    return (CALLS_FOR_EACH_SLOT * concurrency) / callsForACase;
  });
  return done + Math.ceil(Math.max(FEWEST_CASES, Math.min(MOST_CASES, SHARE_OF_DONE * done), ...toKeepBusy));
}

/** Early stopping widens the interval for good, so it is not begun where it has next to nothing to save. */
export function isWorthStoppingEarly(
  { contestants }: LoadedConfig['config'],
  scope: SweepScope,
  { toMake, planned }: SweepEstimate,
  groupSizes: number[],
): boolean {
  if (groupSizes.length < Math.min(FEWEST_GROUPS, scope.cases.length)) return false;
  const runsCommands = contestants.some(({ name, command }) => command && scope.contestants.includes(name));
  return runsCommands || toMake > NOT_WORTH_SAVING * planned;
}
