import type {
  ConfigRun,
  GateRunQuery,
  ImportPart,
  ImportResult,
  SweepRequest,
  SweepScope,
} from '@tiebreak/contracts';
import { RunRegister } from '@tiebreak/formats';
import { partsOf } from '../commands/import.command';
import type { LoadedConfig } from '../config/load-config';
import type { ApiClient } from '../connection/api-client';
import { sendImport } from '../connection/send-import';
import type { Identity } from '../contestants/local-contestant';
import { requireSandbox } from '../sandbox/require-sandbox';
import { pullRequestBranch } from './default-branch';
import { readGitState } from './git-state';

export interface RunOptions {
  replace?: boolean;
  prune?: boolean;
  keepHumanVotes?: boolean;
  dryRun?: boolean;
  /** These two take the place of the config's budget. */
  maxCalls?: number;
  maxCost?: number;
  /** Judge the arena's live cases, in place of the config's files. */
  live?: boolean;
  /** False keeps a pull request's run on the main line. */
  branch?: string | false;
  regenerate?: string[];
  /** False leaves the run once it only waits for batches. */
  wait?: boolean;
  /** The files that this command writes, which are no change to the working tree. */
  outputs?: string[];
}

export interface ImportOptions extends RunOptions {
  /** Narrows or changes the sweep that the config describes. */
  sweep?: Partial<SweepRequest>;
  gate?: GateRunQuery;
}

export type ImportedConfig = ImportResult &
  Pick<SweepRequest, 'keys'> &
  Pick<RunOptions, 'wait'> & { sweep: SweepScope; branch?: string };

async function runOf(loaded: LoadedConfig, options: ImportOptions): Promise<ConfigRun> {
  const { config, folder, locals } = loaded;
  const { branch = pullRequestBranch(), regenerate = [], sweep, gate } = options;
  const own = locals.filter(({ name }) => sweep?.contestants?.includes(name) ?? true);
  const namesOf = (fits: (identity: Identity) => boolean) =>
    own.filter(({ local }) => fits(local.identity)).map(({ name }) => name);
  const local = {
    contestants: own.map(({ name }) => name),
    versioned: namesOf(({ shows }) => shows === 'every-change'),
    neverReused: namesOf(
      ({ shows }) => shows === 'nothing' || (shows === 'its-address' && gate !== undefined),
    ),
    replaceable: namesOf(({ onChange }) => onChange === 'replace'),
    regenerate,
    checks: config.checks.map(({ required = false }) => ({ required })),
    noSandbox: await requireSandbox(loaded),
  };
  return {
    branch: branch === false ? undefined : branch,
    git: readGitState(folder, options.outputs),
    local,
    live: options.live,
    gate,
  };
}

export async function* partsOfConfig({ files }: LoadedConfig): AsyncGenerator<ImportPart> {
  const runs = new RunRegister();
  for (const { path, ...flags } of files) yield* partsOf([path], { ...flags, runs });
}

/** Stores a config's setup and files, all or nothing, once its sweep is known to be possible, and a run of them. */
export async function importConfig(
  api: ApiClient,
  loaded: LoadedConfig,
  options: ImportOptions = {},
): Promise<ImportedConfig> {
  const { replace, prune, keepHumanVotes, dryRun, sweep } = options;
  const { config, setup } = loaded;
  const callers = sweep?.contestants && [...sweep.contestants, ...config.judges.map(({ name }) => name)];
  // A remote server has keys of its own.
  const keys = api.local && !dryRun ? loaded.readKeys(callers) : undefined;
  const run = await runOf(loaded, options);
  const { maxCalls = config.sweep.maxCalls, maxCost = config.sweep.maxCost } = options;
  const header = {
    setup,
    replace,
    prune,
    keepHumanVotes,
    dryRun,
    run,
    sweep: { ...sweep, options: { ...(sweep?.options ?? config.sweep), maxCalls, maxCost }, keys },
  };
  const result = await sendImport(api, config.arena, header, options.live ? [] : partsOfConfig(loaded));
  return { ...result, sweep: result.sweep!, keys, branch: run.branch, wait: options.wait };
}
