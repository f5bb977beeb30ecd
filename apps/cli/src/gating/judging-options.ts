import type { RunOptions } from '../running/import-config';

export interface JudgingOptions extends RunOptions {
  fixed?: boolean;
}

/** Parts the options that say how to judge from the others, which say how to decide. */
export function takeJudgingOptions<Options extends JudgingOptions>(options: Options) {
  const { fixed, dryRun, maxCalls, maxCost, wait, ...others } = options;
  const { branch, regenerate, replace, prune, keepHumanVotes, ...rest } = others;
  const judging = {
    fixed,
    dryRun,
    maxCalls,
    maxCost,
    wait,
    branch,
    regenerate,
    replace,
    prune,
    keepHumanVotes,
  };
  return { judging, rest };
}
