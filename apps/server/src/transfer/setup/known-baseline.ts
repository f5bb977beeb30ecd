import type { SweepOptions } from '@tiebreak/contracts';

/** The latest sweep's options, for a new one. Its baseline may have been retired since. */
export function withKnownBaseline(options: SweepOptions, contestants: Map<string, unknown>): SweepOptions {
  if (!options.baseline || contestants.has(options.baseline)) return options;
  return { ...options, pairs: 'all', baseline: undefined };
}
