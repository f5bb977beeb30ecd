import { once } from 'node:events';
import { InputError } from '@tiebreak/contracts/errors';
import { storeLocation } from '@tiebreak/runtime';
import type { RunningServer } from '@tiebreak/server';
import { createApiClient } from '../connection/api-client';
import { startOrMeet } from '../connection/local-server';
import { interruptible } from '../running/interruption';
import { printNotice, printResult } from '../terminal/output';

export interface ServerFlags {
  host: string;
  port: number;
  maxInFlight?: number;
  jsonLogs?: boolean;
}

export interface ServeFlags extends ServerFlags {
  config?: string;
  replace?: boolean;
  keepHumanVotes?: boolean;
  demo?: boolean;
  link: boolean;
}

export async function serve(options: ServeFlags): Promise<void> {
  const { config, replace, keepHumanVotes, demo, link, ...flags } = options;
  if ((replace ?? keepHumanVotes) && config === undefined)
    throw new InputError('bad-usage', `${replace ? '--replace' : '--keep-human-votes'} goes with --config.`);
  if (demo && flags.maxInFlight === 0) {
    throw new InputError(
      'bad-usage',
      'The demo is judged by this server, so --demo does not go with --max-in-flight 0.',
    );
  }
  const configs = () => import('../running/serve-config.js');
  const loaded = config === undefined ? undefined : await (await configs()).loadServedConfig(config);
  return untilStopped(flags, async (server) => {
    if (loaded)
      await (
        await configs()
      ).serveConfig(server, loaded, { replace, keepHumanVotes, quietly: flags.jsonLogs });
    if (demo)
      await (
        await import('../running/demo.js')
      ).loadDemo(createApiClient(server.url, server.ownerToken, true), flags.jsonLogs);
    if (!link) return printResult(`Tiebreak is running at ${server.url}`);
    const adminLink = await server.adminLink(loaded?.config.arena);
    if (!flags.jsonLogs) printNotice('Tiebreak is running. This link signs you in as its admin:');
    printResult(adminLink);
  });
}

export function worker(flags: ServerFlags): Promise<void> {
  if (!('url' in storeLocation())) {
    throw new InputError(
      'worker-needs-postgres',
      'A further worker needs PostgreSQL: set TIEBREAK_DATABASE_URL. On the embedded store, "tiebreak serve" does the work.',
    );
  }
  return untilStopped(flags, (server) =>
    printResult(`The worker is running, with its health and metrics at ${server.url}`),
  );
}

async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}

async function untilStopped(
  flags: ServerFlags,
  announce: (server: RunningServer) => void | Promise<void>,
): Promise<void> {
  let told = false;
  const found = await startOrMeet<never>({ ...flags, standalone: true }, ({ url, lasting }) => {
    if (lasting) {
      throw new InputError(
        'already-serving',
        `Tiebreak is already serving this data folder at ${url}. Use that server, or set TIEBREAK_DATA_DIR to another folder.`,
      );
    }
    if (!told) printNotice('Waiting for another command to let go of the data folder…');
    told = true;
    return Promise.resolve(undefined);
  });
  if (!('server' in found)) return;

  const { server } = found;
  await interruptible(async (signal) => {
    try {
      await announce(server);
      await Promise.race([signal, server.failed].map(untilAborted));
    } finally {
      await server.close();
    }
    server.failed.throwIfAborted();
  }, flags.jsonLogs);
}
