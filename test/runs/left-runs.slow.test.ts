import { holding, startProvider } from '../kit/loopback-provider';
import { likesKiwi, sampleArena } from '../kit/sample-arena';
import { serve } from '../kit/serve';
import { until } from '../kit/until';
import { importRows, orchard } from '../kit/voting';
import { createWorkspace } from '../kit/workspace';

let workspace, provider;
beforeEach(async () => ([workspace, provider] = await Promise.all([createWorkspace(), startProvider()])));
afterEach(() => Promise.all([workspace.close(), provider.close()]));

test('a command goes on when the one whose server it shares is killed, and that run shows as unfinished', async () => {
  const { script, release } = holding(likesKiwi);
  provider.script = script;
  const { path, arena } = sampleArena(workspace, provider);
  const first = workspace.start('run', path);
  await until('the first is calling', () => provider.requests.length === 1);
  const second = workspace.start('run', path, '--json', '--branch', 'try');
  await until('the second is calling', () => provider.requests.length === 2);
  await first.stop('SIGKILL');
  await until('the second calls again, from a server of its own', () => provider.requests.length === 3);
  const { runs } = await workspace.json('runs', '--arena', arena);
  expect(runs).toMatchObject([{ running: true }, { outcome: { status: 'unfinished' } }]);
  release();

  const { status, stdout } = await second.ended;
  expect([status, JSON.parse(stdout).rank.counts.votes, provider.requests.length]).toEqual([0, 10, 10 + 2]);
});

test('a server takes up its sweeps again after a kill, but for one whose work a command has taken on', async () => {
  const { script, release } = holding(likesKiwi);
  provider.script = script;
  const killed = await serve(workspace);
  const judges = [{ name: 'owl', ...provider.endpoint() }];
  for (const [at, arena] of ['waiting', 'repeated'].entries()) {
    await importRows(killed, arena, orchard(3, ['ash', 'birch'], 3 * at), { setup: { judges } });
    await killed.api(`arenas/${arena}/sweeps`, {});
  }
  await until('both are calling', () => provider.requests.length === 2);
  await killed.stop('SIGKILL');
  release();
  const config = { arena: 'repeated', contestants: [{ name: 'ash' }, { name: 'birch' }], judges };
  await workspace.exits(
    4,
    'run',
    workspace.write('a.yaml', JSON.stringify({ ...config, sweep: { maxCalls: 1 } })),
  );

  const { api } = await serve(workspace);
  const outcomeOf = async (arena: string, run: number) =>
    (await api(`arenas/${arena}/runs/${run}`)).body.outcome;
  await until('one is finished', async () => (await outcomeOf('waiting', 1))?.status === 'finished');
  expect((await outcomeOf('repeated', 2)).unfinished.code).toBe('superseded');
  expect(provider.requests).toHaveLength(2 + 1 + 6);
});
