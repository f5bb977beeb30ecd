// OTLP/JSON as plain values: spans with their attributes, and the records that were logged inside them.
import { LIMITS } from '@tiebreak/contracts/limits';
import type { Fields } from '@tiebreak/contracts/records';
import { at, entriesAt, listAt, numberAt, textAt } from '../../reading/nested-values';
import { refuseRow } from '../../reading/row-fault';

export interface TraceSpan {
  traceId: string;
  id: string;
  parent: string | undefined;
  /** In milliseconds. */
  start: number | undefined;
  end: number | undefined;
  failed: boolean;
  /** With those of its resource and its events. */
  attributes: Fields;
}

export interface LogRecord {
  traceId: string;
  spanId: string;
  event: string | undefined;
  body: unknown;
  attributes: Fields;
}

function plainValue(value: unknown, depth: number): unknown {
  if (depth > LIMITS.nestingDepth)
    refuseRow(`an attribute is nested more than ${LIMITS.nestingDepth} levels deep.`);
  const [kind, inner] = entriesAt(value)[0] ?? [];
  if (kind === 'arrayValue') return listAt(inner, 'values').map((item) => plainValue(item, depth + 1));
  if (kind === 'kvlistValue') return plainFields(listAt(inner, 'values'), depth + 1);
  return kind === 'intValue' && Number.isSafeInteger(Number(textAt(inner))) ? Number(textAt(inner)) : inner;
}

function plainFields(pairs: unknown[], depth = 0): Fields {
  return Object.fromEntries(
    pairs.map((pair) => [textAt(pair, 'key') ?? '', plainValue(at(pair, 'value'), depth)]),
  );
}

/** A trace holds much that is about other things, such as its queries. */
function attributesOf(...owners: unknown[]): Fields {
  const pairs = owners.flatMap((owner) => listAt(owner, 'attributes'));
  return plainFields(
    pairs.filter((pair) => /^(gen_ai|service|error|event)\./.test(textAt(pair, 'key') ?? '')),
  );
}

/** Protobuf leaves a time that was not set at 0. */
const milliseconds = (span: unknown, field: string) => (numberAt(span, field) ?? 0) / 1e6 || undefined;

export function spansIn(resources: unknown[]): TraceSpan[] {
  return resources.flatMap((resource) =>
    listAt(resource, 'scopeSpans')
      .flatMap((scope) => listAt(scope, 'spans'))
      .map((span) => {
        const attributes = attributesOf(at(resource, 'resource'), ...listAt(span, 'events'), span);
        const code = at(span, 'status', 'code');
        return {
          traceId: textAt(span, 'traceId') ?? refuseRow('a span has no traceId.'),
          id: textAt(span, 'spanId') ?? refuseRow('a span has no spanId.'),
          parent: textAt(span, 'parentSpanId'),
          start: milliseconds(span, 'startTimeUnixNano'),
          end: milliseconds(span, 'endTimeUnixNano'),
          failed: code === 2 || code === 'STATUS_CODE_ERROR' || 'error.type' in attributes,
          attributes,
        };
      }),
  );
}

export function logRecordsIn(resources: unknown[]): LogRecord[] {
  return resources
    .flatMap((resource) => listAt(resource, 'scopeLogs'))
    .flatMap((scope) => listAt(scope, 'logRecords'))
    .flatMap((record) => {
      const [traceId, spanId] = [textAt(record, 'traceId'), textAt(record, 'spanId')];
      const attributes = attributesOf(record);
      const event = textAt(record, 'eventName') ?? textAt(attributes, 'event.name');
      const isOfModel = [event, ...Object.keys(attributes)].some((name) => name?.startsWith('gen_ai.'));
      if (!traceId || !spanId || !isOfModel) return [];
      return { traceId, spanId, event, body: plainValue(at(record, 'body'), 0), attributes };
    });
}

/** Of these spans, those with none of the others inside them. An outer span may repeat what an inner one says. */
export function innermost(some: TraceSpan[], all: Map<string, TraceSpan>): TraceSpan[] {
  const outer = new Set<string>();
  for (const span of some)
    for (let id = span.parent; id !== undefined && !outer.has(id); id = all.get(id)?.parent) outer.add(id);
  return some.filter(({ id }) => !outer.has(id));
}
