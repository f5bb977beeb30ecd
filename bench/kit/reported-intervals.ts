import {
  agreeReport,
  compareReport,
  type Interval,
  rankReport,
  type RankReport,
  type VoteTable,
} from '@tiebreak/stats';
import { CONTESTANTS } from './simulated-arena';

export type Reported = Interval & { value: number };

const PAIR = { baseline: 'birch', candidate: 'ash', regressions: 0 };

const shown = (value: number | null | undefined, { low, high }: Interval): Reported => ({
  value: value!,
  low,
  high,
});
const net = (figure: Interval & { net: number | null }) => [shown(figure.net, figure)];
const share = (figure: Interval & { share: number | null }) => [shown(figure.share, figure)];
const byName = <Row extends { contestant: string }>(rows: Row[], names = CONTESTANTS) =>
  names.map((name) => rows.find(({ contestant }) => contestant === name)!);
const ratings = ({ ratings: rows }: RankReport, names?: string[]) =>
  byName(rows, names).map((row) => shown(row.rating, row));

function rankingIntervals(table: VoteTable, kind: 'judge' | 'human'): [string, Reported[]][] {
  const plain = rankReport(table, { kind, headToHead: true, composite: true });
  const styled = rankReport(table, { kind, styleControl: true });
  const { contestant, winRate, low, high } = plain.headToHead!.find(
    (pair) => ![pair.contestant, pair.opponent].includes('cedar'),
  )!;
  const length = styled.style![0]!;
  const comparison = compareReport(table, { ...PAIR, kind });
  const intervals: Record<string, Reported[]> = {
    rating: ratings(plain),
    'gap to an anchor': ratings(rankReport(table, { kind, anchor: 'ash' }), CONTESTANTS.slice(1)),
    'style-controlled rating': ratings(styled),
    'effect of length': [shown(length.coefficient, length)],
    'head to head': [
      contestant === 'ash'
        ? shown(winRate, { low, high })
        : shown(1 - winRate, { low: 1 - high!, high: 1 - low! }),
    ],
    'composite index': byName(plain.composite!.rows).map((row) => shown(row.index, row)),
    'its sub-scores': byName(plain.composite!.rows).map(({ subScores: [first] }) =>
      shown(first!.score, first!),
    ),
    net: net(comparison),
    'net in a category': comparison.categories.flatMap(net),
    'style-controlled net': net(comparison.styleControlled!),
  };
  return Object.entries(intervals).map(([name, rows]) => [
    `${kind === 'judge' ? 'Judge' : 'Humans'}: ${name}`,
    rows,
  ]);
}

/** Each kind of interval that the reports give on a simulated arena, in an order that is the same for all. */
export function reportedIntervals(table: VoteTable): Map<string, Reported[]> {
  const { corrected, changes } = compareReport(table, PAIR);
  const { judges, humans } = agreeReport(table);
  const owl = judges[0]!;
  return new Map([
    ...rankingIntervals(table, 'judge'),
    ...rankingIntervals(table, 'human'),
    ...Object.entries({
      'Corrected rating': ratings(rankReport(table, { corrected: true })),
      'Corrected net': net(corrected!),
      'Change in cost': [shown(changes.cost!.change, changes.cost!)],
      'Change in a rate': [shown(changes.refusalRate!.change, changes.refusalRate!)],
      'Judge with humans: agreement': [...share(owl.withTies), ...share(owl.withoutTies)],
      'Judge with humans: kappa': [shown(owl.kappa, owl.kappaInterval)],
      'Judge with humans: lead over them, over length': [owl.versusHumans!, owl.versusLonger!],
      "Judge's bias: order, length": [
        ...share(owl.shownFirst!),
        ...share(owl.orderConsistency!),
        ...share(owl.length!),
      ],
      "Judge's bias beside humans: vendor, length": [
        owl.selfPreference!,
        owl.length!.besideHumans!.difference,
      ],
      'Among humans: agreement': [...share(humans.withTies), ...share(humans.withoutTies)],
      'Among humans: alpha, kappa': [
        shown(humans.alpha, humans.alphaInterval),
        shown(humans.fleissKappa, humans.fleissKappaInterval),
      ],
    }),
  ]);
}
