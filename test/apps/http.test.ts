import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { gateOn } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';

const suite = cheapSweepSuite();

test('a run keeps an application’s responses, a gate asks again, and no header reaches the server', async () => {
  const fruit = { '/old': 'pear', '/new': 'kiwi' };
  const seen = [];
  const app = createServer(async (request, response) => {
    seen.push(request.headers['x-api-key']);
    response.end(
      JSON.stringify({ text: `Have a ${fruit[request.url]} for ${(await json(request)).prompt}` }),
    );
  });
  await once(app.listen(0, '127.0.0.1'), 'listening');
  const contestants = ['old', 'new'].map((name) => ({
    name,
    concurrency: 4,
    http: {
      url: `http://127.0.0.1:${app.address().port}/${name}`,
      headers: { 'x-api-key': '${SHOP_API_KEY}' },
      map: { response: 'text' },
      retries: 0,
    },
  }));
  const { workspace, server } = suite;
  workspace.write('.env', 'SHOP_API_KEY=shop-secret\n');
  const { arena, path, run } = suite.arena({ cases: 12, config: { contestants, responses: undefined } });
  const gate = (status) =>
    workspace.exits(status, ...gateOn(path, 'old', 'new'), '--fixed', '--require', 'better');
  try {
    await run();
    await run();
    expect(seen).toEqual(Array(24).fill('shop-secret'));
    expect((await gate(0)).stdout).toContain('Your own code was asked for 24 responses.');
    Object.assign(fruit, { '/old': 'kiwi', '/new': 'pear' });
    await gate(1);
    expect(seen).toHaveLength(72);
  } finally {
    app.close().closeAllConnections();
  }
  expect((await gate(4)).stderr).toContain('could not be reached');

  const stored = [await server.api(`arenas/${arena}/setup`), await server.api(`arenas/${arena}/runs`)];
  expect(stored.map(({ status }) => status)).toEqual([200, 200]);
  expect(JSON.stringify(stored)).not.toMatch(/shop-secret|x-api-key/);
});

test('a slip in a gate’s filter or an application’s body is refused before any call, also by a dry run', async () => {
  const asking = (question: string) =>
    ['old', 'new'].map((name) => ({ name, http: { url: suite.provider.url, body: { question } } }));
  const arenaOf = (question: string) =>
    suite.arena({ cases: 4, config: { contestants: asking(question), responses: undefined } });
  const { workspace, server } = suite;
  const { arena, path } = arenaOf('{{prompt}}');
  const gate = gateOn(path, 'old', 'new');
  expect((await workspace.exits(2, ...gate, '--where', 'plan=pro')).stderr).toContain('unknown-variable');
  expect((await server.api(`arenas/${arena}/runs`)).status).toBe(404);
  expect(await workspace.json(...gate, '--voter', '*', '--dry-run')).toMatchObject({ localResponses: 8 });
  const refused = await workspace.exits(2, 'run', arenaOf('{{vars.plan}}').path, '--dry-run');
  expect(refused.stderr).toContain('missing-variable');
  expect(suite.provider.requests).toEqual([]);
});
