import { likesKiwi, range } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { transfersWith } from '../kit/transfers';
import {
  caseRow,
  configRunner,
  responseRow,
  type TestConfig,
  type TestFlags,
  voteRow,
} from './config-runner';
import { randomConfig } from './random-config';

const SEEDS = Number(process.env.CONFIG_SEEDS ?? 2);
const GATE = { baseline: 'ash', candidate: 'birch', fixed: true };

const suite = cheapSweepSuite();
const { call, send, start, run, reports } = configRunner(() => suite.server);
const { exported } = transfersWith(() => suite.server);

describe('a run of a config in an arena that others have used', () => {
  async function resultOf(arena: string, config: TestConfig, flags: TestFlags) {
    const { runId, gate } = await run(arena, config, flags);
    const { checks, ...rest } = await reports(arena, runId);
    // The order in which rows were stored decides the last digits of a sum, and the order of the cases' checks.
    const rounded = (_: string, value: unknown) =>
      typeof value === 'number' ? Number(value.toFixed(6)) : value;
    const inOrder = checks.map((row: object) => JSON.stringify(row)).sort();
    return JSON.parse(JSON.stringify({ ...rest, checks: inOrder, gate }, rounded));
  }

  test.each(range(SEEDS))('gives the result that it gives in a fresh one, with seed %i', async (seed) => {
    const [first, second] = [0, 1].map((at) => randomConfig(seed, at));
    const gate = seed % 2 ? GATE : undefined;
    const fresh = await resultOf(`fresh-${seed}`, second, { gate });
    expect(fresh.rank.counts.verdicts).toBeGreaterThan(0);

    const arena = `used-${seed}`;
    await run(arena, first);
    const before = await reports(arena);
    expect(await resultOf(arena, second, { gate, branch: 'change' })).toEqual(fresh);
    expect(await reports(arena)).toEqual(before);
    expect(await resultOf(arena, second, { gate, replace: true })).toEqual(fresh);
  });

  const keys = range(6).map((id) => `q${id}`);
  const checks = [{ type: 'contains', value: 'kiwi' }];
  const full = {
    setup: { judges: ['checks', 'score'].map((rule) => ({ name: rule, rule })) },
    cases: keys.map((key) => caseRow(key, `Which fruit, ${key}?`, { checks, category: 'food' })),
    responses: keys.flatMap((key) => [
      responseRow(key, 'ash', 'A plum.', { score: 0, cost: 1 }),
      responseRow(key, 'birch', 'A kiwi.', { score: 1, cost: 2 }),
    ]),
  };

  test('leaves in the arena what its files leave out, and a gate sees their errors', async () => {
    await run('kept', full);
    const before = await reports('kept');
    const failing = {
      ...full,
      cases: keys.map((key) => caseRow(key, `Which fruit, ${key}?`)),
      responses: keys.flatMap((key) => [
        responseRow(key, 'ash', 'A plum.'),
        responseRow(key, 'birch', 'Out of memory.', { status: 'error' }),
      ]),
    };
    const { gate, warnings } = await run('kept', failing, { gate: GATE });
    expect(gate.gate).toBe('fail');
    expect(warnings).toMatchObject([{ code: 'checks-kept' }]);
    expect(await reports('kept')).toEqual(before);
  });

  test("leaves the arena's figures alone when a local check scores its responses", async () => {
    await run('checked', { ...full, votes: [voteRow('q0', 'ash', 'birch', { voter: 'r1' })] });
    const before = await reports('checked');
    const responses = full.responses.map((row) => ({ ...row, score: undefined, cost: undefined }));
    const { runId } = await start('checked', { ...full, responses });
    const verifications = [{ name: 'compiles', score: 1, weight: 1, revision: 'one' }];
    const checked = responses.map((row) => ({ ...row, verifications }));
    await call(`arenas/checked/runs/${runId}/responses`, { responses: checked });
    expect(await reports('checked')).toEqual(before);
    expect((await call(`arenas/checked/reports/rank?run=${runId}&pool=true`)).counts.votes).toBe(0);
  });

  test('asks a model only about its own texts, as its dry run says, and reports the votes that it asks for', async () => {
    suite.provider.script = likesKiwi;
    const owl = { name: 'owl', ...suite.provider.endpoint() };
    const whole = {
      ...full,
      setup: { judges: [{ ...owl, repeats: 2 }] },
      cases: keys.map((key) => caseRow(key, `Which fruit, ${key}?`, {}, key === 'q0' ? ['A kiwi.'] : [])),
    };
    expect((await run('asked', whole)).calls.made).toBe(24);
    const before = await reports('asked');

    const prompted = {
      setup: { judges: [owl] },
      options: { order: 'random' },
      responses: full.responses.map((row) => ({ ...row, prompt: `Which fruit, ${row.case}?` })),
    };
    expect((await start('asked', prompted, { dryRun: true })).estimate.toMake).toBe(1);
    const { runId, calls, warnings } = await run('asked', prompted);
    expect(calls.made).toBe(1);
    expect(warnings).toMatchObject([{ code: 'prompts-only' }]);
    expect((await reports('asked')).rank.counts).toEqual(before.rank.counts);
    const fresh = await resultOf('asked-anew', prompted, {});
    expect((await reports('asked', runId)).rank.counts).toEqual(fresh.rank.counts);
  });

  test('has no generated response to a case that it leaves out', async () => {
    suite.provider.script = () => 'A long, ripe kiwi.';
    const generated = {
      ...full,
      setup: {
        contestants: [{ name: 'birch', ...suite.provider.endpoint() }],
        judges: [{ name: 'length', rule: 'longer' }],
      },
      responses: keys.map((key) => responseRow(key, 'ash', 'A plum.')),
    };
    await run('narrowed', generated);
    const { runId } = await run('narrowed', { ...generated, onlyCases: ['q0', 'q1'] });
    const casesIn = async (query: string) =>
      (await exported('narrowed', `responses${query}`)).filter((row) => row.contestant === 'birch').length;
    expect([await casesIn(`?run=${runId}`), await casesIn('')]).toEqual([2, 6]);
  });

  test('takes the votes that were imported by hand, and keeps a hidden case hidden on a branch', async () => {
    const withHidden = (hidden: boolean) => ({
      ...full,
      cases: full.cases.map((row) => ({ ...row, hidden })),
    });
    await send('rated', {}, { ...withHidden(true), votes: [voteRow('q0', 'ash', 'birch', { voter: 'r1' })] });
    const { runId } = await run('rated', withHidden(false), { branch: 'open' });
    const { counts } = await call(`arenas/rated/reports/rank?run=${runId}&kind=human`);
    expect(counts.votes).toBe(1);
    const body = { cases: ['q0'], contestant: 'ash', trials: 2 };
    const { items } = await call(`arenas/rated/runs/${runId}/missing-responses`, body);
    expect(items).toMatchObject([{ hidden: true }]);
  });
});

