// An interval that holds at every look: Waudby-Smith and Ramdas, "Estimating means of bounded random variables
// by betting", 2024. A gambler bets that the mean is above m. If it is not, the chance that the wealth ever
// grows 40-fold is at most 1 in 40, however the stakes are chosen from the cases so far.
import { mean } from '../numeric/descriptive';
import { type IntervalMethod, negated, ONE_SIDE, type Sample } from './interval-method';

const GOAL = 1 / ONE_SIDE;
/** Half of the wealth is staked to reach the goal by this many bets, for a difference that is plain to see. */
const EARLY_HORIZON = 100;
/** The share of its wealth that a purse may lose on one bet. */
const MOST_AT_RISK = 0.95;
const HALVINGS = 30;

/** One bet for each group, on its mean, and the number of cases that are needed to place it. */
function betsOf(gains: Sample): { values: number[]; cases: number[] } {
  const groups = new Map<number, { total: number; weight: number; last: number }>();
  gains.forEach(({ value, weight, group }, place) => {
    const { total = 0, weight: before = 0 } = groups.get(group) ?? {};
    groups.set(group, { total: total + weight * value, weight: before + weight, last: place });
  });
  let cases = 0;
  return {
    values: [...groups.values()].map(({ total, weight }) => total / weight),
    cases: [...groups.values()].map(({ last }) => (cases = Math.max(cases, last + 1))),
  };
}

/** The place of the bet on a mean above `m` that reaches the goal, or −1. */
function winningBet(values: readonly number[], m: number, planned: number): number {
  const horizon = Math.min(EARLY_HORIZON, planned);
  const cap = MOST_AT_RISK / Math.max(1 + m, Number.EPSILON);
  let [early, late, total, squares] = [0.5, 0.5, 0, 0];
  for (let i = 0; i < values.length; i++) {
    const variance = (squares + 1) / (i + 2);
    /** The stake that is most likely to take this wealth to the goal in so many bets. */
    const aim = (wealth: number, left: number) =>
      Math.sqrt((2 * Math.log(GOAL / wealth)) / (Math.max(1, left) * variance));
    const excess = values[i]! - m;
    if (i === horizon) [early, late] = [0, late + early];
    if (i < horizon) early *= 1 + Math.min(cap, aim(early, horizon - i)) * excess;
    late *= 1 + Math.min(cap, Math.max(aim(late, planned - i), total / (squares + 10))) * excess;
    if (early + late >= GOAL) return i;
    total += excess;
    squares += excess * excess;
  }
  return -1;
}

/** The largest mean that the bets rule out, by bisection. */
function lowerBound(gains: Sample, planned: number): number {
  const { values } = betsOf(gains);
  let [ruledOut, possible] = [-1, 1];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (ruledOut + possible) / 2;
    if (winningBet(values, middle, planned) >= 0) ruledOut = middle;
    else possible = middle;
  }
  return ruledOut;
}

/** For groups of cases that come in a random order, with a look after each. Their number is fixed beforehand. */
export const sequentialMethod = (planned: number): IntervalMethod => ({
  bounds: (gains) => ({ low: lowerBound(gains, planned), high: -lowerBound(negated(gains), planned) }),

  casesToExceed(gains, line) {
    const { values, cases } = betsOf(gains);
    return cases[winningBet(values, line, planned)] ?? Infinity;
  },

  casesToClear(gains, room) {
    const { values } = betsOf(gains);
    const m = mean(values) - room;
    const stake = Math.min(MOST_AT_RISK / (1 + m), room / mean(values.map((value) => (value - m) ** 2)));
    const growth = mean(values.map((value) => Math.log(1 + stake * (value - m))));
    return growth > 0 ? ((Math.log(2 * GOAL) / growth) * gains.length) / values.length : null;
  },

  // Fitted to simulations of this rule, from 30 to 3,000 cases.
  marginFor: (cases, variance) => Math.min(1, 3.5 * Math.sqrt((variance + 1 / cases) / cases)),
});
