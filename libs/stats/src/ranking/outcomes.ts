import type { Verdicts } from '../verdicts/verdicts';

/** What a fit reads: one entry for each verdict, with each case's entries together. */
export interface Outcomes {
  case: Int32Array;
  a: Uint16Array;
  b: Uint16Array;
  /** For `a`, from 0 to 1; times the weight, where there is one. */
  score: Float64Array;
  /** 1 if absent. */
  weight?: Float64Array;
  /** Each adds its coefficient times its value to the log-odds of `a`. */
  covariates?: Float64Array[];
}

/** Verdicts as a fit reads them. */
export function outcomesOf({ case: cases, a, b, score, countsFor }: Verdicts): Outcomes {
  const outcomes = { case: cases, a, b, score };
  return countsFor
    ? { ...outcomes, weight: countsFor, score: score.map((own, i) => own * countsFor[i]!) }
    : outcomes;
}

/** Each pair's total weight and score, in matrices where [i × size + j] is i's against j. */
export interface PairTotals {
  size: number;
  weight: Float64Array;
  score: Float64Array;
}

export function pairTotals(size: number, { a, b, score, weight }: Outcomes): PairTotals {
  const totals = { size, weight: new Float64Array(size * size), score: new Float64Array(size * size) };
  for (let i = 0; i < score.length; i++) {
    const forward = a[i]! * size + b[i]!;
    const backward = b[i]! * size + a[i]!;
    const share = weight ? weight[i]! : 1;
    totals.weight[forward]! += share;
    totals.weight[backward]! += share;
    totals.score[forward]! += score[i]!;
    totals.score[backward]! += share - score[i]!;
  }
  return totals;
}

export const sigmoid = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/** `parameters` are the log-strengths of `size` contestants, then the coefficients. */
export function logOddsOf({ a, b, covariates }: Outcomes, i: number, parameters: Float64Array, size: number) {
  let logOdds = parameters[a[i]!]! - parameters[b[i]!]!;
  if (covariates)
    for (let c = 0; c < covariates.length; c++) logOdds += parameters[size + c]! * covariates[c]![i]!;
  return logOdds;
}
