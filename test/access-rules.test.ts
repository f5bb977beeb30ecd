import { execFileSync } from 'node:child_process';
import { createClient } from '@tiebreak/client';
import { isRaw, type Route, routes as routeTable } from '@tiebreak/contracts/api';
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { io } from 'socket.io-client';
import { startProvider } from './kit/loopback-provider';
import { apiOf, type Server, serve } from './kit/serve';
import { transfersWith } from './kit/transfers';
import { until } from './kit/until';
import { votingOf, importRows, orchard } from './kit/voting';
import { createWorkspace, type Workspace } from './kit/workspace';
import { configRunner } from './runs/config-runner';
import { chatsOf, createLiveArena, modelOn, sayFruit } from './live/chat-api';

const ADMITTED = {
  anyone: ['stranger', 'rater', 'viewer', 'writer', 'admin', 'owner'],
  member: ['rater', 'viewer', 'admin', 'owner'],
  rater: ['rater', 'admin', 'owner'],
  viewer: ['viewer', 'admin', 'owner'],
  writer: ['writer', 'admin', 'owner'],
  admin: ['admin', 'owner'],
  owner: ['owner'],
};

const { routes, events } = JSON.parse(String(execFileSync(process.execPath, ['test/kit/list-handlers.mjs'])));

describe('access rules', () => {
  let workspace: Workspace;
  let server: Server;
  let callers: Record<string, Record<string, string>>;
  const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

  beforeAll(async () => {
    workspace = await createWorkspace();
    server = await serve(workspace);
    for (const arena of ['ours', 'theirs']) await importRows(server, arena, orchard(1));
    callers = { stranger: {}, owner: bearer(JSON.parse(workspace.read('.tiebreak/server.json')).token) };
    for (const role of ['rater', 'viewer', 'writer', 'admin']) {
      callers[role] = bearer(
        (await server.api('invites', { kind: 'token', role, allArenas: true })).body.token,
      );
    }
    callers.outsider = (await server.join('outsider', 'admin', ['theirs'])).headers;
    await server.api('arenas/ours/status', { status: 'closed' }, 'PUT');
  });
  afterAll(() => workspace.close());

  /** The body is one that no schema takes, so that whoever gets in changes nothing. */
  async function admitted({ method, path }, headers: object) {
    const response = await fetch(
      `${server.url}/api/${path.replace(':arena', 'ours').replace(/:\w+/g, '0')}`,
      {
        method,
        headers: { ...headers, 'content-type': 'application/json' },
        body: method === 'GET' ? undefined : '[]',
      },
    );
    await response.body?.cancel();
    return ![401, 403].includes(response.status);
  }

  function connect(extraHeaders: Record<string, string>) {
    const options = { path: '/api/socket', transports: ['websocket'], reconnection: false, forceNew: true };
    const socket = io(server.url, { ...options, extraHeaders });
    const heard = [];
    socket.onAny((event, body) => heard.push({ event, ...body }));
    socket.on('connect_error', () => heard.push({ event: 'refused' }));
    return { socket, heard };
  }

  test('every route and socket event has one, and the handlers are those of the route table', () => {
    expect([...routes, ...events].filter(({ rule }) => !(rule in ADMITTED))).toEqual([]);
    expect(events.length).toBeGreaterThan(0);
    expect(routes.map(({ method, path, rule }) => `${rule} ${method} ${path}`).sort()).toEqual(
      Object.values(routeTable)
        .map(({ method, path, allow }) => `${allow} ${method} ${path}`)
        .sort(),
    );
  });

  test('the API describes what each route does and who may call it, and has every schema that it names', async () => {
    const { body: document } = await server.api('openapi.json');
    const operations = Object.values(document.paths).flatMap((methods) => Object.values(methods));
    expect(operations.map(({ operationId }) => operationId).sort()).toEqual(Object.keys(routeTable).sort());
    expect(operations.filter(({ summary, description }) => !summary || !description)).toEqual([]);
    const named = JSON.stringify(document)
      .match(/(?<=#\/components\/schemas\/)[^"]+/g)
      .map(decodeURIComponent);
    expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining([...new Set(named)]));
  });

  test('each GET route answers with what its schema describes, and with nothing more', async () => {
    const arena = 'described';
    const client = createClient({ baseUrl: server.url, headers: callers.owner });
    const judge = { name: 'length', rule: 'longer' };
    const rubric = { name: 'fruit', checks: [{ type: 'contains', value: 'kiwi' }] };
    const contestants = [{ name: 'ash' }, { name: 'birch', previous: 'ash' }];
    await importRows(server, arena, orchard(4));
    await client.changeSetup({ arena, body: { rubric, contestants, judges: [judge] } });
    await client.startSweep({ arena, body: {} });
    await until(
      'the sweep ends',
      async () => (await client.getSweep({ arena, sweep: 'latest' })).status !== 'running',
    );
    const provider = await startProvider(sayFruit);
    await createLiveArena(server, 'chatty', [modelOn(provider, 'ash'), modelOn(provider, 'birch')]);
    const rater = await server.join('Rater', 'rater', [arena, 'chatty']);
    const { id: chat } = await chatsOf(rater, 'chatty').talkAndVote().finally(provider.close);
    await votingOf(rater, arena).vote(undefined, 2);
    await server.api(`arenas/${arena}/setup`, { judges: [{ name: 'length', rule: 'longer' }] }, 'PUT');
    const pair = { baseline: 'ash', candidate: 'birch' };
    const config = { setup: { rubric, contestants, judges: [judge] } };
    const { runId: run } = await configRunner(() => server).run(arena, config, { gate: pair });
    await client.setArenaStatus({ arena, body: { status: 'closed' } });
    await client.setPublication({ arena, body: { published: true } });
    const { id } = await client.createSnapshot({ arena, body: {} });
    const voted = await client.getBattle({ arena, query: { case: 'c0', contestant: ['ash', 'birch'] } });
    const scores = ['ax', 'ay', 'bx', 'by'].flatMap(([model, framework], place) =>
      [1, 2].map((id) => ({ case: id, model, framework, score: id * place })),
    );
    await transfersWith(() => server).fill('grid', scores);
    const ofGrid = { arena: 'grid', query: { by: ['model', 'framework'] } };
    const requests = { effects: ofGrid, latestEffects: ofGrid };
    for (const name of ['getChat', 'listChats', 'getLiveOverview', 'listAllChats'])
      requests[name] = { arena: 'chatty', chat };
    const queries = {
      rank: { headToHead: true, history: true },
      gate: pair,
      explain: pair,
      getBattle: { case: 'c0', contestant: ['ash', 'birch'] },
      getReviewBattle: { battle: String(voted.verdicts[0].votes[0].id) },
      getKeyStatus: { provider: 'openai' },
    };

    // The document allows further fields, for later releases. Today's responses must have none.
    const closed = (_key: string, schema) =>
      schema?.type === 'object' && schema.properties ? { additionalProperties: false, ...schema } : schema;
    const document = JSON.parse(JSON.stringify(await client.openApi(), closed));
    const ajv = addFormats(
      new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } }),
    ).addSchema(document, 'api');
    const asRater = createClient({ baseUrl: server.url, headers: rater.headers });
    const problems = {};
    for (const [name, { method, path, allow, internal, response }] of Object.entries<Route>(routeTable)) {
      // A judge's prompt needs a call to a model, and the document describes itself.
      if (method !== 'GET' || internal || isRaw(response) || ['getJudgePrompt', 'openApi'].includes(name))
        continue;
      const caller = allow === 'rater' || name === 'getSession' ? asRater : client;
      const body = await caller[name]({
        arena,
        name: arena,
        id,
        run,
        sweep: 'latest',
        query: queries[name],
        ...requests[name],
      });
      const steps = [
        'paths',
        `/api/${path.replace(/:(\w+)/g, '{$1}')}`,
        'get',
        'responses',
        '200',
        'content',
        'application/json',
        'schema',
      ];
      const pointer = steps.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/');
      if (!ajv.validate(`api#/${pointer}`, body)) problems[name] = ajv.errors;
      expect({ name, body: response.parse(body) }).toEqual({ name, body });
    }
    expect(problems).toEqual({});
  });

  test('a rater or a stranger can reach only these, and a viewer can only read', () => {
    const open = routes.filter(({ rule }) => ADMITTED[rule].includes('rater'));
    // Whoever adds a route here must also search its answers in blindness.test.ts.
    expect(open.map(({ method, path, rule }) => `${rule} ${method} ${path}`).sort()).toEqual([
      'anyone GET health',
      'anyone GET health/ready',
      'anyone GET openapi.json',
      'anyone GET public/:name',
      'anyone GET public/:name/badge.svg',
      'anyone GET session',
      'anyone POST session',
      'anyone POST session/preview',
      'member DELETE session',
      'member GET arenas',
      'member POST session/link',
      'rater DELETE arenas/:arena/answers/:ticket',
      'rater DELETE arenas/:arena/chats/:chat',
      'rater GET arenas/:arena/chats',
      'rater GET arenas/:arena/chats/:chat',
      'rater GET arenas/:arena/hand/:ticket/files/:file',
      'rater GET arenas/:arena/live',
      'rater GET arenas/:arena/reveal',
      'rater POST arenas/:arena/chats',
      'rater POST arenas/:arena/chats/:chat/messages',
      'rater POST arenas/:arena/hand',
      'rater PUT arenas/:arena/answers/:ticket',
      'rater PUT arenas/:arena/chats/:chat/vote',
    ]);
    expect(routes.filter(({ rule, method }) => rule === 'viewer' && method !== 'GET')).toEqual([]);
  });

  test.each(routes)('$method $path admits $rule', async (route) => {
    const passed = [];
    for (const caller of ADMITTED.anyone) if (await admitted(route, callers[caller])) passed.push(caller);
    expect(passed).toEqual(ADMITTED[route.rule]);
    if (route.path.includes(':arena')) expect(await admitted(route, callers.outsider)).toBe(false);
  });

  test.each(events)('the socket event $event admits $rule', async ({ event, rule }) => {
    const passed = [];
    const otherOrigin = { ...callers.admin, origin: 'http://127.0.0.1:1' };
    for (const [caller, headers] of Object.entries({ ...callers, otherOrigin })) {
      const { socket, heard } = connect(headers);
      socket.emit(event, { arena: 'ours' });
      const answer = await until('the socket answers', () => heard[0]).finally(() => socket.close());
      if (answer.event !== 'refused' && answer.code !== 'forbidden') passed.push(caller);
    }
    expect(passed.sort()).toEqual(ADMITTED[rule].toSorted());
  });

  test('a viewer is told of each change, until their access is revoked', async () => {
    const { id, token } = (await server.api('invites', { kind: 'token', role: 'viewer', allArenas: true }))
      .body;
    const { socket, heard } = connect(bearer(token));
    try {
      socket.emit('watch', { arena: 'theirs' });
      const { version } = await until('it is told the version', () => heard[0]);
      await importRows(server, 'theirs', orchard(2));
      expect((await until('it is told again', () => heard[1])).version).toBeGreaterThan(version);
      await server.api(`invites/${id}`, undefined, 'DELETE');
      await importRows(server, 'theirs', orchard(3));
      await until('it is cut off', () => socket.disconnected);
      expect(heard).toHaveLength(2);
    } finally {
      socket.close();
    }
  });

  test('a second arena under a taken name is refused, and the first does not change', async () => {
    async function version() {
      const { socket, heard } = connect(callers.admin);
      socket.emit('watch', { arena: 'theirs' });
      return (await until('it is told the version', () => heard[0]).finally(() => socket.close())).version;
    }
    const before = await version();
    expect(await server.api('arenas/theirs', {})).toMatchObject({
      status: 400,
      body: { code: 'arena-exists' },
    });
    expect([await version(), typeof before]).toEqual([before, 'number']);
  });

  test("the web client's pages come from the server, and a wrong API path stays an error", async () => {
    expect(await (await fetch(`${server.url}/arenas/a.b/vote`)).text()).toContain('<div id="root">');
    expect((await apiOf(server.url)('nothing')).body.code).toBe('not-found');
    expect((await fetch(`${server.url}/assets/gone.js`)).status).toBe(404);
  });
});
