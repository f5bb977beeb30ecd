import { type ErrorBody, InputError } from '@tiebreak/contracts/errors';

export type Query = Record<string, string | number | boolean | readonly string[] | undefined>;

/** The server went away, or cannot go on. The same command resumes the work. */
export class UnfinishedError extends Error {}

export const arenaPath = (arena: string, rest = '') => `arenas/${encodeURIComponent(arena)}${rest}`;

export function errorOf({ code, message }: ErrorBody): Error {
  if (code === 'store-away') return new UnfinishedError(message);
  return code === 'fault' ? new Error(message) : new InputError(code, message);
}

/** Node's own fetch knows no proxy. */
async function proxiedFetch(): Promise<typeof fetch> {
  const undici = await import('undici');
  try {
    const dispatcher = new undici.EnvHttpProxyAgent();
    return ((url: string, init: object) =>
      undici.fetch(url, { ...init, dispatcher })) as unknown as typeof fetch;
  } catch {
    throw new InputError(
      'bad-proxy',
      'HTTPS_PROXY or HTTP_PROXY is not an address. Give one such as http://proxy.example.com:3128.',
    );
  }
}

export class ApiClient {
  private remoteFetch?: Promise<typeof fetch>;

  constructor(
    readonly url: string,
    private readonly token: string | undefined,
    /** False for a server named by TIEBREAK_URL, to which keys are never sent. */
    readonly local: boolean,
  ) {}

  async get<Result>(path: string, query: Query = {}): Promise<Result> {
    return (await this.request(withQuery(path, query))).json() as Promise<Result>;
  }

  async post<Result>(path: string, body: object = {}): Promise<Result> {
    const headers = { 'content-type': 'application/json' };
    return (
      await this.request(path, { method: 'POST', headers, body: JSON.stringify(body) })
    ).json() as Promise<Result>;
  }

  /** For streams. Throws the server's error unless the status is 2xx. */
  async request(
    path: string,
    init: RequestInit & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    const headers = {
      ...init.headers,
      ...(this.token !== undefined && { authorization: `Bearer ${this.token}` }),
    };
    // A server on the same data folder is sent keys, so it is never reached through a proxy.
    const send = this.local ? fetch : await (this.remoteFetch ??= proxiedFetch());
    // To follow a redirect, fetch would keep a copy of a streamed body.
    const response = await send(`${this.url}/api/${path}`, { ...init, headers, redirect: 'error' }).catch(
      (error: Error) => {
        throw this.unreachable(error);
      },
    );
    if (response.ok) return response;
    const body = (await response.json().catch(() => undefined)) as ErrorBody | undefined;
    if (body?.code) throw errorOf(body);
    throw new InputError(
      'not-tiebreak',
      `${this.url} answered ${response.status}, and not as Tiebreak does. Check TIEBREAK_URL.`,
    );
  }

  unreachable(error: Error): UnfinishedError {
    const { message } = error.cause instanceof Error ? error.cause : error;
    return new UnfinishedError(`Cannot reach the Tiebreak server at ${this.url}: ${message}.`);
  }
}

export function withQuery(path: string, query: Query): string {
  const entries = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((one): [string, string] => [name, String(one)]),
  );
  return entries.length > 0 ? `${path}?${new URLSearchParams(entries).toString()}` : path;
}
