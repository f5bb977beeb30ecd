import { startProvider, verdict } from './kit/loopback-provider';
import { serveCommands } from './kit/serve';
import { describeOnBothStores, testOnOneStore } from './kit/stores';
import { importRows } from './kit/voting';
import { createWorkspace } from './kit/workspace';

const range = (length) => Array.from({ length }, (_, index) => index);
const NAMES = ['ash', 'birch, "the second"', '白樺'];
const WINNERS = ['model_a', 'model_a', 'model_b', 'tie', 'model_a', 'both_bad', 'error'];

const cases = range(24).map((id) => ({
  case: `q${id}`,
  prompt: `Question ${id}?`,
  category: id % 2 ? 'law' : 'maths',
  hidden: id < 6,
}));
const responses = cases.flatMap((row, id) =>
  NAMES.map((contestant, place) => ({
    case: row.case,
    contestant,
    response: '- point\n'.repeat(1 + ((id * (place + 2)) % 5)),
    status: id === 23 && place === 1 ? 'timeout' : 'ok',
    cost: 0.01 * (3 - place),
    latency_ms: 100 * id,
  })),
);
const votes = cases.flatMap((row, id) =>
  range(3).flatMap((pair) =>
    ['owl', 'owl', 'lark', 'rater-1', undefined].map((voter, place) => ({
      case: row.case,
      model_a: NAMES[(pair + Number(place === 1)) % 3],
      model_b: NAMES[(pair + Number(place !== 1)) % 3],
      winner: WINNERS[(id * (pair + 1) + place * (id % 3)) % 7],
      voter,
      kind: place < 3 ? 'judge' : 'human',
      lane: place === 3 && id === 0 ? 'dispute' : undefined,
      criterion: id === 5 ? 'tone' : undefined,
    })),
  ),
);
const FILES = ['votes.jsonl', 'responses.jsonl', 'cases.jsonl'];
const PAIR = ['--baseline', NAMES[0], '--candidate', NAMES[1]];

async function workspaceWithFiles(store) {
  const workspace = await createWorkspace(store);
  [votes, responses, cases].forEach((rows, place) => workspace.writeLines(FILES[place], rows));
  return workspace;
}

/** Sums in another order may differ in the last digits. */
const rounded = (report) =>
  JSON.parse(
    JSON.stringify(report, (_, value) => (typeof value === 'number' ? Number(value.toFixed(6)) + 0 : value)),
  );

describe('reports on files', () => {
  let cli;
  beforeAll(async () => (cli = await workspaceWithFiles('none')));
  afterAll(() => cli.close());

  test.each([
    [
      'rank',
      ['--composite', '--head-to-head', '--style-control'],
      /Rank +Spread +Contestant +Rating +95% interval/,
    ],
    ['agree', [], /Against the humans +Agree/],
    ['compare', PAIR, /Net +95% interval/],
  ])(
    '%s prints its summary and tables within 100 columns, and warnings apart',
    async (command, flags, heading) => {
      const { stdout, stderr } = await cli.exits(0, command, ...FILES, ...flags);
      const { summary } = await cli.json(command, ...FILES, ...flags);
      expect(stdout.replace(/\s+/g, ' ')).toContain(summary);
      expect(stdout).toMatch(heading);
      expect(stdout).not.toMatch(/NaN|undefined|null|warning/);
      expect(stdout.split('\n').filter((line) => line.length > 100)).toEqual([]);
      expect(stderr).toMatch(/warning: \d+ votes failed/);
    },
  );

  test('a reader that leaves early is no fault', async () => {
    const { child, ended } = cli.start('rank', ...FILES, '--json');
    child.stdout.destroy();
    expect((await ended).status).toBe(0);
  });

  test.each([
    [['rank'], 'Name either one or more files, or an arena'],
    [['rank', ...FILES, '--arena', 'x'], 'Name either one or more files, or an arena'],
    [['rank', '--arena', 'x', '--as-judge', 'owl'], 'do not apply to an arena'],
    [['rank', ...FILES, '--category', 'math'], 'Did you mean "maths"?'],
    [['agree', ...FILES, '--turn', '0'], 'a whole number from 1 up'],
    [['compare', ...FILES, ...PAIR, '--margin', '5'], 'such as 0.05'],
  ])('%j is bad usage', async (args, cure) => {
    expect((await cli.exits(2, ...args)).stderr).toContain(cure);
  });
});

