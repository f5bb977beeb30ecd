import type { Endpoint } from '@tiebreak/contracts';
import type { ModelRequest } from '@tiebreak/judging';
import { EnvHttpProxyAgent, fetch } from 'undici';
import type { Fault, Received } from './call-result';
import { timeoutMs } from './endpoint-settings';
import { fieldsOf } from './fields';

/** Is given each new piece of a reply's text. It must not throw. */
export type OnText = (piece: string) => void;

export type AdapterResult = Received & { fault?: Fault };

/** One request through a provider's SDK, streamed if it has `onText`. It throws what the SDK throws. */
export type Adapter = (request: ModelRequest, signal: AbortSignal, onText?: OnText) => Promise<AdapterResult>;

/** A server that never stops writing must not fill the memory. */
export const LARGEST_BODY_BYTES = 32 * 1024 * 1024;

/** Options that both SDKs take. Each is explicit, since an SDK fills any gap from the environment. */
export function clientOptions(
  endpoint: Endpoint,
  apiKey: string | undefined,
  limits?: EnvHttpProxyAgent.Options,
) {
  // Node's own fetch knows no proxy, and gives up after five minutes of silence whatever the timeout.
  const dispatcher = new EnvHttpProxyAgent({
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: LARGEST_BODY_BYTES,
    ...limits,
  });
  return {
    apiKey: apiKey ?? 'never-sent',
    maxRetries: 0,
    // The caller's own timer comes first: it also covers the reading of the body.
    timeout: 2 * timeoutMs(endpoint),
    logLevel: 'off' as const,
    fetch: ((url: string, init: object) =>
      fetch(url, { ...init, dispatcher, redirect: 'manual' })) as unknown as typeof globalThis.fetch,
  };
}

/** Replaces the headers that an SDK reads from its `*_CUSTOM_HEADERS` variable, which no option turns off. */
export const defaultHeaders = (apiKey: string | undefined) => (apiKey ? {} : { authorization: null });

/** The text of a reply that comes in parts, without any thinking among them. */
export function textOfParts(parts: unknown[]): string {
  return parts
    .map(fieldsOf)
    .map(({ type, text }) => (type === 'text' && typeof text === 'string' ? text : ''))
    .join('');
}
