import { InputError } from '@tiebreak/contracts/errors';
import { EXPORT_FORMATS } from '@tiebreak/contracts/export-names';
import { LANES, RESPONSE_STATUSES, SETTLERS, VOTER_KINDS, WINNERS } from '@tiebreak/contracts/records';
import fc from 'fast-check';
import { read, written } from '../sample-files.testing';
import { CASE_LAYOUT, RESPONSE_LAYOUT, VOTE_LAYOUT, tableOf } from './record-layouts';

const AWKWARD = [
  '"',
  ',',
  ';',
  '\n',
  '\r',
  '\t',
  ' ',
  "'",
  '=',
  '-',
  '@',
  '\\',
  '<',
  '&',
  '_x000D_',
  '\u2028',

  '\uFFFD',
  '\x1b',
  'é',
  '😀',
  'a',
  '007',
  '[',
  '{}',
];
const text = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 6 });
const filled = text.filter((value) => value.trim() !== '');
const name = filled.map((value) => value.trim());
const count = fc.integer({ min: 1, max: 30 });
const amount = fc.double({ min: 1e-9, max: 1e9, noNaN: true });
const some = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });

const messages = fc.tuple(text, text, text).map(([question, tool, answer]) => [
  { role: 'user', content: question },
  { role: 'assistant', content: '', toolCalls: [{ id: 1, name: tool, arguments: JSON.stringify({ tool }) }] },
  { role: 'tool', content: answer, toolCallId: 1 },
]);
const content = fc.record({
  messages: fc.oneof(
    messages,
    text.map((prompt) => [{ role: 'user', content: prompt }]),
  ),
  followUps: fc.array(text, { maxLength: 2 }),
  references: fc.array(text, { maxLength: 2 }),
});
const aCase = some(
  { case: name, content },
  { category: name, hidden: fc.boolean(), checks: text.map((value) => [{ type: 'contains', value }]) },
);
const aResponse = some(
  {
    case: name,
    contestant: name,
    trial: count,
    status: fc.constantFrom(...RESPONSE_STATUSES),
    content: fc.oneof(text, messages),
  },
  {
    score: amount.map((value) => -value),
    cost: amount,
    latencyMs: amount,
    inputTokens: count,
    outputTokens: count,
    verifications: name.map((label) => [
      { name: label, score: 0.5, weight: 2 },
      { name: label, score: 1, weight: 1, revision: '007' },
    ]),
  },
);
const aVote = some(
  {
    modelA: name,
    modelB: name,
    winner: fc.constantFrom(...WINNERS),
    kind: fc.constantFrom(...VOTER_KINDS),
    turn: count,
    trial: count,
  },
  {
    case: name,
    category: name,
    voter: name,
    criterion: name,
    revision: name,
    repeat: count,
    preference: fc.constant(0.5),
    lane: fc.constantFrom(...LANES),
    orderKnown: fc.boolean(),
    settledBy: fc.constantFrom(...SETTLERS),
    justification: filled,
    votedAt: fc.constant('2026-09-01T12:00:00.250Z'),
  },
).filter((vote) => vote.modelA !== vote.modelB);

const KINDS = [
  ['cases', CASE_LAYOUT, aCase],
  ['responses', RESPONSE_LAYOUT, aResponse],
  ['votes', VOTE_LAYOUT, aVote],
];
const rowsOf = (row) =>
  fc.uniqueArray(row, { minLength: 1, maxLength: 40, size: 'max', selector: (one) => one.case });

describe.each(EXPORT_FORMATS)('%s', (format) => {
  // These two start a thread for each file.
  const runs = (count) => (format === 'parquet' || format === 'xlsx' ? count / 5 : count);

  test.each(KINDS)('gives back the %s that were written', async (kind, layout, row) => {
    const property = fc.asyncProperty(rowsOf(row), async (rows) => {
      const file = await read(await written(format, tableOf(layout, [rows.slice(0, 2), rows.slice(2)])));
      expect(file[kind]).toEqual(rows.map((one) => ({ ...one, line: expect.any(Number) })));
    });
    await fc.assert(property, { seed: 8, numRuns: runs(10), endOnFailure: true });
  });

  test('gives back texts that every JavaScript object has as a key', async () => {
    const rows = Object.getOwnPropertyNames(Object.prototype).map((word) => ({
      case: word,
      contestant: 'ash',
      trial: 1,
      status: 'ok',
      content: word,
    }));
    const { responses } = await read(await written(format, tableOf(RESPONSE_LAYOUT, [rows])));
    expect(responses).toMatchObject(rows);
  });

  test('gives rows or a message when it is mangled, and never a crash', async () => {
    const [, layout, row] = KINDS[EXPORT_FORMATS.indexOf(format) % KINDS.length];
    const whole = await written(format, tableOf(layout, fc.sample(rowsOf(row), { seed: 3, numRuns: 1 })));
    const edit = fc.tuple(
      fc.nat(whole.length - 1),
      fc.nat(3),
      fc.constantFrom('', ...AWKWARD, '\0', '}', ':', 'null'),
    );
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const mangled = edits.reduce(
        (bytes, [at, removed, added]) =>
          Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]),
        whole,
      );
      await read(mangled).catch((error) => expect(error).toBeInstanceOf(InputError));
    });
    await fc.assert(property, { seed: 8, numRuns: runs(50), endOnFailure: true });
  });
});

test('Parquet is written in several row groups that read as one table', async () => {
  const rows = Array.from({ length: 5 }, (_, id) => ({
    case: `c${id}`,
    contestant: 'ash',
    trial: 1,
    status: 'ok',
    content: `${id}`.repeat(4e6),
  }));
  const { responses } = await read(await written('parquet', tableOf(RESPONSE_LAYOUT, [rows])));
  expect(responses.map((row) => [row.line, row.content.at(-1), row.content.length])).toEqual(
    rows.map((_, id) => [id + 1, `${id}`, 4e6]),
  );
});

test('a formula is neutralised in CSV, a negative number is not, and JSON Lines is exact', async () => {
  const table = () =>
    tableOf(RESPONSE_LAYOUT, [
      [{ case: '1', contestant: 'ash', trial: 1, status: 'ok', content: '=2+2', score: -3.5 }],
    ]);
  expect(String(await written('csv', table()))).toContain(",'=2+2,,-3.5,");
  expect(JSON.parse(String(await written('jsonl', table())))).toMatchObject({
    response: '=2+2',
    score: -3.5,
  });
});

test('xlsx refuses a text that a cell cannot hold', async () => {
  const rows = [{ case: '1', contestant: 'ash', trial: 1, status: 'ok', content: 'x'.repeat(32_768) }];
  await expect(written('xlsx', tableOf(RESPONSE_LAYOUT, [rows]))).rejects.toThrow(
    /response of row 2.*JSON Lines/,
  );
});