describeOnBothStores('reports on an arena', (store) => {
  const testOnce = testOnOneStore(store);
  let cli;
  let server;
  beforeAll(async () => {
    cli = await workspaceWithFiles(store);
    server = await serveCommands(cli);
    await cli.exits(0, 'import', '--arena', 'grove', ...FILES);
  });
  afterAll(() => cli.close());

  async function expectSameAsOnFiles(command: string, ...flags: string[]) {
    const [stored, direct] = await Promise.all([
      cli.json(command, '--arena', 'grove', ...flags),
      cli.json(command, ...FILES, ...flags),
    ]);
    const inNameOrder = ({ history, ...report }) => ({
      ...report,
      history: history?.points.map(({ ratings }) => ratings.toSorted()),
    });
    expect(rounded(inNameOrder(stored))).toEqual(rounded(inNameOrder(direct)));
  }

  test('a ranking with style, categories and cost is the same as on its files', () => {
    const weights = [
      '--category-weight',
      'law=2',
      '--category-weight',
      'maths=1',
      '--value-weight',
      'cost=1',
    ];
    return expectSameAsOnFiles('rank', '--style-control', ...weights);
  });

  testOnce.each([
    ['rank', '--method', 'elo', '--history', '--track', 'public', '--failed-responses', 'lose'],
    ['rank', '--criterion', 'tone', '--voter', 'o*'],
    ['agree'],
    ['compare', ...PAIR, '--margin', '0.2'],
  ])('%s (%#) is the same as on its files', (command, ...flags) => expectSameAsOnFiles(command, ...flags));

  testOnce(
    "a judge's cost and votes are those of its current revision, and an unknown price is not 0",
    async () => {
      const provider = await startProvider(() => ({ text: verdict('A'), usage: { input: 1000, output: 0 } }));
      const runWith = async (model) => {
        const judges = [
          { name: 'priced', ...provider.endpoint('openai', model), price: { input: 2, output: 0 } },
          { name: 'unpriced', ...provider.endpoint('openai', 'unheard-of') },
        ];
        const rows = ['x', 'y'].map((contestant) => ({
          prompt: 'Why?',
          contestant,
          response: `Because of ${contestant}.`,
        }));
        const config = { arena: 'paid', responses: cli.writeLines('paid.jsonl', rows), judges };
        await cli.exits(0, 'run', cli.write('paid.yaml', JSON.stringify(config)));
      };
      await runWith('older')
        .then(() => runWith('newer'))
        .finally(provider.close);
      const { judges, excluded } = (await server.api('arenas/paid/reports/agree')).body;
      expect(judges).toMatchObject([
        { judge: 'priced', votes: 2, costPer1000Verdicts: expect.closeTo(4, 9) },
        { judge: 'unpriced', costPer1000Verdicts: null },
      ]);
      expect(excluded.earlierRevisions).toBe(2);
    },
  );

  testOnce('a bad query is refused with the cure, and the next one is answered', async () => {
    const answers = await Promise.all(
      [
        'grove/reports/rank?anchor=asj',
        'grove/reports/rank?turn=x',
        'grov/reports/rank',
        'grove/reports/compare',
      ].map((path) => server.api(`arenas/${path}`)),
    );
    expect(answers.map(({ status }) => status)).toEqual([400, 400, 404, 200]);
    expect(answers[0].body.message).toContain('Did you mean "ash"?');
  });

  test('a report follows the votes across pages and imports, and never those of another arena', async () => {
    const countIn = async (arena) => (await server.api(`arenas/${arena}/reports/rank`)).body.counts.votes;
    const add = (name, count) =>
      importRows(server, 'growing', {
        votes: range(count).map((id) => ({ case: `${name}${id}`, modelA: 'x', modelB: 'y', winner: 'tie' })),
      });
    const inGrove = await countIn('grove');
    await add('first', 3);
    expect(await countIn('growing')).toBe(3);
    // A page has 2,500 votes.
    await add('second', 5000);
    expect(await Promise.all(['growing', 'grove', 'growing'].map(countIn))).toEqual([5003, inGrove, 5003]);
  });
});
