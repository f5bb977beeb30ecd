import { Injectable } from '@nestjs/common';
import { InputError, type RunAdvance, type SweepProgress } from '@tiebreak/contracts';
import type { Run, RunResult } from '@tiebreak/contracts/api';
import { Store } from '@tiebreak/database';
import { ArenasService } from '../arenas/arenas.service';
import { KeysService } from '../calls/keys/keys.service';
import { SequencesService } from '../reports/comparisons/sequences.service';
import { ChangedBattlesRepository } from '../reports/fitting/changed-battles.repository';
import { AttendanceRepository } from './attendance/attendance.repository';
import { AttendanceService } from './attendance/attendance.service';
import { awaitingBatches, COMMAND_NEEDED, needsCommand } from './detached-runs';
import { GatesService } from './gates/gates.service';
import { EarlierResponsesService } from './local-work/earlier-responses.service';
import type { RunEntity } from './run.entity';
import { toRun } from './run.mapper';
import type { PlannedStep } from './run-state';
import { isHalted, whyStopped, whyUnfinished, withBudgetLeft } from './run-steps';
import { RunsRepository } from './runs.repository';
import { RunSavingsService } from './savings/run-savings.service';
import { isAbandoned } from './sweeps/abandonment';
import { SweepsService } from './sweeps/sweeps.service';

const isAtWork = ({ status, working }: SweepProgress) => status === 'running' || working;

/** Whether another try, or another server that has the keys, may get further. */
const isRetryable = ({ local, state }: RunEntity, { code }: InputError) =>
  code === 'server-ending' || (code === 'key-unset' && !local && state.sweeps.length > 0);

/** Takes a run from step to step. Any process can, since all of a run's state is in the store. */
@Injectable()
export class RunProgressService {
  constructor(
    private readonly store: Store,
    private readonly arenas: ArenasService,
    private readonly runs: RunsRepository,
    private readonly attendance: AttendanceRepository,
    private readonly sweeps: SweepsService,
    private readonly sequences: SequencesService,
    private readonly changedBattles: ChangedBattlesRepository,
    private readonly gates: GatesService,
    private readonly savings: RunSavingsService,
    private readonly earlier: EarlierResponsesService,
    private readonly attendanceService: AttendanceService,
    private readonly keys: KeysService,
  ) {}

  async get(arena: string, id: number): Promise<Run> {
    const run = await this.find(arena, id);
    return toRun(run, await this.currentSweep(arena, run));
  }

  /** Goes on until the run must wait or has ended. Sending the same again changes nothing. */
  advance(arena: string, id: number, update: RunAdvance = {}): Promise<Run> {
    return this.store.withLock(`run:${id}`, async () => {
      const run = await this.find(arena, id);
      if (run.result && !run.abandoned) return toRun(run);
      if (run.abandoned) await this.attendance.noteAttended(id);
      run.result = null;
      run.state.interrupted ||= update.interrupted;
      run.state.commandGaveUp ||= update.commandGaveUp;
      run.state.commandsUnfinished = update.commandsUnfinished;
      try {
        if (!run.state.begun) await this.begin(arena, run);
        const sweep = await this.takeSteps(arena, run, update);
        const detaches = update.detach && sweep?.awaitsBatches;
        if (detaches) run.state.detached = true;
        await this.runs.saveProgress(run);
        return detaches ? await this.toDetachedRun(arena, run, sweep) : toRun(run, sweep);
      } catch (error) {
        if (error instanceof InputError && !isRetryable(run, error))
          await this.runs.endUnfinished({ code: error.code, message: error.message }, id);
        throw error;
      }
    });
  }

  private async begin(arena: string, run: RunEntity): Promise<void> {
    await this.attendanceService.endDetachedBefore(run.id);
    run.state.continuesRun = await this.attendance.findContinued(run.id);
    await this.earlier.takeFor(arena, run);
    if (!run.manifest.gateRequest) await this.sequences.inherit(await this.arenas.view(arena, run.id));
    run.state.begun = true;
  }

