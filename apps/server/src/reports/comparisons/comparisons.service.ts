import { Injectable } from '@nestjs/common';
import type { CompareQuery, GateQuery, GateScope, GateSetting, RunTerms } from '@tiebreak/contracts';
import type { CompareReport, evidenceToExport, GateReport } from '@tiebreak/stats';
import type { User } from '../../access/user';
import type { ArenaView } from '../../arenas/arena-view';
import { ArenasService } from '../../arenas/arenas.service';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import { ChangedBattlesRepository } from '../fitting/changed-battles.repository';
import { namedPair, type PairRequest } from '../fitting/report-job';
import { ReportsService } from '../fitting/reports.service';
import { RunFactsRepository } from '../fitting/run-facts.repository';
import { HiddenCasesService } from '../hidden/hidden-cases.service';
import { readsPrivateText } from '../text-access';
import { BriefsService } from './briefs.service';
import { ComparisonsRepository } from './comparisons.repository';
import { JustificationsService } from './justifications.service';
import { SequencesService } from './sequences.service';

export interface ExportedEvidence {
  /** Any two of the arena's. */
  contestants: [string, string];
  cases: ReturnType<typeof evidenceToExport>;
}

/** Reports on a baseline and a candidate, and what a gate needs before and after it. */
@Injectable()
export class ComparisonsService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly setup: SetupRepository,
    private readonly comparisons: ComparisonsRepository,
    private readonly reports: ReportsService,
    private readonly sequences: SequencesService,
    private readonly justifications: JustificationsService,
    private readonly runs: RunFactsRepository,
    private readonly hidden: HiddenCasesService,
    private readonly briefs: BriefsService,
    private readonly changedBattles: ChangedBattlesRepository,
  ) {}

  async compare(arena: string, query: CompareQuery, user: User): Promise<CompareReport> {
    const view = await this.arenas.view(arena, query.run);
    const terms = namedPair(query) && (await this.termsOf(view));
    const report = await this.report(arena, { kind: 'compare', query, terms }, readsPrivateText(user));
    if (!('steps' in report)) await this.briefs.complete(view, report, readsPrivateText(user));
    return report;
  }

  /** A gate's output goes to logs and pull requests, so even an admin must ask for hidden text. */
  async gate(arena: string, query: GateQuery, user: User): Promise<GateReport> {
    // Read before the votes, so that a run which ends meanwhile is not taken for finished without its last ones.
    const terms = await this.termsOf(await this.arenas.view(arena, query.run));
    const showsHidden = query.includeHidden === true && readsPrivateText(user);
    return this.report(arena, { kind: 'gate', query, terms }, showsHidden, readsPrivateText(user));
  }

  /** For the run itself, which has decided whether hidden cases' justifications may be shown. */
  gateWithin(
    arena: string,
    query: GateQuery,
    scope: GateScope | undefined,
    showsHidden: boolean,
  ): Promise<GateReport> {
    return this.report(arena, { kind: 'gate', query, scope }, showsHidden, true);
  }

  gateSetting(arena: ArenaView): Promise<GateSetting> {
    return this.comparisons.loadGateSetting(arena);
  }

  /** What an export of votes must carry for a gate on it to end as one on the arena does, if anything. */
  async evidence(arena: ArenaView, includeHidden: boolean): Promise<ExportedEvidence | undefined> {
    const { possible, always } = await this.comparisons.loadEvidenceNeed(arena);
    const hasAny = possible || (await this.changedBattles.list(arena)).length > 0;
    const [first, second] = hasAny ? (await this.setup.load(arena)).contestants.keys() : [];
    if (!first || !second) return undefined;
    const terms = await this.termsOf(arena);
    const sequences = await this.sequences.load(arena);
    const query = { run: arena.run?.id };
    const request = { kind: 'evidence', query, includeHidden, always, sequences, terms } as const;
    const cases = await this.reports.report<ExportedEvidence['cases']>(arena.name, {
      ...request,
      showsHidden: includeHidden,
    });
    if (arena.run && !includeHidden) await this.hidden.hideInEvidence(arena, cases);
    return cases.length > 0 ? { contestants: [first, second], cases } : undefined;
  }

  private async termsOf({ run }: ArenaView): Promise<RunTerms | undefined> {
    return run && (await this.runs.load(run.id)).terms;
  }

  private async report<Report extends CompareReport>(
    arena: string,
    request: PairRequest,
    showsHidden: boolean,
    knowsHiddenValues = showsHidden,
  ): Promise<Report> {
    const view = await this.arenas.view(arena, request.query.run);
    const sequences = await this.sequences.load(view, namedPair(request.query));
    const report = await this.reports.report<CompareReport>(arena, {
      ...request,
      sequences,
      showsHidden: knowsHiddenValues,
    });
    const comparisons = 'steps' in report ? report.steps : [report];
    if (view.run) await this.hidden.hideIn(view, comparisons);
    await this.justifications.addTo(view, comparisons, request.query, showsHidden);
    return report as Report;
  }
}
