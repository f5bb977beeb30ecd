import { io } from 'socket.io-client';
import { holding } from '../kit/loopback-provider';
import { likesKiwi, range } from '../kit/sample-arena';
import type { Api } from '../kit/serve';
import { describeOnOneStore } from '../kit/stores';
import { sweepSuite } from '../kit/sweep-suite';
import { transfersWith } from '../kit/transfers';
import { until } from '../kit/until';
import { createWorkspace } from '../kit/workspace';
import { configRunner } from './config-runner';

const PAIR = 'baseline=birch&candidate=ash';
const AGAINST = ['--baseline', 'birch', '--candidate', 'ash'];
const BATTLE = 'case=q1&contestant=ash&contestant=birch';
const priced = { price: { input: 1, output: 2 } };
const isJustified = ({ regressions }, key: string) =>
  regressions.find((one) => one.case === key).votes.some((vote) => vote.justification);

describeOnOneStore('reading a run', (store) => {
  const suite = sweepSuite(store, { oneWorker: true });
  const { runSample } = configRunner(() => suite.server);
  const { upload } = transfersWith(() => suite.server);
  const read = async (api: Api, path: string) => {
    const { status, body } = await api(`arenas/${path}`);
    if (status !== 200) throw new Error(`${path}: ${status} ${body.message}`);
    return body;
  };
  const download = async (path: string) => {
    const headers = { authorization: `Bearer ${suite.server.token}` };
    const response = await fetch(`${suite.server.url}/api/arenas/${path}`, { headers });
    expect(response.status).toBe(200);
    return response.text();
  };
  const gate = async (status: number, ...flags: string[]) =>
    JSON.parse((await suite.workspace.exits(status, 'gate', ...flags, '--json')).stdout);

  test('a branch has its own record, battles, method and exports, and the arena none of them', async () => {
    const { workspace, server, provider } = suite;
    const sample = suite.arena({ cases: 12, judges: [priced] });
    const { arena, rows } = sample;
    const main = await runSample(sample);
    const viewer = (await server.join('viewer', 'viewer')).api;
    const ofArena = () =>
      Promise.all([
        ...['method', 'battles', 'battles/filters', `battles/one?${BATTLE}`].map((path) =>
          read(viewer, `${arena}/${path}`),
        ),
        ...['votes', 'cases', 'responses', 'preferences'].map((table) =>
          download(`${arena}/exports/${table}`),
        ),
      ]);
    const before = await ofArena();

    rows.cases = range(12).map((id) => ({
      case: `q${id}`,
      prompt: `Reworded ${id} of ${arena}?`,
      category: 'new',
      hidden: id === 5,
      checks: [{ type: 'contains', value: id === 1 ? 'kiwi, number 1.' : 'Have', required: true }],
    }));
    rows.responses[0] = { case: 'q0', contestant: 'ash', status: 'error', response: 'It crashed.' };
    const config = sample.write({
      rubric: { name: 'kind', question: 'Which is kinder?' },
      judges: [{ name: 'hawk', ...provider.endpoint() }],
    });
    const flags = ['--fixed', '--branch', 'pr-7', '--include-hidden'];
    const failed = await gate(1, '--config', config, ...AGAINST, ...flags);
    const run = `run=${failed.runId}`;
    expect(await ofArena()).toEqual(before);

    const { runs } = await workspace.json('runs', '--arena', arena);
    expect(runs).toMatchObject([
      { id: failed.runId, branch: 'pr-7', running: false, undone: false, outcome: { status: 'fail' } },
      { id: main.runId, branch: null, outcome: { status: 'finished', cases: 12 } },
    ]);
    expect(runs[0]).toMatchObject({
      cost: null,
      calls: { paid: failed.calls.made, unpriced: failed.calls.made },
    });
    expect(runs[1].cost).toBeCloseTo(main.calls.cost, 12);
    expect(await read(viewer, `${arena}/runs?limit=1`)).toEqual({ runs: [runs[0]], next: failed.runId });
    expect(await read(viewer, `${arena}/runs?before=${failed.runId}`)).toEqual({
      runs: [runs[1]],
      next: null,
    });
    expect((await read(viewer, `${arena}/runs?branch=pr-7`)).runs).toEqual([runs[0]]);

    const record = await read(viewer, `${arena}/runs/${failed.runId}`);
    expect(record).toMatchObject({
      rubric: { question: 'Which is kinder?' },
      judges: [{ name: 'hawk', revision: expect.any(String) }],
      counts: { cases: 12, responses: 24 },
    });
    expect(failed).toMatchObject({
      ...record.gate,
      warnings: expect.anything(),
      regressions: expect.anything(),
    });
    expect([isJustified(failed, 'q5'), isJustified(record.gate, 'q5')]).toEqual([true, false]);
    expect(await read(viewer, `${arena}/reports/gate?${PAIR}&${run}`)).toEqual(record.gate);
    expect(record.gate.reason).toMatch(/kiwi, number 1/);

    expect((await read(viewer, `${arena}/method?${run}`)).setup.rubric.name).toBe('kind');
    expect(await read(viewer, `${arena}/battles/filters?${run}`)).toMatchObject({
      judges: ['hawk'],
      categories: ['new'],
    });
    const found = async (query: string) =>
      (await read(viewer, `${arena}/battles?${query}`)).battles.map((battle) => battle.case);
    expect([await found(`q="Reworded 3"&${run}`), await found('q=Reworded')]).toEqual([['q3'], []]);
    expect(await found(`behind=net&contestant=ash&contestant=birch&case=q3&${run}`)).toEqual(['q3']);
    const other = `${arena}/battles/one?${BATTLE.replace('q1', 'q2')}&${run}`;
    const { verdicts } = await read(viewer, other);
    expect(verdicts).toMatchObject([{ voter: 'hawk', outdated: false }]);
    const prompt = `${arena}/battles/prompts/${verdicts[0].votes[0].id}`;
    expect((await read(viewer, `${prompt}?${run}`)).matches).toBe(true);
    expect((await viewer(`arenas/${prompt}`)).status).toBe(404);
    const { body: snapshot } = await server.api(`arenas/${arena}/snapshots?${run}&${PAIR}`, {});
    expect(snapshot.summary).toMatch(/^Run \d+, on the branch pr-7: /);

    // The arena now hides two cases that the run had in public.
    const hidden = [1, 2].map((id) => ({
      case: `q${id}`,
      prompt: `Question ${id} of ${arena}?`,
      hidden: true,
    }));
    expect((await upload(arena, JSON.stringify(hidden), '&replace=true')).at(-1)).toHaveProperty('result');
    const shown = await Promise.all([
      ...[`runs/${failed.runId}`, `reports/gate?${PAIR}&${run}`, `latest/compare?${PAIR}&${run}`]
        .concat(`snapshots/${snapshot.id}`, `battles?${run}`, `reports/checks?${run}`, 'runs')
        .map((path) => read(viewer, `${arena}/${path}`)),
      read(viewer, other),
      ...['votes', 'cases', 'preferences'].map((table) => download(`${arena}/exports/${table}?${run}`)),
    ]);
    expect(JSON.stringify(shown)).not.toMatch(/Reworded [125] |kiwi, number 1\./);
    for (const report of [shown[0].gate, shown[1], shown[2].report, shown[3].reports.pair])
      expect([isJustified(report, 'q2'), isJustified(report, 'q3')]).toEqual([false, true]);
    expect(shown[1]).toMatchObject({ gate: 'fail', net: failed.net, tracks: failed.tracks });
    expect(await found(`q="Reworded 2"&${run}`)).toEqual([]);
    expect((await viewer(`arenas/${prompt}?${run}`)).status).toBe(403);

    // A run's votes count whatever becomes of their judge.
    await server.api(`arenas/${arena}/setup/judges/owl`, undefined, 'DELETE');
    expect([await found('case=q3'), await found(`case=q3&run=${main.runId}`)]).toEqual([[], ['q3']]);
    expect(
      (await download(`${arena}/exports/preferences?run=${main.runId}`)).trim().split('\n'),
    ).toHaveLength(10);
  });

  test('a gate on a run, and on its export, keeps to its scope and never passes an unfinished run', async () => {
    const { workspace, server, provider } = suite;
    const sample = suite.arena({ cases: 15 });
    const { arena } = sample;
    const forBirch = ['--baseline', 'ash', '--candidate', 'birch'];
    const query = 'baseline=ash&candidate=birch';
    // Another judge's votes come with the config. They are no part of the gate's net.
    const votes = range(5).map((id) => ({
      case: `q${id}`,
      model_a: 'ash',
      model_b: 'birch',
      winner: 'tie',
    }));
    const config = sample.write({
      votes: workspace.writeLines(
        'others.jsonl',
        votes.map((vote) => ({ ...vote, voter: 'crow', kind: 'judge' })),
      ),
      sweep: { maxCalls: 29, maxFailureRate: 0.5 },
    });
    const onExport = async (status: number, run: number) =>
      gate(
        status,
        workspace.write('run.csv', await download(`${arena}/exports/votes?format=csv&run=${run}`)),
        ...forBirch,
      );
    const decision = ({ gate, reason, net, low, cases, unfinished }) => ({
      gate,
      reason,
      net,
      low,
      cases,
      unfinished,
    });

    const short = await gate(4, '--config', config, ...forBirch, '--fixed');
    expect((await server.api(`arenas/${arena}/reports/gate?${query}&maxFailureRate=0.5`)).body.gate).toBe(
      'pass',
    );
    const stored = await gate(
      4,
      '--arena',
      arena,
      '--run',
      String(short.runId),
      ...forBirch,
      '--on-undecided',
      'pass',
    );
    expect([decision(stored), decision(await onExport(4, short.runId))]).toEqual([
      decision(short),
      decision(short),
    ]);

    const whole = await gate(0, '--config', config, ...forBirch, '--fixed');
    expect(whole.net).toBe(1);
    expect(decision(await read(server.api, `${arena}/reports/gate?${query}&run=${whole.runId}`))).toEqual(
      decision(whole),
    );
    expect(decision(await onExport(0, whole.runId))).toEqual(decision(whole));
    expect(provider.requests).toHaveLength(30);

    // No response has a check, so the run's pass rate withholds the pass that its votes give.
    const strict = await gate(3, '--config', config, ...forBirch, '--fixed', '--min-pass-rate', '0.9');
    expect(decision(await read(server.api, `${arena}/reports/gate?${query}&run=${strict.runId}`))).toEqual(
      decision(strict),
    );
  });

  test('a laxer gate on a failed run does not pass on ties, since the run asked no controls', async () => {
    const sample = suite.arena({ cases: 12 });
    sample.rows.responses = sample.rows.responses.map((row) => ({
      ...row,
      response: `Have a kiwi${row.contestant === 'ash' ? '!' : '.'}`,
    }));
    const strict = { baseline: 'birch', candidate: 'ash', require: 'better', onUndecided: 'fail' };
    const { runId } = await runSample(sample, { gate: strict });
    const again = (flags = '') =>
      read(suite.server.api, `${sample.arena}/reports/gate?${PAIR}&run=${runId}${flags}`);
    const lax = '&require=not-worse&margin=0.9&onUndecided=pass';
    expect((await again()).gate).toBe('fail');
    expect(await again(lax)).toMatchObject({
      gate: 'undecided',
      reason: expect.stringContaining('control battles'),
    });
    expect((await again(`${lax}&controls=false`)).gate).toBe('pass');
  });

  test("a branch's run is provisional while it works, and its pages are told of its votes", async () => {
    const { workspace, server, provider } = suite;
    const sample = suite.arena();
    const { arena } = sample;
    const { script, release } = holding(likesKiwi);
    provider.script = script;
    const command = workspace.start('run', sample.path, '--branch', 'slow');
    await until('a call is made', () => provider.requests.length > 0);

    const [{ id, running, outcome }] = (await read(server.api, `${arena}/runs`)).runs;
    expect([running, outcome]).toEqual([true, null]);
    const isProvisional = async (query: string) =>
      (await read(server.api, `${arena}/latest/rank${query}`)).provisional;
    expect([await isProvisional(`?run=${id}`), await isProvisional('')]).toEqual([true, false]);
    const { unfinished } = await read(server.api, `${arena}/reports/gate?${PAIR}&run=${id}`);
    expect(unfinished.code).toBe('still-running');

    const extraHeaders = { authorization: `Bearer ${server.token}` };
    const socket = io(server.url, { path: '/api/socket', transports: ['websocket'], extraHeaders });
    try {
      const versions = [];
      socket.on('changed', ({ version }) => versions.push(version)).emit('watch', { arena, run: id });
      await until('the page is told the version', () => versions.length === 1);
      release();
      expect((await command.ended).status).toBe(0);
      await until('the page is told of the votes', () => versions.at(-1) > versions[0]);
    } finally {
      socket.close();
    }
    expect(await isProvisional(`?run=${id}`)).toBe(false);
  });
});

test('--run is refused without an arena, with the cure', async () => {
  const workspace = await createWorkspace('none');
  const onFiles = await workspace.exits(2, 'rank', 'votes.csv', '--run', '3');
  const onConfig = await workspace.exits(2, 'gate', '--config', 'tiebreak.yaml', '--run', '3', ...AGAINST);
  expect(onFiles.stderr).toMatch(/--arena NAME in place of files/);
  expect(onConfig.stderr).toMatch(/--arena NAME in place of --config/);
  await workspace.close();
});
