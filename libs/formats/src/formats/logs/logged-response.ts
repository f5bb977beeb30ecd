// What the readers of other tools' logs share: naming a contestant, numbering trials and adding rows.
import { LIMITS } from '@tiebreak/contracts/limits';
import {
  type Fields,
  type Lined,
  type Message,
  NOT_RECORDED,
  type ResponseRow,
  type RowBatch,
} from '@tiebreak/contracts/records';
import { isTooLarge } from '../../containers/row-size';
import { type Decoder, numberWithin, wholeNumber } from '../../reading/cell-values';
import { jsonValue, withinMetadataLimit } from '../../reading/fields';
import type { FileReading } from '../../reading/file-reading';
import { digest } from '../../reading/repeated-rows';
import { RowFault, refuseRow } from '../../reading/row-fault';
import { failedResultsOf } from '../../transcripts/failed-results';
import { ordinal } from '../vote-table';

/** An error's message may hold a whole request. */
const LONGEST_NOTE = 1000;

/** Such as `terminus-2 2.0.0 / ash`. */
export function agentName(agent?: string, version?: string, model?: string): string | undefined {
  const framework = agent && [agent, version].filter((part) => part && part !== 'unknown').join(' ');
  return [framework, model].filter(Boolean).join(' / ') || undefined;
}

/** The name that the user gave, or else the one that the file states. `cure` is for a file that states none. */
export function contestantOf(file: FileReading, stated: string | undefined, cure: string): string {
  const name = file.options.set?.contestant ?? stated ?? refuseRow(`it names no contestant. ${cure}`);
  return file.contestants.decode(name, file);
}

export interface LoggedRun {
  /** Equal for rows of one run. */
  id: unknown;
  /** What a message calls it. */
  title: string | undefined;
  /** Runs of different tasks may share a name. */
  task?: string;
}

/** Two runs under one name are more often two versions than two trials, so the later one gets a number. */
export function nameOfRun(file: FileReading, name: string | undefined, run: LoggedRun): string | undefined {
  if (name === undefined || file.options.set?.contestant !== undefined) return name;
  const place = file.runs.placeOf(['run', name, run.task], run.id);
  if (place === 1) return name;
  const which = run.title === undefined ? 'a later one' : `the run ${run.title}`;
  file.assumptions.add(`Several runs have the name "${name}", so ${which} is "${name} #${place}".`);
  return `${name} #${place}`;
}

/** The number of a contestant's attempt at a case, in the order of reading. */
export function trialOf(file: FileReading, contestant: string, caseKey: string, attempt: unknown): number {
  return checked('the trial', file.runs.placeOf(['trial', contestant, caseKey], attempt), ordinal(1), file)!;
}

/** For logs that do not say which run they belong to. */
export function noteRepeat(file: FileReading, trial: number): void {
  if (trial === 1) return;
  file.tally(
    'repeats-as-trials',
    (count) =>
      `Repeats of a case by one contestant, taken as further trials: ${count}. If they come from another version, import them apart, under another name.`,
  );
}

/** The id of a case that only its messages identify. */
export const idOfMessages = (kind: string, messages: Message[]) =>
  `${kind}-${Buffer.from(digest(messages), 'base64').toString('hex', 0, 8)}`;

/** Logs repeat a case for each of its trials. */
export function addCase(
  batch: RowBatch,
  file: FileReading,
  row: { line: number; case: string; messages: Message[]; reference?: string; category?: string },
): void {
  const { messages, reference, ...rest } = row;
  const content = { messages, followUps: [], references: reference ? [reference] : [] };
  if (isTooLarge(JSON.stringify(content))) refuseLarge('case');
  if (file.occurrences.next('case', row.case, content) === 1) batch.cases.push({ ...rest, content });
}

/** Checks the figures that a reader has gathered, as their columns would be checked. */
export function addResponse(batch: RowBatch, file: FileReading, row: Lined<ResponseRow>): void {
  const metadata = storableFields(row.metadata ?? {}, file);
  if (isTooLarge(JSON.stringify([row.prompt, row.content]))) refuseLarge('response');
  if (row.content === '' && row.status === 'ok')
    file.tally('empty-responses', (count) => `Empty responses, which are judged like any other: ${count}.`);
  batch.responses.push({
    ...row,
    ...failedResultsOf(row.content),
    metadata,
    cost: checked('the cost', row.cost, numberWithin(0), file),
    inputTokens: checked('the count of input tokens', row.inputTokens, wholeNumber(0), file),
    outputTokens: checked('the count of output tokens', row.outputTokens, wholeNumber(0), file),
  });
}

/** Stands for a response whose text was not logged. It names the attempt, since two such are not the same text. */
export function notRecorded(file: FileReading, attempt: string): string {
  file.tally(
    'no-transcript',
    (count) =>
      `Responses whose text is not in the file: ${count}. Only their scores and figures can be compared.`,
  );
  return `${NOT_RECORDED}${Buffer.from(digest(attempt), 'base64').toString('hex', 0, 4)}]`;
}

/** An attempt that was cancelled or never began says nothing of its contestant, where an error would be its loss. */
export function leaveOutUntried(file: FileReading): void {
  file.mayBeEmpty = true;
  file.tally(
    'not-attempted',
    (count) => `Attempts that were cancelled or never began, and were left out: ${count}.`,
  );
}

export function noteUnscored(file: FileReading): void {
  file.tally('unscored', (count) => `Responses with no single score, which is not a score of 0: ${count}.`);
}

export function millisecondsBetween(start: string | undefined, end: string | undefined): number | undefined {
  const span = Date.parse(end ?? '') - Date.parse(start ?? '');
  return span >= 0 ? span : undefined;
}

function refuseLarge(what: string): never {
  return refuseRow(`the ${what} is larger than ${LIMITS.rowBytes / 2 ** 20} MiB. Shorten or remove it.`);
}

function checked(what: string, value: number | undefined, decode: Decoder<number>, file: FileReading) {
  try {
    return value === undefined ? undefined : decode(value, file);
  } catch (fault) {
    if (fault instanceof RowFault) refuseRow(`${what} ${fault.message}`);
    throw fault;
  }
}

function storableFields(fields: Fields, file: FileReading): Fields | undefined {
  const given = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined
      ? []
      : [[key, typeof value === 'string' ? value.slice(0, LONGEST_NOTE) : value] as const],
  );
  return given.length === 0
    ? undefined
    : withinMetadataLimit(jsonValue(Object.fromEntries(given), file) as Fields);
}
