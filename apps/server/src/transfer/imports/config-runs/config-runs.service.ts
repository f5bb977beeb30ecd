import { Injectable } from '@nestjs/common';
import { type ImportHeader, type ImportResult, InputError, type SweepRequest } from '@tiebreak/contracts';
import type { ArenaView } from '../../../arenas/arena-view';
import { CasesRepository } from '../../../arenas/records/cases.repository';
import { STAGED } from '../../../arenas/records/record-source';
import type { Replacing } from '../../../arenas/setup/setup.service';
import type { StoredSetup } from '../../../arenas/setup/stored-setup';
import { GateFiltersService } from '../../../runs/gates/gate-filters.service';
import { LocalWorkService } from '../../../runs/local-work/local-work.service';
import { RunRowsRepository } from '../../../runs/records/run-rows.repository';
import { madeAnew } from '../../../runs/run-plan';
import { RunsService } from '../../../runs/runs.service';
import { SweepsService } from '../../../runs/sweeps/sweeps.service';
import type { ImportToPublish } from '../publishing.service';
import { ArchivingService } from '../staging/archiving.service';
import { OwnRowsService } from './own-rows.service';
import { setupOfRun, withArenaContestants } from './run-setup';
import type { StagedConfig } from './staged-config';
import { UnaskedWorkService } from './unasked-work.service';

/** A branch may change anything, since the arena shows none of it. A gate makes a changed command's responses anew. */
export function replacingOf({ replace = false, run }: ImportHeader): Replacing {
  const anew = madeAnew(run ?? {});
  const commands = run?.gate ? run.local.contestants : [...anew, ...(run?.local.replaceable ?? [])];
  // Responses that are made anew show by themselves whether the command has changed.
  const candidate = commands.find((name) => name === run?.gate?.candidate && !anew.includes(name));
  return { any: replace || run?.branch !== undefined, commands, candidate };
}

type Prepared = Pick<ImportResult, 'sweep' | 'groupSizes' | 'estimate' | 'localWork' | 'runId'>;

/** Makes a run of a config, with the rows that it would have on a fresh store and the work that need not be repeated. */
@Injectable()
export class ConfigRunsService {
  constructor(
    private readonly runs: RunsService,
    private readonly cases: CasesRepository,
    private readonly rows: RunRowsRepository,
    private readonly sweeps: SweepsService,
    private readonly localWork: LocalWorkService,
    private readonly archiving: ArchivingService,
    private readonly ownRows: OwnRowsService,
    private readonly unasked: UnaskedWorkService,
    private readonly gateFilters: GateFiltersService,
  ) {}

  /** Checks the sweep that is to follow an import, and stores its run if it has one. */
  async prepare({ user, checked }: ImportToPublish, given: StagedConfig, view: ArenaView): Promise<Prepared> {
    const config = withArenaContestants(given, checked.setup);
    const { header, received, staged } = config;
    if (!header.run) return header.sweep ? this.preview(config, checked.setup, config.cases) : {};
    const { branch = null, git = null, local, gate } = header.run;
    const origin = { arenaId: staged.arenaId, importId: staged.importIds[0]!, actorId: user.id, branch, git };
    const setup = setupOfRun(checked.setup, header, received.names.contestants);

    return this.ownRows.withoutLeftovers(
      config,
      checked,
      setup,
      async ({ cases, sweptCases, eventVotes }) => {
        const preview = await this.preview(config, setup, sweptCases);
        const scope = preview.sweep!;
        if (gate) await this.gateFilters.check(view, staged.setup, scope.cases, gate);
        if (local.noSandbox && (await this.cases.listOnFiles(staged.arenaId, STAGED, scope.cases)).length > 0)
          throw new InputError('no-sandbox', local.noSandbox);
        if (header.dryRun) {
          const asked = [...setup.contestants.values()].filter(({ name }) =>
            local.contestants.includes(name),
          );
          const rows = { id: staged.arenaId, source: STAGED };
          return { ...preview, localWork: await this.localWork.preview(rows, asked, scope.cases) };
        }
        const files = {
          cases,
          responders: [...received.names.responders],
          voters: [...received.voters],
          eventVotes,
        };
        const runId = await this.runs.record(origin, { setup, scope, local, gate, files }, STAGED);
        // Sweeps and raters have gone on meanwhile, on the texts that this config replaces.
        if (await this.archiving.archiveLatecomers(staged))
          await this.rows.removeReplacedBy(runId, staged.importIds);
        await this.rows.invertSelfNaming(runId, checked.selfNaming.wrong);
        if (!config.isNewArena) await this.unasked.remove(runId, setup, scope, received);
        return { ...preview, runId };
      },
    );
  }

  private preview(config: StagedConfig, setup: StoredSetup, cases: string[]): Promise<Prepared> {
    const { header, staged, signal } = config;
    const request = { ...scopeOf(config, cases), ...header.sweep! };
    return this.sweeps.preview(staged.arenaId, setup, request, header.dryRun ?? false, signal);
  }
}

/** A run covers only what its config and files name. */
function scopeOf({ header: { setup }, received }: StagedConfig, cases: string[]): Partial<SweepRequest> {
  const namesOf = (list: { name: string }[] = []) => list.map(({ name }) => name);
  return {
    cases: cases.length > 0 ? cases : undefined,
    contestants: [...new Set([...namesOf(setup?.contestants), ...received.names.responders])],
    judges: namesOf(setup?.judges),
  };
}
