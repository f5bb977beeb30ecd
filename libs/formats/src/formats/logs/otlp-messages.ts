// The messages of one call to a model, by OpenTelemetry's conventions for generative AI.
import { isRecord } from '../../reading/cell-values';
import { parseJson } from '../../reading/exact-json';
import { at, listAt, textAt } from '../../reading/nested-values';
import { refuseRow } from '../../reading/row-fault';
import type { LogRecord, TraceSpan } from './otlp-spans';

/** Messages in OpenAI's form. */
export interface Call {
  system: unknown[];
  input: unknown[];
  output: unknown[];
}

/** What stands in place of a text where content is not captured. */
const ELIDED = '<elided>';

function listOf(value: unknown, attribute: string): unknown[] {
  if (typeof value !== 'string') return listAt(value);
  try {
    return listAt(parseJson(value));
  } catch {
    if (attribute === 'system_instructions') return [{ type: 'text', content: value }];
    return refuseRow(
      `gen_ai.${attribute} is not JSON. The exporter's limit on an attribute's length may have cut it.`,
    );
  }
}

/** Gemini's parts have no type, and other names for a call and its result. */
function messagesOfParts(role: unknown, parts: unknown[]): unknown[] {
  const [content, calls, results]: [unknown[], unknown[], unknown[]] = [[], [], []];
  for (const part of parts) {
    const type = textAt(part, 'type') ?? 'text';
    const call = type.endsWith('tool_call') ? part : at(part, 'function_call');
    const result = type.endsWith('tool_call_response') ? part : at(part, 'function_response');
    if (call)
      calls.push({
        id: at(call, 'id'),
        name: at(call, 'name'),
        arguments: at(call, 'arguments') ?? at(call, 'args'),
      });
    else if (result)
      results.push({
        role: 'tool',
        tool_call_id: at(result, 'id'),
        content: at(result, 'response') ?? at(result, 'result'),
      });
    else if (['blob', 'uri', 'file'].includes(type))
      content.push({
        type: textAt(part, 'modality')?.replace('video', 'file') ?? 'file',
        data: at(part, 'content'),
      });
    else if (at(part, 'thought') !== true)
      content.push({ type, text: at(part, 'content') ?? at(part, 'text') });
  }
  const own = { role: role === 'model' ? 'assistant' : role, content, tool_calls: calls };
  return content.length + calls.length > 0 || results.length === 0 ? [...results, own] : results;
}

function plainMessages(message: unknown, usualRole: string): unknown[] {
  const role = at(message, 'role') ?? usualRole;
  const parts = at(message, 'parts') ?? at(message, 'content', 'parts');
  if (Array.isArray(parts)) return messagesOfParts(role, parts);
  const content = at(message, 'content');
  if (!isRecord(message) || content === ELIDED || (content ?? at(message, 'tool_calls')) === undefined)
    return [];
  return [
    { role, content, tool_calls: message.tool_calls, tool_call_id: message.tool_call_id ?? message.id },
  ];
}

/** Older instrumentation logs each message as an event of its own. */
function callOfEvents(records: LogRecord[]): Call {
  const input = records.flatMap(({ event, body }) => {
    const role = /^gen_ai\.(system|user|assistant|tool)\.message$/.exec(event ?? '')?.[1];
    return role ? plainMessages(body, role) : [];
  });
  const choice = records.find(({ event }) => event === 'gen_ai.choice')?.body;
  return { system: [], input, output: plainMessages(at(choice, 'message') ?? choice, 'assistant') };
}

export function callOf(span: TraceSpan, records: LogRecord[]): Call {
  const attribute = (name: string) => {
    const values = [span, ...records].map(({ attributes }) => at(attributes, `gen_ai.${name}`));
    return listOf(
      values.find((value) => value !== undefined),
      name,
    );
  };
  const instructions = attribute('system_instructions');
  const input = attribute('input.messages').flatMap((message) => plainMessages(message, 'user'));
  // Further output messages are further choices.
  const output = plainMessages(attribute('output.messages')[0], 'assistant');
  if (input.length + output.length === 0) return callOfEvents(records);
  return { system: instructions.length > 0 ? messagesOfParts('system', instructions) : [], input, output };
}
