import { Injectable } from '@nestjs/common';
import { judgeRevision } from '@tiebreak/judging';
import { callersOfJudge } from '@tiebreak/contracts';
import type { ArenaView } from '../../arenas/arena-view';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import { FindingsService } from '../checks/findings.service';
import { ChangedBattlesRepository } from './changed-battles.repository';
import { ChatTalliesRepository } from './chat-tallies.repository';
import { JudgeCostsService } from './judge-costs.service';
import { namedPair, type ReportExtras, type ReportRequest } from './report-job';
import { SweepFactsRepository } from './sweep-facts.repository';

/** Reads what each kind of report needs beside the table of votes. */
@Injectable()
export class ReportExtrasService {
  constructor(
    private readonly setup: SetupRepository,
    private readonly sweeps: SweepFactsRepository,
    private readonly findings: FindingsService,
    private readonly costs: JudgeCostsService,
    private readonly chats: ChatTalliesRepository,
    private readonly changed: ChangedBattlesRepository,
  ) {}

  async load(arena: ArenaView, request: ReportRequest): Promise<ReportExtras> {
    const isFor = (...kinds: ReportRequest['kind'][]) => kinds.includes(request.kind);
    const briefed = (request.kind === 'compare' || request.kind === 'bundle') && namedPair(request.query);
    const showsCosts = briefed || isFor('agree', 'bundle');
    const spent = showsCosts ? await this.costs.load(arena, briefed || undefined) : undefined;
    // A run answers for what it named, and chats go on after it.
    const showsChats = !arena.run && isFor('rank', 'compare', 'gate', 'bundle', 'public', 'effects');
    const tallies = showsChats ? await this.chats.list(arena.id) : [];
    const showsSample =
      !arena.staged &&
      isFor('rank', 'compare', 'gate', 'agree', 'method', 'bundle', 'public', 'effects', 'evidence');
    return {
      changedBattles: showsSample ? await this.changed.list(arena) : [],
      chats: tallies.map(({ lastFailure, ...tally }) => tally),
      judging: spent?.ofPair() ?? null,
      costs: spent?.ofJudges() ?? [],
      findings: await this.findings.load(arena, await this.comparedIn(arena, request)),
      controls:
        briefed || isFor('gate', 'evidence') ? await this.sweeps.loadControlTallies(arena) : undefined,
      rubrics: isFor('compare', 'explain', 'bundle', 'public', 'behind')
        ? await this.rubricsByRevision(arena)
        : undefined,
    };
  }

  /** Call it before taking a report thread. `load` then finds the results stored. */
  async runSlowChecks(arena: ArenaView, request: ReportRequest): Promise<void> {
    await this.findings.runSlowChecks(arena, await this.comparedIn(arena, request));
  }

  /** The contestants whose checks the report shows. */
  private async comparedIn(arena: ArenaView, request: ReportRequest): Promise<string[]> {
    const listAll = async () => [...(await this.setup.load(arena)).contestants.values()];
    const listVersions = async () =>
      (await listAll()).flatMap(({ name, previous }) => (previous ? [name, previous] : []));
    if (request.kind === 'public') return listVersions();
    if (request.kind === 'explain') return namedPair(request.query)!;
    const ranks = request.kind === 'rank' || request.kind === 'bundle';
    if (request.kind === 'evidence' || (ranks && (await this.findings.mayHaveChecks(arena))))
      return (await listAll()).map(({ name }) => name);
    if (request.kind !== 'compare' && request.kind !== 'gate' && request.kind !== 'bundle') return [];
    const pair = namedPair(request.query);
    if (pair && request.kind !== 'bundle') return pair;
    return [...(pair ?? []), ...(await listVersions())];
  }

  private async rubricsByRevision({ id, run }: ArenaView): Promise<Map<string, string>> {
    // A run has one revision of each judge.
    const revisions = run ? [] : await this.setup.listJudgeRevisions(id);
    // A rubric of its own is part of a judge, and says nothing of the arena's.
    const models = revisions.filter(
      ({ settings }) => !settings.rule && callersOfJudge(settings).some(({ rubric }) => !rubric),
    );
    // The revision of a judge with no settings changes with the rubric alone.
    return new Map(models.map(({ revision, rubric }) => [revision, judgeRevision({}, rubric)]));
  }
}