describe('the labels of contestants and judges', () => {
  const labels = { released: '2026-09-01', vendor: 'acme', tier: 'small', metadata: { size: 7 } };
  const length = { name: 'length', rule: 'longer' };

  async function stored(arena: string, list = 'contestants') {
    const entries = (await call(`arenas/${arena}/setup`))[list];
    return Object.fromEntries(entries.map(({ settings }) => [settings.name, settings]));
  }

  test('stay when a config leaves them out, and null clears them', async () => {
    const contestants = [{ name: 'v1' }, { name: 'v2', previous: 'v1', ...labels }];
    await send('labelled', { setup: { contestants, judges: [{ ...length, vendor: 'acme' }] } }, {});
    await send('labelled', { setup: { contestants: [{ name: 'v2', tier: 'large' }], judges: [length] } }, {});
    expect((await stored('labelled')).v2).toEqual({ ...contestants[1], tier: 'large' });
    expect((await stored('labelled', 'judges')).length.vendor).toBe('acme');

    const config = `
arena: labelled
cases: ${suite.workspace.writeLines('cases.jsonl', [{ case: 'q', prompt: 'Why?' }])}
contestants:
  - name: v1
  - name: v2
    previous:
    metadata: null
    tier: 1.10
judges:
  - { name: length, rule: longer, vendor: ~ }
`;
    await suite.workspace.exits(0, 'run', suite.workspace.write('labelled.yaml', config));
    expect((await stored('labelled')).v2).toEqual({
      name: 'v2',
      released: '2026-09-01',
      vendor: 'acme',
      tier: '1.10',
    });
    expect((await stored('labelled', 'judges')).length).toEqual(length);
  });

  test('are cleared by an edit of the setup that leaves them out', async () => {
    await send('edited', { setup: { contestants: [{ name: 'v1', ...labels }] } }, {});
    await call('arenas/edited/setup', { contestants: [{ name: 'v1', tier: 'large' }] }, 'PUT');
    expect((await stored('edited')).v1).toEqual({ name: 'v1', tier: 'large' });
  });

  test('alone refer to a stored contestant, for which nothing is generated', async () => {
    suite.provider.script = () => 'A generated answer.';
    const writer = { name: 'writer', ...suite.provider.endpoint(), system: 'Be brief.', trials: 2 };
    const configOf = (entry: object, keys: string[]) => ({
      setup: { contestants: [entry], judges: [length] },
      cases: keys.map((key) => caseRow(key, `Question ${key}?`)),
      responses: keys.map((key) => responseRow(key, 'base', 'No.')),
    });
    await run('referred', configOf({ ...writer, vendor: 'acme' }, ['a']));

    const { calls, runId } = await run('referred', configOf({ name: 'writer', tier: 'small' }, ['a', 'b']));
    const { counts } = await call(`arenas/referred/reports/rank?run=${runId}`);
    expect([calls.made, counts.cases]).toEqual([0, 1]);
    expect((await stored('referred')).writer).toEqual({ ...writer, vendor: 'acme', tier: 'small' });

    const whole = { ...writer, trials: undefined };
    expect((await run('referred', configOf(whole, ['a', 'b']))).calls.made).toBe(1);
    expect((await stored('referred')).writer).toEqual({ ...whole, vendor: 'acme', tier: 'small' });
  });
});
