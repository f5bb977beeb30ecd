// What local commands are given, and how their output is read.
import {
  InputError,
  type LocalCase,
  RESPONSE_STATUSES,
  type ResponseContent,
  type ResponseRow,
  storableText,
} from '@tiebreak/contracts';
import { parseResponseContent } from '@tiebreak/formats';
import { z } from 'zod';
import type { ProgramResult } from './run-program';
import type { Mask } from './secrets';

type Answer = Omit<ResponseRow, 'case' | 'contestant' | 'trial'>;

const STDERR_QUOTED = 2000;

const tokens = z.int32().nonnegative().optional();
const reportSchema = z
  .strictObject({
    response: z.unknown().optional(),
    messages: z.array(z.unknown()).optional(),
    status: z.enum(RESPONSE_STATUSES).default('ok'),
    score: z.number().optional(),
    cost: z.number().nonnegative().optional(),
    input_tokens: tokens,
    output_tokens: tokens,
  })
  .refine(({ response, messages }) => (response ?? messages) !== undefined);

/** A contestant never sees the reference answer or the checks. */
export function caseInput({ case: key, content: { messages, followUps }, category }: LocalCase) {
  const prompt = messages.findLast(({ role }) => role === 'user')?.content ?? '';
  return { case: key, category, prompt, turns: [prompt, ...followUps], messages };
}

export function checkInput(localCase: LocalCase, content: ResponseContent) {
  const transcript = typeof content === 'string' ? undefined : content;
  const response = transcript
    ? (transcript.findLast(({ role, content }) => role === 'assistant' && content !== '')?.content ?? '')
    : content;
  return {
    ...caseInput(localCase),
    reference: localCase.content.references.at(-1) ?? null,
    response,
    transcript,
  };
}

/** Masked before it is cut, or the cut could leave half a secret. */
export const quoteStderr = (stderr: string, mask: Mask) => storableText(mask(stderr).slice(-STDERR_QUOTED));

export function readAnswer({ ending, status, stdout, stderr, latencyMs }: ProgramResult, mask: Mask): Answer {
  const failed = (content: string): Answer => ({
    status: ending === 'timeout' ? 'timeout' : 'error',
    content,
    latencyMs,
  });
  if (ending === 'timeout') return failed('It ran past its timeout.');
  if (ending === 'too-long') return failed('It printed more than a response may hold.');
  if (status !== 0)
    return failed(`It exited with ${status ?? 'a signal'}. ${quoteStderr(stderr, mask)}`.trim());
  try {
    const answer = readOutput(stdout.replace(/\r?\n$/, ''));
    // A command may also catch its error and report it.
    return { ...answer, ...(hasFailed(answer) && { content: maskContent(answer.content, mask) }), latencyMs };
  } catch (error) {
    if (error instanceof InputError) return failed(mask(error.message));
    throw error;
  }
}

export const hasFailed = ({ status }: Answer) => status === 'error' || status === 'timeout';

function maskContent(content: ResponseContent, mask: Mask): ResponseContent {
  const maskText = (key: string, value: unknown) =>
    typeof value === 'string' && key !== 'role' ? mask(value) : value;
  return JSON.parse(JSON.stringify(content), maskText) as ResponseContent;
}

/** Output is the response as it stands, JSON too, unless it is a transcript or a row of a responses file. */
function readOutput(output: string): Answer {
  let json: unknown;
  try {
    json = JSON.parse(output);
  } catch {
    return { status: 'ok', content: output };
  }
  const { data: report } = reportSchema.safeParse(json);
  if (!report) {
    const content = parseResponseContent(json);
    return { status: 'ok', content: typeof content === 'string' ? output : content };
  }
  const { status, score, cost, input_tokens: inputTokens, output_tokens: outputTokens } = report;
  return {
    status,
    score,
    cost,
    inputTokens,
    outputTokens,
    content: parseResponseContent(report.messages ?? report.response),
  };
}

/** Exit status 0 passes, with partial credit if the last line is `score: 0.5`. Anything else fails. */
export function readScore({ ending, status, stdout }: ProgramResult): number {
  if (ending !== 'exited' || status !== 0) return 0;
  return Number(/(?:^|\n)score: *(0|1|0?\.\d+|1\.0+)$/i.exec(stdout.trim())?.[1] ?? 1);
}
