import { apiRuns } from '../kit/api-runs';
import { holding, httpError, type SeenRequest } from '../kit/loopback-provider';
import { byName, likesKiwi } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';
import { importRows } from '../kit/voting';

const suite = cheapSweepSuite();
const { runByApi } = apiRuns(suite);
const soon = { 'retry-after-ms': '5' };

const untilPauseIsAsked = (arena: string) =>
  until('the sweep is told to pause', async () => {
    const { body } = await suite.server.api(`arenas/${arena}/sweeps/latest`);
    return body.status === 'paused';
  });

test('a lasting 401, 402 or 429 pauses that judge after one call, and the others finish', async () => {
  const refusals = {
    locked: httpError(401, 'Pay first.', 'invalid_api_key'),
    broke: httpError(402, 'Pay first.'),
    spent: httpError(429, 'Pay first.', 'insufficient_quota'),
  };
  const judges = [...Object.keys(refusals), 'lark'].map((name) => ({ name, model: name }));
  const sample = suite.arena({ judges }, (request) => refusals[request.model] ?? likesKiwi(request));
  const { stderr, callers, rank, unfinished } = await sample.run(4);
  for (const name in refusals)
    expect(stderr).toMatch(new RegExp(`judge "${name}" is paused: .*Pay first\\.`));
  expect(unfinished.code).toBe('caller-paused');
  expect(callers.map(({ calls }) => calls.made)).toEqual([1, 1, 1, 10]);
  expect(rank.counts).toMatchObject({ verdicts: 5, failed: 0 });

  suite.provider.script = likesKiwi;
  expect((await runByApi(sample)).calls).toMatchObject({ made: 30, reused: 10 });
});

test("a viewer sees why calls failed, but not the provider's words, which may quote a case", async () => {
  const sample = suite.arena({ cases: 1 }, ({ text }) => httpError(413, text.slice(0, 900)));
  const { arena } = sample;
  const { callers } = await runByApi(sample, { stopsFor: 'too-many-failures' });
  const { body } = await (await suite.server.join('Viewer', 'viewer')).api(`arenas/${arena}/sweeps/latest`);
  const message = 'Only an admin sees the message.';
  expect(callers[0].failures[0].message).not.toBe(message);
  expect(body.callers[0].failures).toEqual([{ code: 'too-long', count: 2, message }]);
});

test('with no verdict there is no rating', async () => {
  const { path } = suite.arena({}, () => httpError(402, 'No credit.'));
  const { stdout } = await suite.workspace.exits(4, 'run', path);
  expect(stdout).not.toMatch(/Rating|1000/);
  expect(stdout).toContain(`tiebreak run ${path}`);
});

test('passing faults are retried, and change no result', async () => {
  const faults = [
    { status: 200, body: { error: { message: 'busy' } } },
    httpError(429, 'Slow down.', undefined, soon),
    httpError(529, 'Full.', undefined, soon),
    { drop: true as const },
  ];
  const sample = suite.arena(
    {},
    (request) => (request.number % 2 === 1 && faults.shift()) || likesKiwi(request),
  );
  const { calls, report } = await runByApi(sample);
  const rank = await report('rank');
  expect(calls).toMatchObject({ planned: 10, made: 14, failed: 0 });
  expect(byName(rank.ratings).birch).toMatchObject({ winRate: 1, verdicts: 5 });
});

test('an endpoint that never answers is tried with two calls once and a third eight times, one at a time', async () => {
  const sample = suite.arena({}, () => httpError(503, 'Down.', undefined, soon));
  const { callers } = await runByApi(sample, { stopsFor: 'caller-paused' });
  expect(callers[0].paused.message).toMatch(/^No answer in 8 attempts.*Down\./);
  expect([suite.provider.requests.length, suite.provider.mostInFlight]).toEqual([10, 1]);
});

test('a first call that always fails does not pass for an outage', async () => {
  const isFirst = ({ text }: SeenRequest) => text === suite.provider.requests[0].text;
  const sample = suite.arena({ config: { sweep: { maxFailureRate: 0.1 } } }, (request) =>
    isFirst(request) ? httpError(500, 'Poison.', undefined, soon) : likesKiwi(request),
  );
  expect((await runByApi(sample)).calls).toMatchObject({ done: 10, failed: 1, made: 9 + 8 });
});

test('an endpoint that goes down midway is not hammered', async () => {
  const sample = suite.arena({ cases: 100 }, (request) =>
    request.number <= 20 ? likesKiwi(request) : httpError(500, 'Down.', undefined, soon),
  );
  await runByApi(sample, { stopsFor: 'caller-paused' });
  expect(suite.provider.requests.length).toBeLessThan(20 + 8 * 17);
});

test('unreadable replies get one more try, are never ties, and only they are tried again', async () => {
  const rambles = ({ text }: SeenRequest) => /number [0-3]\./.test(text);
  const config = { sweep: { order: 'random' } };
  const sample = suite.arena({ cases: 10, config }, (request) =>
    rambles(request) ? 'Hard to say.' : likesKiwi(request),
  );
  const { calls, rank, unfinished } = await sample.run(4);
  expect(calls).toMatchObject({ planned: 10, made: 14, failed: 4 });
  expect(unfinished.code).toBe('too-many-failures');
  expect(rank.counts).toMatchObject({ verdicts: 6, failed: 4 });
  expect(byName(rank.ratings).birch.winRate).toBe(1);

  const again = await runByApi(sample, { stopsFor: 'too-many-failures' });
  expect((await again.report('rank')).counts.failed).toBe(4);
  suite.provider.script = likesKiwi;
  const mended = await runByApi(sample);
  expect(mended.calls).toMatchObject({ made: 4, reused: 6 });
  expect((await mended.report('rank')).counts).toMatchObject({ verdicts: 10, failed: 0 });
});

