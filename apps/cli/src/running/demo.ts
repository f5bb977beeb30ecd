import { installedPath } from '@tiebreak/runtime';
import { loadConfig } from '../config/load-config';
import type { ApiClient } from '../connection/api-client';
import { printNotice, withoutNotices } from '../terminal/output';
import { attendRun } from './attend-run';
import { importConfig, type ImportOptions } from './import-config';

const gateOf = (baseline: string, candidate: string): ImportOptions => ({
  sweep: { contestants: [baseline, candidate] },
  gate: { baseline, candidate, fixed: true },
});

/** Each config with its runs, in order. The support bot's first gate passes, and its second fails. */
const DEMOS: { path: string; about: string; runs: ImportOptions[] }[] = [
  {
    path: 'examples/support-bot/tiebreak.yaml',
    about: 'three versions of a support bot, and a gate that stops the newest',
    runs: [{}, gateOf('v1', 'v2'), gateOf('v2', 'v3')],
  },
  { path: 'examples/coding-task/demo.yaml', about: "two coding agents' diffs to vote on", runs: [{}] },
];

/** A first start that was killed may have left it unjudged. */
async function isLoaded(api: ApiClient, arena: string): Promise<boolean> {
  if (!(await api.listArenas()).some(({ name }) => name === arena)) return false;
  return api.getSweep({ arena, sweep: 'latest' }).then(Boolean, () => false);
}

/** Loads the demo's arenas and runs them. Once that is done, they are the user's to change. */
export async function loadDemo(api: ApiClient, quietly = false): Promise<void> {
  for (const { path, about, runs } of DEMOS) {
    const demo = loadConfig(installedPath(path));
    if (await isLoaded(api, demo.config.arena)) continue;
    if (!quietly) printNotice(`Loading ${demo.config.arena}: ${about}…`);
    await withoutNotices(async () => {
      for (const options of runs) {
        const imported = await importConfig(api, demo, { ...options, branch: false });
        await attendRun(api, demo, imported, new AbortController().signal);
      }
    });
  }
}
