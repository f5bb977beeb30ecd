import { advised, type Warning } from '@tiebreak/contracts';
import { type FailedCall, FAILURE_CLASSES } from '../call-result';
import type { BatchRefusal } from './batch-adapter';

/** Why a whole batch was never run, and what may help. It has cost nothing. */
export interface BatchFault extends Warning {
  /** `queue`: the account may have only so much waiting at the provider, so smaller batches must go one at a time. */
  remedy: 'wait' | 'split' | 'queue' | 'pause';
  retryAfterMs?: number;
}

/** A request to a batch API has failed. */
export class BatchApiError extends Error {
  constructor(readonly failure: FailedCall) {
    super(failure.message);
  }
}

const OVER_QUOTA = /token_limit_exceeded|request_limit_exceeded|enqueued/i;
const TOO_LARGE = /too_many_tasks|(file|batch)[\w ]* (too large|size)/i;
const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN/;
const NO_BATCH_API = [404, 405, 501];

/** A `create` that broke off, or met a fault of the server, may still have made its batch. */
export function mayHaveArrived({ class: kind, reason, status, message }: FailedCall): boolean {
  if (reason === 'connection') return !NEVER_CONNECTED.test(message);
  return kind === 'passing' && reason !== 'rate-limit' && status !== 501;
}

export const lacksBatchApi = ({ status = 0 }: FailedCall) => NO_BATCH_API.includes(status);

/** For the failure of an upload or a `create`. */
export function refusalOf(failure: FailedCall, size: number): BatchRefusal {
  if (failure.status === 413 && size === 1) return { ...failure, index: 0 };
  if (lacksBatchApi(failure) && !/model/i.test(failure.message)) {
    const finding = `The server has no batch API (${failure.message.slice(0, 200)}).`;
    return { reason: 'not-found', ...advised(finding, 'batch', 'Remove "batch: true" to call it directly.') };
  }
  // Anthropic names the request that it cannot accept by its path in the body.
  const index = /\brequests[.[](\d+)/.exec(failure.message)?.[1];
  return { ...failure, index: index === undefined ? undefined : Number(index) };
}

/** Whether it is about one request alone, so that the others can go again without it. */
export const blamesOneRequest = ({ index, reason, message }: BatchRefusal) =>
  index !== undefined && FAILURE_CLASSES[reason] === 'call' && !OVER_QUOTA.test(message);

/** Undefined if single requests are to blame. */
export function batchFaultOf(refusals: BatchRefusal[]): BatchFault | undefined {
  if (refusals.length === 0)
    return {
      remedy: 'wait',
      code: 'server-error',
      message: 'The batch failed, and the provider gives no reason.',
    };
  const general = refusals.find((refusal) => !blamesOneRequest(refusal));
  if (!general) return undefined;
  const { reason, message, advice, retryAfterMs } = general;
  if (OVER_QUOTA.test(message)) return { remedy: 'queue', code: 'batch-quota', message };
  if (reason === 'too-long' || TOO_LARGE.test(message))
    return { remedy: 'split', code: 'batch-too-large', message };
  const remedy = FAILURE_CLASSES[reason] === 'passing' ? 'wait' : 'pause';
  return { remedy, code: reason, message, advice, retryAfterMs };
}
