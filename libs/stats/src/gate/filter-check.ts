import type { ReportFilters } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import { caseIndexes } from '../improvement/case-names';
import type { VoteTable } from '../table/vote-table';
import { scopeOf } from '../verdicts/scope';

/** What a gate's run will add to the table. */
export interface ComingVotes {
  cases: string[];
  judges: string[];
  criteria: string[];
}

const PLAIN_JUDGE = {
  kind: 'judge',
  anonymous: false,
  outdated: false,
  excluded: false,
  yardstick: false,
} as const;

/** Refuses the filters that a gate would refuse after its first round, or under which no vote could count. */
export function checkGateFilters(table: VoteTable, filters: ReportFilters, coming: ComingVotes): void {
  const judges = coming.judges.map((name) => ({ ...PLAIN_JUDGE, name }));
  const planned = {
    ...table,
    voters: [...table.voters.filter(({ name }) => !coming.judges.includes(name)), ...judges],
    criteria: [...table.criteria, ...coming.criteria],
  };
  // A pattern may go on to a revision, which a judge gets only with its votes.
  const voter = filters.voter?.filter((pattern) => !pattern.includes('@'));
  const { hasCase } = scopeOf(planned, { ...filters, voter });
  const cases = caseIndexes(table, coming.cases);
  if (cases.length > 0 && !cases.some(hasCase))
    throw new InputError('no-such-case', "No case passes all of the gate's filters. Take one of them away.");
}
