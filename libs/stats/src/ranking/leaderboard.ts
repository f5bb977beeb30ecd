import type { RankQuery, Warning } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import type { Interval } from '../numeric/case-sums';
import { sum } from '../numeric/descriptive';
import type { VoteTable } from '../table/vote-table';
import { battleStyles } from '../verdicts/battle-styles';
import type { Evidence } from '../verdicts/evidence';
import { MORE_RATERS } from '../verdicts/sampling-advice';
import { contestantIndex } from '../verdicts/scope';
import type { Selection } from '../verdicts/selection';
import { type Verdicts, verdictsWhere } from '../verdicts/verdicts';
import { byName, counted, listed } from '../wording';
import { contrastOf, fitGroups, type GroupFit } from './bradley-terry';
import { exposureOf } from './clustered-covariance';
import { fitCorrected } from './corrected';
import { runElo } from './elo';
import { outcomesOf } from './outcomes';
import { type Standing, standingsOf } from './ratings';
import { fitWithStyle, type StyleEffect } from './style-control';

/** The figures are null only under `corrected`, for a contestant with no human verdict, and where said. */
export interface Rating extends Interval {
  contestant: string;
  rating: number | null;
  rank: number | null;
  /** The ranks that the data cannot rule out, pair by pair. Null for Elo. */
  bestRank: number | null;
  worstRank: number | null;
  /** From 1, the largest first. Ratings and ranks compare only within a group. */
  group: number | null;
  winRate: number;
  bothBadRate: number;
  verdicts: number;
  cases: number;
}

export interface Leaderboard {
  ratings: Rating[];
  style: (StyleEffect & { group: number })[] | null;
  /** For each group, how far the judges are leant on, and the battles with a judge's and a human's verdict. */
  correction: { group: number; lambda: number; judged: number; sampled: number }[] | null;
  warnings: Warning[];
}

interface Group {
  standings: Standing[];
  fit?: GroupFit;
  effects?: StyleEffect[];
  correction?: { lambda: number; judged: number; sampled: number };
}

const ENOUGH_CASES = 10;
const UNRATED = {
  rating: null,
  low: null,
  high: null,
  rank: null,
  bestRank: null,
  worstRank: null,
  group: null,
};

/** Whether the results so far have chosen the battles of any of these verdicts. */
export function isAdaptive({ voters }: VoteTable, verdicts: Verdicts): boolean {
  return voters.some(({ adaptive }, voter) => adaptive && verdicts.voter.includes(voter));
}

function fitByMethod(selection: Selection, all: Verdicts, query: RankQuery, warnings: Warning[]) {
  const { table } = selection;
  const size = table.contestants.length;
  const anchor = query.anchor === undefined ? undefined : contestantIndex(table, query.anchor);
  const adaptive = isAdaptive(table, all);
  const rated = <Fitted extends { fit: GroupFit }>(group: Fitted) => ({
    ...group,
    standings: standingsOf(group.fit, { anchor, joint: query.joint, adaptive }),
  });
  if (query.method === 'elo') {
    return {
      verdicts: all,
      groups: runElo(selection, all, anchor).standings.map((standings) => ({ standings })),
    };
  }
  if (query.corrected) {
    const { fits, unjudged } = fitCorrected(selection, all);
    const message = `${counted(unjudged, 'battle')} with a human's verdict but no judge's left out.`;
    if (unjudged > 0) warnings.push({ code: 'not-judged', message });
    return { verdicts: all, groups: fits.map(({ fit, ...correction }) => rated({ fit, correction })) };
  }
  if (!query.styleControl)
    return { verdicts: all, groups: fitGroups(size, outcomesOf(table, all)).map((fit) => rated({ fit })) };

  const styles = battleStyles(selection);
  const verdicts = verdictsWhere(all, (i) => styles.a[all.battle[i]!]! > 0);
  const missing = all.score.length - verdicts.score.length;
  if (missing > 0 && verdicts.score.length === 0) {
    const cure = 'Add the responses, or the columns response_a and response_b.';
    throw new InputError('no-texts', `Style control needs the texts that were voted on. ${cure}`);
  }
  const message = `Style control leaves out ${counted(missing, 'verdict')} whose texts are unknown.`;
  if (missing > 0) warnings.push({ code: 'no-texts', message });
  return { verdicts, groups: fitWithStyle(table, verdicts, styles).map(rated) };
}

