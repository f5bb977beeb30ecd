import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { EXPORT_FORMATS } from '@tiebreak/contracts/export-names';
import fc from 'fast-check';
import { serveCommands } from './kit/serve';
import { describeOnOneStore } from './kit/stores';
import { transfersWith } from './kit/transfers';
import { createWorkspace } from './kit/workspace';

const CONTESTANTS = ['=ash', 'Birch, "the" 2nd', '007'];
const CASES = ['1', '-2', 'é', 'four'];
const REPORTS = [
  'rank?styleControl=true&pool=true',
  'rank?track=hidden',
  'rank?criterion=tone',
  'agree',
  'compare?baseline=007&candidate=%3Dash',
];

const anyVote = fc
  .record(
    {
      case: fc.constantFrom(...CASES),
      pair: fc.shuffledSubarray(CONTESTANTS, { minLength: 2, maxLength: 2 }),
      winner: fc.constantFrom('model_a', 'model_b', 'tie', 'both_bad', 'error'),
      who: fc.constantFrom(
        {},
        { voter: 'human-a' },
        { voter: 'human-b', lane: 'dispute' },
        { voter: 'careless', rater_excluded: true },
        { voter: 'owl', kind: 'judge', revision: 'r1' },
        { voter: 'yardstick', kind: 'judge', revision: 'longer' },
      ),
      order_known: fc.boolean(),
      criterion: fc.constantFrom('tone', undefined, undefined),
      justification: fc.string(),
    },
    { requiredKeys: ['case', 'pair', 'winner', 'who'] },
  )
  .map(({ pair: [model_a, model_b], who, ...rest }) => ({ model_a, model_b, ...who, ...rest }));

const anyArena = fc
  .tuple(
    fc.array(anyVote, { minLength: 80, maxLength: 80 }),
    fc.infiniteStream(fc.constantFrom('', '- a\r\n- b', '# Title', '**=2+2**')),
  )
  .map(([votes, texts]) => [
    ...CASES.map((id, index) => ({
      case: id,
      prompt: `Task ${id}`,
      category: `group ${index % 2}`,
      hidden: index === 0,
    })),
    ...CASES.flatMap((id) =>
      CONTESTANTS.map((contestant, cost) => ({ case: id, contestant, cost, response: texts.next().value })),
    ),
    ...votes,
  ]);

