import { formatSignedPercent } from '../wording';
import type { CaseGain } from './case-gains';
import { around } from './fixed-interval';
import { type IntervalMethod, meanOf, negated, type Sample, weightedMean } from './interval-method';

export type Decision = 'better' | 'worse' | 'equivalent' | 'undecided';

/** The shares and bounds are null only if there is no case. */
export interface NetImprovement {
  /** better − worse, from −1 to 1. */
  net: number | null;
  low: number | null;
  high: number | null;
  better: number | null;
  same: number | null;
  worse: number | null;
  cases: number;
  improved: number;
  regressed: number;
  decision: Decision;
  /** If undecided: about how many more cases would decide, should they be like these. */
  casesNeeded: number | null;
}

export const ROUNDING = 1e-9;

function decide(low: number, high: number, margin: number): Decision {
  if (low > 0) return 'better';
  if (high < 0) return 'worse';
  return low >= -margin && high <= margin ? 'equivalent' : 'undecided';
}

/** The interval must either clear 0 or fit inside the margin, whichever takes fewer cases. */
function casesNeeded(gains: Sample, margin: number, method: IntervalMethod): number | null {
  const size = Math.abs(meanOf(gains));
  const upward = meanOf(gains) < 0 ? negated(gains) : gains;
  const toClear = (room: number, farRoom: number) =>
    (room < ROUNDING ? null : method.casesToClear(upward, room, farRoom)) ?? Infinity;
  const total = Math.min(toClear(size, Infinity), toClear(margin - size, margin + size));
  return total === Infinity ? null : Math.max(1, Math.ceil(total) - gains.length);
}

export function netImprovement(
  gains: readonly CaseGain[],
  margin: number,
  method: IntervalMethod,
): NetImprovement {
  const values = gains.map(({ value }) => value);
  const counts = {
    cases: values.length,
    improved: values.filter((gain) => gain > ROUNDING).length,
    regressed: values.filter((gain) => gain < -ROUNDING).length,
  };
  if (values.length === 0) {
    const shares = { net: null, low: null, high: null, better: null, same: null, worse: null };
    return { ...shares, ...counts, decision: 'undecided', casesNeeded: null };
  }
  const better = weightedMean(gains, (gain) => gain.better);
  const worse = weightedMean(gains, (gain) => gain.worse);
  const net = better - worse;
  const { low, high } = around(net, method.bounds(gains));
  const decision = decide(low, high, margin);
  const needed = decision === 'undecided' ? casesNeeded(gains, margin, method) : null;
  return {
    net,
    low,
    high,
    better,
    same: Math.max(0, 1 - better - worse),
    worse,
    ...counts,
    decision,
    casesNeeded: needed,
  };
}

/** "+18% (95%: +9% to +27%)", for a figure that exists. */
export function describeNet({ net, low, high }: Pick<NetImprovement, 'net' | 'low' | 'high'>): string {
  return `${formatSignedPercent(net!)} (95%: ${formatSignedPercent(low!)} to ${formatSignedPercent(high!)})`;
}
