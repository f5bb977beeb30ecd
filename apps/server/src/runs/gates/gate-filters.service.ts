import { Injectable } from '@nestjs/common';
import { callersOfJudge, type GateQuery } from '@tiebreak/contracts';
import type { ArenaView } from '../../arenas/arena-view';
import type { StoredSetup } from '../../arenas/setup/stored-setup';
import { ReportsService } from '../../reports/fitting/reports.service';

const FILTERS = ['voter', 'category', 'where', 'criterion', 'track', 'origin', 'tier'] as const;

/** Finds a slip in a gate's filters before anything is stored or paid for. */
@Injectable()
export class GateFiltersService {
  constructor(private readonly reports: ReportsService) {}

  async check(
    staged: ArenaView,
    { judges, rubric }: StoredSetup,
    cases: string[],
    query: GateQuery,
  ): Promise<void> {
    if (FILTERS.every((filter) => query[filter] === undefined)) return;
    const callers = [...judges.values()].flatMap(callersOfJudge);
    const rubrics = [rubric, ...callers.flatMap((caller) => caller.rubric ?? [])];
    const coming = {
      cases,
      judges: [...judges.keys()],
      criteria: rubrics.flatMap(({ criteria }) => criteria.map(({ name }) => name)),
    };
    const request = { kind: 'filters', query, coming, showsHidden: true } as const;
    await this.reports.reportOnStaged(staged, request);
  }
}
