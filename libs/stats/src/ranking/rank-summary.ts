import { type Counts, groundsOf } from '../verdicts/evidence';
import { counted, listed } from '../wording';
import type { Rating } from './leaderboard';

export function rankSummary(ratings: readonly Rating[], counts: Counts): string {
  const [leader, ...rivals] = ratings.filter(({ group }) => group === 1);
  if (!leader) {
    if (counts.verdicts > 0) return 'There is no ranking, since no battle has both a judge and a human.';
    return counts.failed > 0
      ? `There is no ranking: ${counted(counts.failed, 'vote')} failed, and none succeeded.`
      : 'There are no verdicts to rank.';
  }
  const groups = ratings.reduce((most, { group }) => Math.max(most, group ?? 0), 0);
  const within = groups > 1 ? `In the first of ${groups} groups that never met, ` : '';
  const related = counts.groups < counts.cases ? ` in ${counted(counts.groups, 'group')}` : '';
  const onCases = groundsOf(counts.cases, counts) + related;
  const grounds = groups > 1 ? onCases.replace('on', 'from a total of') : onCases;
  const points = (rating: number | null) => Math.round(rating!);
  const interval =
    leader.low === null || leader.low === leader.high
      ? ''
      : ` (95%: ${points(leader.low)} to ${points(leader.high)})`;
  const figure = `${points(leader.rating)}${interval} ${grounds}`;
  const level = rivals.filter(({ rank }) => rank === 1).map(({ contestant }) => contestant);
  if (level.length > 0)
    return `${within}${listed([leader.contestant, ...level])} are level at the top, ${grounds}.`;
  if (leader.worstRank === null) {
    return `${within}${leader.contestant} has the highest Elo, ${figure}; Elo depends on the order of the votes and has no interval.`;
  }
  if (leader.worstRank === 1)
    return `${within}${leader.contestant} leads, clearly ahead of every rival: rated ${figure}.`;
  const unbeaten = leader.worstRank - 1;
  const close =
    unbeaten === rivals.length
      ? listed(rivals.map(({ contestant }) => contestant))
      : `${unbeaten} of its ${rivals.length} rivals`;
  return `${within}${leader.contestant} is ahead, rated ${figure}, but the data cannot tell it from ${close}.`;
}
