import type { ErrorBody } from '@tiebreak/contracts';
import type { RouteName } from '@tiebreak/contracts/api';
import { ApiError } from './api-error';
import type { CallOptions, TiebreakClient } from './client-types';
import { routeAddresses } from './route-addresses';
import { fillPath, type Query } from './url';

export interface HttpClientOptions {
  /** The server's address, without `/api`. Empty for the origin of the page. */
  baseUrl: string;
  /** Sent with every request, such as `authorization`. */
  headers?: Record<string, string>;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Gives the error to throw in place of an `ApiError`. */
  mapError?: (error: ApiError) => Error;
}

type AnyRequest = Record<string, unknown> & { query?: Query; body?: unknown };

const isErrorBody = (body: unknown): body is ErrorBody =>
  typeof body === 'object' &&
  body !== null &&
  'code' in body &&
  typeof body.code === 'string' &&
  'message' in body;

/** A client with one method for each route of the API, under the route's name. */
export function createClient(options: HttpClientOptions): TiebreakClient {
  const baseUrl = options.baseUrl.replace(/\/+$/, '');
  const { fetch: send = (url, init) => fetch(url, init), mapError = (error) => error } = options;

  const urlOf = (name: RouteName, request: AnyRequest) =>
    `${baseUrl}/api/${fillPath(routeAddresses[name].path, request, request.query)}`;

  function unreachable(cause: unknown): never {
    throw new ApiError(
      0,
      { code: 'unreachable', message: `Cannot reach the Tiebreak server at ${baseUrl}.` },
      { cause },
    );
  }

  function notTiebreak({ status }: Response): never {
    const message = `${baseUrl} answered ${status}, and not as Tiebreak does.`;
    throw new ApiError(status, { code: 'not-tiebreak', message });
  }

  async function readJson(response: Response): Promise<unknown> {
    const text = await response.text().catch(unreachable);
    try {
      return JSON.parse(text);
    } catch {
      return notTiebreak(response);
    }
  }

  async function call(name: RouteName, request: AnyRequest = {}, { signal }: CallOptions = {}) {
    const { method, rawBody, rawResponse } = routeAddresses[name];
    const { body } = request;
    const init = {
      method,
      signal,
      headers: {
        ...options.headers,
        ...(body !== undefined && { 'content-type': rawBody ?? 'application/json' }),
      },
      // fetch takes a stream only with `duplex`.
      ...(rawBody ? { body, duplex: 'half' } : { body: JSON.stringify(body) }),
    } as RequestInit;
    const response = await send(urlOf(name, request), init).catch(unreachable);
    if (response.ok && rawResponse) return response;
    if (response.status === 204) return undefined;
    const answer = await readJson(response);
    if (response.ok) return answer;
    if (isErrorBody(answer)) throw new ApiError(response.status, answer);
    return notTiebreak(response);
  }

  const methods = (Object.keys(routeAddresses) as RouteName[]).map((name) => [
    name,
    (request?: AnyRequest, callOptions?: CallOptions) =>
      call(name, request, callOptions).catch((error: unknown) => {
        throw error instanceof ApiError ? mapError(error) : error;
      }),
  ]);
  return { ...Object.fromEntries(methods), urlOf } as TiebreakClient;
}
