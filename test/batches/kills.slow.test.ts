import { type LoopbackBatches, type Operation, startBatches } from '../kit/loopback-batches';
import { type LoopbackProvider, startProvider } from '../kit/loopback-provider';
import { likesKiwi, range, sampleArena } from '../kit/sample-arena';
import { CHEAPER_STORE, describeOnBothStores } from '../kit/stores';
import { createWorkspace, type Workspace } from '../kit/workspace';

describeOnBothStores('a batch whose command is killed', (store) => {
  let workspace: Workspace;
  let provider: LoopbackProvider;
  let api: LoopbackBatches;
  beforeAll(async () => void (workspace = await createWorkspace(store, { OWL_API_KEY: 'first-key' })));
  afterAll(() => workspace.close());
  beforeEach(async () => {
    provider = await startProvider(likesKiwi);
    api = await startBatches(provider);
  });
  afterEach(() => Promise.all([api.close(), provider.close()]));

  const arenaAt = (vendor: 'openai' | 'anthropic') =>
    sampleArena(workspace, provider, { judges: [{ ...api.endpoint(vendor), apiKeyEnv: 'OWL_API_KEY' }] });

  /** The API carries the operation out, and its answer is lost. */
  async function killAt(moment: Operation, path: string) {
    const command = workspace.start('run', path);
    api.script.intercept = async (operation, serve) => {
      const reply = await serve();
      if (operation === moment) await command.stop('SIGKILL');
      return reply;
    };
    expect((await command.ended).status).toBeNull();
    api.script.intercept = undefined;
  }

  test('is sent once, after kills during the upload, the create and the download', async () => {
    const { path, run, arena } = arenaAt('openai');
    await killAt('upload', path);
    await killAt('create', path);
    // Ours is now on the third page of the list.
    range(4).forEach(() => api.add('openai', []));
    api.script.pageSize = 2;
    await killAt('results', path);
    expect((await run()).calls).toMatchObject({ done: 10, failed: 0 });
    expect(api.count('create')).toBe(1);
    expect((await workspace.json('spend', '--arena', arena)).calls).toBe(10);
  }, 120_000);

  if (store !== CHEAPER_STORE) return;

  test("is told from another of its size by Anthropic's results, and never given up under another key", async () => {
    const { path, run, arena } = arenaAt('anthropic');
    await killAt('create', path);
    const [ours] = api.batches;
    api.add(
      'anthropic',
      ours.requests.map(({ body }, at) => ({ id: `other-${at}`, body })),
    );
    api.script = { holds: true, pageSize: 1 };
    expect((await run(4, '--no-wait')).stderr).toContain('Nothing is sent again until that is known.');

    [api.script.holds, ours.deleted, workspace.env.OWL_API_KEY] = [false, true, 'second-key'];
    expect((await run(4)).stderr).toContain('sent with another key');
    [ours.deleted, workspace.env.OWL_API_KEY] = [false, 'first-key'];
    expect((await run()).calls).toMatchObject({ done: 10, failed: 0 });
    expect((await workspace.json('spend', '--arena', arena)).calls).toBe(10);
    expect([api.count('create'), api.batches[1].deleted]).toEqual([1, undefined]);
  }, 120_000);
});
