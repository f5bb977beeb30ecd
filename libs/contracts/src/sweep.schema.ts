import { z } from 'zod';
import type { Warning } from './errors';
import { nameSchema } from './name.schema';

export const PAIRINGS = ['all', 'versions', 'baseline', 'best', 'ranking'] as const;

export const sweepOptionsSchema = z
  .strictObject({
    pairs: z.enum(PAIRINGS).default('all'),
    baseline: nameSchema.optional(),
    order: z.enum(['both', 'random']).default('both'),
    seed: z.int32().default(1),
    maxCalls: z.int().nonnegative().optional(),
    maxCost: z.number().nonnegative().optional(),
    maxFailureRate: z.number().min(0).max(1).default(0.02),
    /** A battle in which only one side passes its checks is decided without a call. */
    settleByChecks: z.boolean().default(false),
  })
  .refine(({ pairs, baseline }) => (pairs === 'baseline') === (baseline !== undefined), {
    error: '"pairs: baseline" and "baseline: NAME" go together',
  });

/** A list that is left out means all that the arena has. */
export const sweepRequestSchema = z.strictObject({
  options: sweepOptionsSchema.prefault({}),
  cases: z.array(nameSchema).optional(),
  contestants: z.array(nameSchema).optional(),
  judges: z.array(nameSchema).optional(),
  /** False judges only the responses that are stored. */
  generate: z.boolean().optional(),
  /** Only the first so many cases, in the order that the seed gives, and the rest of their groups. */
  sample: z.int().positive().optional(),
  /** Asks each model judge nothing but control battles, which are made from this contestant's responses. */
  controls: z.strictObject({ baseline: nameSchema }).optional(),
  /** Keys by the name of their variable, lent to a server on this machine and kept only in its memory. */
  keys: z.record(z.string(), z.string()).optional(),
});

export const resumeRequestSchema = sweepRequestSchema.pick({ keys: true }).default({});

export type ResumeRequest = z.infer<typeof resumeRequestSchema>;
export type SweepOptions = z.infer<typeof sweepOptionsSchema>;
export type SweepRequest = z.infer<typeof sweepRequestSchema>;

/** A request with every list filled in, and the cases in their seeded order. */
export type SweepScope = Required<Pick<SweepRequest, 'options' | 'cases' | 'contestants' | 'judges'>> &
  Pick<SweepRequest, 'controls'>;

export interface CallCounts {
  /** Wanted replies. Grows towards its final value while the sweep plans ahead. */
  planned: number;
  /** Requests sent, retries included. */
  made: number;
  /** Replies that were already stored. */
  reused: number;
  /** Wanted replies that ended as a failure. */
  failed: number;
  /** Wanted replies that are stored, reused or failed. */
  done: number;
  /** Votes that needed no call: by a rule, by checks, or on identical responses. */
  settled: number;
  /** Dollars; null where a price or a usage is unknown. */
  cost: number | null;
}

/** A judge, or a contestant whose responses are generated. */
export interface Caller {
  name: string;
  role: 'judge' | 'contestant';
}

export interface CallerProgress extends Caller {
  calls: CallCounts;
  /** The variable that holds its key, if it needs one. */
  keyVariable?: string;
  paused: Warning | null;
  /** Attempts that met a passing fault, and are made again. */
  retries: number;
  /** The latest passing fault, until the endpoint answers again. */
  lastError: Warning | null;
  /** Since when calls have been in flight with no reply, once that is ten seconds ago. */
  silentSince: string | null;
  /** How many failed for each reason, with the first message. */
  failures: (Warning & { count: number })[];
}

export type SweepStatus = 'running' | 'paused' | 'finished' | 'cancelled';

export interface SweepProgress {
  id: number;
  arena: string;
  status: SweepStatus;
  /** Why it is paused or cancelled. */
  reason: Warning | null;
  /** True until the calls in flight are stored, also after a pause. */
  working: boolean;
  options: SweepOptions;
  calls: CallCounts;
  /** Dollars that count against `maxCost`: what is spent, reserved, or may have been billed. */
  committed: number;
  callers: CallerProgress[];
  /** What `best` or `ranking` came to. */
  goal: { settled: boolean; leader: string | null; contenders: string[]; rounds: number } | null;
  warnings: Warning[];
  startedAt: string;
}

export interface CallEstimate {
  planned: number;
  reused: number;
  settled: number;
  /** Always 0: an estimate makes no call. */
  made: 0;
  /** What a run would send if nothing had to be retried. */
  toMake: number;
  inputTokens: number;
  outputTokens: number;
  /** The likeliest cost, in dollars. */
  cost: number | null;
  /** What it may well come to. No limit: only `maxCost` is one. */
  costRange: { low: number; high: number } | null;
  /** How many stored replies the sizes are taken from. With none, they are assumed. */
  measuredReplies: number;
}

export interface SweepEstimate extends CallEstimate {
  callers: (Caller & CallEstimate)[];
  warnings: Warning[];
}
