import {
  type CellContext,
  type Decoder,
  isRecord,
  number,
  numberWithin,
  record,
  text,
  wholeNumber,
} from '../reading/cell-values';
import type { FileReading } from '../reading/file-reading';
import { digest } from '../reading/repeated-rows';
import { responseContent } from '../transcripts/response-content';
import type { Format } from './format';

/** Its `error` field is also set by a mere failed assertion. Only this reason means that the call failed. */
const CALL_FAILED = 2;
const LONGEST_LABEL = 80;
/** promptfoo fills these in as it runs, differently for each contestant. */
const RUN_TIME_VARIABLE = /^(sessionIds?|_conversation|__\w+)$/;

/** A prompt's label is its whole template unless the user named it. */
const label: Decoder<string> = (cell, context) => {
  const whole = text(isRecord(cell) ? cell.label || cell.display || cell.id : cell, context);
  const line = whole.replace(/\s+/g, ' ').trim();
  if (line === whole.trim() && line.length <= LONGEST_LABEL) return line;
  return `${line.slice(0, LONGEST_LABEL).toWellFormed()}… ${digest(whole).slice(0, 6)}`;
};

/** The variables are the case, since each prompt renders them in its own way. */
function variables(cell: unknown, file: FileReading): string {
  const values = record(cell, file);
  const names = Object.keys(values).filter((key) => !RUN_TIME_VARIABLE.test(key));
  if (names.length < Object.keys(values).length)
    file.assumptions.add(
      'Variables that promptfoo sets as it runs, such as sessionId, are no part of a case.',
    );
  const lines = names.sort().map((key) => `${names.length > 1 ? `${key}: ` : ''}${text(values[key], file)}`);
  return text(lines.join('\n'), file);
}

const reply = (cell: unknown, context: CellContext) => {
  const { output, tokenUsage, cached } = record(cell, context);
  const usage = isRecord(tokenUsage) ? tokenUsage : {};
  const tokens = (count: unknown) =>
    typeof count === 'number' && !(cached && count === 0) ? wholeNumber(0)(count, context) : undefined;
  const content = output === undefined || output === null ? undefined : responseContent(output, context);
  return { content, cached, inputTokens: tokens(usage.prompt), outputTokens: tokens(usage.completion) };
};

/** A grader that could not grade gives 0, which is then part of the row's score. Sets of assertions nest. */
function hasGraderError(result: unknown, depth = 0): boolean {
  if (!isRecord(result) || depth > 10) return false;
  const { metadata, componentResults } = result;
  if (isRecord(metadata) && metadata.graderError) return true;
  return Array.isArray(componentResults) && componentResults.some((part) => hasGraderError(part, depth + 1));
}

/** For each name, the first column of promptfoo's table that had it. The rows of one file may differ in their keys. */
const firstColumns = new WeakMap<FileReading, Map<string, number>>();

/** One provider may be listed twice with other settings, and two prompts may share a label. */
function nameApart(name: string, column: number | undefined, file: FileReading): string {
  if (column === undefined) return name;
  const first = firstColumns.get(file) ?? new Map<string, number>();
  firstColumns.set(file, first);
  if (!first.has(name)) first.set(name, column);
  if (first.get(name) === column) return name;
  file.assumptions.add(
    'Contestants that share a name are told apart by their promptIdx, after "#". Give each provider and prompt a label.',
  );
  return `${name} #${column}`;
}

export const promptfooFormat: Format = {
  name: 'promptfoo',
  title: 'promptfoo results',
  // The oldest files name no provider in their rows.
  needs: [['provider', 'success'], 'prompt', 'vars'],
  reader(columns, file) {
    const providerOf = columns.has('provider') ? columns.required('provider', label) : undefined;
    const promptLabelOf = columns.required('prompt', label);
    const columnOf = columns.optional('promptIdx', wholeNumber(0));
    const variablesOf = columns.optional('vars', (cell) => variables(cell, file));
    const replyOf = columns.optional('response', reply);
    const failureOf = columns.optional('failureReason', number);
    const graderFailed = columns.optional('gradingResult', (cell) => hasGraderError(cell));
    const markedUngraded = columns.optional('metadata', (metadata) => hasGraderError({ metadata }));
    const scoreOf = columns.optional('score', number);
    const costOf = columns.optional('cost', numberWithin(0));
    const latencyOf = columns.optional('latencyMs', numberWithin(0));
    file.assumptions.add('A contestant is a provider with a prompt, and a case is a set of variables.');

    return (cells, line, batch) => {
      const provider = providerOf?.(cells);
      // Older files begin a prompt's label with its provider.
      const promptLabel = promptLabelOf(cells).replace(`[${provider}] `, '');
      const name = [provider, promptLabel].filter(Boolean).join(' / ') || '(no label)';
      const contestant = file.contestants.decode(nameApart(name, columnOf?.(cells), file), file);
      const prompt = variablesOf?.(cells) || '(no variables)';
      const { content, cached, ...tokens } = replyOf?.(cells) ?? {};
      const failed = failureOf?.(cells) === CALL_FAILED || content === undefined;
      const ungraded = !failed && (graderFailed?.(cells) || markedUngraded?.(cells));
      if (cached)
        file.tally(
          'cached-responses',
          (count) => `Cached responses, whose cost and latency are unknown: ${count}.`,
        );
      if (ungraded)
        file.tally('grader-failed', (count) => `Responses with no score because a grader failed: ${count}.`);
      batch.responses.push({
        line,
        prompt,
        contestant,
        status: failed ? 'error' : 'ok',
        content: content ?? '',
        score: failed || ungraded ? undefined : scoreOf?.(cells),
        cost: cached ? undefined : costOf?.(cells),
        latencyMs: cached ? undefined : latencyOf?.(cells),
        ...tokens,
        trial: file.occurrences.next(contestant, prompt),
      });
    };
  },
};
