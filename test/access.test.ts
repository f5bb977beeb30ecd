import { request } from 'node:http';
import { freePort } from './kit/postgres-server';
import { apiOf, type Server, sendCommands, serve, signIn, tokenIn } from './kit/serve';
import { describeOnOneStore, queryPostgres } from './kit/stores';
import { until } from './kit/until';
import { createWorkspace, type Workspace } from './kit/workspace';

/** fetch does not let a caller choose the Host header. */
const statusWith = (url: string, headers: Record<string, string>, route = 'session') =>
  new Promise((resolve, reject) =>
    request(`${url}/api/${route}`, { headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(),
  );

describeOnOneStore('access', (kind) => {
  let workspace: Workspace;
  let server: Server;
  const invite = async (fields: object) =>
    (await server.api('invites', { allArenas: !('arenas' in fields), ...fields })).body;

  beforeAll(async () => {
    workspace = await createWorkspace(kind);
    server = await serve(workspace);
    sendCommands(workspace, server);
    for (const arena of ['first', 'second']) await server.api(`arenas/${arena}`, {});
  });
  afterAll(() => workspace.close());

  test('serve prints one link, with its token in the fragment, and nothing else', () => {
    expect(server.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/join#token=\w+\n$/);
    expect(server.output.stderr).not.toContain(tokenIn(server.link));
  });

  test('a session is an httpOnly SameSite cookie, and signing out ends it', async () => {
    const { headers } = await apiOf(server.url)('session', { token: tokenIn(server.link) });
    expect(headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Strict/);
    const { api } = await signIn(server.link);
    expect((await api('session')).body.account.role).toBe('admin');
    await api('session', undefined, 'DELETE');
    expect((await api('arenas')).status).toBe(401);
  });

  test('a personal link stays one person, however often and however fast it is used', async () => {
    const { link } = await invite({});
    const visits = await Promise.all(['rater-1', 'rater-2', 'rater-3'].map((name) => signIn(link, name)));
    visits.push(await signIn(link));
    expect(new Set(visits.map(({ voter }) => voter)).size).toBe(1);
  });

  test("namesakes on a group's link are two voters, and revoking the link keeps them", async () => {
    const { id, link } = await invite({ kind: 'group' });
    const [one, other] = [await signIn(link, 'namesake'), await signIn(link, 'namesake')];
    expect(one.voter).not.toBe(other.voter);
    await expect(signIn(link)).rejects.toThrow('Give your name');

    await server.api(`invites/${id}`, undefined, 'DELETE');
    await expect(signIn(link, 'Late')).rejects.toThrow('was revoked');
    expect((await one.api('arenas')).status).toBe(200);

    const members = (await server.api('members')).body;
    await server.api(`members/${members.find(({ voter }) => voter === one.voter).id}`, undefined, 'DELETE');
    expect([(await one.api('arenas')).status, (await other.api('arenas')).status]).toEqual([401, 200]);
  });

  test('revoking a personal link ends its sessions and the links made from them', async () => {
    const { id, link } = await invite({});
    const { api, voter } = await signIn(link, 'rater-1');
    const own = (await api('session/link', {})).body.link;
    expect((await signIn(own)).voter).toBe(voter);
    await workspace.exits(0, 'invite', '--revoke', String(id));
    expect((await api('arenas')).status).toBe(401);
    await expect(signIn(own)).rejects.toThrow('was revoked');
  });

  test('a second invite widens the arenas of the same voter', async () => {
    const { api, voter } = await server.join('rater-1', 'rater', ['first']);
    const names = async () => (await api('arenas')).body.map(({ name }) => name);
    expect(await names()).toEqual(['first']);
    const { token } = await invite({ arenas: ['second'] });
    expect((await api('session', { token })).body.account.voter).toBe(voter);
    expect(await names()).toEqual(['first', 'second']);
  });

  test('a personal link never signs in to more than its own arenas', async () => {
    const [own, later] = [await invite({ arenas: ['first'] }), await invite({ arenas: ['second'] })];
    const { api } = await signIn(own.link, 'rater-1');
    await api('session', { token: later.token });
    for (const { link } of [later, own]) await expect(signIn(link, 'rater-2')).rejects.toThrow('was used');
    expect((await server.api('invites')).body[0]).toMatchObject({ id: later.id, status: 'used' });
  });

  test('a link that can sign nobody in is listed as used, and makes no second voter', async () => {
    const [own, again, later] = [
      await invite({ arenas: ['first'] }),
      await invite({ arenas: ['first'] }),
      await invite({ arenas: ['second'] }),
    ];
    const statuses = async () => {
      const { body } = await server.api('invites');
      return [own, again].map(({ id }) => body.find((listed) => listed.id === id).status);
    };
    const { api } = await signIn(own.link, 'rater-4');
    await api('session', { token: again.token });
    await expect(signIn(again.link, 'rater-4')).rejects.toThrow('Use another device');
    expect(await statuses()).toEqual(['active', 'used']);
    await api('session', { token: later.token });
    expect(await statuses()).toEqual(['used', 'used']);
  });

  test('revoking an accepted personal link ends the arenas that came by it, and no others', async () => {
    await server.api('arenas/third', {});
    const { api } = await server.join('rater-1', 'rater', ['first']);
    const names = async () => (await api('arenas')).body.map(({ name }) => name);
    const revoke = ({ id }) => server.api(`invites/${id}`, undefined, 'DELETE');
    const second = await invite({ arenas: ['first', 'second'] });
    const both = await invite({ arenas: ['second', 'third'] });
    for (const { token } of [second, both]) await api('session', { token });
    await revoke(second);
    expect(await names()).toEqual(['first', 'second', 'third']);
    await revoke(both);
    expect(await names()).toEqual(['first']);
    expect((await api('arenas/second/hand', {})).status).toBe(403);

    const [group, all] = [await invite({ kind: 'group', arenas: ['third'] }), await invite({})];
    for (const { token } of [group, all]) await api('session', { token });
    expect(await names()).toEqual(['first', 'second', 'third']);
    await Promise.all([revoke(all), revoke(group)]);
    expect(await names()).toEqual(['first', 'third']);
  });

  test('a token works within its arenas and cannot hand out more than it has', async () => {
    const made = await workspace.exits(0, 'invite', '--token', '--role', 'admin', '--arena', 'first');
    const token = made.stdout.trim();
    const api = apiOf(server.url, { authorization: `Bearer ${token}` });
    expect((await api('arenas/second/imports', {})).status).toBe(403);
    expect((await api('invites', {})).status).toBe(403);
    expect((await api('invites', { arenas: ['first'] })).status).toBe(201);
    expect((await api('invites')).body.every(({ arenas }) => arenas.join() === 'first')).toBe(true);
    expect((await api('session/link', {})).status).toBe(400);
    expect((await apiOf(server.url)('session', { token })).body.code).toBe('bad-link');
  });

  test('links and tokens expire, and a link is no API token', async () => {
    const bearing = ({ token }) => apiOf(server.url, { authorization: `Bearer ${token}` })('arenas');
    const [link, token] = [await invite({ days: 1e-6 }), await invite({ kind: 'token', days: 1e-6 })];
    await until('the token expires', async () => (await bearing(token)).status === 401);
    await expect(signIn(link.link, 'Late')).rejects.toThrow('has expired');
    expect((await bearing({ token: tokenIn(server.link) })).status).toBe(401);
  });

  test.each(['Bearer', 'bearer'])('an API token, sent as %s, gets no link for a browser', async (scheme) => {
    const api = apiOf(server.url, { authorization: `${scheme} ${server.token}` });
    expect((await api('session/link', {})).body.code).toBe('not-a-session');
  });

  test('an invite to a misspelt arena is refused', async () => {
    expect((await workspace.exits(2, 'invite', '--arena', 'frist')).stderr).toContain('first, second');
  });

  if (kind === 'postgres') {
    test('no secret is stored as it was given', async () => {
      const { headers } = await signIn(server.link);
      const everything = 'SELECT c::text FROM credentials c UNION ALL SELECT i::text FROM invites i';
      const stored = JSON.stringify(await queryPostgres(workspace.env.TIEBREAK_DATABASE_URL, everything));
      expect(stored).toContain('session');
      for (const secret of [server.token, tokenIn(server.link), headers.cookie.split('=')[1]]) {
        expect(stored).not.toContain(secret);
      }
    });
  }

  test('other origins and unknown hosts are refused, and every answer has a strict policy', async () => {
    expect(await statusWith(server.url, { origin: server.url })).toBe(200);
    expect(await statusWith(server.url, { host: 'localhost:1' })).toBe(200);
    for (const origin of ['http://127.0.0.1:1', 'null'])
      expect(await statusWith(server.url, { origin })).toBe(403);
    expect(await statusWith(server.url, { host: 'rebound.example' })).toBe(403);
    const { headers } = await server.api('health');
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none';script-src 'self';/);
    expect(headers.get('referrer-policy')).toBe('no-referrer');
  });

  test("health answers under a service's name, and metrics do with their token", async () => {
    const host = 'tiebreak.evals.svc:4280';
    for (const route of ['health', 'health/ready'])
      expect(await statusWith(server.url, { host }, route)).toBe(200);
    expect(await statusWith(server.url, { host }, 'metrics')).toBe(401);
    expect(await statusWith(server.url, { host, authorization: `Bearer ${server.token}` }, 'metrics')).toBe(
      200,
    );
  });

  test('an idle connection is kept for longer than the minute that proxies keep theirs', async () => {
    const { headers } = await server.api('health');
    expect(Number(/timeout=(\d+)/.exec(headers.get('keep-alive'))[1])).toBeGreaterThan(60);
  });

  test('after a restart the old link still works, TIEBREAK_PUBLIC_URL names the server, and failed sign-ins are limited', async () => {
    await server.stop('SIGTERM');
    workspace.env.TIEBREAK_PUBLIC_URL = 'https://votes.example';
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const again = workspace.start('serve', '--port', String(port));
    await until('it is up', () => again.output.stdout);
    expect(again.output.stdout).toMatch(/^https:\/\/votes\.example\/join#/);
    expect((await signIn(server.link.replace(server.url, url))).role).toBe('admin');
    expect(await statusWith(url, { host: 'votes.example', origin: 'https://votes.example' })).toBe(200);

    // Only a new server has no earlier failure, whose minute might end among these.
    const statuses = [];
    while (statuses.length < 11) statuses.push((await apiOf(url)('session', { token: 'wrong' })).status);
    expect(statuses).toEqual([...Array(10).fill(400), 429]);
  });
});
