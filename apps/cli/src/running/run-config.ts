import { asSteps } from '@tiebreak/client';
import type { LoadedConfig } from '../config/load-config';
import type { ApiClient } from '../connection/api-client';
import { describeRunStart, isNotInConfig } from '../terminal/import-text';
import { wrap } from '../terminal/layout';
import { printNotice } from '../terminal/output';
import { describeFailures } from '../terminal/sweep-text';
import { attendRun } from './attend-run';
import { dryRunOf } from './dry-run';
import { importConfig, type RunOptions } from './import-config';
import type { RunEstimate, RunReport } from './run-report';

/** Imports a config, stays with its run, and reports on that run's own rows. */
export async function runConfig(
  api: ApiClient,
  loaded: LoadedConfig,
  options: RunOptions & { sample?: number },
  signal: AbortSignal,
): Promise<RunReport | RunEstimate> {
  const { arena, onlyCases } = loaded.config;
  const sweep = { sample: options.sample, cases: options.live ? undefined : onlyCases };
  const imported = await importConfig(api, loaded, { ...options, sweep });
  const { estimate, retired } = imported;
  for (const { message } of imported.warnings) printNotice(`warning: ${message}`);
  if (estimate) return dryRunOf(loaded, imported, estimate);

  printNotice(describeRunStart(imported));
  const run = await attendRun(api, loaded, imported, signal);
  const { id: runId, sweeps } = run;
  const warnings = sweeps.flatMap((sweep) => sweep.warnings);
  for (const note of [...sweeps.flatMap(describeFailures), ...warnings.map(({ message }) => message)])
    printNotice(wrap(`warning: ${note}`, '  '));

  const own = { arena, query: { run: runId } };
  const rank = await api.rank(own);
  return {
    arena,
    runId,
    branch: imported.branch ?? null,
    calls: run.calls,
    savings: run.savings,
    callers: sweeps.flatMap((sweep) => sweep.callers),
    commands: run.commands,
    goal: sweeps.at(-1)?.goal ?? null,
    unfinished: run.unfinished,
    retired,
    warnings: [...imported.warnings, ...warnings],
    localWarnings: run.localWarnings,
    rank: { ...rank, warnings: [...rank.warnings, ...imported.warnings.filter(isNotInConfig)] },
    agree: await api.agree(own),
    compare: asSteps(await api.compare(own)),
    checks: await api.checkPassRates(own),
  };
}
