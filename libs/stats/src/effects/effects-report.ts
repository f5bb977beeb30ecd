import type { EffectsQuery, Warning } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import { LIMITS } from '@tiebreak/contracts/limits';
import type { VoteTable } from '../table/vote-table';
import type { VoterSummary } from '../verdicts/electorate';
import { scopeOf } from '../verdicts/scope';
import { byName, counted, listed } from '../wording';
import { decompose, type Decomposition, type FactorGrid } from './decomposition';
import { effectsSummary } from './effects-text';
import { factorOf } from './factors';
import type { Measured, MeasuredCounts } from './measured';
import { measuredRatings } from './measured-ratings';
import { measuredScores, scoreSourceOf } from './measured-scores';

export interface EffectsReport extends Decomposition {
  summary: string;
  counts: MeasuredCounts & { contestants: number; cells: number; gaps: number };
  method: {
    on: NonNullable<EffectsQuery['on']>;
    /** What the cells hold, and how the intervals were made, in words. */
    measure: string;
    intervals: string;
  };
  /** Null on scores. */
  voters: VoterSummary | null;
  warnings: Warning[];
}

const MEASURES = {
  score: 'mean score',
  verifiedScore: 'mean score in the command checks',
  rating: 'Bradley-Terry rating',
};

function basisOf(table: VoteTable, query: EffectsQuery): EffectsReport['method']['on'] {
  const { on, voter, kind, criterion, turn, pool, allRevisions } = query;
  const ofVotes = Object.entries({
    voter: voter?.length,
    kind,
    criterion,
    turn,
    pool,
    'all-revisions': allRevisions,
  })
    .filter(([, given]) => given)
    .map(([flag]) => `--${flag}`);
  if (on === 'score' && ofVotes.length > 0) {
    throw new InputError(
      'votes-only',
      `Scores do not come from votes, so they cannot take ${listed(ofVotes)}. Leave that out, or use --on rating.`,
    );
  }
  return on ?? (ofVotes.length === 0 && scoreSourceOf(table) ? 'score' : 'rating');
}

function gridOf(
  table: VoteTable,
  by: string[],
  factors: Map<number, string>[],
  { members }: Measured,
): FactorGrid {
  const cells = new Map<string, FactorGrid['cells'][number]>();
  members.forEach((contestant, member) => {
    const levels = factors.map((factor) => factor.get(contestant)!) as [string, string];
    const key = JSON.stringify(levels);
    const cell = cells.get(key) ?? cells.set(key, { levels, contestants: [], members: [] }).get(key)!;
    cell.contestants.push(table.contestants[contestant]!.name);
    cell.contestants.sort(byName);
    cell.members.push(member);
  });
  return {
    factors: by.map((name, at) => {
      const levels = [...new Set(members.map((contestant) => factors[at]!.get(contestant)!))].sort(byName);
      if (levels.length > 1) return { name, levels };
      throw new InputError(
        'one-level',
        `Every contestant that can be compared here has the ${name} "${levels[0]}", so it has no effect to measure. Choose a factor that varies, or add a contestant with another ${name}.`,
      );
    }),
    cells: [...cells.values()].sort(
      (x, y) => byName(x.levels[0], y.levels[0]) || byName(x.levels[1], y.levels[1]),
    ),
  };
}

function gridWarnings({ factors, interaction }: Decomposition, gaps: number): Warning[] {
  const warnings: Warning[] = [];
  if (gaps > 0) {
    const message = `The grid has ${counted(gaps, 'gap')}. The effects assume no interaction there, so its share may be too small.`;
    warnings.push({ code: 'grid-gaps', message });
  }
  const shared = interaction.cells.filter(({ contestants }) => contestants.length > 1);
  if (shared.length > 0) {
    const message = `Contestants with the same levels are averaged, though they may differ otherwise: ${listed(shared.map(({ contestant }) => `(${contestant})`))}.`;
    warnings.push({ code: 'shared-cell', message });
  }
  const effects = [...factors.flatMap(({ levels }) => levels), ...interaction.cells];
  for (const message of new Set(effects.map(({ reason }) => reason)))
    if (message) warnings.push({ code: 'not-estimable', message });
  return warnings;
}

/** How much of the contestants' differences comes from each of two factors, and how much from their pairing. */
export function effectsReport(table: VoteTable, query: EffectsQuery): EffectsReport {
  const { by = [], on: _, ...filters } = query;
  if (by.length !== 2 || by[0] === by[1]) {
    throw new InputError(
      'two-factors',
      'Effects take exactly two different factors, as in --by model --by framework. Contestants that differ only in a third are averaged.',
    );
  }
  const on = basisOf(table, query);
  const scope = scopeOf(table, filters);
  const factors = by.map((name) => factorOf(table, name, scope.contestants));
  const inScope = [...table.contestants.keys()].filter((contestant) => scope.contestants[contestant]);
  const wanted = new Set(inScope.filter((contestant) => factors.every((factor) => factor.has(contestant))));
  if (wanted.size > LIMITS.gridContestants) {
    throw new InputError(
      'past-limit',
      `Effects take at most ${LIMITS.gridContestants} contestants. Filter by tier, or split the data.`,
    );
  }
  const measured =
    on === 'score' ? measuredScores(table, filters, scope, wanted) : measuredRatings(table, filters, wanted);
  const grid = gridOf(table, by, factors, measured);
  const parts = decompose(grid, measured);
  const gaps = grid.factors[0]!.levels.length * grid.factors[1]!.levels.length - grid.cells.length;

  function leftOut(code: string, contestants: number[], why: string): Warning[] {
    const names = contestants.map((contestant) => table.contestants[contestant]!.name).sort(byName);
    return names.length > 0 ? [{ code, message: `Left out, ${why}: ${listed(names)}.` }] : [];
  }
  const withFigure = new Set([...measured.members, ...measured.apart]);
  const unplaced = inScope.filter((contestant) => !wanted.has(contestant));
  const unmeasured = [...wanted].filter((contestant) => !withFigure.has(contestant));
  return {
    summary: effectsSummary(parts, on),
    counts: { ...measured.counts, contestants: measured.members.length, cells: grid.cells.length, gaps },
    method: {
      on,
      measure: MEASURES[on === 'score' ? scoreSourceOf(table)! : on],
      intervals: `95% intervals, clustered by case or group${on === 'rating' ? ', and by rater' : ''}. Each holds by itself.`,
    },
    voters: measured.voters,
    ...parts,
    warnings: [
      ...leftOut('no-level', unplaced, `with no ${by[0]} or no ${by[1]}`),
      ...leftOut('not-measured', unmeasured, `with no ${on} here`),
      ...leftOut(
        'disconnected',
        measured.apart,
        `with no ${on === 'score' ? 'case' : 'battle'} that links them to the rest`,
      ),
      ...gridWarnings(parts, gaps),
      ...measured.warnings,
    ],
  };
}
