import { apiRuns } from '../kit/api-runs';
import { httpError, type SeenRequest } from '../kit/loopback-provider';
import { likesKiwi, range } from '../kit/sample-arena';
import { CHEAPER_STORE } from '../kit/stores';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';

const priced = { price: { input: 1, output: 10 }, maxOutputTokens: 100 };

const suite = cheapSweepSuite();
const { runByApi, estimate } = apiRuns(suite);

describe('limits', () => {
  // They hold for all the workers on a sweep together.
  if (CHEAPER_STORE === 'postgres') {
    let worker: ReturnType<typeof suite.workspace.start>;
    beforeAll(async () => {
      worker = suite.workspace.start('worker');
      await until('a second worker is up', () => worker.output.stdout.includes('running'));
    });
    afterAll(() => worker.stop('SIGTERM'));
  }

  test('concurrency starts at one, is reached, and is never passed', async () => {
    const seen: number[] = [];
    const sample = suite.arena({ cases: 20, judges: [{ concurrency: 6 }] }, (request) => {
      seen.push(suite.provider.inFlight);
      return { text: likesKiwi(request), delayMs: 250 };
    });
    await runByApi(sample);
    expect([seen[0], seen[1], suite.provider.mostInFlight]).toEqual([1, 1, 6]);
  });

  test('requestsPerMinute holds calls back, beyond a burst of one second', async () => {
    const arrivals: number[] = [];
    const sample = suite.arena({ cases: 15, judges: [{ requestsPerMinute: 600 }] }, (request) => {
      arrivals.push(Date.now());
      return likesKiwi(request);
    });
    await runByApi(sample);
    expect(arrivals[29] - arrivals[0]).toBeGreaterThan(1500);
  });

  test('maxCalls counts retries, and each run has it anew', async () => {
    const flaky = (request: SeenRequest) =>
      request.number % 3 === 0
        ? httpError(500, 'Oops.', undefined, { 'retry-after-ms': '1' })
        : likesKiwi(request);
    const sample = suite.arena({ cases: 10, config: { sweep: { maxCalls: 13 } } }, flaky);
    await runByApi(sample, { stopsFor: 'budget-spent' });
    expect(suite.provider.requests).toHaveLength(13);
    suite.provider.script = likesKiwi;
    expect((await (await runByApi(sample)).report('rank')).counts.votes).toBe(20);
  });

  test('maxCost holds when every call in flight costs all it may', async () => {
    const dear = (request: SeenRequest) => ({
      text: likesKiwi(request),
      usage: { input: request.text.length, output: 100 },
      delayMs: 30,
    });
    const sample = suite.arena(
      { cases: 50, judges: [{ ...priced, concurrency: 32 }], config: { sweep: { maxCost: 0.05 } } },
      dear,
    );
    const { calls } = await runByApi(sample, { stopsFor: 'budget-spent' });
    const billed = suite.provider.requests.reduce((sum, { text }) => sum + (text.length + 1000) / 1e6, 0);
    expect(calls.cost).toBeCloseTo(billed, 9);
    expect(billed).toBeLessThanOrEqual(0.05);
    expect(billed).toBeGreaterThan(0.04);
  });
});

describe('before spending', () => {
  test('a sample counts toward the full run, as the dry run knows', async () => {
    const sample = suite.arena();
    expect((await sample.run(0, '--sample', '2')).calls.made).toBe(4);
    expect(await estimate(sample)).toMatchObject({ toMake: 6, reused: 4 });
    expect((await runByApi(sample)).calls).toMatchObject({ made: 6, reused: 4 });
  });

  test('a dry run of very many pairs is estimated from a sample, and says so', async () => {
    const sample = suite.arena({ cases: 1, judges: [{ name: 'longer', rule: 'longer' }] });
    const { rows } = sample;
    rows.responses = range(300).map((id) => ({ case: 'q0', contestant: `c${id}`, response: `Reply ${id}` }));
    const calls = await estimate(sample);
    expect(calls).toMatchObject({ settled: 44_850, warnings: [{ code: 'sampled-estimate' }] });
  });

  test('a conversation too long for one page has each turn estimated and judged once', async () => {
    const { run, rows, write } = suite.arena({ cases: 2 });
    const reply = (contestant: string) => ({
      role: 'assistant',
      content: `Fruit${contestant.length} `.repeat(900),
    });
    const followUps = range(19).map((turn) => `And ${turn}?`);
    for (const row of rows.cases) row.turns = followUps;
    for (const row of rows.responses) {
      const later = followUps.flatMap((content) => [{ role: 'user', content }, reply(row.contestant)]);
      Object.assign(row, { response: undefined, messages: [reply(row.contestant), ...later] });
    }
    write();
    expect((await run(0, '--dry-run')).calls).toMatchObject({ toMake: 80, reused: 0 });
    expect((await run()).calls).toMatchObject({ planned: 80, made: 80, reused: 0 });
    expect((await run()).calls).toMatchObject({ planned: 80, made: 0, reused: 80 });
  });

  test.each([
    [{ maxOutputTokens: 100 }, /no known price/],
    [{ price: priced.price }, /maxOutputTokens/],
  ])('maxCost is refused for a judge with only %j', async (judge, message) => {
    const { run, arena } = suite.arena({ judges: [judge], config: { sweep: { maxCost: 1 } } });
    expect((await run(2)).stderr).toMatch(message);
    expect((await suite.server.api(`arenas/${arena}/reports/rank`)).status).toBe(404);
  });
});
