import type { Endpoint } from '@tiebreak/contracts';
import { dataUrlOf } from '@tiebreak/contracts/images';
import { fingerprint, type ModelRequest, type RequestMessage } from '@tiebreak/judging';
import { APIError, OpenAI } from 'openai';
import { type Adapter, type AdapterResult, clientOptions, defaultHeaders, textOfParts } from './adapter';
import { hasBreakpoints, takesCacheFields } from './cache-features';
import { baseUrlOf, outputLimit } from './endpoint-settings';
import { bodyFault } from './faults';
import { fieldsOf, textOrNothing } from './fields';
import { OPENAI_STREAM, OpenAiStreamedBody } from './openai.stream';
import { partsOf } from './message-parts';
import { stopFault } from './stop-reasons';
import { readStream } from './streams';
import { openAiUsage } from './usage';

export class OpenAiClient extends OpenAI {
  constructor(endpoint: Endpoint, apiKey: string | undefined, options = clientOptions(endpoint, apiKey)) {
    super({
      ...options,
      baseURL: baseUrlOf(endpoint),
      adminAPIKey: null,
      organization: null,
      project: null,
    });
    this._options.defaultHeaders = defaultHeaders(apiKey);
  }

  /** The SDK keeps only the body's `error` field, which not every compatible server has. */
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ) {
    return new APIError(status, body, text, headers);
  }
}

export function createAdapter(endpoint: Endpoint, apiKey: string | undefined): Adapter {
  const client = new OpenAiClient(endpoint, apiKey);
  return async (request, signal, onText) => {
    const body = buildBody(endpoint, request);
    if (!onText) return readReply(await client.chat.completions.create(body, { signal }));
    const answer = client.chat.completions.create({ ...body, ...OPENAI_STREAM }, { signal });
    return readStream(await answer.withResponse(), new OpenAiStreamedBody(), readReply, { signal, onText });
  };
}

/** The same whether the call is direct, streamed or in a batch. */
export function buildBody(
  endpoint: Endpoint,
  { messages, schema }: ModelRequest,
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const sendsFields = messages.some(({ cacheMarks }) => cacheMarks) && takesCacheFields(endpoint);
  const sendsBreakpoints = sendsFields && hasBreakpoints(endpoint);
  return {
    ...outputLimit(endpoint),
    ...(sendsFields && cacheKeyOf(messages)),
    // Otherwise the whole prompt is written to the cache, at a surcharge, and no other call begins with all of it.
    ...(sendsBreakpoints && { prompt_cache_options: { mode: 'explicit' } }),
    ...(schema && {
      response_format: { type: 'json_schema', json_schema: { name: 'verdict', schema, strict: true } },
    }),
    ...endpoint.params,
    model: endpoint.model,
    messages: messages.map((message) => toChatMessage(message, sendsBreakpoints)),
  };
}

/** Calls with one key go to the machine that holds their prefix. Later turns of a conversation are no part of it. */
function cacheKeyOf(messages: RequestMessage[]): { prompt_cache_key: string } | undefined {
  const opening = messages.slice(0, messages.findIndex(({ role }) => role === 'user') + 1);
  const marked = opening.flatMap(({ content, images = [], cacheMarks = [] }) =>
    cacheMarks.map((end) => [
      content.slice(0, end.characters),
      images.slice(0, end.images).map(({ hash }) => hash),
    ]),
  );
  return marked.length > 0 ? { prompt_cache_key: fingerprint(marked).slice(0, 32) } : undefined;
}

function contentParts(message: RequestMessage, sendsBreakpoints: boolean) {
  return partsOf(message).map((part): OpenAI.ChatCompletionContentPart => ({
    ...('text' in part
      ? { type: 'text', text: part.text }
      : { type: 'image_url', image_url: { url: dataUrlOf(part.image) } }),
    ...(sendsBreakpoints && part.endsPrefix && { prompt_cache_breakpoint: { mode: 'explicit' } }),
  }));
}

function toChatMessage(
  message: RequestMessage,
  sendsBreakpoints: boolean,
): OpenAI.ChatCompletionMessageParam {
  const { role, content, images, cacheMarks, toolCalls, toolCallId } = message;
  const isMarked = sendsBreakpoints && cacheMarks?.length && content.trim();
  if (role === 'user' && (images?.length || isMarked))
    return { role, content: contentParts(message, sendsBreakpoints) };
  if (role === 'system' && isMarked)
    return { role, content: contentParts(message, true) as OpenAI.ChatCompletionContentPartText[] };
  if (role === 'tool') return { role, content, tool_call_id: `call_${toolCallId}` };
  if (role !== 'assistant' || !toolCalls?.length) return { role, content };
  return {
    role,
    content,
    tool_calls: toolCalls.map(({ id, ...call }) => ({ id: `call_${id}`, type: 'function', function: call })),
  };
}

export function readReply(body: unknown): AdapterResult {
  const { choices, model, usage, service_tier } = fieldsOf(body);
  const choice = fieldsOf(Array.isArray(choices) ? choices[0] : undefined);
  const { content, refusal } = fieldsOf(choice.message);
  const known = { model: textOrNothing(model), usage: openAiUsage(usage, service_tier) };
  const stopped = stopFault(choice.finish_reason, choice.native_finish_reason);
  const text = Array.isArray(content) ? textOfParts(content) : (content ?? '');
  // OpenRouter reports a fault that came in the middle of the reply here.
  if (choice.error) return { ...known, text: textOrNothing(text), fault: bodyFault(choice) };
  if (typeof choice.message !== 'object' || choice.message === null || typeof text !== 'string') {
    // Gemini's filter leaves a choice with a reason and no message.
    return { ...known, fault: stopped && stopped.reason !== 'unknown-stop' ? stopped : bodyFault(body) };
  }
  const refused = textOrNothing(refusal);
  return refused
    ? { ...known, text: refused, fault: stopFault('refusal') }
    : { ...known, text, fault: stopped };
}
