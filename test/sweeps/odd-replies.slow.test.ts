import fc from 'fast-check';
import { apiRuns } from '../kit/api-runs';
import { httpError, type SeenRequest } from '../kit/loopback-provider';
import { mangledReplies } from '../kit/mangled-replies';
import { likesKiwi } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';

const suite = cheapSweepSuite();
const { runByApi, estimate } = apiRuns(suite);
const tolerant = { sweep: { maxFailureRate: 1 } };
const latest = async (arena: string) => (await suite.server.api(`arenas/${arena}/sweeps/latest`)).body;

test('mangled replies through both SDKs pause no judge and stop no worker', async () => {
  const apis = ['openai', 'anthropic'] as const;
  const replies = Object.fromEntries(
    apis.map((api) => [api, fc.sample(mangledReplies(api), { seed: 2, numRuns: 30 })]),
  );
  const turns = { openai: 0, anthropic: 0 };
  const price = { input: 1, output: 1 };
  const judges = apis.map((api) => ({
    name: api,
    ...suite.provider.endpoint(api, api),
    concurrency: 1,
    price,
  }));
  const sample = suite.arena(
    { cases: 30, judges, config: tolerant },
    (request) =>
      (turns[request.provider]++ % 2 === 0 && replies[request.provider].pop()) || likesKiwi(request),
  );
  const { callers } = await runByApi(sample);
  expect(replies).toEqual({ openai: [], anthropic: [] });
  expect(callers).toMatchObject(apis.map(() => ({ paused: null, calls: { done: 60 } })));
});

test('a 400 for some prompts fails those calls, on a second run too; for all, it pauses', async () => {
  const judges = [{ concurrency: 1 }];
  const sample = suite.arena({ cases: 12, judges, config: tolerant });
  const { write } = sample;
  const refused = new Set<string>();
  suite.provider.script = (request) => {
    if (request.number % 4 === 1 && request.number <= 24) refused.add(request.text);
    return refused.has(request.text) ? httpError(400, 'Declined.') : likesKiwi(request);
  };
  expect((await runByApi(sample)).calls).toMatchObject({ made: 24, failed: 6 });
  expect((await runByApi(sample)).calls).toMatchObject({ made: 6, failed: 6 });

  suite.provider.script = () => httpError(400, 'No such parameter.');
  write({ judges: [{ name: 'owl', ...suite.provider.endpoint(), params: { top_k: 1 } }] });
  const { callers, calls } = await runByApi(sample, { stopsFor: 'caller-paused' });
  expect(callers[0].paused.message).toContain('No such parameter.');
  expect(calls.made).toBeLessThanOrEqual(5);
});

test('after a good sample, the estimate uses its sizes, another model is named, and unreadable replies pause', async () => {
  const judges = [{ concurrency: 1, price: { input: 1, output: 10 } }];
  const billed = (model: string) => (request) => ({
    text: likesKiwi(request),
    model,
    usage: { input: Math.round(request.text.length / 2), output: 900 },
  });
  const sample = suite.arena({ cases: 25, judges }, billed('m-0101'));
  const assumed = await estimate(sample, { sample: 5 });
  const { cost } = (await runByApi(sample, { sample: 5 })).calls;
  expect(cost).toBeGreaterThan(assumed.cost);
  expect(cost).toBeLessThan(assumed.costRange.high);

  const measured = await estimate(sample, { sample: 10 });
  suite.provider.script = billed('m-0601');
  const { calls, warnings } = await runByApi(sample, { sample: 10 });
  expect(measured.measuredReplies).toBe(10);
  expect(measured.cost / calls.cost).toBeCloseTo(1, 2);
  expect(measured.costRange.high / measured.costRange.low).toBeLessThan(1.3);
  expect(warnings).toMatchObject([
    { code: 'model-changed', message: expect.stringContaining('m-0101, m-0601') },
  ]);

  suite.provider.script = () => 'Hmm.';
  expect((await runByApi(sample, { stopsFor: 'caller-paused' })).callers).toMatchObject([
    { paused: { code: 'unusable-replies' }, calls: { made: 20 } },
  ]);
});

