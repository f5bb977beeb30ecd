import { setMaxListeners } from 'node:events';
import { type Advice, type Endpoint, type Judge, storableText } from '@tiebreak/contracts';
import type { ModelRequest } from '@tiebreak/judging';
import type { Adapter, AdapterResult, OnText } from './adapter';
import { type CallResult, FAILURE_CLASSES, type Fault } from './call-result';
import { timeoutMs } from './endpoint-settings';
import { thrownFault, unlessQuoted } from './faults';
import { withImageAdvice, withImagesFromUser } from './images';
import { SpokenText } from './spoken-text';
import { truncationFault, wordsIn } from './tokens';

export interface Caller {
  /**
   * Makes exactly one attempt, and never throws. A provider's fault is a result, and so is an abort (`aborted`).
   * With `onText` the reply is streamed. Its pieces add up to the reply without its inline thinking.
   */
  call(request: ModelRequest, signal?: AbortSignal, onText?: OnText): Promise<CallResult>;
}

const ADAPTERS = {
  openai: () => import('./openai.adapter.js'),
  anthropic: () => import('./anthropic.adapter.js'),
};
const LONGEST_MESSAGE = 1000;
const LONGEST_MODEL_NAME = 200;
const UNREADABLE_BODY: Fault = { reason: 'bad-body', message: "The server's answer cannot be read." };
// The address is not quoted, since it may hold a password.
export const BAD_PROXY: Fault = {
  reason: 'bad-proxy',
  message: 'HTTPS_PROXY or HTTP_PROXY is not an address. Give one such as http://proxy.example.com:3128.',
};
const ABORTED: Fault = { reason: 'aborted', message: 'The call was stopped.' };
export const UNSENDABLE_KEY: Fault = {
  reason: 'key-refused',
  message: 'The key holds a space, a line break or a character outside ASCII. Copy it again.',
};

export function createCaller(
  endpoint: Endpoint & Pick<Judge, 'structuredOutput'>,
  key: string | undefined,
): Caller {
  const apiKey = key?.trim() || undefined;
  let loading: Promise<Adapter | undefined> | undefined;
  return {
    async call({ messages, schema }, signal, onText) {
      const adapter = await (loading ??= loadAdapter(endpoint, apiKey));
      if (!adapter) return resultOf({ fault: BAD_PROXY }, 0, apiKey);
      if (!isSendable(apiKey)) return resultOf({ fault: UNSENDABLE_KEY }, 0, apiKey);
      const request = requestToSend(endpoint, { messages, schema });
      const spoken = onText && new SpokenText(endpoint, onText);
      const started = performance.now();
      // Even describing a body can fail, if it is nested deeply enough.
      const attempt = await attemptWithin(timeoutMs(endpoint), signal, (own) =>
        adapter(request, own, spoken?.add),
      ).catch((): AdapterResult => ({ fault: UNREADABLE_BODY }));
      const checked = { ...attempt, fault: faultOf(attempt, { messages, schema }) };
      const fault = spoken ? spoken.finish(checked) : checked.fault;
      return resultOf({ ...attempt, fault }, Math.round(performance.now() - started), apiKey);
    },
  };
}

export const isSendable = (apiKey = '') => !/[^!-~]/.test(apiKey);

export function requestToSend(
  { structuredOutput }: Pick<Judge, 'structuredOutput'>,
  request: ModelRequest,
): ModelRequest {
  return {
    ...request,
    messages: withImagesFromUser(request.messages),
    schema: structuredOutput === false ? undefined : request.schema,
  };
}

/** For what the making of a client throws. */
export function isBadProxy(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ERR_INVALID_URL' || code === 'UND_ERR_INVALID_ARG';
}

/** Undefined if the address of a proxy is malformed. */
async function loadAdapter(endpoint: Endpoint, apiKey: string | undefined): Promise<Adapter | undefined> {
  const { createAdapter } = await ADAPTERS[endpoint.provider]();
  try {
    return createAdapter(endpoint, apiKey);
  } catch (error) {
    if (isBadProxy(error)) return undefined;
    throw error;
  }
}

function faultOf({ fault, usage }: AdapterResult, request: ModelRequest): Fault | undefined {
  // A reply in JSON shows by itself whether it is whole. Free text does not.
  if (!fault || (fault.reason === 'unknown-stop' && request.schema))
    return truncationFault(() => wordsIn(request), usage);
  return explainedFault(fault, request);
}

export function explainedFault(fault: Fault, request: ModelRequest): Fault {
  const prompt = JSON.stringify(request.messages.map(({ images, ...message }) => message));
  return withImageAdvice(unlessQuoted(fault, prompt), request.messages);
}

async function attemptWithin(
  limitMs: number,
  signal: AbortSignal | undefined,
  send: (signal: AbortSignal) => Promise<AdapterResult>,
): Promise<AdapterResult> {
  if (signal?.aborted) return { fault: ABORTED };
  // Not AbortSignal.any, which on Node 20 leaks into a signal that lives as long as a sweep.
  const own = new AbortController();
  const abort = () => own.abort();
  const timer = setTimeout(abort, limitMs);
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener('abort', abort);
  try {
    return await send(own.signal);
  } catch (error) {
    if (signal?.aborted) return { fault: ABORTED };
    if (!own.signal.aborted) return { fault: thrownFault(error) };
    const finding = `No reply came within ${limitMs / 1000} s`;
    const advice: Advice = { finding: `${finding}.`, cures: ['timeout'] };
    return { fault: { reason: 'timeout', message: `${finding} ("timeoutSeconds").`, advice } };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

export function resultOf(
  { fault, text, model, usage }: AdapterResult,
  latencyMs: number,
  apiKey: string | undefined,
): CallResult {
  const storable = (value: string | undefined) => value && storableText(value);
  const received = {
    text: storable(text),
    model: storable(model?.slice(0, LONGEST_MODEL_NAME)),
    usage,
    latencyMs,
  };
  if (!fault) return { ok: true, ...received, text: received.text ?? '' };
  const { message, advice } = fault;
  const shown = (words: string) =>
    storableText((apiKey ? words.replaceAll(apiKey, '[key]') : words).slice(0, LONGEST_MESSAGE));
  return {
    ok: false,
    class: FAILURE_CLASSES[fault.reason],
    ...fault,
    ...received,
    message: shown(message),
    ...(advice && { advice: { ...advice, finding: shown(advice.finding) } }),
  };
}
