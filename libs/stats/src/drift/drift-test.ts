// If a judge has not changed, its stored answer to a prompt is as likely to be any one of three answers as another.
// Both tests are permutation tests on that, so they are exact at any noise, also one that differs between prompts.
import type { DriftFigures } from '@tiebreak/contracts';
import { mean, sum } from '../numeric/descriptive';
import { exactTail } from '../numeric/exact-tail';

/** A judge's stored answer to one prompt, and two new ones. Each is 1, -1 or 0: for one contestant, the other or neither. */
export type Answers = readonly [stored: number, first: number, second: number];

/** One battle's prompts: one for each order that the judge was shown. */
export type AskedBattle = readonly [Answers] | readonly [Answers, Answers];

/** For a whole check. It is split evenly over the judges, and over the two tests of each. */
const FALSE_ALARM_RATE = 0.05;
const TESTS = 2;

/** The other two answers agree with each other, and not with this one. */
const isOdd = (answers: Answers, at: number) =>
  answers[(at + 1) % 3] === answers[(at + 2) % 3] && answers[at] !== answers[(at + 1) % 3];

export const isOverturned = (answers: Answers) => isOdd(answers, 0);

/** Each term lists a score for every choice of which answers were the stored ones. The true choice is the first. */
const pValueOf = (terms: number[][]) => exactTail(terms, sum(terms.map(([observed]) => observed!)));

/** High if the judge has changed its mind: the stored answer is then the odd one out more than a third of the time. */
const oddness = (answers: Answers) => answers.map((_, at) => Number(isOdd(answers, at)));

/**
 * High if the judge has become noisier, which the first test cannot see: new answers that are coin tosses leave the
 * stored one the odd one out just a third of the time. But the stored answers then agree across the two orders more
 * often than new ones do. With one order, all there is to go by is that they are seldom the odd one out.
 */
function consistency([forward, backward]: AskedBattle): number[] {
  if (!backward) return oddness(forward).map((odd) => 1 - odd);
  return forward.flatMap((one) => backward.map((other) => Number(one === other)));
}

function orderFlipsOf(battles: AskedBattle[]): DriftFigures['orderFlips'] {
  const inBoth = battles.filter((battle) => battle.length === 2);
  const flipsAt = (at: number) =>
    mean(inBoth.map(([forward, backward]) => Number(forward[at] !== backward[at])));
  return inBoth.length > 0 ? { stored: flipsAt(0), now: mean([flipsAt(1), flipsAt(2)]) } : null;
}

/** For at least one battle. `judges` is how many the check tests. */
export function driftFigures(battles: AskedBattle[], judges: number): DriftFigures {
  const prompts = battles.flat();
  return {
    battles: battles.length,
    prompts: prompts.length,
    fromStored: mean(
      prompts.flatMap(([stored, ...fresh]) => fresh.map((answer) => Number(answer !== stored))),
    ),
    noise: mean(prompts.map(([, first, second]) => Number(first !== second))),
    orderFlips: orderFlipsOf(battles),
    pChanged: pValueOf(prompts.map(oddness)),
    pNoisier: pValueOf(battles.map(consistency)),
    level: FALSE_ALARM_RATE / judges / TESTS,
  };
}

export const hasDrifted = ({ pChanged, pNoisier, level }: DriftFigures) =>
  Math.min(pChanged, pNoisier) <= level;
