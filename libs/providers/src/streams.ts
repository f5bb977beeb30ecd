import type { AdapterResult, OnText } from './adapter';
import type { Fault } from './call-result';
import { bodyFault, statusFault, thrownFault } from './faults';
import { fieldsOf } from './fields';

/** Puts a provider's events together into the body that a direct call would have had. */
export interface StreamedBody {
  /** Returns the text that the event adds to the reply. */
  add(event: unknown): string;
  /** Whether the provider has said that the reply is over. */
  readonly hasEnded: boolean;
  /** What is known so far. Usage is left out until it is the whole call's. */
  body(): unknown;
}

const ENDED_EARLY: Fault = { reason: 'connection', message: 'The stream ended before the reply did.' };

/** An error in mid-stream has no status. These are the ones that its type has as an answer of its own. */
const STATUS_OF_TYPE = new Map<unknown, number>([
  ['invalid_request_error', 400],
  ['authentication_error', 401],
  ['billing_error', 402],
  ['permission_error', 403],
  ['not_found_error', 404],
  ['request_too_large', 413],
  ['insufficient_quota', 429],
  ['api_error', 500],
  ['server_error', 500],
  ['timeout_error', 504],
  ['overloaded_error', 529],
]);

/** Reads a streamed answer to its end. `read` is what the adapter makes of a direct call's body. */
export async function readStream(
  { data: events, response }: { data: AsyncIterable<unknown>; response: Pick<Response, 'headers' | 'json'> },
  streamed: StreamedBody,
  read: (body: unknown) => AdapterResult,
  { signal, onText }: { signal: AbortSignal; onText: OnText },
): Promise<AdapterResult> {
  // Some compatible servers ignore `stream`, and gateways answer errors in this way.
  if (/[/+]json\b/i.test(response.headers.get('content-type') ?? '')) return read(await response.json());
  let fault: Fault | undefined;
  try {
    for await (const event of events) {
      const piece = streamed.add(event);
      if (piece) onText(piece);
    }
  } catch (error) {
    fault = faultInStream(error);
  }
  // Both SDKs end the loop without an error when it is aborted, and when the server closes early.
  signal.throwIfAborted();
  if (!streamed.hasEnded) fault ??= ENDED_EARLY;
  return { ...read(streamed.body()), ...(fault && { fault }) };
}

function faultInStream(thrown: unknown): Fault {
  const { error } = fieldsOf(thrown);
  if (error === undefined) return thrownFault(thrown);
  // Anthropic's SDK keeps the whole event, and OpenAI's only its `error`.
  const body = fieldsOf(error).error ? error : { error };
  const fault = bodyFault(body);
  const status = STATUS_OF_TYPE.get(fieldsOf(fieldsOf(body).error).type);
  return fault.reason === 'bad-body' && status ? statusFault(status, body) : fault;
}
