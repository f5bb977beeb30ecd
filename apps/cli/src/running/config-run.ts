import {
  type CallCounts,
  hasEndpoint,
  type ImportPart,
  type ImportResult,
  type SweepProgress,
  withoutProviderMessages,
} from '@tiebreak/contracts';
import { type SweepRequest, type SweepScope, totalCalls, type Warning } from '@tiebreak/contracts';
import { counted, formatPercent } from '@tiebreak/stats';
import { partsOf } from '../commands/import.command';
import type { LoadedConfig } from '../config/load-config';
import type { ApiClient } from '../connection/api-client';
import { sendImport } from '../connection/send-import';
import { LocalCommands } from './local-commands';
import { runSweep } from './watch-sweep';

export interface LoadOptions {
  replace?: boolean;
  dryRun?: boolean;
  /** Narrows or changes the sweep that the config describes. */
  sweep?: Partial<SweepRequest>;
}

/** One run of a config: loading it, and then any number of stretches of work under its one budget. */
export class ConfigRun {
  readonly sweeps: SweepProgress[] = [];
  readonly commands: LocalCommands;
  private keys?: Record<string, string>;
  private shown = (progress: SweepProgress) => progress;

  constructor(
    private readonly api: ApiClient,
    private readonly loaded: LoadedConfig,
    private readonly signal: AbortSignal,
  ) {
    this.commands = new LocalCommands(api, loaded.config.arena, loaded.folder, signal);
  }

  get calls(): CallCounts {
    return totalCalls(this.sweeps.map(({ calls }) => calls));
  }

  /** Stores the setup and the files, all or nothing, once the sweep is known to be possible. */
  async load({ replace, dryRun, sweep }: LoadOptions): Promise<ImportResult & { sweep: SweepScope }> {
    const { config, setup, files } = this.loaded;
    const callers = sweep?.contestants && [...sweep.contestants, ...config.judges.map(({ name }) => name)];
    // A remote server has keys of its own.
    if (this.api.local && !dryRun) this.keys = this.loaded.readKeys(callers);
    async function* parts(): AsyncGenerator<ImportPart> {
      for (const { path, ...flags } of files) yield* partsOf([path], flags);
    }
    const header = { setup, replace, dryRun, sweep: { options: config.sweep, ...sweep, keys: this.keys } };
    return (await sendImport(this.api, config.arena, header, parts())) as ImportResult & {
      sweep: SweepScope;
    };
  }

  /** For a run whose output others will read. */
  withholdProviderMessages(): void {
    const message = 'The message may quote a hidden case. --include-hidden shows it.';
    this.shown = (progress) => withoutProviderMessages(progress, message);
  }

  /** Generates, verifies and judges what is missing within the scope. */
  async work(scope: SweepScope): Promise<void> {
    const { checks } = this.loaded.config;
    const contestants = this.loaded.config.contestants.filter(({ name }) => scope.contestants.includes(name));
    for (const contestant of contestants) {
      if (contestant.command) await this.commands.generate(contestant, contestant.command, scope.cases);
    }
    // Command checks run here, between the server's generating and its judging.
    const generatesFirst = checks.length > 0 && contestants.some(hasEndpoint);
    if (generatesFirst) await this.sweep({ ...scope, judges: [] });
    await this.commands.verify(checks, scope);
    await this.sweep({ ...scope, generate: !generatesFirst });
  }

  /** Asks the scope's model judges about control battles, made from the baseline's responses. */
  askControls(scope: SweepScope, baseline: string): Promise<void> {
    return this.sweep({ ...scope, controls: { baseline } });
  }

  /** Why no more work can be done in this run, if that is so. */
  stopped(): Warning | undefined {
    if (this.signal.aborted) return { code: 'interrupted', message: 'The run was interrupted.' };
    const stopped = this.sweeps.find(({ status }) => status !== 'finished');
    if (stopped) return stopped.reason!;
    const message = 'A command failed every time, so it was not run on the other cases.';
    return this.commands.counts.left > 0 ? { code: 'caller-paused', message } : undefined;
  }

  /** Why the work is not done, if it is not. A command's own crashes are results: a gate counts them as losses. */
  unfinished(): Warning | undefined {
    const { failed, planned } = this.calls;
    return this.stopped() ?? this.tooManyFailures(failed, planned);
  }

  /** Why the run is worth repeating for the sake of its local commands, if it is. */
  failedCommands(): Warning | undefined {
    const { failed, planned, checksNotRun } = this.commands.counts;
    const message = `A command check could not run ${counted(checksNotRun, 'time')}.`;
    return (
      this.tooManyFailures(failed, planned) ??
      (checksNotRun > 0 ? { code: 'checks-not-run', message } : undefined)
    );
  }

  private tooManyFailures(failed: number, planned: number): Warning | undefined {
    const { maxFailureRate } = this.loaded.config.sweep;
    const rate = failed / (planned || 1);
    if (rate <= maxFailureRate) return undefined;
    const message = `${formatPercent(rate)} of the calls failed, and "maxFailureRate" allows ${formatPercent(maxFailureRate)}.`;
    return { code: 'too-many-failures', message };
  }

  private async sweep(request: SweepRequest): Promise<void> {
    // Someone has paused or cancelled this run.
    if (this.sweeps.some(({ status, reason }) => status === 'cancelled' || reason?.code === 'paused-by-user'))
      return;
    const { maxCalls, maxCost } = request.options;
    const committed = this.sweeps.reduce((sum, sweep) => sum + sweep.committed, 0);
    const options = {
      ...request.options,
      maxCalls: maxCalls === undefined ? undefined : maxCalls - this.calls.made,
      maxCost: maxCost === undefined ? undefined : Math.max(0, maxCost - committed),
    };
    const progress = await runSweep(
      this.api,
      this.loaded.config.arena,
      { ...request, options, keys: this.keys },
      this.signal,
      this.shown,
    );
    if (progress) this.sweeps.push(this.shown(progress));
  }
}
