import { holding, startProvider } from '../kit/loopback-provider';
import { likesKiwi, sampleArena } from '../kit/sample-arena';
import { describeOnBothStores } from '../kit/stores';
import { until } from '../kit/until';
import { createWorkspace } from '../kit/workspace';

describeOnBothStores('kill -9', (store) => {
  test('in a sweep costs only the calls in flight', async () => {
    const workspace = await createWorkspace(store);
    // Slow, so that the kill may meet any step of a call, and held before the end.
    const { script } = holding((request) => ({ text: likesKiwi(request), delayMs: 40 }), 32);
    const provider = await startProvider(script);
    try {
      const { path, run } = sampleArena(workspace, provider, { cases: 20, judges: [{ concurrency: 4 }] });
      const command = workspace.start('run', path);
      await until('the sweep is under way', () => provider.requests.length >= 16);
      await command.stop('SIGKILL');

      provider.script = likesKiwi;
      const { rank, stderr } = await run();
      expect(rank.counts).toMatchObject({ votes: 40, verdicts: 20, failed: 0 });
      expect(provider.requests.length).toBeLessThanOrEqual(40 + 4);
      expect(stderr).not.toContain('Waiting');
    } finally {
      await Promise.all([workspace.close(), provider.close()]);
    }
  });
});
