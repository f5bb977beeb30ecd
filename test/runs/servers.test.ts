import { DataSource } from 'typeorm';
import { CallServers1798565000000 } from '../../migrations/1798565000000-call-servers';
import { startProvider } from '../kit/loopback-provider';
import { likesKiwi, sampleArena } from '../kit/sample-arena';
import { serve } from '../kit/serve';
import { storeContext } from '../kit/store-context';
import { CHEAPER_STORE } from '../kit/stores';
import { createWorkspace } from '../kit/workspace';
import { configRunner } from './config-runner';

test('a reply serves only its own server, also one from before calls named theirs, and a judge that moves keeps its votes', async () => {
  const workspace = await createWorkspace(CHEAPER_STORE);
  const script = (request) => (request.model === 'writer' ? 'Have a kiwi.' : likesKiwi(request));
  const [first, second] = [await startProvider(script), await startProvider(script)];
  const paid = () => [first.requests.length, second.requests.length];
  const contestants = [{ name: 'birch', ...first.endpoint('openai', 'writer') }];
  const sample = sampleArena(workspace, first, {
    cases: 2,
    contestants: ['ash'],
    config: { contestants },
  });
  const { write } = sample;
  const judgeAt = (provider) => [{ name: 'owl', ...provider.endpoint() }];
  try {
    const server = await serve(workspace);
    const { runSample, reports } = configRunner(() => server);
    await runSample(sample);
    write({ judges: judgeAt(second) });
    const { runId } = await runSample(sample);
    expect((await reports(sample.arena, runId)).rank.counts.votes).toBe(4);
    expect(paid()).toEqual([6, 0]);
    write({ arena: 'other' });
    await runSample(sample);
    expect(paid()).toEqual([6, 4]);
    await server.stop('SIGTERM');

    const context = await storeContext(workspace, []);
    const runner = context.get(DataSource).createQueryRunner();
    const stored = async () => [
      await runner.query('SELECT revision FROM contestants ORDER BY arena_id, name'),
      await runner.query(`
        SELECT id, coalesce(server, (SELECT server FROM earlier_servers WHERE model = calls.model)) AS server
          FROM calls ORDER BY id`),
    ];
    try {
      const before = await stored();
      await new CallServers1798565000000().down(runner);
      await new CallServers1798565000000().up(runner);
      expect(await stored()).toEqual(before);
    } finally {
      await runner.release();
      await context.close();
    }
    write({ arena: 'third' });
    await sample.run();
    expect(paid()).toEqual([6, 4]);
  } finally {
    await Promise.all([workspace.close(), first.close(), second.close()]);
  }
});
