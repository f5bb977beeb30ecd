import type { GateQuery } from '@tiebreak/contracts';

interface SharedOptions {
  /** Stops the work. What is done is kept, and the result is `unfinished`. */
  signal?: AbortSignal;
  /** Estimate calls, tokens and cost. Make no call and store nothing. */
  dryRun?: boolean;
  /** Make at most this many calls. By default, the config's. */
  maxCalls?: number;
  /** Spend at most this many dollars. By default, the config's. */
  maxCost?: number;
  /** False returns an `unfinished` result once only batches are left to wait for. The same call goes on. */
  wait?: boolean;
  /** Keep the run out of the arena. By default, the branch of a pull request in CI. False changes the arena there too. */
  branch?: string | false;
  /** Local contestants whose responses are to be made anew. */
  regenerate?: string[];
  /** Archive what has changed under an existing name, such as a case's text, with its votes. */
  replace?: boolean;
  /** Retire the cases, contestants and judges that the config does not name. */
  prune?: boolean;
  /** Let human votes count on although the rubric's question has changed. */
  keepHumanVotes?: boolean;
}

/** The flags of `tiebreak run`. */
export interface RunOptions extends SharedOptions {
  /** Try this many cases first. They count toward the full run. */
  sample?: number;
  /** Judge the arena's chats, in place of the config's cases. */
  live?: boolean;
}

/** The flags of `tiebreak gate --config`. */
export interface GateOptions extends SharedOptions, Omit<GateQuery, 'run'> {
  /** Judge every case, for a narrower interval. */
  fixed?: boolean;
  /** Where to write a summary for a pull request. */
  markdown?: string;
  /** Where to write the checks as JUnit XML. */
  junit?: string;
}