function groupWarnings(groups: Group[], nameOf: (contestant: number) => string, unit: string): Warning[] {
  const fits = groups.flatMap(({ fit }) => fit ?? []);
  const warnings: Warning[] = [];
  const warn = (code: string, places: (fit: GroupFit) => number[], message: (names: string) => string) => {
    const names = fits.flatMap((fit) =>
      [...new Set(places(fit))].map((place) => nameOf(fit.members[place]!)),
    );
    if (names.length > 0) warnings.push({ code, message: message(listed(names.sort(byName))) });
  };
  if (groups.length > 1) {
    const message = `The contestants form ${groups.length} groups that never met. Ratings and ranks compare only within a group.`;
    warnings.push({ code: 'disconnected', message });
  }
  warn(
    'unbounded',
    (fit) => fit.addedTies.flat(),
    (names) =>
      `Some never won or never lost against the rest, so one tie was added to those pairs among ${names} to keep the ratings finite.`,
  );
  warn(
    'few-verdicts',
    (fit) => [...fit.members.keys()].filter((place) => fit.casesOf[place]! < ENOUGH_CASES),
    (names) => `Fewer than ${ENOUGH_CASES} ${unit}s stand behind ${names}: treat those figures as rough.`,
  );
  warn(
    'one-case',
    (fit) => (fit.covariance ? [] : [...fit.members.keys()]),
    (names) => `${names} met on a single ${unit}, which gives no interval.`,
  );
  return fits.some(needsRaters) ? [...warnings, MORE_RATERS] : warnings;
}

/** Whether the raters' differences make up most of the ratings' variance. */
function needsRaters(fit: GroupFit): boolean {
  const totalOf = (own: GroupFit) => sum(own.members.map((_, i) => contrastOf(own, i).standardError ** 2));
  return fit.raters !== null && totalOf(fit) > 2 * totalOf({ ...fit, raters: null });
}

export function leaderboardOf(selection: Selection, evidence: Evidence, query: RankQuery): Leaderboard {
  const { contestants } = selection.table;
  const nameOf = (contestant: number) => contestants[contestant]!.name;
  const warnings: Warning[] = [];
  const { verdicts, groups }: { verdicts: Verdicts; groups: Group[] } = fitByMethod(
    selection,
    evidence.verdicts,
    query,
    warnings,
  );

  const { casesOf, verdictsOf } = exposureOf(contestants.length, verdicts);
  const scores = new Float64Array(contestants.length);
  const played = new Float64Array(contestants.length);
  for (let i = 0; i < verdicts.score.length; i++) {
    const weight = verdicts.countsFor?.[i] ?? 1;
    scores[verdicts.a[i]!]! += weight * verdicts.score[i]!;
    scores[verdicts.b[i]!]! += weight * (1 - verdicts.score[i]!);
    played[verdicts.a[i]!]! += weight;
    played[verdicts.b[i]!]! += weight;
  }
  const recordOf = (i: number) => ({
    winRate: scores[i]! / played[i]!,
    bothBadRate: evidence.bothBad.byContestant[i]!,
    verdicts: verdictsOf[i]!,
    cases: casesOf[i]!,
  });

  const inOrder = (x: Standing, y: Standing) =>
    x.rank - y.rank || byName(nameOf(x.contestant), nameOf(y.contestant));
  for (const { standings } of groups) standings.sort(inOrder);
  groups.sort((x, y) => y.standings.length - x.standings.length || inOrder(x.standings[0]!, y.standings[0]!));
  const ratings = groups.flatMap(({ standings }, group) =>
    standings.map((row): Rating => ({
      ...row,
      contestant: nameOf(row.contestant),
      group: group + 1,
      ...recordOf(row.contestant),
    })),
  );

  const rated = new Set(ratings.map(({ contestant }) => contestant));
  const unrated = contestants
    .flatMap(({ name }, i) =>
      verdictsOf[i] && !rated.has(name) ? { contestant: name, ...UNRATED, ...recordOf(i) } : [],
    )
    .sort((x, y) => byName(x.contestant, y.contestant));
  if (unrated.length > 0) {
    const names = listed(unrated.map(({ contestant }) => contestant));
    warnings.push({
      code: 'no-human-verdicts',
      message: `No corrected rating for ${names}: no human saw their judged battles.`,
    });
  }
  return {
    ratings: [...ratings, ...unrated],
    style: query.styleControl
      ? groups.flatMap(({ effects = [] }, i) => effects.map((effect) => ({ group: i + 1, ...effect })))
      : null,
    correction: query.corrected
      ? groups.map(({ correction }, i) => ({ group: i + 1, ...correction! }))
      : null,
    warnings: [
      ...groupWarnings(groups, nameOf, selection.table.cases.group ? 'independent case' : 'case'),
      ...warnings,
    ],
  };
}
