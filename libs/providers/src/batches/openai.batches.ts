import type { Endpoint } from '@tiebreak/contracts';
import { statusFault } from '../faults';
import { fieldsOf, textOrNothing } from '../fields';
import { buildBody, OpenAiClient, readReply } from '../openai.adapter';
import {
  type BatchAdapter,
  batchClientOptions,
  type BatchLine,
  countIn,
  jsonLinesOf,
  type BatchRefusal,
  type RemoteBatch,
  requireId,
  timeToSend,
  type Unrun,
} from './batch-adapter';
import { listBatches } from './list-batches';

const PATH = '/v1/chat/completions';
const ENDINGS = new Map<unknown, RemoteBatch['ending']>([
  ['completed', 'completed'],
  ['expired', 'expired'],
  ['cancelled', 'cancelled'],
  ['failed', 'refused'],
]);
const UNRUN = new Map<unknown, Unrun>([
  ['batch_expired', 'expired'],
  ['batch_cancelled', 'cancelled'],
]);

export function createBatchAdapter(
  endpoint: Endpoint,
  apiKey: string | undefined,
  signal: AbortSignal,
): BatchAdapter {
  const client = new OpenAiClient(endpoint, apiKey, batchClientOptions(endpoint, apiKey));

  /** The SDK's own upload needs the global `FormData`, which undici's `fetch` does not know. So it is encoded here. */
  async function upload(name: string, lines: string[]): Promise<string> {
    const form = new FormData();
    form.set('purpose', 'batch');
    form.set('file', new Blob(lines, { type: 'application/jsonl' }), name);
    const encoded = new Response(form);
    const headers = { 'content-type': encoded.headers.get('content-type') };
    const body = await encoded.arrayBuffer();
    const timeout = timeToSend(endpoint, body.byteLength);
    return requireId(fieldsOf(await client.post('/files', { body, headers, timeout, signal })).id);
  }

  return {
    async prepare(label, requests) {
      const lines = requests.map(({ id, request }) => {
        const line = { custom_id: id, method: 'POST', url: PATH, body: buildBody(endpoint, request) };
        return `${JSON.stringify(line)}\n`;
      });
      const inputFile = await upload(`tiebreak-${label}.jsonl`, lines);
      const create = async () =>
        toRemoteBatch(
          await client.batches.create(
            {
              input_file_id: inputFile,
              endpoint: PATH,
              completion_window: '24h',
              metadata: { tiebreak: label },
            },
            { signal, timeout: timeToSend(endpoint, 0) },
          ),
        );
      return { inputFile, create };
    },
    retrieve: async (id) => toRemoteBatch(await client.batches.retrieve(id, { signal })),
    list: () =>
      listBatches(
        (after) => client.batches.list({ limit: 100, after }, { signal }).asResponse(),
        toRemoteBatch,
      ),
    async *results({ resultFiles }) {
      for (const file of resultFiles)
        for await (const line of jsonLinesOf(await client.files.content(file, { signal })))
          yield toLine(line);
    },
    cancel: async (id) => void (await client.batches.cancel(id, { signal })),
    async erase({ inputFile, resultFiles = [] }) {
      const files = inputFile ? [inputFile, ...resultFiles] : resultFiles;
      await Promise.allSettled(files.map((file) => client.files.delete(file, { signal })));
    },
  };
}

function toRemoteBatch(body: unknown): RemoteBatch {
  const batch = fieldsOf(body);
  const { total, completed, failed } = fieldsOf(batch.request_counts);
  const { data: errors } = fieldsOf(batch.errors);
  return {
    id: requireId(batch.id),
    label: textOrNothing(fieldsOf(batch.metadata).tiebreak),
    createdAt: Number(batch.created_at) * 1000,
    size: countIn(total),
    done: countIn(completed) + countIn(failed),
    ending: ENDINGS.get(batch.status),
    refusals: Array.isArray(errors) ? errors.map(toRefusal) : [],
    inputFile: textOrNothing(batch.input_file_id),
    resultFiles: [batch.output_file_id, batch.error_file_id].flatMap((id) => textOrNothing(id) ?? []),
  };
}

function toRefusal(error: unknown): BatchRefusal {
  const { code, line, message } = fieldsOf(error);
  const fault = statusFault(code === 'model_not_found' ? 404 : 400, { error });
  return {
    ...fault,
    message: [code, message].filter(textOrNothing).join(': '),
    index: countIn(line) > 0 ? countIn(line) - 1 : undefined,
  };
}

function toLine(line: unknown): BatchLine {
  const { custom_id, response, error } = fieldsOf(line);
  const { status_code, body } = fieldsOf(response);
  const id = String(custom_id);
  const unrun = UNRUN.get(fieldsOf(error ?? fieldsOf(body).error).code);
  if (unrun) return { id, unrun };
  if (!response) return { id, attempt: readReply({ error }) };
  const status = countIn(status_code);
  return { id, attempt: status >= 300 ? { fault: statusFault(status, body) } : readReply(body) };
}
