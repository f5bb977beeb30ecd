import { io } from 'socket.io-client';
import { SOCKET_PATH } from '@tiebreak/contracts';
import { startProvider } from '../kit/loopback-provider';
import { likesKiwi, sampleArena } from '../kit/sample-arena';
import { serve } from '../kit/serve';
import { describeOnPostgres } from '../kit/stores';
import { until } from '../kit/until';
import { createWorkspace } from '../kit/workspace';

describeOnPostgres('a server and a worker', () => {
  let workspace, provider, server, worker, workerUrl;
  const startWorker = () => workspace.start('worker', '--json-logs');
  const get = (url: string, path: string, headers = {}) =>
    fetch(`${url}/api/${path}`, { headers: { authorization: `Bearer ${server.token}`, ...headers } });

  beforeAll(async () => {
    workspace = await createWorkspace('postgres');
    provider = await startProvider(likesKiwi);
    server = await serve(workspace, '--json-logs', '--max-in-flight', '0');
    workspace.env.OWL_API_KEY = 'sk-only-the-worker-has-it';
    workspace.env.OWL_BASE_URL = provider.endpoint().baseUrl;
    worker = startWorker();
    workerUrl = await until('the worker is up', () => /(http\S+)\s/.exec(worker.output.stdout)?.[1]);
    Object.assign(workspace.env, { TIEBREAK_URL: server.url, TIEBREAK_TOKEN: server.token });
  });
  afterAll(() => Promise.all([workspace.close(), provider.close()]));

  test("the worker's votes reach a page on the server, its metrics count them, and no log has a key or a prompt", async () => {
    const { run, arena, rows, write } = sampleArena(workspace, provider, {
      judges: [{ apiKeyEnv: 'OWL_API_KEY' }],
    });
    await workspace.exits(0, 'import', '--arena', arena, workspace.writeLines('cases.jsonl', rows.cases));
    write();
    const versions: number[] = [];
    const socket = io(server.url, {
      path: SOCKET_PATH,
      transports: ['websocket'],
      extraHeaders: { authorization: `Bearer ${server.token}` },
    });
    socket.on('changed', ({ version }) => versions.push(version)).emit('watch', { arena });
    try {
      await until('the page is watching', () => versions.length > 0);
      await run();
      // One step for the run's import, and more for the worker's votes.
      await until('the page hears of the votes', () => versions.at(-1) > versions[0] + 1);
    } finally {
      socket.close();
    }

    expect(await (await get(workerUrl, 'metrics')).text()).toContain(
      'tiebreak_call_seconds_count{outcome="ok"} 10',
    );
    expect(await (await get(server.url, 'metrics')).text()).toMatch(
      /route="\/api\/arenas\/:arena\/reports\/rank",status="200"/,
    );
    expect(server.output.stderr + worker.output.stderr).not.toMatch(
      new RegExp(`sk-only|Question|kiwi|${server.token}`),
    );
  });

  test('each request is one line of JSON with its id', async () => {
    const response = await get(server.url, 'health/ready?secret=1', { 'x-request-id': 'from-the-proxy' });
    expect([response.status, response.headers.get('x-request-id')]).toEqual([200, 'from-the-proxy']);
    await until('it is logged', () => server.output.stderr.includes('from-the-proxy'));
    const lines = server.output.stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual(
      expect.objectContaining({ requestId: 'from-the-proxy', route: '/api/health/ready', status: 200 }),
    );
    expect(server.output.stderr).not.toContain('secret');
  });

  test('SIGTERM stores the calls in flight, and another worker goes on without repeating one', async () => {
    const before = provider.requests.length;
    provider.script = (request) => ({ text: likesKiwi(request), delayMs: 300 });
    const finished = sampleArena(workspace, provider, { cases: 20 }).run();
    await until('calls are in flight', () => provider.inFlight > 1);
    expect((await worker.stop('SIGTERM')).status).toBe(0);
    provider.script = likesKiwi;
    startWorker();
    await finished;
    expect(provider.requests.length - before).toBe(40);
    expect((await server.stop('SIGTERM')).status).toBe(0);
  });
});

test('a worker is refused on the embedded store', async () => {
  const workspace = await createWorkspace('none');
  expect((await workspace.exits(2, 'worker')).stderr).toMatch(/needs PostgreSQL/);
  await workspace.close();
});
