import { until } from './until';
import type { Workspace } from './workspace';

export type Server = Awaited<ReturnType<typeof serve>>;
export type Api = ReturnType<typeof apiOf>;

export const tokenIn = (link: string) => new URLSearchParams(new URL(link).hash.slice(1)).get('token');

/** Calls the API with these headers. With a body, the method is POST unless another is given. */
export function apiOf(url: string, headers: Record<string, string> = {}) {
  return async (path: string, body?: object, method = body ? 'POST' : 'GET') => {
    const response = await fetch(`${url}/api/${path}`, {
      method,
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    const answer = { status: response.status, body: JSON.parse((await response.text()) || 'null') };
    // Not enumerable, so that an answer still equals { status, body }.
    return Object.defineProperty(answer, 'headers', { value: response.headers }) as typeof answer & Response;
  };
}

/** Follows a link as a browser would. */
export async function signIn(link: string, name?: string) {
  const { origin: url } = new URL(link);
  const { status, body, headers } = await apiOf(url)('session', { token: tokenIn(link), name });
  if (status !== 201) throw new Error(`Signing in failed: ${body.message}`);
  const [cookie] = headers.get('set-cookie').split(';');
  return { ...body.account, headers: { cookie }, api: apiOf(url, { cookie }) };
}

/** Starts `tiebreak serve` on a free port. It ends with the workspace. `api` and `token` are an admin's, and `owner` is the session from that link. */
export async function serve(workspace: Workspace, ...flags: string[]) {
  const process = workspace.start('serve', '--port', '0', ...flags);
  const link = await until('the server prints its link', () => {
    if (process.child.exitCode !== null) throw new Error(`The server ended:\n${process.output.stderr}`);
    return /(http\S+)\s/.exec(process.output.stdout)?.[1];
  });
  const { origin: url } = new URL(link);
  const admin = await signIn(link);
  const { token } = (await admin.api('invites', { kind: 'token', role: 'admin' })).body;
  const api = apiOf(url, { authorization: `Bearer ${token}` });

  /** Invites one person, who joins. Without `arenas`, they reach all. */
  async function join(name: string, role = 'rater', arenas?: string[]) {
    return signIn((await api('invites', { role, arenas, allArenas: !arenas })).body.link, name);
  }
  return { ...process, link, url, token, api, owner: admin.api, join };
}

/**
 * Serves, and sends the workspace's later commands to that server, which makes each about three times as cheap.
 * On the embedded store they find it by themselves. On PostgreSQL each would start a server of its own.
 */
export async function serveCommands(workspace: Workspace, ...flags: string[]) {
  const server = await serve(workspace, ...flags);
  if (workspace.env.TIEBREAK_DATABASE_URL)
    Object.assign(workspace.env, { TIEBREAK_URL: server.url, TIEBREAK_TOKEN: server.token });
  return server;
}

/** Sends the workspace's later commands to a server that already runs, on either store. */
export function sendCommands(workspace: Workspace, { url, token }: Server) {
  Object.assign(workspace.env, { TIEBREAK_URL: url, TIEBREAK_TOKEN: token });
}
