import { Injectable } from '@nestjs/common';
import { InputError, type SweepEstimate, type SweepProgress, type SweepRequest } from '@tiebreak/contracts';
import type { User } from '../access/user';
import type { ArenaView } from '../arenas/arena-view';
import { ArenasService } from '../arenas/arenas.service';
import { ImportsRepository } from '../arenas/history/imports.repository';
import { CasesRepository } from '../arenas/records/cases.repository';
import type { RecordSource } from '../arenas/records/record-source';
import { SetupRepository } from '../arenas/setup/setup.repository';
import { toListedSetup } from '../arenas/setup/stored-setup';
import type { Keys } from '../calls/keys/find-key';
import { RunRowsRepository } from './records/run-rows.repository';
import { commandsOf, manifestOf, rowChoiceOf, type RunPlan } from './run-plan';
import { RunProgressService } from './run-progress.service';
import type { PlannedStep } from './run-state';
import { stepsFor } from './run-steps';
import { type NewRun, RunsRepository } from './runs.repository';
import { requestOf, type SweepStart } from './sweeps/sweep-spec';
import { type SweepId, SweepsService } from './sweeps/sweeps.service';

export type RunOrigin = Pick<NewRun, 'arenaId' | 'importId' | 'actorId' | 'branch' | 'git'>;

/** Starts runs. `RunProgressService` takes them from step to step. */
@Injectable()
export class RunsService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly setups: SetupRepository,
    private readonly cases: CasesRepository,
    private readonly imports: ImportsRepository,
    private readonly runs: RunsRepository,
    private readonly rows: RunRowsRepository,
    private readonly sweeps: SweepsService,
    private readonly progress: RunProgressService,
  ) {}

  /** Stores a run with the list of its rows. Call it inside `ArenasService.exclusively`, before its import is published. */
  async record(origin: RunOrigin, plan: RunPlan, source: RecordSource, only?: PlannedStep): Promise<number> {
    const manifest = manifestOf(plan);
    const steps = plan.gate ? [] : only ? [only] : stepsFor(manifest, { cases: plan.scope.cases });
    const id = await this.runs.add({
      ...origin,
      local: manifest.has.localClient,
      setup: toListedSetup(plan.setup),
      commands: commandsOf(plan),
      manifest,
      state: { steps, stepsDone: 0, sweeps: [] },
    });
    await this.rows.takeRows(origin.arenaId, id, source, rowChoiceOf(plan));
    return id;
  }

  async estimate(name: string, request: SweepRequest, signal?: AbortSignal): Promise<SweepEstimate> {
    return this.sweeps.estimate(await this.arenas.view(name), request, signal);
  }

  /** As a run of that one sweep. */
  async startSweep(
    user: User,
    name: string,
    request: SweepRequest,
    start: SweepStart = {},
  ): Promise<SweepProgress> {
    const step = { kind: 'sweep', generate: request.generate, ...start } as const;
    const id = await this.recordOnArena(user, name, request, step);
    const { step: next, sweeps } = await this.progress.advance(name, id, { keys: request.keys });
    return next?.kind === 'sweep' ? next.sweep : sweeps[0]!;
  }

  async stopSweep(name: string, id: SweepId, status: 'paused' | 'cancelled'): Promise<SweepProgress> {
    const sweep = await this.sweeps.stop(name, id, status);
    const run = sweep.runId === null ? undefined : await this.progress.find(name, sweep.runId);
    // It has no command that would end it, and there may be no server.
    if (run?.state.detached && sweep.reason) await this.runs.endUnfinished(sweep.reason, run.id);
    return sweep;
  }

  /** A new sweep over the same work, under the arena's present settings and with a fresh budget. */
  async resumeSweep(
    user: User,
    name: string,
    id: SweepId,
    keys: Keys | undefined,
    resumes: SweepStart['resumes'],
  ): Promise<SweepProgress> {
    const request = await this.sweeps.requestToResume(name, id, keys);
    const arena = await this.arenas.byName(name);
    const { contestants, judges } = await this.setups.load(arena);
    const cases = new Set(await this.cases.listKeys(arena.id));
    // Some may have been retired since.
    const left = {
      cases: request.cases?.filter((key) => cases.has(key)),
      contestants: request.contestants?.filter((key) => contestants.has(key)),
      judges: request.judges?.filter((key) => judges.has(key)),
    };
    return this.startSweep(user, name, { ...request, ...left }, { resumes });
  }

  /** As after a second click. It would pay for no call twice, but it would double the budget. */
  private async refuseSecondStart({ id, name }: ArenaView, { setup, scope }: RunPlan): Promise<void> {
    const first = await this.runs.findAtSameWork(id, toListedSetup(setup), scope);
    if (first === undefined) return;
    throw new InputError(
      'sweep-running',
      `Run ${first} is already doing this work on "${name}". Wait for its sweep, or cancel it.`,
    );
  }

  /** A run without a config, of the arena as it is. */
  private recordOnArena(
    user: User,
    name: string,
    request: SweepRequest,
    step: PlannedStep & { kind: 'sweep' },
  ): Promise<number> {
    return this.arenas.exclusively(name, async () => {
      const arena = await this.arenas.view(name);
      const scope = requestOf(await this.sweeps.check(arena, request, step));
      const plan = { scope, setup: await this.setups.load(arena) };
      await this.refuseSecondStart(arena, plan);
      const importId = await this.imports.addWithoutFile(arena.id, 'a run');
      const origin = { arenaId: arena.id, importId, actorId: user.id, branch: null, git: null };
      const id = await this.record(origin, plan, arena.source, step);
      await this.imports.publish([importId], null);
      return id;
    });
  }
}
