import { Injectable } from '@nestjs/common';
import type { Judge, SweepEstimate, SweepOptions } from '@tiebreak/contracts';
import type { User } from '../../access/user';
import type { ArenaView } from '../../arenas/arena-view';
import { ArenasService } from '../../arenas/arenas.service';
import { ImportsRepository } from '../../arenas/history/imports.repository';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import { type StoredSetup, withSetup } from '../../arenas/setup/stored-setup';
import type { Keys } from '../../calls/keys/find-key';
import type { RunPlan } from '../run-plan';
import { RunsService } from '../runs.service';
import type { Inquiry } from '../stages/inquiry/inquiry';
import { requestOf, type SweepWork } from '../sweeps/sweep-spec';
import { SweepsService } from '../sweeps/sweeps.service';

export interface InquiryRequest extends Inquiry {
  /** The arena need not have them, and does not get them. */
  judges: Judge[];
  /** Its budget, its seed and `settleByChecks`. */
  options: SweepOptions;
  keys?: Keys;
}

export interface InquiryStart {
  /** The branch that its run is listed under, such as `judge calibration`. Git allows no name with a space. */
  branch: string;
  /** A command takes the run to its end, with `advanceRun`. Otherwise a standalone server does. */
  attended: boolean;
}

const NO_LOCAL_WORK = { contestants: [], versioned: [], regenerate: [], checks: [] };

/** An inquiry is a run of one sweep on a branch, so the arena shows nothing of it. Its votes are in `inquiry_votes`. */
@Injectable()
export class InquiriesService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly setups: SetupRepository,
    private readonly imports: ImportsRepository,
    private readonly runs: RunsService,
    private readonly sweeps: SweepsService,
  ) {}

  async estimate(name: string, request: InquiryRequest, signal?: AbortSignal): Promise<SweepEstimate> {
    return this.estimateOn(await this.arenas.view(name), request, signal);
  }

  async estimateOn(arena: ArenaView, request: InquiryRequest, signal?: AbortSignal): Promise<SweepEstimate> {
    return this.sweeps.estimate(await this.withJudges(arena, request.judges), workOf(request), signal);
  }

  /** Stores the run, which makes no call until it is advanced. */
  record(user: User, name: string, request: InquiryRequest, start: InquiryStart): Promise<number> {
    return this.arenas.exclusively(name, async () => {
      const arena = await this.withJudges(await this.arenas.view(name), request.judges);
      const work = workOf(request);
      const scope = requestOf(await this.sweeps.check(arena, work));
      const plan: RunPlan = {
        scope,
        setup: arena.setup,
        local: start.attended ? NO_LOCAL_WORK : undefined,
        // Only the listed cases, with every trial of their responses.
        files: { cases: scope.cases, responders: scope.contestants, voters: [], eventVotes: null },
      };
      const importId = await this.imports.addWithoutFile(arena.id, 'a run');
      const origin = { arenaId: arena.id, importId, actorId: user.id, branch: start.branch, git: null };
      const step = { kind: 'sweep', generate: false, inquiry: work.inquiry } as const;
      const id = await this.runs.record(origin, plan, arena.source, step);
      await this.imports.publish([importId], null);
      return id;
    });
  }

  private async withJudges(arena: ArenaView, judges: Judge[]): Promise<ArenaView & { setup: StoredSetup }> {
    const stored = await this.setups.load(arena);
    return { ...arena, setup: withSetup({ ...stored, judges: new Map() }, { judges }) };
  }
}

function workOf({ battles, repeats, options, keys }: InquiryRequest): SweepWork {
  return {
    options: { ...options, pairs: 'all', baseline: undefined, order: 'both' },
    cases: [...new Set(battles.map((battle) => battle.case))],
    contestants: [...new Set(battles.flatMap(({ pair }) => pair))],
    generate: false,
    inquiry: { battles, repeats },
    keys,
  };
}
