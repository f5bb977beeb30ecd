import type { Estimate } from '../numeric/case-sums';
import { counted, formatPercent, listed } from '../wording';
import type { OrderBias } from './order-bias';
import type { Scores } from './scorecard';

export type Assessment =
  | 'too-few-human-votes'
  | 'no-better-than-chance'
  | 'worse-than-longer'
  | 'no-better-than-longer'
  | 'below-humans'
  | 'like-humans'
  | 'better-than-chance';

const ENOUGH_HUMAN_VERDICTS = 30;
const ENOUGH_HUMAN_CASES = 10;
/** A judge is like the humans only if it is shown to be at most this far below their own agreement. */
const NEAR_HUMANS = 0.05;
/** A judge is clearly worse than the rule `longer` only if it is shown to be more than this far below it. */
const FAR_BELOW_LENGTH = 0.05;

const isAbove = (estimate: Estimate | null | undefined, line: number) => (estimate?.low ?? -Infinity) > line;
const isBelow = (estimate: Estimate | null | undefined, line: number) => (estimate?.high ?? Infinity) < line;
const isSolid = (estimate: Estimate | null) =>
  estimate && estimate.cases >= ENOUGH_HUMAN_CASES ? estimate : null;

export function assess({ withTies, cases, kappaInterval, versusHumans, versusLonger }: Scores): Assessment {
  if (withTies.total < ENOUGH_HUMAN_VERDICTS || cases < ENOUGH_HUMAN_CASES) return 'too-few-human-votes';
  if ((kappaInterval.low ?? 0) <= 0) return 'no-better-than-chance';
  if (isBelow(isSolid(versusLonger), -FAR_BELOW_LENGTH)) return 'worse-than-longer';
  if (isSolid(versusLonger) && !isAbove(versusLonger, 0)) return 'no-better-than-longer';
  if (isBelow(isSolid(versusHumans), 0)) return 'below-humans';
  return isAbove(isSolid(versusHumans), -NEAR_HUMANS) ? 'like-humans' : 'better-than-chance';
}

const CLAIMS: Record<Exclude<Assessment, 'too-few-human-votes'>, string> = {
  'no-better-than-chance': 'not clearly better than chance',
  'worse-than-longer': 'clearly worse than always picking the longer response',
  'no-better-than-longer': 'not clearly better than always picking the longer response',
  'below-humans': 'better than chance but less than the humans agree with each other',
  'like-humans': 'at least about as often as they agree with each other',
  'better-than-chance':
    'better than chance; to compare it with a person, have two people vote on the same battles',
};

type JudgeMeasures = Scores & Partial<OrderBias> & { selfPreference?: Estimate | null };

function leaningsOf({ shownFirst, length, selfPreference }: JudgeMeasures): string[] {
  const leanings: string[] = [];
  const { share, low, high } = shownFirst ?? {};
  if ((low ?? 0) > 0.5) leanings.push(`the response shown first (${formatPercent(share!)} of its picks)`);
  if ((high ?? 1) < 0.5)
    leanings.push(`the response shown second (${formatPercent(1 - share!)} of its picks)`);
  const beside = length?.besideHumans;
  if (beside && isAbove(beside.difference, 0)) {
    leanings.push(
      `the longer response (${formatPercent(beside.own)}, against the humans' ${formatPercent(beside.humans)})`,
    );
  } else if (!beside && (length?.low ?? 0) > 0.5) {
    leanings.push(`the longer response (${formatPercent(length!.share!)} of its picks, perhaps rightly)`);
  }
  if (isAbove(selfPreference, 0))
    leanings.push(`its own vendor (by ${Math.round(100 * selfPreference!.value)} points)`);
  return leanings;
}

/** A plain sentence on how far a judge can be trusted, and one on its biases if it has any. */
export function describeJudge(name: string, scores: JudgeMeasures): string {
  const assessment = assess(scores);
  const { share, low, high, total } = scores.withTies;
  const soFar =
    total === 0 ? 'its battles have none' : `its battles have ${total} on ${counted(scores.cases, 'case')}`;
  const trust =
    assessment === 'too-few-human-votes'
      ? `There are too few human votes to tell whether ${name} can be trusted: it takes ${ENOUGH_HUMAN_VERDICTS} on ${ENOUGH_HUMAN_CASES} cases, and ${soFar}.`
      : `${name} agrees with humans ${formatPercent(share!)} of the time (95%: ${formatPercent(low!)} to ${formatPercent(high!)}), ${CLAIMS[assessment]}.`;
  const leanings = leaningsOf(scores);
  return leanings.length > 0 ? `${trust} It favours ${listed(leanings)}.` : trust;
}
