import { randomUUID } from 'node:crypto';
import type { Server } from '../kit/serve';
import { until } from '../kit/until';
import { importRows } from '../kit/voting';

/** The API of one arena with a name of its own. Each call fails unless it is answered with success. */
export function arenaApi(server: Server, name = `arena-${randomUUID().slice(0, 8)}`) {
  const ask = (path: string, body?: object, method?: string) =>
    server.api(`arenas/${name}${path && '/'}${path}`, body, method);

  async function call(path: string, body?: object, method?: string) {
    const answer = await ask(path, body, method);
    if (answer.status >= 300) throw new Error(`${path}: ${answer.status} ${answer.body.message}`);
    return answer.body;
  }

  /** Takes a run to its end as a command with no local work does. */
  function ended({ id }: { id: number }) {
    let done: number | undefined;
    return until('the run has ended', async () => {
      const progress = await call(`runs/${id}/advance`, { done });
      done = progress.step?.number;
      return progress.result && progress;
    });
  }

  const start = async (request = {}) => ({ id: (await call('sweeps', request)).runId });

  /** Of a config that names the arena's contestants and judges, and has no files. */
  async function gate(query: string) {
    const { contestants, judges } = await call('setup');
    const settingsOf = (entries: { settings: object }[]) => entries.map(({ settings }) => settings);
    const setup = { contestants: settingsOf(contestants), judges: settingsOf(judges) };
    const gate = Object.fromEntries(new URLSearchParams(query));
    const sweep = { contestants: [gate.baseline, gate.candidate] };
    const run = { gate, local: { contestants: [], checks: [] } };
    return ended({ id: (await importRows(server, name, {}, { setup, sweep, run })).runId });
  }

  return {
    name,
    ask,
    call,
    ended,
    start,
    run: async (request = {}) => ended(await start(request)),
    gate,
    undo: (id?: number) => ask('history/undo', { id }),
    changes: async () => (await call('history')).changes,
  };
}
