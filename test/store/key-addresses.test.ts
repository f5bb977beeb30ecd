import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { httpError, type LoopbackProvider, startProvider } from '../kit/loopback-provider';
import { likesKiwi, sampleArena } from '../kit/sample-arena';
import { serve, type Server } from '../kit/serve';
import { CHEAPER_STORE, describeOnBothStores, describeOnOneStore, describeOnPostgres } from '../kit/stores';
import { until } from '../kit/until';
import { importRows, orchard } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';

let known: LoopbackProvider;
let other: LoopbackProvider;
let workspace: Workspace;
beforeEach(async () => {
  [known, other] = await Promise.all([startProvider(likesKiwi), startProvider(likesKiwi)]);
});
afterEach(() => Promise.all([known.close(), other.close(), workspace.close()]));

const owl = (provider: LoopbackProvider, more = {}) => ({
  name: 'owl',
  ...provider.endpoint(),
  apiKeyEnv: 'OWL_API_KEY',
  ...more,
});
const tries = async (server: Server, judge: object, arena = 'a') =>
  (await server.api(`arenas/${arena}/setup/connection`, judge)).body;
const untilSweep = (server: Server, status: string) =>
  until(`the sweep is ${status}`, async () => {
    const { body } = await server.api('arenas/a/sweeps/latest');
    return body.status === status && body;
  });

describeOnOneStore('where keys go', (kind) => {
  test("an admin uses the owner's pairs, and makes none", async () => {
    workspace = await createWorkspace(kind, { OWL_API_KEY: 'sk-owl', LARK_API_KEY: 'sk-lark' });
    const server = await serve(workspace);
    const { arena, run, write } = sampleArena(workspace, known, { judges: [owl(known)] });
    await run(0, '--dry-run');
    expect((await server.api('key-addresses')).body).toEqual({ pairs: [], canPair: false });
    await run();
    const { baseUrl } = known.endpoint();
    for (const spelling of [baseUrl, `${baseUrl}/`, baseUrl.replace('http', 'HTTP')])
      expect((await tries(server, owl(known, { baseUrl: spelling }), arena)).failure).toBeNull();

    const asked = known.requests.length;
    const refused = [
      owl(other),
      owl(known, { apiKeyEnv: 'LARK_API_KEY' }),
      owl(known, { apiKeyEnv: 'UNSET_API_KEY' }),
      owl(known, { baseUrl: `${baseUrl}/../customer/v1` }),
      owl(known, { baseUrl: `${baseUrl}?to=elsewhere` }),
      owl(other, { baseUrl: `${known.url}@${new URL(other.url).host}/v1` }),
    ];
    for (const settings of refused) {
      expect((await tries(server, settings, arena)).code).toBe('key-not-paired');
      for (const change of [{ judges: [settings] }, { contestants: [settings] }])
        expect((await server.api(`arenas/${arena}/setup`, change, 'PUT')).status).toBe(403);
    }
    const invited = await server.join('admin-1', 'admin');
    expect((await invited.api(`arenas/${arena}/setup/connection`, owl(other))).status).toBe(403);

    Object.assign(workspace.env, { TIEBREAK_URL: server.url, TIEBREAK_TOKEN: server.token });
    write({ judges: [owl(other)] });
    expect((await run(2)).stderr).toMatch(/tiebreak keys --pair OWL_API_KEY.*OWL_BASE_URL/);
    await workspace.exits(2, 'keys', '--pair', 'OWL_API_KEY', '--address', other.endpoint().baseUrl);
    expect([other.requests.length, known.requests.length]).toEqual([0, asked]);

    known.script = () => httpError(307, 'Moved', undefined, { location: `${other.url}/v1/chat/completions` });
    expect((await tries(server, owl(known), arena)).failure.code).toBe('redirected');
    expect(other.requests).toEqual([]);
  });
});

