import { groundsOf } from '../verdicts/evidence';
import { counted, formatCount, formatMargin } from '../wording';
import { flaggedCategories } from './breakdowns';
import type { Comparison } from './comparison';
import { describeBounds, describeNet } from './net-improvement';

type ComparisonFigures = Omit<Comparison, 'summary'>;

function claimOf({ baseline, candidate, margin, decision }: ComparisonFigures): string {
  return {
    better: `${candidate} is better than ${baseline}`,
    worse: `${candidate} is worse than ${baseline}`,
    equivalent: `${candidate} is as good as ${baseline}, to within ${formatMargin(margin)}`,
    undecided: `The data cannot tell ${candidate} from ${baseline}`,
  }[decision];
}

/** The claim with its figure. Of a candidate that may have been picked from many, the hidden cases come first. */
function headlineOf(report: ComparisonFigures): string {
  const { selection, tracks, cases, groups, counts, basis } = report;
  const measure = basis === 'direct' ? 'net' : 'win rate against common opponents';
  const grounds = `${groundsOf(cases, counts)}${groups < cases ? ` in ${counted(groups, 'group')}` : ''}`;
  const figure = `${measure} ${describeNet(report)} ${grounds}`;
  if (!selection) return `${claimOf(report)}: ${figure}.`;
  const many = `${formatCount(selection.candidates)} candidates`;
  const hidden =
    tracks && `${measure} ${describeNet(tracks.hidden)} on ${counted(tracks.hidden.cases, 'hidden case')}`;
  if (hidden && selection.on === 'hidden')
    return `${claimOf(report)}: ${hidden}, on which it was not picked from ${many}. In all, ${figure}.`;
  const allowing = `or ${describeBounds(selection)} as one of ${many}`;
  return hidden
    ? `${claimOf(report)}: ${hidden}. In all, ${figure}, ${allowing}.`
    : `${claimOf(report)}: ${figure}, ${allowing}.`;
}

function adviceOf({
  decision,
  casesNeeded,
  needsRaters,
  cases,
  groups,
  basis,
}: ComparisonFigures): string | false {
  // Two that beat the same opponent about as often can still be far apart.
  if (decision === 'undecided' && basis !== 'direct') return 'Judge them directly against each other.';
  if (decision === 'undecided' && needsRaters) return 'More raters would help more than more votes.';
  if (!casesNeeded) return false;
  const more = counted(Number(casesNeeded.toPrecision(2)), 'more case');
  return `About ${more}${groups < cases ? ', in new groups,' : ''} should settle it.`;
}

function whyNoNet({ counts, sequential }: ComparisonFigures): string {
  if (counts.failed > 0) return `all ${counted(counts.failed, 'vote')} on them failed`;
  return sequential?.counted === 0 && sequential.judged > 0
    ? 'their cases count in the order that a gate drew, and the first is not judged yet'
    : 'no verdict links them';
}

export function summaryOf(report: ComparisonFigures): string {
  const { baseline, candidate, net } = report;
  if (net === null) return `${candidate} cannot be compared with ${baseline}: ${whyNoNet(report)}.`;
  const flagged = flaggedCategories(report.categories);
  return [headlineOf(report), adviceOf(report), flagged && `${candidate} has regressed on ${flagged}.`]
    .filter(Boolean)
    .join(' ');
}
