import { formatSignedPercent } from '../wording';
import { type CaseGain, groupSizesOf } from './case-gains';
import { around, paddedEstimate } from './fixed-interval';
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
  /** Of related cases. A case without a group is its own. */
  groups: number;
  improved: number;
  regressed: number;
  decision: Decision;
  /** If undecided: about how many more cases would decide, should they be like these. */
  casesNeeded: number | null;
  /** Most of the doubt is about what other people would say, so more raters would help more than more votes. */
  needsRaters: boolean;
}

export const ROUNDING = 1e-9;

function decisionOf(low: number, high: number, margin: number): Decision {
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
    groups: groupSizesOf(gains).length,
    improved: values.filter((gain) => gain > ROUNDING).length,
    regressed: values.filter((gain) => gain < -ROUNDING).length,
  };
  if (values.length === 0) {
    const shares = { net: null, low: null, high: null, better: null, same: null, worse: null };
    return { ...shares, ...counts, decision: 'undecided', casesNeeded: null, needsRaters: false };
  }
  const better = weightedMean(gains, (gain) => gain.better);
  const worse = weightedMean(gains, (gain) => gain.worse);
  const net = better - worse;
  const { low, high } = around(net, method.bounds(gains));
  const decision = decisionOf(low, high, margin);
  const spread = gains.some(({ votes }) => votes) ? paddedEstimate(gains) : undefined;
  const needsRaters = spread !== undefined && spread.ofRaters > spread.variance / 2;
  const needed = decision === 'undecided' && !needsRaters ? casesNeeded(gains, margin, method) : null;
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
    needsRaters,
  };
}

type Figure = Pick<NetImprovement, 'net' | 'low' | 'high'>;

export const describeBounds = ({ low, high }: Omit<Figure, 'net'>) =>
  `${formatSignedPercent(low!)} to ${formatSignedPercent(high!)}`;

/** "+18% (95%: +9% to +27%)", for a figure that exists. */
export const describeNet = (figure: Figure) =>
  `${formatSignedPercent(figure.net!)} (95%: ${describeBounds(figure)})`;