test('a cut-off reply is a failure whose cost is recorded', async () => {
  const judges = [{ price: { input: 1, output: 10 } }];
  const config = { sweep: { order: 'random', maxFailureRate: 1 } };
  const sample = suite.arena({ cases: 1, judges, config }, () => ({
    text: '',
    stop: 'length',
    usage: { input: 1000, output: 200 },
  }));
  const { calls, callers } = await runByApi(sample);
  expect(calls).toMatchObject({ made: 1, failed: 1, cost: 0.003 });
  expect(callers[0].failures).toMatchObject([{ code: 'cut-off', count: 1 }]);
});

test('a judge whose first 20 replies are unusable is paused', async () => {
  const sample = suite.arena({ cases: 15, judges: [{ concurrency: 1 }] }, () => 'Hmm.');
  expect((await runByApi(sample, { stopsFor: 'caller-paused' })).callers[0].paused.code).toBe(
    'unusable-replies',
  );
  expect(suite.provider.requests).toHaveLength(20);
});

test('where two of three judges time out, the report says that the panel was smaller', async () => {
  const judges = ['a', 'b', 'c'].map((name) => ({ name, model: name }));
  const fails = ({ model, text }: SeenRequest) => model !== 'a' && text.includes('number 0.');
  const config = { sweep: { order: 'random', maxFailureRate: 1 } };
  const sample = suite.arena({ judges, config }, (request) =>
    fails(request) ? httpError(408, 'Timed out.', undefined, soon) : likesKiwi(request),
  );
  const rank = await (await runByApi(sample)).report('rank');
  expect(rank.counts).toMatchObject({ verdicts: 13, failed: 2 });
  expect(rank.warnings.map(({ message }) => message).join('\n')).toMatch(/panel/);
});

test('a reply from another model than before is pointed out', async () => {
  const { run } = suite.arena({}, (request) => ({
    text: likesKiwi(request),
    model: request.number < 4 ? 'm-0101' : 'm-0601',
  }));
  expect((await run()).warnings).toMatchObject([
    { code: 'model-changed', message: expect.stringContaining('m-0101, m-0601') },
  ]);
});

test('Ctrl-C stores the calls in flight, so that none is made twice', async () => {
  const { script, release } = holding(likesKiwi, 5);
  const sample = suite.arena({ cases: 8, judges: [{ concurrency: 4 }] }, script);
  const { path, arena } = sample;
  const command = suite.workspace.start('run', path);
  await until('some calls are made', () => suite.provider.requests.length >= 6);
  command.child.kill('SIGINT');
  await untilPauseIsAsked(arena);
  release();
  expect(await command.ended).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('interrupted'),
  });
  expect(suite.provider.requests.length).toBeLessThanOrEqual(5 + 4);

  await runByApi(sample);
  expect(suite.provider.requests).toHaveLength(16);
});

test('pause, resume, retry and cancel work from the command line', async () => {
  const failsFirst = (request: SeenRequest) =>
    request.number === 1 ? { text: '', stop: 'length' } : likesKiwi(request);
  const { script, release } = holding(failsFirst, 2);
  const { path, arena } = suite.arena({ cases: 10, judges: [{ concurrency: 2 }] }, script);
  const steer = (action: string) => suite.workspace.json('sweep', action, '--arena', arena);
  const command = suite.workspace.start('run', path);
  await until('some calls are made', () => suite.provider.requests.length >= 3);
  const [paused] = await Promise.all([steer('pause'), untilPauseIsAsked(arena).then(release)]);
  expect(paused.status).toBe('paused');
  expect((await command.ended).status).toBe(4);

  await steer('resume');
  expect((await suite.untilSweep(arena, 'finished')).calls).toMatchObject({ done: 20, failed: 1 });
  expect(suite.provider.requests).toHaveLength(20);

  suite.provider.script = (request) => ({ text: likesKiwi(request), delayMs: 600_000 });
  await steer('retry');
  await until('the failed call is made again', () => suite.provider.requests.length === 21);
  expect((await suite.server.api(`arenas/${arena}/sweeps`, {})).body.code).toBe('sweep-running');
  await steer('cancel');
  await suite.untilSweep(arena, 'cancelled');
  expect((await suite.workspace.exits(2, 'sweep', 'resume', '--arena', arena)).stderr).toMatch(
    /was cancelled/,
  );
});

test('two runs of one config at once pay once', async () => {
  const { script, release } = holding(likesKiwi);
  const { path, arena } = suite.arena({}, script);
  const runs = [suite.workspace.start('run', path), suite.workspace.start('run', path)];
  await until(
    'both are at work',
    async () => (await suite.server.api(`arenas/${arena}/sweeps`)).body.length === 2,
  );
  release();
  expect(await Promise.all(runs.map(({ ended }) => ended))).toMatchObject([{ status: 0 }, { status: 0 }]);
  expect(suite.provider.requests).toHaveLength(10);
});

test('a response that is replaced meanwhile keeps its votes in the run, and the new text gets none', async () => {
  const { script, release } = holding(likesKiwi);
  const sample = suite.arena({ cases: 1 }, script);
  const running = runByApi(sample);
  await until('a call is in flight', () => suite.provider.inFlight > 0);
  const responses = [{ case: 'q0', contestant: 'birch', content: 'A lime.' }];
  await importRows(suite.server, sample.arena, { responses }, { replace: true });
  release();
  const { report } = await running;
  const { body: ofArena } = await suite.server.api(`arenas/${sample.arena}/reports/rank`);
  expect([ofArena.counts.votes, (await report('rank')).counts.votes]).toEqual([0, 2]);
});
