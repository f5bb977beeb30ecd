import { Injectable } from '@nestjs/common';
import type { CalibrationScope } from '@tiebreak/contracts';
import {
  type BattleName,
  DEFAULT_HOLDOUT,
  type HoldoutRecord,
  isInPart,
  type SettledBattle,
} from '@tiebreak/stats';
import type { Arena } from '../../arenas/arena.entity';
import type { ArenaView } from '../../arenas/arena-view';
import { ArenasService } from '../../arenas/arenas.service';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import { ReportsService } from '../../reports/fitting/reports.service';
import { type ListedJudgeVote, BattleVotesRepository } from './battle-votes.repository';
import { isComplete, namesInRuns, votesOf } from './candidate-votes';
import { CandidatesRepository, type NewCandidate } from './candidates.repository';
import { HoldoutRepository } from './holdout.repository';
import { type RosterEntry, rosterOf } from './roster';

export interface VotingEntry extends RosterEntry {
  /** By the battle's place in `battles`. */
  votes: Map<number, ListedJudgeVote[]>;
  /** The places of the battles that it can be asked about, and lacks a usable vote on. */
  missing: number[];
}

/** One part of an arena's labelled battles, with the candidates' votes on it. */
export interface CalibrationState {
  arena: Arena;
  share: number;
  records: HoldoutRecord[];
  battles: SettledBattle[];
  /** Those of the other part. No vote on them is read. */
  others: SettledBattle[];
  candidates: VotingEntry[];
}

export interface Assumptions {
  share?: number;
  drafts?: NewCandidate[];
  /** In place of the arena as it is. */
  view?: ArenaView;
}

@Injectable()
export class CalibrationReader {
  constructor(
    private readonly arenas: ArenasService,
    private readonly setups: SetupRepository,
    private readonly reports: ReportsService,
    private readonly candidates: CandidatesRepository,
    private readonly holdouts: HoldoutRepository,
    private readonly votes: BattleVotesRepository,
  ) {}

  /** Whoever shows the holdout's votes must first see to it that the look is on record. */
  async read(name: string, scope: CalibrationScope, assumed: Assumptions = {}): Promise<CalibrationState> {
    const arena = assumed.view ?? (await this.arenas.view(name));
    const records = await this.holdouts.list(arena.id);
    const share = assumed.share ?? records.at(-1)?.share ?? DEFAULT_HOLDOUT;
    const all = await this.listSettled(arena, scope);
    const isWanted = (battle: SettledBattle) => isInPart(battle, share, scope.part ?? 'open');
    const battles = all.filter(isWanted);

    const stored = await this.votes.listStored(arena, battles, false);
    const voters = new Map(
      stored.map(({ voter, revision }) => [`${voter}\0${revision}`, { name: voter!, revision }]),
    );
    const known = {
      rubric: arena.rubric,
      revisions: await this.setups.listJudgeRevisions(arena.id),
      tried: [...(assumed.drafts ?? []), ...(await this.candidates.list(arena.id))],
      voters: [...voters.values()],
    };
    const roster = rosterOf(known, scope);
    const votes = await this.votesOfEach(arena, roster, battles, stored, false);
    const askable = [...(await this.votes.listWithTexts(arena, battles))];
    const candidates = roster.map((entry, at) => {
      const { settings } = entry;
      const missing = settings ? askable.filter((place) => !isComplete(settings, votes[at]!.get(place))) : [];
      return { ...entry, votes: votes[at]!, missing };
    });
    return { arena, share, records, battles, others: all.filter((battle) => !isWanted(battle)), candidates };
  }

  /** Each candidate's votes on these battles, with their justifications and criteria. */
  async readInFull(arena: Arena, roster: RosterEntry[], battles: BattleName[]) {
    const stored = await this.votes.listStored(arena, battles, true);
    return this.votesOfEach(arena, roster, battles, stored, true);
  }

  private listSettled(
    arena: ArenaView,
    { category, where, track }: CalibrationScope,
  ): Promise<SettledBattle[]> {
    const request = { kind: 'settled', query: { category, where, track }, showsHidden: true } as const;
    return arena.staged
      ? this.reports.reportOnStaged(arena, request)
      : this.reports.report(arena.name, request);
  }

  private async votesOfEach(
    arena: Arena,
    roster: RosterEntry[],
    battles: BattleName[],
    stored: ListedJudgeVote[],
    withTexts: boolean,
  ) {
    const runs = await this.candidates.listRuns(arena.id);
    const names = roster.map((entry) => namesInRuns(entry, arena.rubric, runs));
    const runIds = [...new Set(names.flatMap((ofEntry) => [...ofEntry.keys()]))];
    const votes = stored.concat(await this.votes.listAsked(arena, runIds, battles, withTexts));
    return roster.map((entry, at) => votesOf(entry, names[at]!, votes));
  }
}
