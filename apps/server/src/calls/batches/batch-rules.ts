// The rules of looking after a batch. Times are in milliseconds.
import { createHash } from 'node:crypto';
import type { Endpoint } from '@tiebreak/contracts';
import type { FailedCall, RemoteBatch, Unrun } from '@tiebreak/providers';
import type { RequestOutcome } from './batch-request.entity';

/** A batch is given up only once every search has missed it for so long. */
export const SEARCHING_MS = 20_000;
/** A download that ends early looks like results that are missing, and asking again would pay for those twice. */
const REREADING_MS = 5000;

/** More calls take a provider longer to accept and to write out, and cost more to send again. */
const extraTimeFor = (calls: number) => Math.min(600_000, 50 * calls);

/** How long after its sender has stopped a batch of this size may still appear. */
export const timeToAppear = (calls: number) => SEARCHING_MS + extraTimeFor(calls);

/** How long results are read again while so many are missing. */
export const timeToReread = (missing: number) => REREADING_MS + extraTimeFor(missing);

const POLL = { quickest: 250, slowest: 60_000, shareOfWait: 0.2 };

/** Quickly at first and then slowly, so that no result is late by more than a fifth of the wait for it. */
export const pollDelay = (waitedMs: number) =>
  Math.min(POLL.slowest, Math.max(POLL.quickest, POLL.shareOfWait * waitedMs));

/**
 * Another key may be another account's, which sees none of this one's batches. The mark is salted and has 32 bits, so
 * it tells nothing of the key itself.
 */
export const keyMarkOf = (batchId: string, key = '') =>
  createHash('sha256').update(`${batchId} ${key.trim()}`).digest('hex').slice(0, 8);

/** Without `params` and prompts, which a deleted arena must not leave behind. */
export function endpointToKeep({
  provider,
  model,
  baseUrl,
  apiKeyEnv,
  price,
  timeoutSeconds,
}: Endpoint): Endpoint {
  return { provider, model, baseUrl, apiKeyEnv, price, timeoutSeconds };
}

const passing = (reason: FailedCall['reason'], message: string): FailedCall => ({
  ok: false,
  class: 'passing',
  reason,
  message,
  latencyMs: 0,
});

/** As with a direct call whose answer cannot be read, it may have been billed. */
export const MISSING_RESULT = passing('bad-body', "The batch's results have none for this call.");
export const LOST_BATCH = passing('bad-body', 'The provider no longer has the batch that this call was in.');

/** It costs nothing. Unless we cancelled it ourselves it counts as an attempt, so that it does not go again for ever. */
export function outcomeOfUnrun(why: Unrun, cancelWanted: boolean): RequestOutcome {
  if (cancelWanted || why === 'refused') return { kind: 'unsent' };
  const ending = why === 'expired' ? 'expired' : 'was cancelled at the provider';
  return {
    kind: 'failed',
    failure: passing('server-error', `The batch ${ending} before this call was run.`),
  };
}

/** Why requests have no line in the results, if the provider has not run them. */
export function whyUnrun({ ending, done }: RemoteBatch, linesRead: number): Unrun | undefined {
  return ending === 'completed' || linesRead < done ? undefined : ending;
}
