import { apiRuns } from '../kit/api-runs';
import { batchSuite, PRICE } from '../kit/batch-suite';
import { httpError, type SeenRequest } from '../kit/loopback-provider';
import { byName, gateOn, likesKiwi, range } from '../kit/sample-arena';
import { dataUrl, png } from '../kit/sample-images';
import { cheapSweepSuite } from '../kit/sweep-suite';

const suite = cheapSweepSuite();
const batches = batchSuite(suite);
const { runByApi } = apiRuns(suite);

test.each(['openai', 'anthropic'] as const)(
  '%s: failed, expired and unreadable requests go again, together',
  async (vendor) => {
    const { run, arena } = batches.arena(vendor);
    const fates = [
      'expired',
      httpError(500, 'Oops.'),
      httpError(429, 'Slow down.'),
      httpError(400, 'Prompt is too long.'),
    ] as const;
    batches.api.script.fate = ({ id }, index) => (id === 'batch_0' ? fates[index] : undefined);
    suite.provider.script = (request) => (request.number === 1 ? 'Hard to say.' : likesKiwi(request));

    const { calls, callers, rank, stderr } = await run(4);
    expect(batches.api.sizes()).toEqual([10, 4]);
    expect(calls).toMatchObject({ planned: 10, made: 14, done: 10, failed: 1 });
    expect(callers[0].failures).toMatchObject([{ code: 'too-long' }]);
    expect(byName(rank.ratings).birch.winRate).toBe(1);
    expect(stderr).toContain('Sweeping');
    const tokens = suite.provider.requests.reduce((sum, { text }) => sum + Math.ceil(text.length / 4), 0);
    expect(calls.cost).toBeGreaterThan((tokens * PRICE.input) / 2e6);
    expect(calls.cost).toBeLessThan((tokens * PRICE.input) / 1e6);
    expect(await batches.spend(arena)).toMatchObject({
      calls: 10,
      possiblyBilled: 0,
      total: expect.closeTo(calls.cost, 9),
    });
    expect([
      ...batches.api.files.keys(),
      ...batches.api.batches.filter((one) => one.vendor === 'anthropic' && !one.deleted),
    ]).toEqual([]);
  },
);

test('results that break off are read again, and only what stays missing is asked again', async () => {
  const sample = batches.arena('anthropic');
  const { arena } = sample;
  batches.api.script = {
    resultsAt: suite.provider.url,
    fate: ({ id }, index) => (id === 'batch_0' && index === 0 ? 'missing' : undefined),
    async intercept(operation, serve) {
      const reply = await serve();
      if (operation !== 'results' || batches.api.count('results') > 1 || reply === 'drop') return reply;
      return { status: 200, body: String(reply.body).slice(0, 1000) };
    },
  };
  expect((await runByApi(sample)).calls).toMatchObject({ made: 11, failed: 0 });
  expect(batches.api.sizes()).toEqual([10, 1]);
  expect(await batches.spend(arena)).toMatchObject({ calls: 10, possiblyBilled: 1 });
});

test('a batch whose create breaks off goes again only if it never arrived', async () => {
  const sample = batches.arena();
  const { api } = batches;
  api.script.intercept = async (operation, serve) => {
    if (operation !== 'create') return serve();
    if (api.count('create') > 1) await serve();
    return 'drop';
  };
  expect((await runByApi(sample)).calls).toMatchObject({ made: 10, done: 10 });
  expect([api.count('create'), api.sizes(), api.files.size]).toEqual([2, [10], 0]);
}, 120_000);

