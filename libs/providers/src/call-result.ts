import type { Explanation } from '@tiebreak/contracts';

export interface TokenUsage {
  /** All input, cached or not. */
  inputTokens: number;
  /** All output, thinking included. */
  outputTokens: number;
  /** The parts of the input that were read from, or written to, the provider's cache. */
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  /** The part of what was written that is kept for an hour, at a higher price. */
  longCacheWriteTokens?: number;
  /** The tier that the reply names, which may not be the one asked for. */
  serviceTier?: string;
  /** The call went in a batch, and is billed at that price. */
  batch?: true;
}

/**
 * `passing`: try again later. `blocking`: every call would fail alike, so pause. `call`: only this call is lost.
 */
export const FAILURE_CLASSES = {
  aborted: 'passing',
  connection: 'passing',
  timeout: 'passing',
  'rate-limit': 'passing',
  'server-error': 'passing',
  'bad-body': 'passing',
  'key-refused': 'blocking',
  'no-credit': 'blocking',
  'not-found': 'blocking',
  redirected: 'blocking',
  'bad-proxy': 'blocking',
  'bad-request': 'call',
  'too-long': 'call',
  'content-filter': 'call',
  refusal: 'call',
  'cut-off': 'call',
  'unexpected-stop': 'call',
  'unknown-stop': 'call',
} as const;

export type FailureReason = keyof typeof FAILURE_CLASSES;
export type FailureClass = (typeof FAILURE_CLASSES)[FailureReason];

/** What came back, whether or not it is of use. */
export interface Received {
  text?: string;
  /** The model that the reply names, which may be more exact than the one asked for. */
  model?: string;
  /** Missing means unknown, not free. */
  usage?: TokenUsage;
}

export interface Fault extends Explanation {
  reason: FailureReason;
  status?: number;
  retryAfterMs?: number;
}

export interface ModelReply extends Received {
  ok: true;
  text: string;
  latencyMs: number;
}

export interface FailedCall extends Received, Fault {
  ok: false;
  class: FailureClass;
  latencyMs: number;
}

export type CallResult = ModelReply | FailedCall;