describeOnOneStore('export and upload', (store) => {
  let workspace, server;
  beforeAll(async () => {
    workspace = await createWorkspace(store);
    server = await serveCommands(workspace);
  });
  afterAll(() => workspace.close());

  const { call, post, upload, fill, exported, lines } = transfersWith(() => server);

  describe('of an arena with odd names and votes of every kind', () => {
    const reportsOf = (arena: string) =>
      Promise.all(REPORTS.map((report) => server.api(`arenas/${arena}/reports/${report}`)));
    let original;
    beforeAll(async () => {
      await fill('odd', fc.sample(anyArena, { seed: 0, numRuns: 1 })[0]);
      original = await reportsOf('odd');
      expect(original.map(({ status }) => status)).toEqual(REPORTS.map(() => 200));
      const { voters, excluded } = original[0].body;
      expect(voters.judges).toEqual(['owl']);
      expect(excluded.excludedRaters).toBeGreaterThan(0);
    });

    test.each(EXPORT_FORMATS)('a copy through %s gives the same reports', async (format) => {
      for (const table of ['cases', 'responses', 'votes']) {
        const file = await call(`arenas/odd/exports/${table}?format=${format}&includeHidden=true`);
        expect(file.headers.get('content-disposition')).toContain(`odd-${table}.${format}`);
        expect((await upload(format, await file.arrayBuffer())).at(-1)).toHaveProperty('result');
      }
      expect(await reportsOf(format)).toEqual(original);
    });
  });

  describe('of an arena with a hidden case', () => {
    const vote = (id, voter, winner, more = {}) => ({
      case: id,
      model_a: 'ash',
      model_b: 'birch',
      voter,
      winner,
      ...more,
    });
    beforeAll(() =>
      fill('mixed', [
        ...['open', 'even', 'judged'].map((id) => ({ case: id, prompt: `Task ${id}` })),
        { case: 'shut', prompt: 'secret task', hidden: true },
        ...['open', 'even', 'judged', 'shut'].flatMap((id) =>
          ['ash', 'birch'].map((contestant) => ({
            case: id,
            contestant,
            response: `${contestant} ${id === 'shut' ? 'secret' : id}`,
          })),
        ),
        vote('open', 'human-z', 'model_b'),
        vote('open', 'owl', 'model_a', { kind: 'judge' }),
        vote('even', 'human-a', 'model_a'),
        vote('even', 'human-a', 'model_a', { model_a: 'birch', model_b: 'ash' }),
        vote('judged', 'owl', 'model_a', { kind: 'judge' }),
        vote('shut', 'human-z', 'model_a', { justification: 'quotes the secret' }),
      ]),
    );

    test.each(['cases', 'responses', 'votes', 'preferences'])(
      'the %s hold its text only on request',
      async (table) => {
        expect(JSON.stringify(await exported('mixed', table))).toMatch(/^(?!.*secret).*open/);
        expect(JSON.stringify(await exported('mixed', `${table}?includeHidden=true`))).toContain('secret');
      },
    );

    test('preferences follow the humans where they voted, and leave ties out', async () => {
      expect(await exported('mixed', 'preferences')).toMatchObject([
        { prompt: 'Task judged', chosen: 'ash judged', rejected: 'birch judged' },
        { prompt: 'Task open', chosen: 'birch open', rejected: 'ash open' },
      ]);
    });

    test('the command gives raters pseudonyms, and says what it left out', async () => {
      const { stderr } = await workspace.exits(
        0,
        'export',
        'votes',
        '--arena',
        'mixed',
        '--out',
        'v.jsonl',
        '--pseudonyms',
      );
      expect(lines(workspace.read('v.jsonl')).map(({ voter }) => voter)).toEqual([
        'rater-1',
        'owl',
        'rater-2',
        'rater-2',
        'owl',
        'rater-1',
      ]);
      expect(stderr).toContain('left out: 1');
    });
  });

  test('large texts are exported whole across pages, and xlsx refuses them without leaving a file', async () => {
    // Text that hardly compresses.
    const texts = createHash('shake256', { outputLength: 370_000 }).digest('hex');
    const rows = [1, 2, 3, 4].map((id) => ({
      prompt: `Task ${id}`,
      contestant: 'ash',
      response: `${id}${texts}`,
    }));
    await fill('large', rows);
    expect((await exported('large', 'responses')).map(({ response }) => response)).toEqual(
      rows.map(({ response }) => response),
    );
    const { stderr } = await workspace.exits(2, 'export', 'responses', '--arena', 'large', '--out', 'r.xlsx');
    expect(stderr).toContain('JSON Lines');
    expect(readdirSync(workspace.folder).filter((name) => name.includes('xlsx'))).toEqual([]);
  });

  test('an upload with a bad row is previewed, refused whole, or taken without that row', async () => {
    const file = 'one,model_b,winner\nash,birch,tie\nash,birch,maybe\n';
    const map = '&map=model_a%3Done';
    expect(await (await post(`uploads/preview?name=v.csv${map}`, file)).json()).toMatchObject({
      summary: { file: 'v.csv', formats: [{ name: 'votes' }], counts: { votes: 1, rejected: 1 } },
      badRows: [{ line: 3, message: expect.stringContaining('"maybe"') }],
    });
    expect(await upload('bad', file, map)).toMatchObject([{ code: 'bad-rows' }]);
    expect((await server.api('arenas/bad/reports/rank')).status).toBe(404);
    const events = await upload('bad', file, `${map}&skipBadRows=true`);
    expect([events[0].file.badRows.length, events.at(-1).result.votes.added]).toEqual([1, 1]);
    expect((await server.api('arenas/bad/uploads?name=v.json', [])).status).toBe(415);
  });
});
