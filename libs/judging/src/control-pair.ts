import type { BlindPair, CaseContent, Message, ResponseContent } from '@tiebreak/contracts';
import { patchOf } from '@tiebreak/contracts/shown-files';
import { unmaskedPair } from './blinding';
import { fileBlinderFor } from './file-blinder';
import { messagesWithContext } from './generation';
import { excessOf } from './judge-limits';
import { type Maker, maskFor } from './self-naming';
import { isSystem, messagesOf, splitIntoTurns } from './turns';

export interface CaseAndResponse {
  caseContent: CaseContent;
  response: ResponseContent;
}

const EXCERPT_CHARACTERS = 4000;

/** The first turn of a case, on which its own response meets the same contestant's response to another case. */
export function controlPair(
  own: CaseAndResponse,
  other: CaseAndResponse,
  ownFirst: boolean,
  maker?: Maker,
): BlindPair {
  const side = (exchange: CaseAndResponse) => {
    const { caseContent, response } = exchange;
    const files = fileBlinderFor(caseContent, [response], [maker]);
    const reply = files ? firstReply(exchange).map(files.message) : firstReply(exchange);
    return [...messagesOf(response).filter(isSystem), ...reply.map(maskFor(caseContent, response, maker))];
  };
  const [first, second] = ownFirst ? [own, other] : [other, own];
  return unmaskedPair(own.caseContent, side(first), side(second), 1);
}

/** Whether a judge could be sent it beside another of its size. */
export function fitsInControl(exchange: CaseAndResponse): boolean {
  const reply = firstReply(exchange);
  return !excessOf({ context: exchange.caseContent.messages, a: reply, b: reply });
}

/** Enough of what a control would show of an exchange to tell it from others. */
export function controlTexts(exchange: CaseAndResponse): { prompt: string; response: string } {
  const said = firstReply(exchange).filter(({ role }) => role === 'assistant');
  return { prompt: excerptOf(messagesWithContext(exchange.caseContent)), response: excerptOf(said) };
}

/** Without any opening of the user's, which would bring the other case's question along with its answer. */
function firstReply({ caseContent, response }: CaseAndResponse): Message[] {
  const turn = splitIntoTurns(caseContent, response)[0]!;
  const start = turn.findIndex(({ role }) => role === 'assistant');
  return start < 0 ? [] : turn.slice(start);
}

/** Both ends of a long text, since a template may fill either. */
function excerptOf(messages: Message[]): string {
  const text = messages
    .flatMap(({ content, toolCalls = [], images = [], artifacts = [] }) => [
      content,
      ...toolCalls.map((call) => `${call.name} ${call.arguments}`),
      ...images.map(({ hash }) => hash),
      ...artifacts.map(patchOf),
    ])
    .join('\n');
  if (text.length <= EXCERPT_CHARACTERS) return text;
  return `${text.slice(0, EXCERPT_CHARACTERS / 2)}\n${text.slice(-EXCERPT_CHARACTERS / 2)}`;
}
