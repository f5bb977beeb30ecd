// How fast a judge or contestant may be called, by all the sweeps of its arena together. Times are in milliseconds.
import { DEFAULT_CONCURRENCY, type Endpoint } from '@tiebreak/contracts';

export interface Limits extends Pick<Endpoint, 'requestsPerMinute' | 'tokensPerMinute'> {
  concurrency: number;
}

/** Stored as JSON, so that all processes keep to one limit. */
export interface CallPace {
  /** No call starts before this, after a rate limit. */
  notBefore: number;
  /** The concurrency, while rate limits have lowered it. */
  loweredTo?: number;
  /** When the calls made so far would all have started, if spread evenly under the limits per minute. */
  paidOffAt: number;
  /** Of any call planned so far. */
  mostTokens: number;
}

/** Calls may run this far ahead of an even pace, since workers do not wake on the millisecond. */
const BURST_MS = 1000;
/** Spreading a minute's allowance over a minute and the burst keeps every minute within it. */
const MINUTE_MS = 60_000 + BURST_MS;
const GROWTH_PER_ANSWER = 0.25;

export const initialPace = (paidOffAt = 0): CallPace => ({ notBefore: 0, paidOffAt, mostTokens: 0 });

/** The lowest of each limit, which keeps all of these. */
export function strictest(all: Partial<Limits>[]): Limits {
  const lowest = (limit: keyof Limits) => {
    const given = all.flatMap((limits) => limits[limit] ?? []);
    return given.length > 0 ? Math.min(...given) : undefined;
  };
  return {
    concurrency: Math.min(...all.map(({ concurrency = DEFAULT_CONCURRENCY }) => concurrency)),
    requestsPerMinute: lowest('requestsPerMinute'),
    tokensPerMinute: lowest('tokensPerMinute'),
  };
}

/** The time that a call of this many tokens takes from the limits per minute. */
function intervalOf(
  { requestsPerMinute = Infinity, tokensPerMinute = Infinity }: Limits,
  { mostTokens }: CallPace,
  tokens: number,
): number {
  // A minute's last call starts before its interval has passed, so room is kept for one.
  const room = Math.max(tokensPerMinute - mostTokens, tokens);
  return MINUTE_MS * Math.max(1 / requestsPerMinute, tokens / room);
}

export function readyAt({ requestsPerMinute, tokensPerMinute }: Limits, pace: CallPace): number {
  const isPaced = (requestsPerMinute ?? tokensPerMinute) !== undefined;
  return Math.max(pace.notBefore, isPaced ? pace.paidOffAt - BURST_MS : 0);
}

/** How many calls may start right now. */
export function roomFor(limits: Limits, pace: CallPace, inFlight: number, now: number): number {
  if (now < readyAt(limits, pace)) return 0;
  const slots = Math.floor(Math.min(limits.concurrency, pace.loweredTo ?? Infinity)) - inFlight;
  const lead = now + BURST_MS - Math.max(pace.paidOffAt, now);
  const interval = intervalOf(limits, pace, pace.mostTokens);
  const inPace = interval === 0 ? Infinity : Math.max(1, Math.floor(lead / interval));
  return Math.max(0, Math.min(slots, inPace));
}

export function noteStart(limits: Limits, pace: CallPace, tokens: number, now: number): void {
  pace.paidOffAt = Math.max(pace.paidOffAt, now) + intervalOf(limits, pace, tokens);
}

/** Before the endpoint has answered a sweep, that sweep makes one call at a time, and so `halves` nothing. */
export function noteRateLimit(
  limits: Limits,
  pace: CallPace,
  halves: boolean,
  waitMs: number,
  now: number,
): void {
  // The calls that were in flight together are refused together, and count as one signal.
  if (halves && now >= pace.notBefore)
    pace.loweredTo = Math.max(1, Math.min(limits.concurrency, pace.loweredTo ?? Infinity) / 2);
  pace.notBefore = Math.max(pace.notBefore, now + waitMs);
}

export function noteRecovery({ concurrency }: Limits, pace: CallPace): void {
  const raised = (pace.loweredTo ?? Infinity) + GROWTH_PER_ANSWER;
  pace.loweredTo = raised < concurrency ? raised : undefined;
}
