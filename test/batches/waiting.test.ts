// Batches that are left out, and the commands that come back for them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { run as runInPackage } from 'tiebreak';
import { labelledArena } from '../judges/labelled-arena';
import { apiRuns } from '../kit/api-runs';
import { batchSuite } from '../kit/batch-suite';
import { gateOn, likesKiwi, sampleArena } from '../kit/sample-arena';
import { CHEAPER_STORE } from '../kit/stores';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';
import { createWorkspace } from '../kit/workspace';

const suite = cheapSweepSuite();
const batches = batchSuite(suite);
const { runByApi, estimate } = apiRuns(suite);
beforeEach(() => void (batches.api.script.holds = true));

const release = () => void (batches.api.script.holds = false);
const leaveOut = (sample: ReturnType<typeof batches.arena>) =>
  runByApi(sample, { wait: false, stopsFor: 'awaiting-batches' });
const runOf = async (arena: string, id: number) =>
  (await suite.server.api(`arenas/${arena}/runs/${id}`)).body;
const untilEnded = (arena: string, id: number) =>
  until('the run ends', async () => (await runOf(arena, id)).outcome);

test('--no-wait leaves a gate open, and the server takes it to its answer', async () => {
  const { path, arena } = batches.arena('anthropic', { cases: 20 });
  const flags = ['--no-wait', '--json', '--markdown', 'gate.md'];
  const { stdout, stderr } = await suite.workspace.exits(4, ...gateOn(path), ...flags);
  const { runId, unfinished } = JSON.parse(stdout);
  expect(unfinished).toEqual({ code: 'awaiting-batches', message: 'It is waiting for 40 calls in a batch.' });
  expect(stderr).toContain('owl: Batch batch_0 of 40 calls has been with the provider since');
  expect(suite.workspace.read('gate.md')).toContain('waiting for 40 calls');
  expect((await runOf(arena, runId)).running).toBe(true);

  release();
  expect((await untilEnded(arena, runId)).status).toBe('pass');
});

test('a repeated command takes its batch over, and spends no second budget', async () => {
  const sample = batches.arena('openai', { config: { sweep: { maxCalls: 6 } } });
  const { arena } = sample;
  const first = await leaveOut(sample);
  expect((await sample.run(4, '--no-wait')).calls.made).toBe(6);
  expect(batches.api.sizes()).toEqual([6]);
  expect((await runOf(arena, first.runId)).outcome.unfinished.code).toBe('superseded');
});

test('with batches switched off, a run on another branch waits for the calls that are out', async () => {
  const sample = batches.arena();
  const { arena, path, write, settings } = sample;
  await leaveOut(sample);
  write({ judges: [{ ...settings.judges[0], batch: false }] });
  const second = suite.workspace.start('run', path, '--branch', 'other', '--json');
  await until('it waits', () => second.output.stderr.includes('Ctrl-C leaves it running'));
  release();
  expect(JSON.parse((await second.ended).stdout).calls).toMatchObject({ made: 0, reused: 10 });
  expect([batches.api.count('direct'), (await batches.spend(arena)).calls]).toEqual([0, 10]);
});

test('Ctrl-C leaves the batch out; cancelling cancels it, and keeps what was finished', async () => {
  const sample = batches.arena();
  const { arena, path } = sample;
  const command = suite.workspace.start('run', path);
  await until('it waits', () => command.output.stderr.includes('Ctrl-C leaves it running'));
  expect((await command.stop('SIGINT')).status).toBe(4);
  expect(batches.api.count('cancel')).toBe(0);

  const { stdout } = await suite.workspace.exits(0, 'sweep', 'cancel', '--arena', arena);
  expect([batches.api.count('cancel'), stdout.includes('is being cancelled')]).toEqual([1, true]);
  batches.api.script = {
    fate: ({ cancelling }, index) => (cancelling && index >= 4 ? 'cancelled' : undefined),
  };
  await batches.untilBilled(arena, 4);
  expect((await runByApi(sample)).calls).toMatchObject({ made: 6, reused: 4 });
  // They were paid for and used once.
  expect((await batches.spend(arena)).saved).toBe(0);
});

test('of a case or arena that is deleted while its batch is out, only the cost is kept', async () => {
  const quoting = (request) =>
    likesKiwi(request).replace('Scripted.', `On ${/Question \d of \S+/.exec(request.text)![0]}`);
  const [kept, gone] = [batches.arena('openai', {}, quoting), batches.arena('anthropic', {}, quoting)];
  const spentInAll = async () => (await suite.server.api('spend')).body.calls;
  const before = await spentInAll();
  for (const sample of [kept, gone]) await leaveOut(sample);
  await suite.server.api(`arenas/${kept.arena}/deletions`, { kind: 'case', name: 'q1', confirm: 'q1' });
  await suite.server.api(`arenas/${gone.arena}?confirm=${gone.arena}`, undefined, 'DELETE');
  release();
  expect((await suite.untilSweep(kept.arena, 'finished')).calls.failed).toBe(0);
  await until('both batches are paid for', async () => (await spentInAll()) === before + 20);

  await suite.workspace.exits(0, 'backup', '--out', 'all.backup');
  const stored = gunzipSync(readFileSync(join(suite.workspace.folder, 'all.backup'))).toString();
  expect(stored).toContain(`On Question 2 of ${kept.arena}`);
  expect(stored).not.toContain(`Question 1 of ${kept.arena}`);
  expect(stored).not.toContain(gone.arena);
});