describeOnBothStores('who pairs keys', (kind) => {
  test('the owner pairs by saving or by a command, and a removed pair holds back even a lent key', async () => {
    workspace = await createWorkspace(kind);
    const server = await serve(workspace);
    await importRows(server, 'a', orchard(2));
    expect((await server.owner('arenas/a/setup', { judges: [owl(known)] }, 'PUT')).status).toBe(204);
    const address = known.endpoint().baseUrl;
    const pairs = [{ variable: 'OWL_API_KEY', address }];
    expect((await server.api('key-addresses')).body.pairs).toEqual(pairs);
    await server.api('arenas/a/sweeps', { options: { maxCalls: 1 }, keys: { OWL_API_KEY: 'sk-lent' } });
    await until('it stops', async () => !(await server.api('arenas/a/sweeps/latest')).body.working);

    await workspace.exits(0, 'keys', '--unpair', 'OWL_API_KEY', '--address', `${address}/`);
    expect((await server.api('arenas/a/setup')).body.judges[0].key.paired).toBe(false);
    for (const action of ['resume', 'retry'])
      expect((await server.api(`arenas/a/sweeps/latest/${action}`, {})).body.code).toBe('key-not-paired');
    expect(known.requests).toHaveLength(1);

    expect(await workspace.json('keys', '--pair', 'OWL_API_KEY', '--address', address)).toEqual({ pairs });
    await server.api('arenas/a/sweeps/latest/resume', {});
    await until('it goes on', () => known.requests.length >= 2);
  });
});

describeOnPostgres('where the keys of workers go', () => {
  test('NAME_BASE_URL pairs a key only in a process that has it', async () => {
    workspace = await createWorkspace('postgres');
    const server = await serve(workspace, '--max-in-flight', '0');
    await importRows(server, 'a', orchard(2));
    async function startWorker(variables: object) {
      Object.assign(workspace.env, { OWL_API_KEY: 'sk-owl' }, variables);
      const worker = workspace.start('worker');
      await until('the worker is up', () => worker.output.stdout);
      return worker;
    }
    const first = await startWorker({ OWL_BASE_URL: `${known.endpoint().baseUrl}/` });
    expect((await server.api('arenas/a/setup', { judges: [owl(other)] }, 'PUT')).status).toBe(403);
    await server.api('arenas/a/setup', { judges: [owl(known)] }, 'PUT');
    await server.api('arenas/a/sweeps', { options: {} });
    await untilSweep(server, 'finished');
    expect(known.requests.map(({ headers }) => headers.authorization)).toEqual(
      Array(4).fill('Bearer sk-owl'),
    );

    await first.stop('SIGTERM');
    await startWorker({ OWL_BASE_URL: other.endpoint().baseUrl });
    await importRows(server, 'a', orchard(3));
    await server.api('arenas/a/sweeps', { options: {} });
    expect((await untilSweep(server, 'paused')).reason.code).toBe('key-not-paired');
    expect([known.requests.length, other.requests.length]).toEqual([4, 0]);
  });
});

test('the pairs and admin links in a backup from before either was recorded are kept', async () => {
  workspace = await createWorkspace(CHEAPER_STORE, { OWL_API_KEY: 'sk-owl' });
  const lines = String(gunzipSync(readFileSync('test/fixtures/backups/format-1.jsonl.gz')))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const rowsOf = (table: string) => lines.findIndex((line) => line[1] === table) + 1;
  lines[rowsOf('judges')].settings = owl(known, { baseUrl: `${known.endpoint().baseUrl}/` });
  Object.assign(lines[rowsOf('contestants')].settings, owl(other, { apiKeyEnv: 'LARK_API_KEY' }));
  const accepted = Object.assign(lines[rowsOf('invites')], { kind: 'person', joined: 1, user_id: null });
  workspace.write('old.jsonl.gz', gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join('')));
  await workspace.exits(0, 'restore', 'old.jsonl.gz');

  const server = await serve(workspace);
  expect((await server.api('key-addresses')).body.pairs).toEqual([
    { variable: 'LARK_API_KEY', address: other.endpoint().baseUrl },
    { variable: 'OWL_API_KEY', address: known.endpoint().baseUrl },
  ]);
  const printed = (await server.api('invites')).body.filter(({ kind }) => kind === 'serve');
  expect(printed.map(({ name }) => name)).toEqual([null, 'All from before the upgrade']);
  expect((await server.api(`invites/${accepted.id}`, undefined, 'DELETE')).body.code).toBe('holder-unknown');
  await server.api('arenas/new', {});
  expect((await tries(server, owl(known), 'new')).failure).toBeNull();
});
