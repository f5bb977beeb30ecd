import { apiRuns } from '../kit/api-runs';
import { httpError } from '../kit/loopback-provider';
import { startProxy } from '../kit/loopback-proxy';
import { byName, likesKiwi } from '../kit/sample-arena';
import { describeOnBothStores } from '../kit/stores';
import { sweepSuite } from '../kit/sweep-suite';

describeOnBothStores('the main job', (store) => {
  const suite = sweepSuite(store, { oneWorker: true });
  const { runByApi } = apiRuns(suite);

  test('judges every battle blind in both orders through both SDKs, and pays once', async () => {
    const judges = [{}, { name: 'lark', ...suite.provider.endpoint('anthropic') }];
    const sample = suite.arena({ judges, config: { contestants: [{ name: 'birch', previous: 'ash' }] } });

    const first = await sample.run();
    expect(first.calls).toMatchObject({ planned: 20, made: 20, reused: 0, failed: 0, cost: null });
    expect(first.rank.counts).toMatchObject({ battles: 5, verdicts: 10, votes: 20 });
    expect(byName(first.rank.ratings).birch.winRate).toBe(1);
    expect(first.compare.steps).toMatchObject([{ baseline: 'ash', candidate: 'birch', net: 1 }]);
    expect(suite.provider.requests.filter(({ provider }) => provider === 'anthropic')).toHaveLength(10);
    expect(suite.provider.requests.filter(({ text }) => /\b(ash|birch)\b/.test(text))).toEqual([]);

    const second = await runByApi(sample);
    expect(second.calls).toMatchObject({ planned: 20, made: 0, reused: 20 });
    expect(await second.report('rank')).toEqual(first.rank);
    expect(suite.provider.requests).toHaveLength(20);
  });

  test('archives replaced responses with their votes, and does not import those votes again', async () => {
    const votes = suite.workspace.write(
      'old.csv',
      'case,model_a,model_b,winner\nq0,ash,birch,model_a\nq1,ash,birch,tie\n',
    );
    const { run, rows, write } = suite.arena({ cases: 2, config: { votes } });
    await run();
    rows.responses[0] = { case: 'q0', contestant: 'ash', response: 'Have a kiwi as well.' };
    write();
    expect((await run(2)).stderr).toMatch(/responses\.jsonl, line 1: .*"ash".*new name.*--replace/);

    expect((await run(0, '--replace')).calls).toMatchObject({ made: 2, reused: 2 });
    const { rank, agree } = await run();
    expect(byName(rank.ratings).birch.winRate).toBe(0.75);
    expect(agree.counts.votes).toBe(4 + 1);
  });

  // Only a command on the embedded store finds a local server, which takes its keys.
  if (store === 'postgres') return;

  test('a dry run needs no key, makes no call and stores nothing', async () => {
    const judges = [
      { price: { input: 1, output: 10 }, maxOutputTokens: 100, apiKeyEnv: 'UNSET_API_KEY' },
      { name: 'lark', model: 'unpriced' },
    ];
    const { run, arena } = suite.arena({ judges });
    const { calls } = await run(0, '--dry-run');
    expect(calls).toMatchObject({ planned: 20, made: 0, cost: null, warnings: [{ code: 'unknown-price' }] });
    const [owl] = calls.callers;
    expect(owl).toMatchObject({ toMake: 10, outputTokens: 1000 });
    expect(owl.cost).toBeCloseTo((owl.inputTokens + 10 * 1000) / 1e6, 9);
    expect(suite.provider.requests).toEqual([]);
    expect((await suite.server.api(`arenas/${arena}/reports/rank`)).status).toBe(404);
  });

  test('a key is lent to the server, sent to its endpoint, and shown nowhere', async () => {
    const key = 'sk-kept-out-of-sight';
    Object.assign(suite.workspace.env, { OWL_API_KEY: key, OPENAI_API_KEY: 'not-for-this-server' });
    const judges = [{ apiKeyEnv: 'OWL_API_KEY', model: 'keyed' }, { name: 'lark' }];
    const { run, arena } = suite.arena({ cases: 1, judges }, (request) =>
      request.model === 'keyed' ? httpError(401, `Bad key ${key}.`) : likesKiwi(request),
    );
    const printed = JSON.stringify([
      await run(4),
      await suite.server.api(`arenas/${arena}/sweeps/latest`),
      suite.server.output,
    ]);
    expect(printed).toContain('Bad key');
    expect(printed).not.toContain(key);
    const sent = suite.provider.requests.map(({ model, headers }) => [
      model,
      headers.authorization?.includes(key) ?? false,
    ]);
    expect(Object.fromEntries(sent)).toEqual({ keyed: true, scripted: false });
    expect(JSON.stringify(suite.provider.requests)).not.toContain('not-for-this-server');
  });

  test('a server at TIEBREAK_URL is reached through the proxy, and the local one is not', async () => {
    const sample = suite.arena({ cases: 1 });
    const { arena } = sample;
    await runByApi(sample);
    const { env } = suite.workspace;
    const proxy = await startProxy();
    try {
      env.HTTP_PROXY = proxy.url;
      await suite.workspace.exits(0, 'sweep', '--arena', arena);
      Object.assign(env, { TIEBREAK_URL: suite.server.url, NO_PROXY: '127.0.0.1' });
      const direct = await suite.workspace.exits(2, 'sweep', '--arena', arena);
      expect(proxy.tunnels).toEqual([]);
      delete env.NO_PROXY;
      // Without a token, the server's refusal shows that it was reached.
      expect((await suite.workspace.exits(2, 'sweep', '--arena', arena)).stderr).toBe(direct.stderr);
      expect(proxy.tunnels).toEqual([new URL(suite.server.url).host]);
    } finally {
      for (const name of ['HTTP_PROXY', 'NO_PROXY', 'TIEBREAK_URL']) delete env[name];
      await proxy.close();
    }
  });
});
