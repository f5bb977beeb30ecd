import { holding, httpError, type Script } from '../kit/loopback-provider';
import { likesKiwi, range } from '../kit/sample-arena';
import { CHEAPER_STORE, describeOnBothStores } from '../kit/stores';
import { sweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';
import { importRows, orchard } from '../kit/voting';

const casesFrom = (first: number, count: number) => range(count).map((at) => `c${first + at}`);
const caseIn = ({ text }) => Number(/kiwi c(\d+)/.exec(text)[1]);
const slowly: Script = (request) => ({ text: likesKiwi(request), delayMs: 15 });

describeOnBothStores('sweeps of one arena', (store) => {
  const suite = sweepSuite(store);
  let arenas = 0;

  /** An arena with one call for each case, and a server of its own. */
  async function arenaWith(limits: object, script: Script) {
    const name = `a${++arenas}`;
    const api = (path: string, body?: object) => suite.server.api(`arenas/${name}/${path}`, body);
    const judges = (own: object) => [{ name: 'owl', ...suite.provider.endpoint(), ...own }];
    suite.provider.script = script;
    await importRows(suite.server, name, orchard(24), { setup: { judges: judges(limits) } });
    const request = (cases: string[], options = {}) => ({ cases, options: { order: 'random', ...options } });
    const sweep = async (id: number) => (await api(`sweeps/${id}`)).body;
    return {
      name,
      api,
      setup: { judges: judges(limits) },
      request,
      sweep,
      limit: (own: object) => suite.server.api(`arenas/${name}/setup`, { judges: judges(own) }, 'PUT'),
      start: async (cases: string[], options = {}) => (await api('sweeps', request(cases, options))).body,
      ended: ({ id }) =>
        until('it has stopped', () => sweep(id).then((is) => is.status !== 'running' && !is.working && is)),
    };
  }
  const untilRequests = (count: number) =>
    until(`${count} calls are made`, () => suite.provider.requests.length >= count);

  test('keep the lower of two concurrencies, pay once for what both want, and keep their own budgets', async () => {
    const { script, release } = holding(slowly);
    const { name, api, limit, start, ended } = await arenaWith({ concurrency: 6 }, script);
    const first = await start(casesFrom(0, 16));
    await limit({ concurrency: 2 });
    const second = await start(casesFrom(0, 16));
    const poor = await start(casesFrom(16, 8), { maxCalls: 3 });
    await until('each has planned', async () =>
      (await api('sweeps')).body.every(({ calls }) => calls.planned > 0),
    );
    // While the second has work, so has the first, since it is the same work.
    release();
    const [x, y, z] = await Promise.all([first, second, poor].map(ended));
    expect([x.status, y.status, z.reason.code]).toEqual(['finished', 'finished', 'budget-spent']);
    expect([x.calls.made + y.calls.made, x.calls.reused + y.calls.reused, z.calls.made]).toEqual([16, 16, 3]);
    expect(new Set(suite.provider.requests.map(caseIn)).size).toBe(19);
    expect([suite.provider.requests.length, suite.provider.mostInFlight]).toEqual([19, 2]);
    expect((await suite.server.api(`arenas/${name}/reports/rank`)).body.counts.votes).toBe(19);
  });

  test('one makes the call that another gives up', async () => {
    const hangs: Script = (request) => ({
      text: likesKiwi(request),
      delayMs: request.number === 1 ? 600_000 : 0,
    });
    const { api, start, sweep, ended } = await arenaWith({}, hangs);
    const first = await start(['c0']);
    await untilRequests(1);
    const second = await start(['c0', 'c1', 'c2']);
    await until('it has done the rest', async () => (await sweep(second.id)).calls.done === 2);
    expect(suite.provider.requests).toHaveLength(3);
    await api(`sweeps/${first.id}/cancel`, {});
    expect(await ended(second)).toMatchObject({ status: 'finished', calls: { made: 3, done: 3 } });
  });

  // The rest does not depend on the store.
  if (store !== CHEAPER_STORE) return;

  test('take turns at a single slot, and a second start of the same work is refused', async () => {
    const { script, release } = holding(slowly);
    const { api, start, sweep, ended } = await arenaWith({ concurrency: 1 }, script);
    const clicks = await Promise.all([start(casesFrom(0, 12)), start(casesFrom(0, 12), { maxCalls: 99 })]);
    expect(clicks.map(({ code }) => code).sort()).toEqual(['sweep-running', undefined]);
    await untilRequests(1);
    const late = await start(casesFrom(12, 4));
    await until('it has planned', async () => (await sweep(late.id)).calls.planned > 0);
    expect((await api(`sweeps/latest?run=${late.runId - 1}`)).body.id).toBe(late.id - 1);
    release();
    await Promise.all([late, clicks.find(({ id }) => id)].map(ended));
    const isLate = suite.provider.requests.map((request) => caseIn(request) >= 12);
    expect(isLate.slice(0, 8)).toEqual([false, true, false, true, false, true, false, true]);
    expect(suite.provider.mostInFlight).toBe(1);
  });

  test("wait out each other's rate limit, and share the requests of a minute", async () => {
    const times: number[] = [];
    const { start, sweep, ended } = await arenaWith({ requestsPerMinute: 300 }, (request) => {
      times.push(performance.now());
      return request.number === 1
        ? httpError(429, 'Slow down.', undefined, { 'retry-after-ms': '700' })
        : likesKiwi(request);
    });
    const first = await start(casesFrom(0, 5));
    await until('it is refused', async () => (await sweep(first.id)).callers[0].retries > 0);
    await Promise.all([first, await start(casesFrom(5, 5))].map(ended));
    expect(times[1] - times[0]).toBeGreaterThan(690);
    // Five calls a second, which may run a second ahead. Each sweep alone would not have to wait.
    expect(times[10] - times[0]).toBeGreaterThan(690 + 800);
  });

  test('a run whose command hangs up is unfinished and spends no more, and goes on if the command comes back', async () => {
    const { script, release } = holding(likesKiwi);
    const { name, api, setup, request, sweep, ended } = await arenaWith({}, script);
    const run = { local: { contestants: [], checks: [] } };
    const config = { setup, sweep: request(casesFrom(0, 6)), run };
    const { runId: id } = await importRows(suite.server, name, {}, config);
    const advance = async () => (await api(`runs/${id}/advance`, { done: 0 })).body;
    const started = (await advance()).step.sweep;
    await untilRequests(1);
    await until('the server has seen it hang up', async () => {
      await fetch(`${suite.server.url}/api/arenas/${name}/runs/${id}/attendance`, {
        method: 'POST',
        headers: { authorization: `Bearer ${suite.server.token}` },
        signal: AbortSignal.timeout(200),
      }).catch(() => undefined);
      return until('it has ended', async () => (await api(`runs/${id}`)).body.outcome, 1000).catch(
        () => false,
      );
    });
    release();
    expect(await ended(started)).toMatchObject({
      reason: { code: 'abandoned' },
      calls: { made: 1, done: 1 },
    });
    expect((await api(`runs/${id}`)).body.outcome.unfinished.code).toBe('abandoned');

    expect((await advance()).step.sweep.id).toBe(started.id);
    await until('it is done', async () => (await sweep(started.id)).status === 'finished');
    expect(await advance()).toMatchObject({ result: { unfinished: null }, calls: { made: 6, done: 6 } });
    expect(suite.provider.requests).toHaveLength(6);
  });
});
