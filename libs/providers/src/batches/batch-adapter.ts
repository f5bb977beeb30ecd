import type { Endpoint } from '@tiebreak/contracts';
import type { ModelRequest } from '@tiebreak/judging';
import split from 'split2';
import { pipeline } from 'node:stream';
import { type AdapterResult, clientOptions, LARGEST_BODY_BYTES } from '../adapter';
import type { Fault } from '../call-result';
import { timeoutMs } from '../endpoint-settings';

export interface BatchRequest {
  /** Unique among all requests of all batches, so that a result proves whose batch it is in. */
  id: string;
  request: ModelRequest;
}

/** A batch as its provider describes it. */
export interface RemoteBatch {
  id: string;
  /** Our own id of it, where the provider keeps one. */
  label?: string;
  /** In milliseconds, on the provider's clock. */
  createdAt: number;
  size: number;
  /** The requests that have a result, good or bad. */
  done: number;
  /** Undefined while it is at work. */
  ending?: 'completed' | Unrun;
  /** Why it failed as a whole. */
  refusals: BatchRefusal[];
  inputFile?: string;
  resultFiles: string[];
}

/** Its age is by the provider's clock, since ours may be wrong. */
export type ListedBatch = RemoteBatch & { ageMs: number };

/** Why the provider never ran a request, which is then free. */
export type Unrun = 'expired' | 'cancelled' | 'refused';

/** A reason for turning a whole batch away. `index` is the place, from 0, of the request that is to blame. */
export type BatchRefusal = Fault & { index?: number };

export type BatchLine = { id: string } & ({ attempt: AdapterResult } | { unrun: Unrun });

/** One provider's batch API, through its SDK. Each method makes one attempt, and throws what the SDK throws. */
export interface BatchAdapter {
  /** Does what costs nothing, such as an upload. `create` then makes the batch, which is paid for. */
  prepare(label: string, requests: BatchRequest[]): Promise<PreparedBatch>;
  retrieve(id: string): Promise<RemoteBatch>;
  /** The newest first. */
  list(): AsyncIterable<ListedBatch>;
  /** In any order. */
  results(batch: RemoteBatch): AsyncIterable<BatchLine>;
  cancel(id: string): Promise<void>;
  /** Deletes what the provider keeps of the requests and their replies. */
  erase(batch: Partial<RemoteBatch>): Promise<void>;
}

export interface PreparedBatch {
  inputFile?: string;
  create(): Promise<RemoteBatch>;
}

const LONGEST_SILENCE_MS = 60_000;
/** An upload gets the time that it takes at 100 kB a second. */
const SLOWEST_BYTES_A_MS = 100;

/** Results are read a line at a time, so their size has no limit. */
export const batchClientOptions = (endpoint: Endpoint, apiKey: string | undefined) => ({
  ...clientOptions(endpoint, apiKey, { bodyTimeout: LONGEST_SILENCE_MS, maxResponseSize: -1 }),
  timeout: Math.min(timeoutMs(endpoint), LONGEST_SILENCE_MS),
});

export const timeToSend = (endpoint: Endpoint, bytes: number) =>
  timeoutMs(endpoint) + Math.ceil(bytes / SLOWEST_BYTES_A_MS);

/** The values in a body of JSON lines. A broken line is left out, and so counts as a result that is missing. */
export function jsonLinesOf({ body }: Response): AsyncIterable<unknown> {
  const parse = (line: string) => {
    try {
      return (JSON.parse(line) as unknown) ?? undefined;
    } catch {
      return undefined;
    }
  };
  // The reader of the lines meets the error.
  return pipeline(body ?? [], split(parse, { maxLength: LARGEST_BODY_BYTES }), () => {});
}

/** For an answer that describes no batch. */
export function requireId(id: unknown): string {
  if (typeof id === 'string' && id !== '') return id;
  throw new SyntaxError('The answer has no id.');
}

export const countIn = (value: unknown) => (Number.isInteger(value) ? (value as number) : 0);
