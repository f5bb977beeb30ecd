// The forms in which data sets write a prompt with a chosen and a rejected reply.
import { isDeepStrictEqual } from 'node:util';
import type { Message } from '@tiebreak/contracts/records';
import { type CellContext, isRecord, text } from '../reading/cell-values';
import { parseJson } from '../reading/exact-json';
import { at, listAt, textAt } from '../reading/nested-values';
import { refuseRow } from '../reading/row-fault';
import { transcript } from '../transcripts/transcript';

/** A text, or messages. */
export type PairPart = string | Message[];

export interface ChosenAndRejected {
  opening: Message[];
  replies: [chosen: Message[], rejected: Message[]];
}

const SHARE_GPT_ROLES = new Map(Object.entries({ gpt: 'assistant', observation: 'tool' }));
/** Anthropic's HH-RLHF writes a whole conversation as one text. */
const SPEAKER = /(?:^|\n\n)(Human|Assistant): ?/;

const isMessage = (value: unknown) =>
  (textAt(value, 'role') !== undefined && (at(value, 'content') ?? at(value, 'tool_calls')) !== undefined) ||
  (textAt(value, 'from') !== undefined && at(value, 'value') !== undefined);

function parsedOrText(written: string): unknown {
  try {
    return /^\s*[[{]/.test(written) ? parseJson(written) : written;
  } catch {
    return written;
  }
}

function fromShareGpt(message: unknown): unknown {
  const from = textAt(message, 'from');
  if (from === undefined) return message;
  const value = at(message, 'value');
  if (from !== 'function_call') return { role: SHARE_GPT_ROLES.get(from) ?? from, content: value };
  return { role: 'assistant', tool_calls: [typeof value === 'string' ? parsedOrText(value) : value].flat() };
}

/** `inTable`: a list is JSON text in its cell. */
export function partOf(cell: unknown, context: CellContext, inTable: boolean): PairPart {
  const value = inTable && typeof cell === 'string' ? parsedOrText(cell) : cell;
  const messages = isRecord(value) ? [value] : listAt(value);
  return messages.some(isMessage) ? transcript(messages.map(fromShareGpt), context) : text(cell, context);
}

function spokenTurns(written: string): Message[] | undefined {
  const [before, ...parts] = written.split(SPEAKER);
  if (before!.trim() !== '' || parts[0] !== 'Human') return undefined;
  const turns: Message[] = [];
  for (let index = 0; index < parts.length; index += 2)
    turns.push({ role: parts[index] === 'Human' ? 'user' : 'assistant', content: parts[index + 1]! });
  return turns;
}

const said = (role: Message['role'], part: PairPart): Message[] =>
  typeof part === 'string' ? [{ role, content: part }] : part;

/** How many messages both sides open with, up to the last that either has to answer. */
function sharedLength(chosen: Message[], rejected: Message[]): number {
  const differs = chosen.findIndex((message, index) => !isDeepStrictEqual(message, rejected[index]));
  const shared = chosen.slice(0, differs < 0 ? chosen.length : differs);
  return shared.findLastIndex(({ role }) => role === 'user') + 1;
}

/** Two plain texts that go on from one beginning, which is cut between words. */
function continuations(chosen: string, rejected: string): ChosenAndRejected {
  let end = 0;
  while (end < chosen.length && chosen[end] === rejected[end]) end++;
  while (end > 0 && !/\s/.test(chosen[end - 1]!)) end--;
  const prompt = chosen.slice(0, end).trim();
  return {
    opening: prompt === '' ? [] : said('user', prompt),
    replies: [said('assistant', chosen.slice(end)), said('assistant', rejected.slice(end))],
  };
}

function split(prompt: PairPart | undefined, chosen: PairPart, rejected: PairPart): ChosenAndRejected {
  if (typeof chosen === 'string' && typeof rejected === 'string') {
    if (prompt === undefined) {
      const [first, second] = [spokenTurns(chosen), spokenTurns(rejected)];
      return first && second ? split(undefined, first, second) : continuations(chosen, rejected);
    }
    const turns = typeof prompt === 'string' ? spokenTurns(prompt) : undefined;
    if (turns?.at(-1)?.content.trim() === '') return split(turns.slice(0, -1), chosen, rejected);
  }
  const [first, second] = [said('assistant', chosen), said('assistant', rejected)];
  // Beside a prompt, the sides may still repeat it.
  const repeats = prompt === undefined || (first[0]!.role !== 'assistant' && first[0]!.role !== 'tool');
  const length = repeats ? sharedLength(first, second) : 0;
  const opening = length > 0 || prompt === undefined ? first.slice(0, length) : said('user', prompt);
  return { opening, replies: [first.slice(length), second.slice(length)] };
}

export function pairOf(
  prompt: PairPart | undefined,
  chosen: PairPart,
  rejected: PairPart,
): ChosenAndRejected {
  const pair = split(prompt, chosen, rejected);
  if (pair.opening.length === 0)
    refuseRow('there is no prompt, and the two sides do not open alike. Fill in prompt.');
  if (pair.replies.some((reply) => reply.length === 0))
    refuseRow('one side has no reply. Fill it in, or remove the row.');
  return pair;
}
