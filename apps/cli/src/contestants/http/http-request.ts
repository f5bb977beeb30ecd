// From the settings of an HTTP application, and one turn of a case, to the request.
import { type HttpSettings, InputError, type LocalCase, type Message } from '@tiebreak/contracts';
import { dataUrlOf, imagesIn } from '@tiebreak/contracts/images';
import { chatMessages } from '@tiebreak/formats';
import { sourcesText } from '@tiebreak/judging';
import { asText, fillTemplate, solePlaceholder, valueAt } from '@tiebreak/text';

export interface HttpRequest {
  url: string;
  method: HttpSettings['method'];
  headers: Record<string, string>;
  body?: string;
}

export interface Turn {
  trial: number;
  /** From 1. */
  turn: number;
  /** The conversation so far, which ends with this turn's prompt. */
  messages: Message[];
  session?: unknown;
}

const DEFAULT_BODY = {
  prompt: '{{prompt}}',
  messages: '{{messages}}',
  vars: '{{vars}}',
  context: '{{context}}',
};

export const bodyOf = ({ method, body }: HttpSettings) =>
  method === 'GET' ? undefined : (body ?? DEFAULT_BODY);

export function buildRequest(http: HttpSettings, localCase: LocalCase, turn: Turn): HttpRequest {
  const { vars = {}, context } = localCase.content;
  const values = {
    ...turn,
    prompt: turn.messages.findLast(({ role }) => role === 'user')?.content ?? '',
    messages: chatMessages(turn.messages),
    // Like the prompt, they are this turn's.
    images: turn.turn === 1 ? imagesIn(turn.messages).map(dataUrlOf) : [],
    case: localCase.case,
    category: localCase.category,
    vars,
    context: context ?? null,
  };
  const inText = {
    ...values,
    category: values.category ?? '',
    context: sourcesText(context),
    session: turn.session ?? '',
  };

  /** Values go into the parsed body, so no text of theirs can change its shape. */
  function fill(part: unknown): unknown {
    if (typeof part === 'string') {
      const name = solePlaceholder(part);
      return name === undefined ? fillTemplate(part, inText) : valueAt(values, name);
    }
    if (Array.isArray(part))
      return part.flatMap((item) => (isHistoryIn(part, item) ? values.messages : [fill(item)]));
    if (typeof part !== 'object' || part === null) return part;
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, fill(inner)]));
  }

  const refuse = (why: string) => new InputError('bad-http-request', `The case "${localCase.case}" ${why}`);
  const url = fillTemplate(http.url, inText, (value) => encodeURIComponent(asText(value)));
  if (hasDotSegment(url) && !hasDotSegment(http.url))
    throw refuse(
      'would put "." or ".." into the path, and so call another address. Send that value in the body.',
    );

  const headers: Record<string, string> = {};
  for (const [name, template] of Object.entries(http.headers)) {
    const value = fillTemplate(template, inText).trim();
    if (/[^\t\x20-\x7e]/.test(value))
      throw refuse(
        `would give the header "${name}" a line break or a character beyond ASCII. Send that value in the body.`,
      );
    if (value !== '') headers[name.toLowerCase()] = value;
  }

  const template = bodyOf(http);
  if (template === undefined) return { url, method: http.method, headers };
  headers['content-type'] ??= 'application/json';
  return { url, method: http.method, headers, body: encode(fill(template), headers['content-type']) };
}

/** Beside other items, as after a system message, the conversation's messages are items too. */
const isHistoryIn = (list: unknown[], item: unknown) =>
  list.length > 1 && typeof item === 'string' && solePlaceholder(item) === 'messages';

const hasDotSegment = (url: string) => /\/\.\.?(\/|$)/.test(url.split('?')[0]!);

function encode(body: unknown, contentType: string): string {
  if (/^text\//i.test(contentType)) return asText(body);
  if (!/x-www-form-urlencoded/i.test(contentType)) return JSON.stringify(body);
  const fields = Object.entries(body as object).filter(([, value]) => value !== undefined && value !== null);
  return new URLSearchParams(
    fields.map(([name, value]): [string, string] => [name, asText(value)]),
  ).toString();
}
