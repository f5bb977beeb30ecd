import type {
  CascadeStep,
  ControlTally,
  Fields,
  ReportSettings,
  ResponseStatus,
  RunTerms,
  Verification,
  VoterKind,
} from '@tiebreak/contracts';
import type { CaseVariables } from './case-variables';
import type { PackedTexts } from './id-index';
import type { ResponseMeasures } from './response-measures';
import type { TableRuling } from './rulings';
import type { Work } from './tool-use';
import type { StatedLabel } from './stated-labels';

export interface CaseFacts {
  case: string;
  category?: string;
  /** Cases of one group count as one piece of evidence. */
  group?: string;
  hidden?: boolean;
  /** How many turns a contestant answers, and how many come before those as the case's own history. */
  turns?: number;
  earlierTurns?: number;
  /** Lets rows that have only this prompt find the case. */
  prompt?: string;
}

export interface ResponseFacts {
  /** At least one of `case` and `prompt` is there. */
  case?: string;
  prompt?: string;
  /** For a case that states none. */
  category?: string;
  group?: string;
  vars?: Fields;
  /** True hides its case. */
  hidden?: boolean;
  contestant: string;
  trial: number;
  status: ResponseStatus;
  /** Whether it has a `score`. */
  scored?: boolean;
  score?: number;
  /** The weighted mean of its command checks, if all of them ran. */
  verifiedScore?: number;
  /** Only its short fields are read, as factors of the contestant. */
  metadata?: Fields;
  /** How many of its case's turns it answers. Without this, `measures` tell. */
  turns?: number;
  cost?: number;
  latencyMs?: number;
  inputTokens?: number;
  outputTokens?: number;
  measures?: ResponseMeasures;
  /** The text names its own maker, so its battles are not blind. */
  selfNaming?: boolean;
  /** Equal for equal texts. Only comparisons read this and the next. */
  fingerprint?: string;
  /** The result of each of its checks. */
  checks?: Verification[];
  /** The contestant's first attempt at it was an error or a timeout. */
  retried?: boolean;
}

export interface ContestantFacts {
  name: string;
  previous?: string;
  vendor?: string;
  tier?: string;
  released?: string;
  model?: string;
  metadata?: Fields;
  /** The names in `metadata` whose values are for admins only. */
  withheld?: string[];
}

export interface JudgeFacts {
  name: string;
  rule?: string;
  vendor?: string;
  /** The current revision. Votes under another count only on request. */
  revision?: string;
  /** Dollars spent on the current revision's votes. */
  cost?: number;
  /** Its battles were chosen by the results so far. */
  adaptive?: boolean;
}

/** A judge at one revision, or a rater. All anonymous rows of a kind share one entry, but never a verdict. */
export interface Voter extends JudgeFacts {
  kind: VoterKind;
  anonymous: boolean;
  /** Not the judge's current revision. */
  outdated: boolean;
  /** A rater whose votes stay out of the statistics. */
  excluded: boolean;
  /** Picks the longer response. `yardstick.ts` says when that counts. */
  yardstick: boolean;
  /** Nobody: it holds the forfeits. */
  standIn?: boolean;
}

export interface TableResponse extends Omit<
  ResponseFacts,
  'case' | 'prompt' | 'category' | 'group' | 'vars' | 'hidden' | 'contestant' | 'metadata'
> {
  case: number;
  contestant: number;
  /** 0 for an error or a timeout. */
  turns: number;
  /** On the answers of a contestant whose transcripts show an agent's work. */
  work?: Work;
}

export const FLAG = {
  bothBad: 1,
  orderFair: 2,
  orderUnknown: 4,
  auditLane: 8,
  disputeLane: 16,
  calibrationLane: 32,
  /** One side is an error or a timeout, or stopped before this turn. */
  failedResponse: 64,
  /** Nobody cast it: it stands for the loss of the side that failed, which is `first`. */
  forfeit: 128,
  selfNaming: 256,
  /** The two texts are known to be the same. */
  sameTexts: 512,
} as const;

/** One entry for each vote. Cases, contestants, voters and criteria are indexes into the table's lists. */
export interface VoteColumns {
  case: Int32Array;
  turn: Uint16Array;
  trial: Uint16Array;
  first: Uint16Array;
  second: Uint16Array;
  voter: Int32Array;
  /** 0 is the overall vote. */
  criterion: Uint16Array;
  /** For `first`, from 0 to 1. NaN is a failed vote. */
  score: Float64Array;
  flags: Uint16Array;
  /** Where each side's style starts in `styles`, or 0 if its text is unknown. */
  firstStyle: Int32Array;
  secondStyle: Int32Array;
  /** Its place in `cascadeSteps`, or 0. */
  cascadeStep: Int32Array;
}

export interface CaseColumns {
  /** Empty for a row that is its own case. */
  names: PackedTexts;
  /** 0 is none. */
  category: Int32Array;
  hidden: Uint8Array;
  /** For each case, the first case of its group. Null if no case has a group. */
  group: Int32Array | null;
  /** By each group's first case. */
  groupNames?: Map<number, string>;
  /** The cases that have no id, and are named by the beginning of their prompt. */
  namedByPrompt: Set<number>;
}

/** A pair that was judged with a look after each case, so that only a sequential interval holds for it. */
export interface Sequence {
  pair: [string, string];
  /** In the order that was drawn beforehand. */
  cases: string[];
  /** The work on this many of the first cases has ended. Later ones may hold only their quickest replies. */
  finished: number;
  /** Later cases whose work has ended too. */
  ahead?: string[];
}

/** How one contestant's chats have ended. */
export interface ChatTally {
  name: string;
  chats: number;
  /** Those in which its own side failed. */
  failures: number;
  /** Those that got a vote, and how many of them have been deleted since. */
  voted: number;
  deleted: number;
}

/** A battle with a counted human vote on other texts, and none on its present ones. */
export interface UnseenBattle {
  case: string;
  turn: number;
  trial: number;
  pair: [string, string];
}

/** Everything that reports read. Plain data, so that it can be posted to a worker thread. */
export interface VoteTable {
  /** Each group's votes are together, within it each case's, and those in the order of their arrival. */
  votes: VoteColumns;
  /** For each vote, how many arrived before it. */
  arrival: Int32Array;
  /** The ruling that stands on each battle that has one, by `rulingKey`. None is among `votes`. */
  rulings: Map<string, TableRuling>;
  cases: CaseColumns;
  /** Left out where the report does not use them. */
  variables?: CaseVariables;
  contestants: ContestantFacts[];
  /** For each contestant, what its responses' metadata says. */
  labels: Map<number, Map<string, StatedLabel>>;
  voters: Voter[];
  /** An arena's judges, whether they have voted or not. */
  judges: JudgeFacts[];
  /** In both lists, entry 0 is the empty name. */
  categories: string[];
  criteria: string[];
  responses: TableResponse[];
  /** Runs of the style features, in their order. */
  styles: Int32Array;
  /** The different steps that cascades' votes have recorded. Entry 0 is none. */
  cascadeSteps: (CascadeStep | undefined)[];
  settings: ReportSettings;
  /** As exported votes have carried them. */
  sequences: Sequence[];
  controls: ControlTally[];
  terms?: RunTerms;
  /** Only an arena as it is now has these. */
  chats?: ChatTally[];
  /** Only an arena or a run knows of these. */
  changedBattles?: UnseenBattle[];
}

/** Equal for cases that count as one piece of evidence. */
export const groupOf = ({ cases }: VoteTable, index: number) => cases.group?.[index] ?? index;

export const hasFailed = ({ status }: { status: ResponseStatus }) =>
  status === 'error' || status === 'timeout';