const failing = (request) => {
  if (request.text.includes('Question 0')) return { text: 'Well,', stop: 'length' };
  return request.text.includes('Question 1') ? 'Hard to say.' : likesKiwi(request);
};
const TOLERANT = { config: { sweep: { maxFailureRate: 1 } } };

test('with no server, also after a restore, a failing call gets the attempts of one run in all', async () => {
  const [first, second] = [await createWorkspace(CHEAPER_STORE), await createWorkspace(CHEAPER_STORE)];
  const { api } = batches;
  suite.provider.script = failing;
  const { path } = sampleArena(first, suite.provider, { ...TOLERANT, judges: [api.endpoint()] });
  try {
    await first.exits(4, 'run', path, '--no-wait');
    await first.exits(0, 'backup', '--out', 'all.backup');
    await second.exits(0, 'restore', join(first.folder, 'all.backup'));
    release();
    api.script.intercept = (operation, serve) => {
      if (operation === 'create') api.script.holds = true;
      return serve();
    };
    await second.exits(4, 'run', join(first.folder, path), '--no-wait');
    release();
    const { calls } = await second.json('run', join(first.folder, path), '--no-wait');
    expect([api.sizes(), calls.failed]).toEqual([[10, 2], 4]);
    // The first store may still want the first batch.
    expect([...api.files.keys()]).toEqual([api.batches[0].inputFile]);
  } finally {
    await Promise.all([first.close(), second.close()]);
  }
}, 180_000);

test('after a server has ended the run, the command reports it, and only the next one retries failures', async () => {
  const sample = batches.arena('openai', TOLERANT, failing);
  const { arena } = sample;
  const { runId } = await leaveOut(sample);
  release();
  await untilEnded(arena, runId);
  expect((await sample.run(0, '--no-wait')).calls).toMatchObject({ made: 0, failed: 4 });
  expect(batches.api.sizes()).toEqual([10, 2]);
  await runByApi(sample);
  expect(batches.api.sizes()).toEqual([10, 2, 4, 2]);
});

test('a dry run leaves out what is in a batch, and a renamed judge is billed for it', async () => {
  const sample = batches.arena();
  const { arena } = sample;
  await leaveOut(sample);
  expect(await estimate(sample)).toMatchObject({ toMake: 0, reused: 10, cost: 0 });
  await suite.server.api(`arenas/${arena}/sweeps/latest/pause`, {});
  const rename = { kind: 'judge', from: 'owl', to: 'wren' };
  await until(
    'it is renamed',
    async () => (await suite.server.api(`arenas/${arena}/renames`, rename)).status < 300,
  );
  release();
  await batches.untilBilled(arena, 10);
  expect(JSON.stringify(await batches.spend(arena))).toMatch(/^(?!.*"owl").*"wren"/);
});

test('cancelling reaches a batch that a superseded run still has calls in', async () => {
  const sample = batches.arena();
  const { arena, write } = sample;
  await leaveOut(sample);
  write({ sweep: { maxCalls: 4 } });
  await leaveOut(sample);
  await suite.server.api(`arenas/${arena}/sweeps/latest/cancel`, {});
  expect(batches.api.count('cancel')).toBe(1);
});

test('calibrate leaves its batch out, and takes it up again', async () => {
  const { path, write, cured } = labelledArena(suite.workspace, suite.provider);
  write({ judges: [{ ...cured, ...batches.api.endpoint() }] });
  const flags = ['calibrate', '--config', path, '--holdout', '0', '--no-wait'];
  expect((await suite.workspace.exits(4, ...flags)).stderr).toContain('waiting for 48 calls in a batch');
  release();
  expect((await suite.workspace.json(...flags)).judges).toMatchObject([{ agreement: { share: 1 } }]);
  expect(batches.api.sizes()).toEqual([48]);
});

test("a server stops a gate whose next round needs the command's machine", async () => {
  const contestants = [{ name: 'birch', command: ['echo', 'A plum.'], concurrency: 8 }];
  const options = { cases: 140, contestants: ['ash'], config: { contestants, sweep: { order: 'random' } } };
  const { path, arena } = batches.arena('openai', options, () => '{"justification": "-", "verdict": "A"}');
  const flags = ['--no-wait', '--json'];
  const { runId } = JSON.parse((await suite.workspace.exits(4, ...gateOn(path), ...flags)).stdout);
  release();
  expect((await untilEnded(arena, runId)).unfinished.code).toBe('command-needed');
});

test("the package's `wait: false` gives an unfinished result, and the same call goes on", async () => {
  const { path } = batches.arena();
  const call = () => runInPackage(join(suite.workspace.folder, path), { wait: false });
  const { env } = process;
  process.env = { ...suite.workspace.env };
  try {
    expect((await call()).unfinished.code).toBe('awaiting-batches');
    release();
    expect((await call()).calls.done).toBe(10);
  } finally {
    process.env = env;
  }
  expect(batches.api.sizes()).toEqual([10]);
});
