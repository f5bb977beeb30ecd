import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { gzipSync } from 'node:zlib';
import { VoteTableBuilder } from '@tiebreak/stats';
import fc from 'fast-check';
import { readRows } from './read-rows';

const folder = mkdtempSync(join(tmpdir(), 'tiebreak-familiar-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** All that a report learns of some files, and how many of their votes were familiar. */
async function outcomeOf(contents, { skipBadRows = false, ...options }) {
  const builder = new VoteTableBuilder();
  const seen = { summaries: [], rejected: [], error: undefined, votes: undefined, rest: undefined };
  let familiar = 0;
  try {
    for (const content of contents) {
      writeFileSync(join(folder, 'votes'), content);
      const onBadRow = skipBadRows ? (row) => seen.rejected.push(row) : undefined;
      const rows = readRows(join(folder, 'votes'), { ...options, onBadRow });
      for await (const batch of rows) {
        familiar += batch.familiar?.size ?? 0;
        builder.addBatch(batch);
      }
      seen.summaries.push(rows.summary());
    }
    const { votes, arrival, cases, ...rest } = builder.build();
    // As text, since comparing long columns entry by entry is slow.
    seen.votes = Object.values({ ...votes, arrival }).map((column) => column.join());
    seen.rest = { ...rest, cases: serialize(cases).toString('base64') };
  } catch (error) {
    if (!error.code) throw error;
    seen.error = error.message;
  }
  return { seen, familiar };
}

/** Returns how many votes were familiar. */
async function expectAgreement(contents, options = {}) {
  const general = await outcomeOf(contents, options);
  const compact = await outcomeOf(contents, { ...options, compact: true });
  expect(general.familiar).toBe(0);
  expect(compact.seen).toEqual(general.seen);
  return compact.familiar;
}

const NAMES = ['ash', 'ash-2', 'birch', 'cedar tree', 'érable', '松🌲', '1'];
const ODD_NAMES = [' ash', 'Ash', 'e\u0301rable', 'a', 'Left', 'tie', 'model_a', '', 'NA', 'as', 'n\0l'];
/** For each column, its usual cells and its odd ones. */
const CELLS = {
  model_a: [NAMES, ODD_NAMES],
  model_b: [NAMES, ODD_NAMES],
  winner: [
    ['model_a', 'model_b', 'tie', 'a', 'right', 'tie (bothbad)'],
    ['ash', 'birch', 'error', 'Model A', ' tie', '1', '', 'winner', 'model_'],
  ],
  case: [
    Array.from({ length: 300 }, (_, id) => (id % 3 ? `q${id}` : `${id}-id`)),
    [
      '',
      ' q1',
      'q1 ',
      'q 1',
      'q01',
      '41.0',
      '41',
      'v1.0',
      'é',
      'e\u0301',
      'NA',
      'case',
      'x'.repeat(200),
      'x'.repeat(2000),
      'q\0',
    ],
  ],
  voter: [
    ['kim', 'judge-1', ''],
    [' kim', 'Kim', 'k\0m', 'ki'],
  ],
  kind: [
    ['human', 'judge', ''],
    ['Judge', 'robot', 'NA'],
  ],
  turn: [
    ['1', '2'],
    ['0', '1.0', '', '40000'],
  ],
  trial: [
    ['1', ''],
    ['0', 'x'],
  ],
  category: [
    ['code', 'maths', ''],
    ['Code', 'code '],
  ],
  criterion: [['', 'tone'], [' ']],
  preference: [
    ['', '0.5'],
    ['0.9', '0.1', '2'],
  ],
  group: [['all'], ['', ' all']],
  hidden: [
    ['', 'false'],
    ['true', 'perhaps'],
  ],
  lane: [['', 'audit'], ['dispute']],
  rater_excluded: [[''], ['true']],
  notes: [
    ['', 'fine', 'très bien'],
    ['\0', '\t', '\r', '\ufeff'],
  ],
};
const REQUIRED = ['model_a', 'model_b', 'winner'];

/** Ways to spoil a row, given its cells, the header and the delimiter. */
const FAULTS = {
  blank: () => [''],
  onlyDelimiters: (cells) => cells.map(() => ''),
  header: (_, header) => header,
  short: (cells) => cells.slice(0, -1),
  long: (cells) => [...cells, 'more'],
  trailingDelimiter: (cells) => [...cells, ''],
  returnAtEnd: (cells) => cells.with(-1, `${cells.at(-1)}\r`),
  returnInside: (cells) => cells.with(0, `${cells[0]}\r`),
  feedInside: (cells) => cells.with(0, `${cells[0]}\n`),
  sameSides: (cells, header) => cells.with(header.indexOf('model_a'), cells[header.indexOf('model_b')]),
};
/** These send a whole chunk to the general reader, so a file gets few of them. */
const RARE_FAULTS = {
  quoted: (cells) => cells.map((cell) => `"${cell}"`),
  quotedBreak: (cells, _, delimiter) => cells.with(0, `"${cells[0]}\n${delimiter}"`),
  unclosedQuote: (cells) => cells.with(0, `"${cells[0]}`),
  guarded: (cells, header) => cells.with(header.indexOf('model_a'), "'=ash"),
};

const files = fc.record({
  seed: fc.integer({ min: 1, max: 2 ** 30 }),
  header: fc
    .subarray(Object.keys(CELLS).filter((title) => !REQUIRED.includes(title)))
    .map((titles) => [...REQUIRED, ...titles])
    .chain((titles) => fc.shuffledSubarray(titles, { minLength: titles.length })),
  delimiter: fc.constantFrom(',', ',', ';', '\t', '|'),
  newline: fc.constantFrom('\n', '\n', '\r\n', '\r'),
  oddShare: fc.constantFrom(0, 0.0002, 0.02),
  rareFaults: fc.subarray(Object.keys(RARE_FAULTS), { maxLength: 2 }),
  start: fc.constantFrom('', '', '\ufeff', 'A title'),
  end: fc.constantFrom('whole', 'whole', 'unended', 'cut'),
  encoding: fc.constantFrom('plain', 'plain', 'plain', 'gzip', 'stray byte'),
});

function contentOf({ seed, header, delimiter, newline, oddShare, rareFaults, start, end, encoding }) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (some) => some[Math.floor(random() * some.length)];
  const rows = Array.from({ length: Math.floor(60_000 / header.length) }, () => {
    const cells = header.map((title) => pick(CELLS[title][Number(random() < oddShare)]));
    const [a, b] = [header.indexOf('model_a'), header.indexOf('model_b')];
    while (cells[a] === cells[b]) cells[b] = pick(NAMES);
    return random() < oddShare ? pick(Object.values(FAULTS))(cells, header) : cells;
  });
  for (const fault of rareFaults) {
    const at = Math.floor(random() * rows.length);
    if (rows[at].length === header.length) rows[at] = RARE_FAULTS[fault](rows[at], header, delimiter);
  }
  const lines = [header, ...rows].map((cells) => cells.join(delimiter) + newline);
  const text = (start.length > 1 ? start + newline : start) + lines.join('');
  const bytes = Buffer.from(text.slice(0, { whole: undefined, unended: -newline.length, cut: -9 }[end]));
  if (encoding === 'stray byte') bytes[Math.floor(random() * bytes.length)] = 0xe9;
  return encoding === 'gzip' ? gzipSync(bytes) : bytes;
}

test('familiar rows change nothing that is read from tidy or untidy files', async () => {
  const options = fc.record({
    skipBadRows: fc.constantFrom(true, true, false),
    asJudge: fc.constantFrom(undefined, ['judge-*']),
    labels: fc.constantFrom(undefined, { 1: 'model_a', a: 'model_b' }),
  });
  const familiar = [];
  await fc.assert(
    fc.asyncProperty(fc.array(files, { minLength: 1, maxLength: 2 }), options, async (some, chosen) => {
      familiar.push(await expectAgreement(some.map(contentOf), chosen));
    }),
    { seed: 1, numRuns: 25, endOnFailure: true },
  );
  expect(familiar.filter((count) => count > 1000).length).toBeGreaterThan(8);
});

const FILLER = Array.from({ length: 12_000 }, (_, id) => `q${id % 999},ash,birch,a\n`).join('');

test('a row of known cells is still refused where they contradict each other', async () => {
  const rows = [
    'q1,a,birch,model_a',
    'q1,birch,a,a',
    'q1,ash,birch,ash',
    'q1,birch,ash,ash',
    'q1,ash, ash,a',
  ];
  const content = `case,model_a,model_b,winner\n${`${FILLER}${rows.join('\n')}\n`.repeat(3)}`;
  expect(await expectAgreement([content], { skipBadRows: true })).toBeGreaterThan(20_000);
  const { seen } = await outcomeOf([content], { compact: true });
  expect(seen.error).toMatch(
    /6 bad rows.*line 36013: the winner "a" could mean.*line 36016: "ash" is on both/s,
  );
});

test('a repeated header is no vote, even if its titles are known cells', async () => {
  const content = `q1,ash,birch,tie\n${`${FILLER}q2,ash,birch,tie\n${FILLER}q1,ash,birch,tie\n`.repeat(2)}`;
  const map = { case: 'q1', model_a: 'ash', model_b: 'birch', winner: 'tie' };
  expect(await expectAgreement([content], { map })).toBeGreaterThan(20_000);
});

test.each([
  ['many voters', 10_000, ''],
  ['long names of voters', 2000, '-'.repeat(60)],
])('too %s to remember are read all the same', async (_, voters, ending) => {
  const usual = 'ash,birch,tie,kim\n'.repeat(4);
  const once = Array.from({ length: voters }, (_, id) => `${usual}ash,birch,a,${id}${ending}\n`).join('');
  const familiar = await expectAgreement([`model_a,model_b,winner,voter\n${once.repeat(2)}`]);
  expect(familiar).toBeGreaterThan(5 * voters);
  expect(familiar).toBeLessThan(9 * voters);
});

test('half a character at the end of a chunk is noticed among ASCII', async () => {
  const bytes = Buffer.from(`case,model_a,model_b,winner\n${FILLER.repeat(2)}`);
  bytes[3 * 64 * 1024 - 1] = 0xc3;
  expect((await outcomeOf([bytes], {})).seen.error).toMatch('not UTF-8');
});
