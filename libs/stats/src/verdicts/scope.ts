import type { ReportFilters } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import { matchesGlob, suggest } from '@tiebreak/text';
import { liveCasesOf } from '../table/case-origins';
import type { TableRuling } from '../table/rulings';
import type { VoteTable } from '../table/vote-table';
import { whereTest } from '../variables/where';

/** The place of a name that the user gave. A slip of the pen must not pass for an empty result. */
export function indexOfName(names: readonly string[], name: string, what: string): number {
  const index = name === '' ? -1 : names.indexOf(name);
  if (index >= 0) return index;
  const known = [...new Set(names)].filter(Boolean);
  throw new InputError(`unknown-${what}`, `There is no ${what} "${name}". ${suggest(name, known)}`);
}

export function contestantIndex(table: VoteTable, name: string): number {
  return indexOfName(
    table.contestants.map((contestant) => contestant.name),
    name,
    'contestant',
  );
}

export interface ScopeFilters extends ReportFilters {
  /** The report reads rulings, so `voter` may name someone who has only given those. */
  readsRulings?: boolean;
}

/** What the filters let through. */
export interface Scope {
  hasCase: (index: number) => boolean;
  contestants: boolean[];
  voters: boolean[];
  /** Each voter's name in reports, with its revision where several of one judge count. */
  voterNames: string[];
  criterion: number;
  /** A ruling passes as an overall vote by the person who gave it. */
  hasRuling: (ruling: TableRuling) => boolean;
}

const SHOWN_REVISION = 8;

export const withRevision = (judge: string, revision: string) =>
  `${judge}@${revision.slice(0, SHOWN_REVISION)}`;

function nameVoters({ voters }: VoteTable, { allRevisions }: ReportFilters): string[] {
  const revisions = new Map<string, number>();
  for (const { name, kind, outdated } of voters) {
    if (kind === 'judge' && (allRevisions || !outdated)) revisions.set(name, (revisions.get(name) ?? 0) + 1);
  }
  return voters.map(({ name, kind, revision, anonymous }) => {
    if (anonymous) return `(unnamed ${kind}s)`;
    const ambiguous = revision !== undefined && revisions.get(name)! > 1;
    return ambiguous ? withRevision(name, revision) : name;
  });
}

/** For a judge that may not have voted at all. */
export const passesVoterFilter = (name: string, { voter: patterns = [], kind }: ReportFilters) =>
  kind !== 'human' && (patterns.length === 0 || patterns.some((pattern) => matchesGlob(pattern, name)));

const isBy = ({ voter }: TableRuling, pattern: string) => voter !== undefined && matchesGlob(pattern, voter);

function filterVoters({ voters, rulings }: VoteTable, names: string[], filters: ScopeFilters) {
  const { voter: patterns, kind, readsRulings } = filters;
  const matches = (patterns ?? []).map((pattern) => {
    const hits = voters.map(
      ({ name, anonymous }, i) =>
        !anonymous && (matchesGlob(pattern, name) || matchesGlob(pattern, names[i]!)),
    );
    if (hits.includes(true)) return hits;
    if (readsRulings && [...rulings.values()].some((ruling) => isBy(ruling, pattern))) return hits;
    const known = names.filter((_, i) => !voters[i]!.anonymous);
    throw new InputError('unknown-voter', `No voter matches "${pattern}". ${suggest(pattern, known)}`);
  });
  return voters.map(
    (voter, i) =>
      (kind ?? voter.kind) === voter.kind && (matches.length === 0 || matches.some((hits) => hits[i])),
  );
}

export function scopeOf(table: VoteTable, filters: ScopeFilters): Scope {
  const { category, criterion, tier, track, origin, kind, voter: patterns = [] } = filters;
  const { cases, contestants } = table;
  const wanted = category === undefined ? -1 : indexOfName(table.categories, category, 'category');
  const hidden = track === undefined ? -1 : Number(track === 'hidden');
  const isLive = origin === undefined ? undefined : liveCasesOf(table);
  const fits = filters.where?.length ? whereTest(table, filters) : undefined;
  const tiers = contestants.map((contestant) => contestant.tier ?? '');
  if (tier !== undefined) indexOfName(tiers, tier, 'tier');
  const voterNames = nameVoters(table, filters);
  return {
    hasCase: (i) =>
      (wanted < 0 || cases.category[i] === wanted) &&
      (hidden < 0 || cases.hidden[i] === hidden) &&
      (!isLive || isLive[i] === Number(origin === 'live')) &&
      (!fits || fits(i)),
    contestants: tiers.map((own) => own === (tier ?? own)),
    voters: filterVoters(table, voterNames, filters),
    voterNames,
    criterion: criterion === undefined ? 0 : indexOfName(table.criteria, criterion, 'criterion'),
    hasRuling: (ruling) =>
      kind !== 'judge' &&
      criterion === undefined &&
      (patterns.length === 0 || patterns.some((pattern) => isBy(ruling, pattern))),
  };
}
