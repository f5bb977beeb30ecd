// The groups of cases, as an arena stores them and a sweep samples them.
import { join } from 'node:path';
import { serveCommands } from './kit/serve';
import { describeOnOneStore } from './kit/stores';
import { transfersWith } from './kit/transfers';
import { createWorkspace } from './kit/workspace';
import { configRunner } from './runs/config-runner';

const range = (length) => Array.from({ length }, (_, index) => index);
const vote = (id, more = {}) => ({
  case: id,
  model_a: 'old',
  model_b: 'new',
  winner: 'tie',
  voter: 'r1',
  ...more,
});
const task = (id, more = {}) => ({ case: id, prompt: `Task ${id}`, ...more });

describeOnOneStore('groups of cases', (store) => {
  let workspace, server;
  beforeAll(async () => {
    workspace = await createWorkspace(store);
    server = await serveCommands(workspace);
  });
  afterAll(() => workspace.close());

  const { post, upload, fill, exported, lines } = transfersWith(() => server);
  const send = async (arena, rows, query = '') => (await upload(arena, JSON.stringify(rows), query)).at(-1);
  const groupsIn = async (arena, table = 'votes') =>
    (await exported(arena, `${table}?includeHidden=true`)).map(({ group }) => group);

  test("come from a file of cases, or else from a response's or a vote's row", async () => {
    const response = (id, group) => ({ case: id, contestant: 'old', response: 'Yes.', group });
    await fill('set', [
      task(1, { group: 'own' }),
      task(2),
      task(3),
      response(1, 'other'),
      response(2, 'answered'),
    ]);
    await fill('set', [vote(1, { group: 'third' }), vote(2), vote(3), vote(4, { group: 'voted' })]);
    expect(await groupsIn('set')).toEqual(['own', 'answered', undefined, 'voted']);
    expect((await groupsIn('set', 'cases')).sort()).toEqual(['answered', 'own', undefined]);
    expect(await groupsIn('set', 'responses')).toEqual(['own', 'answered']);
    const battle = await server.api(
      'arenas/set/battles/one?case=4&contestant=old&contestant=new&turn=1&trial=1',
    );
    expect(battle.body).toMatchObject({ group: 'voted', pair: null });

    await fill('set', [task(1), task(2), task(4), vote(4, { hidden: true })]);
    expect(await groupsIn('set')).toEqual(['own', 'answered', undefined, 'voted']);
    const { result } = await send('set', [task(1, { group: 'moved' }), task(2, { group: 'moved' })]);
    expect(result).toMatchObject({ cases: { updated: 2 }, archivedVotes: 0 });
    expect(await groupsIn('set')).toEqual(['moved', 'moved', undefined, 'voted']);
  });

  test('can be added to votes that are stored, and are moved only by --replace', async () => {
    const votes = (group) => range(2).map((id) => vote(id, { voter: undefined, group }));
    await fill('later', votes(undefined));
    expect((await send('later', votes('a'))).result.votes).toMatchObject({ added: 0, known: 2 });
    expect((await send('later', votes('b'))).error.message).toMatch(/in two groups.*--replace/);
    expect(await groupsIn('later')).toEqual(['a', 'a']);
    await send('later', votes('b'), '&replace=true');
    expect(await groupsIn('later')).toEqual(['b', 'b']);
  });

  test.each([
    ['votes', [vote(1, { group: 'a' }), vote(1, { group: 'b', voter: 'r2' })]],
    ['cases', [task(1, { group: 'a' }), task(1, { group: 'b' })]],
  ])('are refused where %s put a case in two', async (_, rows) => {
    expect((await send('two', rows, '&replace=true')).error.message).toContain('in two groups, "a" and "b"');
  });

  test('get a warning while one is partly hidden', async () => {
    const { result } = await send('split', [task(1, { group: 'a', hidden: true }), task(2, { group: 'a' })]);
    expect(result.warnings).toMatchObject([{ code: 'split-group' }]);
    expect((await send('split', [task(2, { hidden: true })])).result.warnings).toEqual([]);
  });

  test("show in an upload's preview", async () => {
    const preview = await (
      await post('uploads/preview?name=file', JSON.stringify([vote(1, { group: 'a' })]))
    ).json();
    expect(preview.firstRows.votes).toMatchObject([{ group: 'a' }]);
  });

  test('give an arena the intervals of its file', async () => {
    const votes = range(120).map((id) =>
      vote(id, {
        voter: 'owl',
        kind: 'judge',
        group: `g${id % 12}`,
        winner: id % 12 < 8 ? 'model_b' : 'model_a',
      }),
    );
    await fill('clustered', votes);
    const pair = ['--baseline', 'old', '--candidate', 'new'];
    const { net, low, high } = await workspace.json(
      'compare',
      workspace.writeLines('votes.jsonl', votes),
      ...pair,
    );
    expect(await workspace.json('compare', '--arena', 'clustered', ...pair)).toMatchObject({
      net,
      low,
      high,
    });
  });

  const grouped = range(30).map((id) => task(id, { group: `g${id % 10}` }));
  const runsOf = (cases, groups = 10) =>
    cases.filter((id, at) => at === 0 || id % groups !== cases[at - 1] % groups).length;

  test('are sampled whole', async () => {
    await fill('sampled', grouped);
    const body = [{ dryRun: true, sweep: { sample: 4, options: {} } }, { end: true }].map(
      (line) => `${JSON.stringify(line)}\n`,
    );
    const { result } = lines(await (await post('arenas/sampled/imports', body.join(''))).text()).at(-1);
    expect([result.groupSizes, runsOf(result.sweep.cases)]).toEqual([[3, 3], 2]);
  });

  test('are brought together in an order that a gate has stored before', async () => {
    const cases = range(90).map((id) => task(id));
    await fill('ordered', [...cases, vote(0)]);
    // A gate whose candidate is a command stores its order, and then waits for the first round's responses.
    const { send: sendConfig, call } = configRunner(() => server);
    async function begin() {
      const contestants = [{ name: 'old' }, { name: 'new' }];
      const setup = { contestants, judges: [{ name: 'length', rule: 'longer' }] };
      const gate = { baseline: 'old', candidate: 'new' };
      const run = { gate, local: { contestants: ['new'], checks: [] } };
      const { runId } = await sendConfig('ordered', { setup, sweep: {}, run }, {});
      return (await call(`arenas/ordered/runs/${runId}/advance`, {})).step.cases;
    }
    const storedOrder = async () =>
      (await exported('ordered', 'votes'))
        .map((row) => [row.gate_evidence.sequences[0].place, row.case])
        .sort(([x], [y]) => x - y)
        .map(([, id]) => id);
    expect(await begin()).toEqual((await storedOrder()).slice(0, 20));
    await fill(
      'ordered',
      cases.map((row) => ({ ...row, group: `g${row.case % 30}` })),
    );
    const order = await storedOrder();
    expect([order.length, runsOf(order, 30)]).toEqual([90, 30]);
    expect(await begin()).toEqual(order.slice(0, 20));
  });

  test('survive a backup, as carried evidence does', async () => {
    const gate_evidence = { responses: [{ contestant: 'new', trial: 1, status: 'error', turns: 0 }] };
    await fill('kept', [vote(1, { group: 'a', gate_evidence })]);
    await workspace.exits(0, 'backup', '--out', 'backup.gz');
    const restored = await createWorkspace(store);
    try {
      await restored.exits(0, 'restore', join(workspace.folder, 'backup.gz'));
      await restored.exits(0, 'export', 'votes', '--arena', 'kept', '--out', 'votes.jsonl');
      expect(lines(restored.read('votes.jsonl'))).toMatchObject([{ group: 'a', gate_evidence }]);
    } finally {
      await restored.close();
    }
  });
});
