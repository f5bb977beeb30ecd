import { randomUUID } from 'node:crypto';
import { type LoopbackProvider, prefers } from './loopback-provider';
import type { Workspace } from './workspace';

export const range = (length: number) => Array.from({ length }, (_, index) => index);

/** Always picks the response of `birch`, in whichever order it is shown. */
export const likesKiwi = prefers((response) => Number(response.includes('kiwi')));

/** The command that gates a config's candidate. By default the judge `likesKiwi` passes it. */
export function gateOn(path: string, baseline = 'ash', candidate = 'birch') {
  return ['gate', '--config', path, '--baseline', baseline, '--candidate', candidate];
}

const FRUIT: Record<string, string> = { ash: 'plum', birch: 'kiwi', cedar: 'pear' };

/**
 * Writes a config with its files, under a name and with texts of its own, so that tests can share a store and its
 * cache of replies. `judges` are the settings that differ from a judge `owl` on the provider.
 */
export function sampleArena(
  workspace: Workspace,
  provider: LoopbackProvider,
  { cases = 5, contestants = ['ash', 'birch'], judges = [{}] as object[], config = {} } = {},
) {
  const arena = `arena-${randomUUID().slice(0, 8)}`;
  const rows = {
    cases: range(cases).map((id): object => ({ case: `q${id}`, prompt: `Question ${id} of ${arena}?` })),
    responses: range(cases).flatMap((id) =>
      contestants.map((contestant): object => ({
        case: `q${id}`,
        contestant,
        response: `Have a ${FRUIT[contestant]}, number ${id}.`,
      })),
    ),
  };
  const settings = {
    arena,
    cases: `${arena}-cases.jsonl`,
    responses: `${arena}-responses.jsonl`,
    judges: judges.map((judge) =>
      'rule' in judge ? judge : { name: 'owl', ...provider.endpoint(), ...judge },
    ),
    ...config,
  };

  /** Writes `rows` and `settings` again, with these changes, and gives the config's path. */
  function write(changes: object = {}) {
    workspace.writeLines(`${arena}-cases.jsonl`, rows.cases);
    workspace.writeLines(`${arena}-responses.jsonl`, rows.responses);
    return workspace.write(`${arena}.yaml`, JSON.stringify(Object.assign(settings, changes), null, 2));
  }
  const path = write();

  /** Runs the config, and gives what it printed as JSON, with its standard error. */
  async function run(status = 0, ...flags: string[]) {
    const { stdout, stderr } = await workspace.exits(status, 'run', path, '--json', ...flags);
    return { ...JSON.parse(stdout || '{}'), stderr };
  }
  return { arena, path, rows, settings, write, run };
}

export const byName = (rows: Record<string, unknown>[], key = 'contestant') =>
  Object.fromEntries(rows.map((row) => [row[key], row]));
