import { type SweepProgress, withoutProviderMessages } from '@tiebreak/contracts';
import type { Run, RunResult, RunStep } from '@tiebreak/contracts/api';
import { counted, formatCount } from '@tiebreak/stats';
import type { LoadedConfig } from '../config/load-config';
import type { ApiClient } from '../connection/api-client';
import { printNotice } from '../terminal/output';
import { withHeartbeat } from './heartbeat';
import type { ImportedConfig } from './import-config';
import { LocalCommands, whyRepeatCommands } from './local-commands';
import { retryWhileAway } from './retry-while-away';
import type { RunReport } from './run-report';
import { watchSweep } from './watch-sweep';
import { watchCommandFiles } from './written-files';

const WITHHELD = 'The message may quote a hidden case. --include-hidden shows it.';

export type EndedRun = Pick<Run, 'id' | 'sweeps' | 'calls'> &
  RunResult &
  Pick<RunReport, 'commands' | 'localWarnings'>;

/**
 * Stays with the run of an imported config to its end. The server decides each step and
 * keeps the budget. This machine shows the progress, and runs the local contestants and checks.
 */
export function attendRun(
  api: ApiClient,
  loaded: LoadedConfig,
  imported: ImportedConfig,
  signal: AbortSignal,
): Promise<EndedRun> {
  const address = { arena: loaded.config.arena, run: imported.runId! };
  return withHeartbeat(api, address, () => takeSteps(api, loaded, imported, signal));
}

async function takeSteps(
  api: ApiClient,
  { config, folder, locals, checkRevisions }: LoadedConfig,
  { sweep: scope, keys, runId, wait = true }: ImportedConfig,
  signal: AbortSignal,
): Promise<EndedRun> {
  const { arena, checks } = config;
  const address = { arena, run: runId! };
  const commands = new LocalCommands(api, address, folder, signal);
  const contestants = locals.filter(({ name }) => scope.contestants.includes(name));
  const writtenFiles = watchCommandFiles(config, folder);
  for (const contestant of contestants) await commands.checkCases(contestant, scope.cases);
  let run = await api.advanceRun({ ...address, body: { keys } });
  const shown = (sweep: SweepProgress) =>
    run.withholdsMessages ? withoutProviderMessages(sweep, WITHHELD) : sweep;

  async function attend(step: RunStep): Promise<void> {
    switch (step.kind) {
      case 'starting':
        return;
      case 'sweep':
        await watchSweep(api, step.sweep, signal, shown, wait);
        // A server can then take a gate through its later rounds, whose steps would do only this.
        if (!wait && checks.length === 0) await commands.verify([], [], scope);
        return;
      case 'checks':
        return commands.verify(checks, checkRevisions, { ...scope, cases: step.cases });
      case 'commands':
        for (const contestant of contestants) await commands.generate(contestant, step.cases);
    }
  }

  for (let before: typeof run | undefined; run.step;) {
    const { step, casesDone } = run;
    if (casesDone > (before?.casesDone ?? 0))
      printNotice(
        `${formatCount(casesDone)} of ${counted(scope.cases.length, 'case')} done. The gate needs more.`,
      );
    await attend(step);
    const update = {
      keys,
      done: 'number' in step ? step.number : undefined,
      commandGaveUp: commands.counts.left > 0,
      commandsUnfinished: whyRepeatCommands(commands.counts, config.sweep.maxFailureRate),
      interrupted: signal.aborted,
      detach: (!wait && !signal.aborted) || undefined,
    };
    before = run;
    run = await retryWhileAway(() => api.advanceRun({ ...address, body: update }), signal);
  }
  for (const message of writtenFiles()) printNotice(`warning: ${message}`);
  return {
    ...run.result!,
    id: run.id,
    sweeps: run.sweeps.map(shown),
    calls: run.calls,
    commands: commands.counts,
    localWarnings: commands.warnings.length > 0 ? commands.warnings : undefined,
  };
}
