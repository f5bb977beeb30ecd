import { Anthropic, type ClientOptions } from '@anthropic-ai/sdk';
import type { Endpoint } from '@tiebreak/contracts';
import type { ModelRequest, RequestMessage } from '@tiebreak/judging';
import { type Adapter, type AdapterResult, clientOptions, defaultHeaders, textOfParts } from './adapter';
import { AnthropicStreamedBody } from './anthropic.stream';
import { baseUrlOf, outputLimit } from './endpoint-settings';
import { bodyFault } from './faults';
import { fieldsOf, textOrNothing } from './fields';
import { partsOf } from './message-parts';
import { stopFault } from './stop-reasons';
import { readStream } from './streams';
import { anthropicUsage } from './usage';

export class AnthropicClient extends Anthropic {
  constructor(endpoint: Endpoint, apiKey: string | undefined, options = clientOptions(endpoint, apiKey)) {
    super({ ...options, baseURL: baseUrlOf(endpoint), openTelemetry: false });
    // The SDK hides this field from its types; a test guards the effect.
    (this as unknown as { _options: ClientOptions })._options.defaultHeaders = defaultHeaders(apiKey);
  }
}

export function createAdapter(endpoint: Endpoint, apiKey: string | undefined): Adapter {
  const client = new AnthropicClient(endpoint, apiKey);
  return async (request, signal, onText) => {
    const body = buildBody(endpoint, request);
    if (!onText) return readReply(await client.messages.create(body, { signal }));
    // The caller's timeout is the only one.
    const answer = client.messages.create({ ...body, stream: true }, { signal, streamIdleTimeout: null });
    return readStream(await answer.withResponse(), new AnthropicStreamedBody(), readReply, {
      signal,
      onText,
    });
  };
}

/** The same whether the call is direct, streamed or in a batch. */
export function buildBody(
  endpoint: Endpoint,
  { messages, schema }: ModelRequest,
): Anthropic.MessageCreateParamsNonStreaming {
  // A mark for five minutes may not come before one for an hour, so ours follow any in the parameters.
  const mark = (endpoint.params?.cache_control ?? { type: 'ephemeral' }) as Anthropic.CacheControlEphemeral;
  const system = systemPrompt(
    messages.filter(({ role }) => role === 'system'),
    mark,
  );
  const ownOutputConfig = endpoint.params?.output_config as object | undefined;
  return {
    ...(outputLimit(endpoint) as { max_tokens: number }),
    ...endpoint.params,
    ...(schema && { output_config: { format: { type: 'json_schema', schema }, ...ownOutputConfig } }),
    ...(system && { system }),
    model: endpoint.model,
    messages: messages
      .filter(({ role }) => role !== 'system')
      .map((message) => toMessageParam(message, mark)),
  };
}

function systemPrompt(messages: RequestMessage[], mark: Anthropic.CacheControlEphemeral) {
  const content = messages.map((message) => message.content).join('\n\n');
  const cacheMarks = messages[0]?.cacheMarks;
  if (!cacheMarks?.length || !content.trim()) return content;
  return blocksOf({ role: 'system', content, cacheMarks }, mark) as Anthropic.TextBlockParam[];
}

function blocksOf(message: RequestMessage, mark: Anthropic.CacheControlEphemeral) {
  return partsOf(message).map((part): Anthropic.TextBlockParam | Anthropic.ImageBlockParam => ({
    ...('text' in part
      ? { type: 'text', text: part.text }
      : {
          type: 'image',
          source: { type: 'base64', media_type: part.image.mediaType, data: part.image.data! },
        }),
    ...(part.endsPrefix && { cache_control: mark }),
  }));
}

function toMessageParam(
  message: RequestMessage,
  mark: Anthropic.CacheControlEphemeral,
): Anthropic.MessageParam {
  const { role, content, images, cacheMarks, toolCalls, toolCallId } = message;
  if (role === 'user' && (images?.length || (cacheMarks?.length && content.trim())))
    return { role, content: blocksOf(message, mark) };
  if (role === 'tool') {
    return { role: 'user', content: [{ type: 'tool_result', tool_use_id: `call_${toolCallId}`, content }] };
  }
  if (role !== 'assistant') return { role: 'user', content };
  if (!toolCalls?.length) return { role, content };
  const uses = toolCalls.map((call): Anthropic.ToolUseBlockParam => ({
    type: 'tool_use',
    id: `call_${call.id}`,
    name: call.name,
    input: inputOf(call.arguments),
  }));
  return { role, content: content ? [{ type: 'text', text: content }, ...uses] : uses };
}

/** The API takes only an object, and a recorded call may have had broken arguments. */
function inputOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return { arguments: text };
  }
}

export function readReply(body: unknown): AdapterResult {
  const { content, model, usage, stop_reason, stop_details } = fieldsOf(body);
  const known = { model: textOrNothing(model), usage: anthropicUsage(usage) };
  if (!Array.isArray(content)) return { ...known, fault: bodyFault(body) };
  const { category, explanation } = fieldsOf(stop_details);
  const cause = [category, explanation].filter(textOrNothing).join(': ');
  return { ...known, text: textOfParts(content), fault: stopFault(stop_reason, cause) };
}
