import { setTimeout as sleep } from 'node:timers/promises';
import type { NextAssignments } from '@tiebreak/contracts';
import { request } from 'undici';

export type Call = <Result>(method: string, path: string, body?: object) => Promise<Result>;

const PACE_MS = 2000;

/** Not by `fetch`, which would take a fifth of a core from the server that it measures. */
export function callerOf(url: string, headers: Record<string, string>): Call {
  return async <Result>(method: string, path: string, body?: object) => {
    const response = await request(`${url}/api/${path}`, {
      method,
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    const text = await response.body.text();
    if (response.statusCode >= 400) throw new Error(`${method} ${path}: ${text}`);
    return JSON.parse(text || 'null') as Result;
  };
}

/** Follows a link as a browser does, and gives the headers of that session. */
export async function sessionOf(link: string, name?: string): Promise<Record<string, string>> {
  const { origin, hash } = new URL(link);
  const response = await fetch(`${origin}/api/session`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ token: new URLSearchParams(hash.slice(1)).get('token'), name }),
  });
  return { cookie: response.headers.get('set-cookie')!.split(';')[0]! };
}

export const join = async (link: string, name?: string): Promise<Call> =>
  callerOf(new URL(link).origin, await sessionOf(link, name));

const ticketsOf = ({ assignments }: NextAssignments) => assignments.map(({ ticket }) => ticket);

const lease = (call: Call) => call<NextAssignments>('POST', 'arenas/bench/hand', {}).then(ticketsOf);

/** Votes on the first of a rater's tickets and gives their next ones, in one request, as the web app does. */
const vote = (call: Call, [ticket, ...have]: string[], choice: string) =>
  call<NextAssignments>(
    'PUT',
    `arenas/bench/answers/${ticket}?next=true&id=1&replaces=none${have.map((one) => `&have=${one}`).join('')}`,
    { choice },
  ).then(ticketsOf);

async function leaseInTurn(raters: Call[]): Promise<string[][]> {
  const tickets: string[][] = [];
  for (const call of raters) tickets.push(await lease(call));
  return tickets;
}

/** Each rater votes as soon as their next pair has come. Gives the seconds until all have finished. */
export async function voteWithoutPause(raters: Call[], rounds: number): Promise<number> {
  const tickets = await leaseInTurn(raters);
  const start = performance.now();
  await Promise.all(
    raters.map(async (call, index) => {
      for (let round = 0; round < rounds; round++)
        tickets[index] = await vote(call, tickets[index]!, round % 2 ? 'A' : 'B');
    }),
  );
  return (performance.now() - start) / 1000;
}

/**
 * Each rater votes every two seconds. Gives the milliseconds from when each vote was due until the next pair had
 * come, so that a slow server cannot improve its figure by slowing the raters down.
 */
export async function voteAtPace(raters: Call[], seconds: number): Promise<number[]> {
  const tickets = await leaseInTurn(raters);
  const start = performance.now();
  const times: number[] = [];
  await Promise.all(
    raters.map(async (call, index) => {
      for (let round = 0; round * PACE_MS < seconds * 1000; round++) {
        const due = start + PACE_MS * (round + index / raters.length);
        await sleep(Math.max(0, due - performance.now()));
        tickets[index] = await vote(call, tickets[index]!, round % 2 ? 'A' : 'B');
        times.push(performance.now() - due);
      }
    }),
  );
  return times.sort((x, y) => x - y);
}