  /** Gives the sweep that the run waits for, if that is what it waits for. */
  private async takeSteps(
    arena: string,
    run: RunEntity,
    update: RunAdvance,
  ): Promise<SweepProgress | undefined> {
    const { state } = run;
    while (!run.result) {
      const [step] = state.steps;
      if (!step) {
        await this.planOrEnd(arena, run);
        continue;
      }
      if (step.kind === 'sweep') {
        const sweep = await this.currentSweep(arena, run);
        if (!sweep && !isHalted(state)) return this.startSweep(arena, run, step, update);
        if (sweep && isAtWork(sweep)) return sweep;
        if (sweep && isAbandoned(sweep) && !isHalted(state))
          return this.sweeps.takeUp(arena, sweep.id, update.keys);
        if (sweep && isAbandoned(sweep)) await this.sweeps.pauseRun(run.id, whyStopped(state)!);
        if (sweep) state.sweeps.push(sweep);
      } else if (state.detached) {
        if (needsCommand(run.manifest, step) && !isHalted(state)) run.result = { unfinished: COMMAND_NEEDED };
      } else if (update.done !== state.stepsDone && !isHalted(state)) {
        return undefined;
      }
      state.steps.shift();
      state.stepsDone++;
    }
    return undefined;
  }

  /** The run as its command reports it on leaving. That result is not stored, since the run goes on. */
  private async toDetachedRun(arena: string, run: RunEntity, sweep: SweepProgress): Promise<Run> {
    const { manifest } = run;
    const unfinished = awaitingBatches(sweep);
    const view = await this.arenas.view(arena, run.id);
    const gate =
      manifest.gate && (await this.gates.reportSoFar(view, { ...manifest, gate: manifest.gate }, unfinished));
    const state = { ...run.state, sweeps: [...run.state.sweeps, sweep] };
    return toRun({ ...run, state, result: { unfinished, gate } });
  }

  private async planOrEnd(arena: string, run: RunEntity): Promise<void> {
    const { manifest, state } = run;
    if (!manifest.gateRequest) {
      return this.end(arena, run, { unfinished: whyUnfinished(manifest, state) ?? null });
    }
    const view = await this.arenas.view(arena, run.id);
    if (!manifest.gate) return this.gates.begin(view, run);
    const next = await this.gates.next(view, { ...manifest, gate: manifest.gate }, state);
    if ('result' in next) await this.end(arena, run, next.result);
    else Object.assign(state, next);
  }

  private async end(arena: string, run: RunEntity, result: RunResult): Promise<void> {
    run.state.changedBattles = await this.changedBattles.listToKeep(await this.arenas.view(arena, run.id));
    run.result = { ...result, savings: await this.savings.atEnd(run, result) };
  }

  private async startSweep(
    arena: string,
    run: RunEntity,
    { kind, resumes, ...step }: PlannedStep & { kind: 'sweep' },
    { keys = this.keys.borrowedFor(run.arenaId, run.id) }: RunAdvance,
  ): Promise<SweepProgress> {
    // Saved first, so that after a crash the new sweep is taken for this step's, and no earlier one's.
    await this.runs.saveProgress(run);
    const { scope } = run.manifest;
    const request = { ...scope, ...step, options: withBudgetLeft(scope.options, run.state), keys };
    return this.sweeps.start(await this.arenas.view(arena, run.id), request, {
      resumes,
      continuesRun: run.state.continuesRun,
    });
  }

  /** The run's first sweep that its state does not list as ended. */
  private async currentSweep(arena: string, { id, state }: RunEntity): Promise<SweepProgress | undefined> {
    const sweepId = (await this.runs.listSweepIds(id))[state.sweeps.length];
    return sweepId === undefined ? undefined : this.sweeps.progress(arena, sweepId);
  }

  async find(arena: string, id: number): Promise<RunEntity> {
    const run = await this.runs.find((await this.arenas.byName(arena)).id, id);
    if (!run) throw new InputError('unknown-run', `The arena "${arena}" has no run ${id}.`);
    return run;
  }
}