test('retries, the last error and a silence are shown, and a pause gives up a call that hangs', async () => {
  const { path, arena } = suite.arena({}, ({ number }) =>
    number <= 2 ? httpError(500, 'Down.', undefined, { 'retry-after-ms': '1' }) : new Promise(() => {}),
  );
  const command = suite.workspace.start('run', path);
  await until('a call hangs', () => suite.provider.requests.length === 3);
  await until('the silence is told', async () => (await latest(arena)).callers[0].silentSince);
  expect((await latest(arena)).callers).toMatchObject([{ retries: 2, lastError: { message: '500 Down.' } }]);
  const viewer = await suite.server.join('Viewer', 'viewer');
  expect(JSON.stringify((await viewer.api(`arenas/${arena}/sweeps/latest`)).body)).not.toContain('Down.');

  await suite.server.api(`arenas/${arena}/sweeps/latest/pause`, {});
  expect((await suite.untilSweep(arena, 'paused')).calls).toMatchObject({ made: 3, failed: 0 });
  expect((await command.ended).status).toBe(4);
});

test('a sweep that generates nothing generates nothing when it is resumed', async () => {
  const sample = suite.arena({ cases: 2 });
  const { arena, write } = sample;
  write({
    contestants: [{ name: 'elm', ...suite.provider.endpoint('openai', 'elm') }],
    sweep: { maxCalls: 0 },
  });
  await runByApi(sample, { stopsFor: 'budget-spent' });
  await suite.server.api(`arenas/${arena}/sweeps`, { generate: false, options: { maxCalls: 2 } });
  await suite.untilSweep(arena, 'paused');
  await suite.server.api(`arenas/${arena}/sweeps/latest/resume`, {});
  await suite.untilSweep(arena, 'finished');
  expect(suite.provider.requests.map(({ model }) => model)).toEqual(Array(4).fill('scripted'));
});

test("an imported response's thinking is stored, but neither shown to a judge nor counted as length", async () => {
  const sample = suite.arena({
    cases: 1,
    judges: [{}, { name: 'longer', rule: 'longer' }],
  });
  const { rows, arena } = sample;
  rows.responses[0].response = '<think>Some long private notes on fruit.</think>\nPlum.';
  await runByApi(sample);
  expect(
    suite.provider.requests.filter(({ text }) => text.includes('\nPlum.\n') && !text.includes('private')),
  ).toHaveLength(2);
  const exported = async (what: string) =>
    JSON.stringify((await suite.server.api(`arenas/${arena}/exports/${what}?format=json`)).body);
  expect(await exported('votes')).toContain('A has 5 characters');
  expect(await exported('responses')).toContain('private notes');
});

test('a case with only the placeholder of an image is judged, but no contestant is asked to answer it', async () => {
  const { run, rows, write } = suite.arena({ cases: 2 });
  const content = [
    { type: 'text', text: 'What is this?' },
    { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } },
  ];
  rows.cases[1] = { case: 'q1', messages: [{ role: 'user', content }] };
  write();
  expect((await run()).calls.made).toBe(4);
  for (const how of [suite.provider.endpoint('openai', 'elm'), { command: [process.execPath, '-p', '1'] }]) {
    write({ contestants: [{ name: 'elm', ...how }] });
    expect((await run(2)).stderr).toMatch(/"q1" has an attachment/);
  }
  expect(suite.provider.requests).toHaveLength(4);
});

test("a provider's outage leaves a case unanswered, and a cut-off is the contestant's failure", async () => {
  const writes = (request: SeenRequest) => (request.model === 'writer' ? 'A kiwi.' : likesKiwi(request));
  const fails = (request: SeenRequest) => {
    if (request.model !== 'writer') return likesKiwi(request);
    if (request.text.includes('Question 0'))
      return httpError(503, 'Down.', undefined, { 'retry-after-ms': '20' });
    return request.text.includes('Question 1') ? { text: 'A ki', stop: 'length' } : writes(request);
  };
  const contestants = [{ name: 'birch', ...suite.provider.endpoint('openai', 'writer') }];
  const sample = suite.arena({ cases: 3, contestants: ['ash'], config: { contestants } }, fails);
  const { arena } = sample;
  async function statuses() {
    const { body } = await suite.server.api(`arenas/${arena}/exports/responses?format=json`);
    return body.flatMap((row) => (row.contestant === 'birch' ? `${row.case} ${row.status}` : [])).sort();
  }

  expect((await runByApi(sample, { stopsFor: 'too-many-failures' })).calls.failed).toBe(2);
  expect(await statuses()).toEqual(['q1 error', 'q2 ok']);
  suite.provider.script = writes;
  await runByApi(sample);
  expect(await statuses()).toEqual(['q0 ok', 'q1 ok', 'q2 ok']);
});
