import { resolve } from 'node:path';
import { httpError, prefers, startProvider } from './kit/loopback-provider';
import { serveCommands } from './kit/serve';
import { CHEAPER_STORE, describeOnBothStores } from './kit/stores';
import { createWorkspace } from './kit/workspace';

const range = (length) => Array.from({ length }, (_, index) => index);
const PAIR = ['--baseline', 'old', '--candidate', 'new'];
const likesKiwi = prefers((text) => Number(text.includes('kiwi')));

let workspace;
const gate = async (status, ...flags) =>
  JSON.parse((await workspace.exits(status, 'gate', ...flags, '--json')).stdout);

describe('a gate on files', () => {
  beforeAll(async () => (workspace = await createWorkspace('none')));
  afterAll(() => workspace.close());

  test('writes Markdown and JUnit in which text stays text, and hidden cases stay hidden', async () => {
    const justification = 'A | <img src=x> ![x](http://127.0.0.1:9/p) @team \u0007 ]]>';
    const files = [
      workspace.writeLines(
        'votes.jsonl',
        range(20).map((id) => ({
          ...{ case: id, model_a: 'a<b>', model_b: 'new', winner: 'model_a', voter: 'owl', kind: 'judge' },
          justification: id === 0 ? 'The secret is 42.' : justification,
        })),
      ),
      workspace.writeLines(
        'responses.jsonl',
        range(20).flatMap((id) => [
          { case: id, contestant: 'a<b>', response: 'kiwi' },
          { case: id, contestant: 'new', response: id < 5 ? 'a kiwi' : 'a fig' },
        ]),
      ),
      workspace.writeLines(
        'cases.jsonl',
        range(20).map((id) => ({
          case: id,
          prompt: `Fruit ${id}?`,
          hidden: id === 0,
          checks: [{ type: 'contains', value: 'kiwi' }],
        })),
      ),
    ];
    const outputs = ['--markdown', 'out/gate.md', '--junit', 'out/gate.xml'];
    const report = await gate(1, ...files, '--baseline', 'a<b>', '--candidate', 'new', ...outputs);
    expect(report.regressions[1].votes[0].justification).toBe(justification);
    expect(report.changes.checkPassRate).toMatchObject({ baseline: 1, candidate: 0.25 });

    const markdown = workspace.read('out/gate.md');
    expect(markdown).toContain('### Gate failed: new against a\\<b\\>');
    expect(markdown).toContain('A \\| \\<img src=x\\> !\\[x\\]');
    expect(markdown).not.toMatch(/secret|@team|http:\/\//);
    expect(workspace.read('out/gate.xml')).toMatch(
      /tests="2" failures="2"[^]*<failure message="new is worse than a&lt;b>/,
    );
  });

  test('tells doubt from lost evidence by its exit status', async () => {
    const file = (...winners) =>
      workspace.writeLines(
        'few.jsonl',
        winners.map((winner) => ({ model_a: 'old', model_b: 'new', winner })),
      );
    await gate(3, file('model_a', 'model_b'), ...PAIR);
    await gate(0, file('model_a', 'model_b'), ...PAIR, '--on-undecided', 'pass');
    await gate(4, file('model_b', 'error'), ...PAIR, '--on-undecided', 'pass');
    expect((await workspace.exits(2, 'gate', 'few.jsonl', ...PAIR, '--fixed')).stderr).toContain(
      'need --config',
    );
  });
});

describeOnBothStores('a gate on a config', (store) => {
  let provider, server;
  beforeAll(async () => {
    [workspace, provider] = await Promise.all([createWorkspace(store), startProvider()]);
    server = await serveCommands(workspace);
  });
  beforeEach(() => Object.assign(provider, { script: likesKiwi, requests: [] }));
  afterAll(() => Promise.all([workspace.close(), provider.close()]));

  /** The new version wins three cases in four. */
  function configOf(arena, cases, more = {}) {
    const answer = (id, contestant, wins) => ({
      case: id,
      contestant,
      response: `${arena} ${id} ${wins ? 'kiwi' : 'fig'}`,
    });
    const config = {
      arena,
      cases: workspace.writeLines(
        `${arena}-cases.jsonl`,
        range(cases).map((id) => ({ case: id, prompt: `Q${id}`, hidden: id === 0 })),
      ),
      responses: workspace.writeLines(
        `${arena}.jsonl`,
        range(cases).flatMap((id) => [answer(id, 'old', id % 4 === 0), answer(id, 'new', id % 4 > 0)]),
      ),
      judges: [{ name: 'owl', ...provider.endpoint() }],
      ...more,
    };
    return ['--config', workspace.write(`${arena}.yaml`, JSON.stringify(config)), ...PAIR];
  }
  const stored = async (arena, report, query = '', api = server.api) =>
    (await api(`arenas/${arena}/reports/${report}?baseline=old&candidate=new${query}`)).body;

  test('stops early, goes round after round under one budget, resumes without paying twice, and keeps its interval', async () => {
    const other = {
      name: 'other',
      provider: 'openai',
      model: 'm',
      baseUrl: provider.url,
      apiKeyEnv: 'UNSET_API_KEY',
    };
    await server.owner('key-addresses', { variable: other.apiKeyEnv, address: other.baseUrl });
    const flags = (sweep) => [
      ...configOf('early', 200, { sweep, contestants: [other] }),
      '--require',
      'better',
    ];
    const plan = await gate(0, ...flags({}), '--dry-run');
    expect([plan.calls.toMake, provider.requests.length]).toEqual([400, 0]);
    expect(plan.smallestMargin).toBeGreaterThan(plan.margin);

    // Five calls into the second round.
    const cut = await gate(4, ...flags({ maxCalls: 45 }), '--on-undecided', 'pass');
    expect([cut.gate, cut.calls.made, provider.requests.length]).toEqual(['undecided', 45, 45]);
    expect(cut.cases).toBeGreaterThanOrEqual(20);
    const report = await gate(0, ...flags({ seed: 2 }));
    const paid = provider.requests.map(({ text }) => text);
    expect(new Set(paid).size).toBe(paid.length);
    expect(paid.length).toBeLessThanOrEqual(2 * (report.cases + 20));
    expect(report.saved.calls).toBe(400 - paid.length);
    expect(report.calls.reused).toBe(45);

    const { cases, low, sequential } = report;
    expect(await stored('early', 'gate', '&require=better')).toMatchObject({
      gate: 'pass',
      cases,
      low,
      sequential,
    });
    expect((await stored('early', 'compare')).sequential).toMatchObject({
      judged: paid.length / 2,
      planned: 200,
    });
  });

  // The rest does not depend on the store.
  if (store !== CHEAPER_STORE) return;

  test('the demo shows a real gain, and then a category that has regressed', async () => {
    const { compare } = await workspace.json('run', resolve('examples/support-bot/tiebreak.yaml'));
    const flagged = ({ categories }) => categories.filter((row) => row.flagged).map(({ name }) => name);
    expect(compare.steps.map((step) => [step.candidate, step.decision, flagged(step)])).toEqual([
      ['v2', 'better', []],
      ['v3', 'undecided', ['returns']],
    ]);
    const [worst] = compare.steps[1].regressions;
    expect([worst.category, worst.votes[0].justification]).toEqual([
      'returns',
      expect.stringContaining('misses'),
    ]);
    expect(compare.steps[1].changes.checkPassRate.change).toBeLessThan(0);
  });

  test('never passes on the cases that its judge could read, and gives up soon', async () => {
    provider.script = (request) => (Number(/Q(\d+)/.exec(request.text)[1]) % 4 ? likesKiwi(request) : 'Hmm.');
    const report = await gate(4, ...configOf('rambling', 200));
    expect(report).toMatchObject({ gate: 'undecided', net: 1, unfinished: { code: 'too-many-failures' } });
    expect(report.calls.planned).toBeLessThanOrEqual(120);
  });

  test('is unfinished while its provider refuses', async () => {
    provider.script = () => httpError(402, 'No credit.');
    const report = await gate(4, ...configOf('unpaid', 40), '--on-undecided', 'pass');
    expect(report).toMatchObject({ gate: 'undecided', cases: 0, reason: expect.stringContaining('owl') });
  });

  test('generates only the cases that it judges', async () => {
    const contestants = [{ name: 'new', ...provider.endpoint('openai', 'writer') }];
    provider.script = (request) => (request.model === 'writer' ? 'kiwi' : likesKiwi(request));
    const responses = workspace.writeLines(
      'old.jsonl',
      range(100).map((id) => ({ case: id, contestant: 'old', response: 'fig' })),
    );
    const report = await gate(0, ...configOf('writing', 100, { contestants, responses }));
    expect(provider.requests.filter(({ model }) => model === 'writer')).toHaveLength(21);
    // The first 20, and the one hidden case.
    expect(report.saved).toMatchObject({ cases: 79, calls: 237 });
  });

  test("judges everything with --fixed, and keeps a hidden case's justifications from viewers", async () => {
    const report = await gate(0, ...configOf('whole', 24), '--fixed');
    expect(report).toMatchObject({ cases: 24, net: 0.5, sequential: null, calls: { made: 48 } });

    const viewer = await server.join('Viewer', 'viewer');
    const reasons = ({ regressions }) =>
      regressions.slice(0, 2).map((row) => [row.case, row.votes[0].justification]);
    expect(reasons(await stored('whole', 'compare'))).toEqual([
      ['0', 'Scripted.'],
      ['12', 'Scripted.'],
    ]);
    expect(reasons(await stored('whole', 'gate', '&includeHidden=true'))[0]).toEqual(['0', 'Scripted.']);
    for (const [route, query, api] of [
      ['compare', '', viewer.api],
      ['gate', '&includeHidden=true', viewer.api],
      ['gate', '', server.api],
    ])
      expect(reasons(await stored('whole', route, query, api))).toEqual([
        ['0', null],
        ['12', 'Scripted.'],
      ]);
  });

  test('a later run extends a sequence, and a new rubric leaves an earlier step its own verdicts', async () => {
    const contestants = [{ name: 'new', previous: 'old' }];
    const [, path] = configOf('history', 30, { contestants });
    await gate(0, ...configOf('history', 30, { contestants }), '--margin', '0.5', '--no-controls');
    configOf('history', 35, { contestants });
    const { compare } = await workspace.json('run', path);
    expect(compare.steps[0]).toMatchObject({ cases: 35, sequential: { counted: 35, planned: 35 } });

    const answers = range(3).map((id) => ({ case: id, contestant: 'newest', response: 'plum' }));
    configOf('history', 3, {
      rubric: 'writing',
      responses: workspace.writeLines('newest.jsonl', answers),
      contestants: [{ name: 'newest', previous: 'new' }],
    });
    await gate(3, '--config', path, '--baseline', 'new', '--candidate', 'newest', '--fixed');
    const { steps } = (await server.api('arenas/history/reports/compare')).body;
    expect(steps).toMatchObject([
      { net: compare.steps[0].net, cases: 35, comparable: true },
      { cases: 3, comparable: false },
    ]);
    expect(steps[0].regressions[1].votes[0].justification).toBe('Scripted.');
    expect(steps[1].warnings[0].message).toContain('another rubric');
  });

  test('shows the pass rate of the checks as they are now', async () => {
    for (const [value, candidate] of [
      ['kiwi', 0.75],
      ['fig', 0.25],
    ]) {
      const rubric = workspace.write(
        'fruit.yaml',
        JSON.stringify({ name: 'fruit', question: 'Which?', checks: [{ type: 'contains', value }] }),
      );
      const flags = configOf('checked', 8, { rubric, judges: [{ name: 'tests', rule: 'checks' }] });
      expect((await gate(3, ...flags)).changes.checkPassRate.candidate).toBe(candidate);
    }
  });
});
