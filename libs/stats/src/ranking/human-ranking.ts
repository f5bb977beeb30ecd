import type { RankQuery, Warning } from '@tiebreak/contracts';
import type { Electorate } from '../verdicts/electorate';
import { type Counts, evidenceOf } from '../verdicts/evidence';
import { MORE_RATERS } from '../verdicts/sampling-advice';
import type { Selection } from '../verdicts/selection';
import { byName, listed } from '../wording';
import { leaderboardOf, type Rating } from './leaderboard';

export interface HumanRanking {
  counts: Counts;
  ratings: Rating[];
  warnings: Warning[];
}

/** The contestants whose ratings are distances from the anchor. */
function anchored(ratings: Rating[], anchor: string | undefined): Set<string> {
  const held = ratings.find(({ contestant }) => contestant === anchor)?.group;
  return new Set(ratings.filter(({ group }) => held && group === held).map(({ contestant }) => contestant));
}

/** The humans' ranking to stand beside `main`, without the ratings that are on another scale than its own. */
export function humansBeside(
  selection: Selection,
  electorate: Electorate,
  { method, anchor, joint }: RankQuery,
  main: Rating[],
): { humans: HumanRanking | null; warnings: Warning[] } {
  if (!electorate.hasBothKinds || electorate.summary.kind !== 'judge') return { humans: null, warnings: [] };
  const evidence = evidenceOf(selection, electorate.isHuman);
  const board = leaderboardOf(selection, evidence, { method, anchor, joint });
  const [inMain, inOwn] = [anchored(main, anchor), anchored(board.ratings, anchor)];
  const isAdrift = ({ contestant }: Rating) => inMain.has(contestant) && !inOwn.has(contestant);
  const adrift = board.ratings.filter(isAdrift).map(({ contestant }) => contestant);
  const ratings = board.ratings.filter((row) => !isAdrift(row));
  const message = `No human verdict links ${listed(adrift.sort(byName))} with the anchor "${anchor}", so their ratings by the humans would be on another scale, and are left out. Choose another anchor, or none.`;
  return {
    humans: ratings.length > 0 ? { counts: evidence.counts, ratings, warnings: board.warnings } : null,
    warnings: [
      ...(adrift.length > 0 ? [{ code: 'humans-not-anchored', message }] : []),
      ...board.warnings.filter(({ code }) => code === MORE_RATERS.code),
    ],
  };
}