test('a conversation takes a batch for each turn, and its response has the direct cost and no latency', async () => {
  const contestants = [{ name: 'birch', ...batches.api.endpoint('anthropic', 'writer'), price: PRICE }];
  const writes = (request: SeenRequest) =>
    request.model === 'writer' ? `A kiwi, ${request.number}.` : likesKiwi(request);
  const { run, arena, rows, write } = batches.arena(
    'openai',
    { contestants: [], config: { contestants, responses: undefined, judges: [] } },
    writes,
  );
  rows.cases = range(3).map((id) => ({ case: `q${id}`, turns: [`First ${id} of ${arena}?`, 'And then?'] }));
  write();
  const { calls } = await run();
  expect(batches.api.sizes()).toEqual([3, 3]);
  const { body: responses } = await suite.server.api(`arenas/${arena}/exports/responses?format=json`);
  expect(responses.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(2 * calls.cost, 12);
  expect(responses.map(({ latency_ms }) => latency_ms ?? null)).toEqual([null, null, null]);
});

test("a cascade's members each send their own batches", async () => {
  const cascade = [batches.api.endpoint('openai', 'cheap'), batches.api.endpoint('anthropic', 'strong')];
  const { report } = await runByApi(suite.arena({ config: { judges: [{ name: 'ladder', cascade }] } }));
  const rank = await report('rank');
  expect(batches.api.batches.map(({ vendor, requests }) => [vendor, requests.length])).toEqual([
    ['openai', 10],
    ['anthropic', 10],
  ]);
  expect(byName(rank.ratings).birch.winRate).toBe(1);
});

test('images go in a batch with their bytes', async () => {
  const { run, rows, write } = batches.arena('openai', { cases: 1 });
  const image = dataUrl(png(255, 0, 0));
  Object.assign(rows.cases[0], { images: [image] });
  write();
  await run();
  expect([batches.api.sizes(), suite.provider.requests.map(({ images }) => images)]).toEqual([
    [2],
    [[image], [image]],
  ]);
});

describe('a batch that fails as a whole', () => {
  test('is split under a quota, and goes on without a request that is to blame', async () => {
    const sample = batches.arena('openai', { config: { sweep: { maxFailureRate: 1, maxCalls: 10 } } });
    batches.api.script.errors = ({ id, requests }) => {
      if (id === 'batch_0') return [{ code: 'invalid_request', message: 'Bad line.', line: 2 }];
      return requests.length > 5
        ? [{ code: 'token_limit_exceeded', message: 'Enqueued token limit reached.' }]
        : undefined;
    };
    expect((await runByApi(sample)).calls).toMatchObject({ made: 10, done: 10, failed: 1 });
    expect(batches.api.sizes()).toEqual([10, 9, 5, 4]);
  });

  test('is halved after a 413', async () => {
    const sample = batches.arena('anthropic');
    const { api } = batches;
    api.script.intercept = (operation, serve) =>
      operation === 'create' && api.count('create') === 1 ? httpError(413, 'Too large.') : serve();
    expect((await runByApi(sample)).calls).toMatchObject({ made: 10, done: 10, failed: 0 });
    expect(api.sizes()).toEqual([5, 5]);
  });

  test('pauses its judge on a server with no batch API', async () => {
    const { run } = batches.arena();
    batches.api.script.intercept = () => httpError(404, 'Unknown path.');
    const { calls, stderr } = await run(4);
    expect(calls.made).toBe(0);
    expect(stderr).toMatch(/no batch API.*Remove "batch: true"/);
  });

  test('is not sent if one direct call shows that the model is wrong', async () => {
    const sample = batches.arena('openai', { cases: 30 }, () => httpError(404, 'No such model.'));
    expect((await runByApi(sample, { stopsFor: 'caller-paused' })).callers[0].paused.message).toContain(
      'No such model.',
    );
    expect([batches.api.count('direct'), batches.api.count('upload')]).toEqual([1, 0]);
  });
});

test('maxCost sends what its worst case covers, and more once that has cost less', async () => {
  const sweep = { maxCost: 0.02 };
  const sample = batches.arena(
    'openai',
    { judge: { maxOutputTokens: 500 }, config: { sweep } },
    (request) => ({
      text: likesKiwi(request),
      usage: { input: 1000, output: 400 },
    }),
  );
  const { calls } = await runByApi(sample, { stopsFor: 'budget-spent' });
  expect(calls.cost).toBeLessThanOrEqual(sweep.maxCost);
  expect(calls.cost).toBeGreaterThan(sweep.maxCost / 2);
  expect(batches.api.sizes().length).toBeGreaterThan(1);
});

test('a gate takes a few large rounds, and decides as it does with direct calls', async () => {
  // Birch wins three cases in five.
  const script = (request: SeenRequest) => {
    const reply = likesKiwi(request);
    const isFlipped = Number(/Question (\d+)/.exec(request.text)![1]) % 5 < 2;
    return isFlipped ? reply.replace(/"[AB]"/, (side) => (side === '"A"' ? '"B"' : '"A"')) : reply;
  };
  const gate = (path: string) => suite.workspace.json(...gateOn(path), '--no-controls');
  const options = { cases: 300, config: { sweep: { order: 'random' } } };
  const inBatches = await gate(batches.arena('openai', options, script).path);
  expect([[119], [119, 80]]).toContainEqual(batches.api.sizes());
  const direct = await gate(suite.arena(options, script).path);
  expect(inBatches.gate).toBe('pass');
  const answerOf = ({ gate, net, low, high, sequential }) => [gate, net, low, high, sequential.counted];
  expect(answerOf(inBatches)).toEqual(answerOf(direct));
});
