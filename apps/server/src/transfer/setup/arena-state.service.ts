import { Injectable } from '@nestjs/common';
import {
  type ArenaState,
  callersOfJudge,
  type CostProblem,
  type Endpoint,
  hasEndpoint,
  type Judge,
  type KeyStatus,
} from '@tiebreak/contracts';
import { FORMAT_NAMES } from '@tiebreak/formats';
import { hasPrice, worstCaseCost } from '@tiebreak/providers';
import { ArenasService } from '../../arenas/arenas.service';
import { ContentsRepository } from '../../arenas/setup/contents.repository';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import { builtInRubrics } from '../../arenas/setup/stored-setup';
import { ConnectionsService } from '../../calls/connections/connections.service';
import { SweepFactsRepository } from '../../reports/fitting/sweep-facts.repository';
import { SweepsRepository } from '../../runs/sweeps/sweeps.repository';
import { withKnownBaseline } from './known-baseline';

/** Everything that the setup pages show of an arena. */
@Injectable()
export class ArenaStateService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly setups: SetupRepository,
    private readonly contents: ContentsRepository,
    private readonly connections: ConnectionsService,
    private readonly sweeps: SweepsRepository,
    private readonly sweepFacts: SweepFactsRepository,
  ) {}

  async of(name: string): Promise<ArenaState> {
    const arena = await this.arenas.view(name);
    const { rubric, settings, contestants, judges } = await this.setups.load(arena);
    const answers = await this.contents.countAnswers(arena.id);
    const latestSweep = await this.sweeps.findLatest(arena.id);
    const sweepOptions = await this.sweepFacts.findLatestOptions(arena);
    return {
      ...(await this.contents.count(arena.id)),
      latestSweep: latestSweep?.id ?? null,
      sweepOptions: sweepOptions && withKnownBaseline(sweepOptions, contestants),
      contestants: (await this.withStatus(contestants)).map((contestant) => ({
        ...contestant,
        responses: answers.get(contestant.settings.name) ?? 0,
      })),
      judges: await this.withStatus(judges),
      rubric,
      settings,
      live: arena.live,
      builtInRubrics: builtInRubrics(),
      formats: FORMAT_NAMES,
    };
  }

  private withStatus<Settings extends Partial<Endpoint> & Pick<Judge, 'name' | 'cascade'>>(
    byName: Map<string, Settings>,
  ) {
    return Promise.all(
      [...byName.values()].map(async (settings) => {
        const endpoints = callersOfJudge(settings).filter(hasEndpoint);
        const keys = await Promise.all(endpoints.map((endpoint) => this.connections.keyStatus(endpoint)));
        // Of a cascade's two judges, it tells of the one that needs attention.
        const key = keys.find(isUnusable) ?? keys.find(({ variable }) => variable) ?? keys[0] ?? null;
        return { settings, key, costProblem: endpoints.map(costProblemOf).find(Boolean) ?? null };
      }),
    );
  }
}

const isUnusable = ({ variable, set, paired }: KeyStatus) => variable !== null && !(set && paired);

function costProblemOf(settings: Endpoint): CostProblem | null {
  if (!hasPrice(settings)) return 'unknown-price';
  return worstCaseCost(settings, { messages: [] }) === undefined ? 'unbounded-output' : null;
}
