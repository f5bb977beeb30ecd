import type { RowBatch } from '@tiebreak/contracts/records';
import { list } from '../../reading/cell-values';
import type { FileReading } from '../../reading/file-reading';
import { at, numberAt, sumOf, textAt } from '../../reading/nested-values';
import { perFile } from '../../reading/per-file';
import { transcript } from '../../transcripts/transcript';
import type { Format } from '../format';
import { addCase, addResponse, agentName, contestantOf, idOfMessages } from './logged-response';
import { noteRepeat, notRecorded, trialOf } from './logged-response';
import { callOf } from './otlp-messages';
import { innermost, type LogRecord, logRecordsIn, type TraceSpan, spansIn } from './otlp-spans';

interface Trace {
  id: string;
  line: number;
  spans: Map<string, TraceSpan>;
  records: LogRecord[];
}

const tracesOf = perFile(() => new Map<string, Trace>());
/** A failed call names only the model that was asked for. The file's other calls show which one that is. */
const answeringModelsOf = perFile(() => new Map<string | undefined, Set<string>>());

const said = (span: TraceSpan | undefined, name: string) => textAt(span?.attributes, `gen_ai.${name}`);
const isCall = (span: TraceSpan) =>
  !/^(embeddings|retrieval|execute_tool|create_agent)$/.test(said(span, 'operation.name') ?? '') &&
  Object.keys(span.attributes).some((name) =>
    /^gen_ai\.(request\.model|response\.model|usage|input|output)/.test(name),
  );

function modelOf(span: TraceSpan, file: FileReading): string | undefined {
  const asked = said(span, 'request.model');
  const answering = [...(answeringModelsOf(file).get(asked) ?? [])];
  return said(span, 'response.model') ?? (asked && answering.length === 1 ? answering[0] : asked);
}

function tokensOf(calls: TraceSpan[], trace: Trace, ...names: string[]): number | undefined {
  const countOf = ({ attributes }: TraceSpan) =>
    names.map((name) => numberAt(attributes, `gen_ai.usage.${name}`)).find((count) => count !== undefined);
  const counted = calls.filter((span) => countOf(span) !== undefined);
  return sumOf(innermost(counted, trace.spans).map(countOf));
}

/** Each call repeats the history, so the last one holds the whole conversation. */
function conversationOf(calls: TraceSpan[], trace: Trace, file: FileReading) {
  const recordsOf = (span: TraceSpan) => trace.records.filter(({ spanId }) => spanId === span.id);
  const told = new Map(calls.map((span) => [span, callOf(span, recordsOf(span))]));
  const asked = calls.filter((span) => told.get(span)!.input.length > 0);
  const last = told.get(innermost(asked, trace.spans).at(-1)!);
  if (!last) return undefined;
  const system = [...told.values()].findLast((call) => call.system.length > 0)?.system ?? [];
  const hasSystem = last.input.some((message) => at(message, 'role') === 'system');
  const messages = transcript([...(hasSystem ? [] : system), ...last.input, ...last.output], file);
  const question = messages.findLastIndex(({ role }) => role === 'user');
  if (question < 0) return undefined;
  const opening = messages.slice(0, question + 1).filter(({ role }) => role !== 'system');
  return { opening, messages: last.output.length > 0 ? messages : undefined };
}

function addTrace(batch: RowBatch, file: FileReading, trace: Trace): void {
  const { line } = trace;
  const spans = [...trace.spans.values()].sort((one, other) => (one.end ?? 0) - (other.end ?? 0));
  const calls = spans.filter(isCall);
  const last = innermost(calls, trace.spans).at(-1);
  if (!last) return file.tally('no-model-call', (count) => `Traces left out that call no model: ${count}.`);

  const model = [last, ...calls.toReversed()].map((span) => modelOf(span, file)).find(Boolean);
  const agent = spans.map((span) => said(span, 'agent.name')).findLast(Boolean);
  const service = textAt(last.attributes, 'service.name')?.replace(/^unknown_service.*/, '') || undefined;
  const name = agentName(agent ?? service, textAt(last.attributes, 'service.version'), model);
  const contestant = contestantOf(file, name, 'Record gen_ai.request.model or service.name.');

  const { opening, messages } = conversationOf(calls, trace, file) ?? {};
  const prompt =
    opening?.length === 1 && !opening[0]!.images && opening[0]!.content.trim()
      ? opening[0]!.content
      : undefined;
  const id = opening ? idOfMessages('chat', opening) : file.caseId(`trace-${trace.id}`, file);
  if (opening && prompt === undefined) addCase(batch, file, { line, case: id, messages: opening });
  const trial = trialOf(file, contestant, prompt?.trim() ?? id, trace.id);
  noteRepeat(file, trial);

  const start = spans.reduce((first, span) => Math.min(first, span.start ?? Infinity), Infinity);
  const span = (spans.at(-1)!.end ?? 0) - start;
  addResponse(batch, file, {
    line,
    ...(prompt === undefined ? { case: id } : { prompt }),
    contestant,
    trial,
    status: last.failed ? 'error' : 'ok',
    content: last.failed ? '' : (messages ?? notRecorded(file, trace.id)),
    metadata: {
      model,
      framework: agent,
      provider: said(last, 'provider.name') ?? said(last, 'system'),
      trace: trace.id,
      exception: textAt(last.attributes, 'error.type'),
    },
    latencyMs: span >= 0 ? Math.round(span) : undefined,
    inputTokens: tokensOf(calls, trace, 'input_tokens', 'prompt_tokens'),
    outputTokens: tokensOf(calls, trace, 'output_tokens', 'completion_tokens'),
  });
}

/** A trace is one response. Its spans may be spread over the lines of a file, so it is read at the file's end. */
export const openTelemetryFormat: Format = {
  name: 'opentelemetry',
  title: 'OpenTelemetry traces',
  needs: [['resourceSpans', 'resourceLogs']],
  reader(columns, file) {
    const spansOf = columns.optional('resourceSpans', list);
    const logsOf = columns.optional('resourceLogs', list);
    const [traces, answeringModels] = [tracesOf(file), answeringModelsOf(file)];

    function traceOf(id: string, line: number): Trace {
      if (traces.has(id)) return traces.get(id)!;
      const trace: Trace = { id, line, spans: new Map(), records: [] };
      traces.set(id, trace);
      file.readLast(line, { traceId: id }, (batch) => addTrace(batch, file, trace));
      return trace;
    }

    return (cells, line) => {
      for (const span of spansIn(spansOf?.(cells) ?? [])) {
        file.hold(span);
        // An exporter that retries sends a span twice.
        traceOf(span.traceId, line).spans.set(span.id, span);
        const [asked, answering] = [said(span, 'request.model'), said(span, 'response.model')];
        if (answering)
          answeringModels.set(asked, (answeringModels.get(asked) ?? new Set<string>()).add(answering));
      }
      for (const record of logRecordsIn(logsOf?.(cells) ?? [])) {
        file.hold(record);
        traceOf(record.traceId, line).records.push(record);
      }
    };
  },
};
