import { setMaxListeners } from 'node:events';
import type { Endpoint, Judge } from '@tiebreak/contracts';
import type { ModelRequest } from '@tiebreak/judging';
import type { AdapterResult } from '../adapter';
import type { CallResult, FailedCall, Fault } from '../call-result';
import {
  BAD_PROXY,
  explainedFault,
  isBadProxy,
  isSendable,
  requestToSend,
  resultOf,
  UNSENDABLE_KEY,
} from '../caller';
import { thrownFault } from '../faults';
import { truncationFault, wordsIn } from '../tokens';
import type {
  BatchAdapter,
  BatchLine,
  BatchRequest,
  ListedBatch,
  PreparedBatch,
  RemoteBatch,
} from './batch-adapter';
import { BatchApiError } from './batch-faults';

const ADAPTERS = {
  openai: () => import('./openai.batches.js'),
  anthropic: () => import('./anthropic.batches.js'),
};

/** What it takes of a request to tell whether its reply is whole. The request itself is not kept. */
export interface RequestTraits {
  words: number;
  wantsJson: boolean;
}

export const traitsOf = (request: ModelRequest): RequestTraits => ({
  words: wordsIn(request),
  wantsJson: request.schema !== undefined,
});

/** Adds what only its request can tell about a failure in a batch, as a direct call does at once. */
export function explainFailure(failure: FailedCall, request: ModelRequest): FailedCall {
  const { reason, message, advice, status, retryAfterMs, text, model, usage } = failure;
  const fault = explainedFault({ reason, message, advice, status, retryAfterMs }, request);
  return resultOf({ fault, text, model, usage }, 0, undefined) as FailedCall;
}

/** An endpoint's batch API. Each method makes one attempt, and throws a `BatchApiError`, which never holds the key. */
export class BatchClient {
  private readonly apiKey: string | undefined;
  private loading?: Promise<BatchAdapter>;

  constructor(
    private readonly endpoint: Endpoint & Pick<Judge, 'structuredOutput'>,
    key: string | undefined,
    private readonly signal: AbortSignal,
  ) {
    this.apiKey = key?.trim() || undefined;
    // The SDKs leave a listener for each request, and a search may take many.
    setMaxListeners(0, signal);
  }

  /** `label` is our own id of the batch. */
  async prepare(label: string, requests: BatchRequest[]): Promise<PreparedBatch> {
    const toSend = requests.map(({ id, request }) => ({
      id,
      request: requestToSend(this.endpoint, request),
    }));
    const prepared = await this.attempt((adapter) => adapter.prepare(label, toSend));
    return { ...prepared, create: () => this.attempt(() => prepared.create()) };
  }

  async retrieve(id: string): Promise<RemoteBatch> {
    const batch = await this.attempt((adapter) => adapter.retrieve(id));
    return {
      ...batch,
      refusals: batch.refusals.map((refusal) => ({ ...refusal, ...this.toFailure(refusal) })),
    };
  }

  /** The newest first, page by page. */
  list(): AsyncIterable<ListedBatch> {
    return this.stream((adapter) => adapter.list());
  }

  results(batch: RemoteBatch): AsyncIterable<BatchLine> {
    return this.stream((adapter) => adapter.results(batch));
  }

  cancel(id: string): Promise<void> {
    return this.attempt((adapter) => adapter.cancel(id));
  }

  /** As far as it can. Both providers delete what is left after a month. */
  erase(batch: Partial<RemoteBatch>): Promise<void> {
    return this.attempt((adapter) => adapter.erase(batch)).catch(() => undefined);
  }

  /** The result that a direct call would have given, but at the price of a batch and with no latency. */
  toResult({ fault, usage, ...received }: AdapterResult, { words, wantsJson }: RequestTraits): CallResult {
    const isWhole = !fault || (fault.reason === 'unknown-stop' && wantsJson);
    const attempt: AdapterResult = {
      ...received,
      usage: usage && { ...usage, batch: true },
      fault: isWhole ? truncationFault(() => words, usage) : fault,
    };
    return resultOf(attempt, 0, this.apiKey);
  }

  private async attempt<Result>(work: (adapter: BatchAdapter) => Promise<Result>): Promise<Result> {
    const adapter = await (this.loading ??= this.load());
    try {
      return await work(adapter);
    } catch (error) {
      throw this.toError(thrownFault(error));
    }
  }

  private async *stream<Item>(items: (adapter: BatchAdapter) => AsyncIterable<Item>): AsyncIterable<Item> {
    const adapter = await (this.loading ??= this.load());
    try {
      yield* items(adapter);
    } catch (error) {
      throw this.toError(thrownFault(error));
    }
  }

  private async load(): Promise<BatchAdapter> {
    if (!isSendable(this.apiKey)) throw this.toError(UNSENDABLE_KEY);
    const { createBatchAdapter } = await ADAPTERS[this.endpoint.provider]();
    try {
      return createBatchAdapter(this.endpoint, this.apiKey, this.signal);
    } catch (error) {
      throw isBadProxy(error) ? this.toError(BAD_PROXY) : error;
    }
  }

  private toFailure(fault: Fault): FailedCall {
    return resultOf({ fault }, 0, this.apiKey) as FailedCall;
  }

  private toError(fault: Fault): BatchApiError {
    return new BatchApiError(this.toFailure(fault));
  }
}
