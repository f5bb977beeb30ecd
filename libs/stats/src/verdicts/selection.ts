import type { ReportFilters, Warning } from '@tiebreak/contracts';
import { indexesWhere } from '../numeric/counting-sort';
import { FLAG, type VoteTable } from '../table/vote-table';
import { counted } from '../wording';
import { type Scope, scopeOf } from './scope';
import { countRuns, mergeVotes, type Verdicts } from './verdicts';

/** What passed the filters and still stays out of the statistics. */
export interface Exclusions {
  /** Votes. */
  disputeLane: number;
  calibrationLane: number;
  excludedRaters: number;
  earlierRevisions: number;
  /** Battles with an error or a timeout on one side, and what became of them. */
  failedResponses: { battles: number; rule: 'exclude' | 'lose' };
  /** Battles in which a response names its own maker, and what became of them. */
  selfNaming: { battles: number; rule: 'mask' | 'keep' | 'exclude' };
}

/** The votes that a report may count. */
export interface Selection {
  table: VoteTable;
  scope: Scope;
  /** The table's rows, in the order of the verdicts. */
  rows: Int32Array;
  /** The verdicts, and with a score of NaN, those that were wanted but failed. */
  attempts: Verdicts;
  excluded: Exclusions;
  /** Battles that should count as lost, but whose forfeits belong to voters that the filters leave out. */
  uncountedLosses: number;
}

export function selectVotes(
  table: VoteTable,
  filters: ReportFilters,
  hasVote?: (first: number, second: number, row: number) => boolean,
): Selection {
  const { votes, voters, settings } = table;
  const scope = scopeOf(table, filters);
  const failedRule = filters.failedResponses ?? settings.failedResponses ?? 'exclude';
  const namingRule = settings.selfNaming ?? 'keep';
  const left = { disputeLane: 0, calibrationLane: 0, excludedRaters: 0, earlierRevisions: 0 };
  const failedRows: number[] = [];
  const namingRows: number[] = [];

  const inScope = (row: number) =>
    votes.criterion[row] === scope.criterion &&
    (filters.turn === undefined || votes.turn[row] === filters.turn) &&
    scope.contestants[votes.first[row]!]! &&
    scope.contestants[votes.second[row]!]! &&
    scope.hasCase(votes.case[row]!) &&
    (!hasVote || hasVote(votes.first[row]!, votes.second[row]!, row));

  const reasonToLeave = (row: number): keyof typeof left | undefined => {
    const voter = voters[votes.voter[row]!]!;
    if (voter.outdated && !filters.allRevisions) return 'earlierRevisions';
    if (voter.excluded) return 'excludedRaters';
    if (votes.flags[row]! & FLAG.disputeLane) return 'disputeLane';
    return votes.flags[row]! & FLAG.calibrationLane ? 'calibrationLane' : undefined;
  };

  const rows = indexesWhere(votes.score.length, (row) => {
    if (!scope.voters[votes.voter[row]!] || !inScope(row)) return false;
    const flags = votes.flags[row]!;
    const reason = reasonToLeave(row);
    if (reason) {
      if (!(flags & FLAG.forfeit)) left[reason]++;
      return false;
    }
    if (flags & FLAG.failedResponse) {
      failedRows.push(row);
      return failedRule === 'lose' && !Number.isNaN(votes.score[row]);
    }
    if (flags & FLAG.selfNaming) namingRows.push(row);
    return namingRule !== 'exclude' || !(flags & FLAG.selfNaming);
  });

  const battlesOf = (some: number[]) =>
    some.length && countRuns(mergeVotes(table, Int32Array.from(some)).battle);
  const attempts = mergeVotes(table, rows);
  const excluded = {
    ...left,
    failedResponses: { battles: battlesOf(failedRows), rule: failedRule },
    selfNaming: { battles: battlesOf(namingRows), rule: namingRule },
  };
  const lostRows = () =>
    indexesWhere(
      votes.score.length,
      (row) => (votes.flags[row]! & FLAG.failedResponse) !== 0 && inScope(row) && !reasonToLeave(row),
    );
  const uncountedLosses =
    failedRule === 'lose' && scope.voters.includes(false)
      ? battlesOf([...lostRows()]) - excluded.failedResponses.battles
      : 0;
  return { table, scope, rows, attempts, excluded, uncountedLosses };
}

export function exclusionWarnings({ excluded, uncountedLosses }: Selection): Warning[] {
  const { failedResponses, selfNaming } = excluded;
  const warnings: Warning[] = [];
  const note = (code: string, count: number, unit: string, rest: string) => {
    if (count > 0) warnings.push({ code, message: `${counted(count, unit)} ${rest}.` });
  };
  const lanes = excluded.disputeLane + excluded.calibrationLane;
  note(
    'not-random',
    lanes,
    'vote',
    'from the dispute and calibration lanes left out, as not a random sample',
  );
  note('excluded-raters', excluded.excludedRaters, 'vote', 'by excluded raters left out');
  note(
    'earlier-revisions',
    excluded.earlierRevisions,
    'vote',
    'by earlier revisions of judges left out; --all-revisions counts them',
  );
  const fate = failedResponses.rule === 'lose' ? 'counted as lost by that side' : 'left out';
  note(
    'failed-responses',
    failedResponses.battles,
    'battle',
    `with an error or a timeout on one side ${fate}`,
  );
  note(
    'uncounted-losses',
    uncountedLosses,
    'battle',
    'with an error or a timeout left out, not lost: the chosen voters have no verdict there',
  );
  const blind = selfNaming.rule === 'keep' ? 'counted, though not blind' : 'left out';
  note('self-naming', selfNaming.battles, 'battle', `in which a response names its own maker ${blind}`);
  return warnings;
}
