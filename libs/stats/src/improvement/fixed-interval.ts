import { critical95, studentTail } from '../numeric/student-t';
import { type Bounds, type IntervalMethod, meanOf, type Sample, Z_POWER } from './interval-method';

const Z_INTERVAL = 1.96;
const NEARLY_NORMAL = 1000;

/** A mean with its squared standard error. */
export interface MeanEstimate {
  centre: number;
  variance: number;
  degrees: number;
}

/** Clustered by group. With one case in each, this is Student's s² / n with n − 1 degrees of freedom. */
export function meanEstimate(sample: Sample): MeanEstimate {
  const centre = meanOf(sample);
  const groups = new Map<number, { weight: number; deviation: number }>();
  let total = 0;
  for (const { value, weight, group } of sample) {
    const own = groups.get(group) ?? groups.set(group, { weight: 0, deviation: 0 }).get(group)!;
    own.weight += weight;
    own.deviation += weight * (value - centre);
    total += weight;
  }
  let [variance, concentration] = [0, 0];
  for (const { weight, deviation } of groups.values()) {
    // A large group pulls the centre towards itself, which hides a part of its deviation.
    variance += (deviation / total) ** 2 / (1 - weight / total);
    concentration += (weight / total) ** 2;
  }
  return { centre, variance, degrees: Math.max(1, 1 / concentration - 1 + 1e-6) };
}

/** A won and a lost pseudo-case keep the interval honest when the real ones are few or all alike. */
const PADDING: Sample = [
  { value: 1, weight: 1, group: -1 },
  { value: -1, weight: 1, group: -2 },
];

export const paddedEstimate = (gains: Sample) => meanEstimate([...gains, ...PADDING]);

/** One-sided, for a true mean below 0. */
export const pValueOfLoss = ({ centre, variance, degrees }: MeanEstimate) =>
  studentTail(-centre / Math.sqrt(variance), degrees);

export function boundsOf({ centre, variance, degrees }: MeanEstimate): Bounds {
  const reach = critical95(degrees) * Math.sqrt(variance);
  return { low: centre - reach, high: centre + reach };
}

/** Inside −1 to 1, and wide enough to hold the figure that it stands beside. */
export function around(net: number, { low, high }: Bounds): Bounds {
  return { low: Math.min(net, Math.max(-1, low)), high: Math.max(net, Math.min(1, high)) };
}

/** How many standard errors the nearer line must be away, for an 80% chance of clearing it and the farther one. */
function errorsOfRoom(ratio: number): number {
  let errors = Z_INTERVAL + Z_POWER;
  if (ratio === Infinity) return errors;
  const missing = (distance: number) => studentTail(distance - Z_INTERVAL, NEARLY_NORMAL);
  while (missing(errors) + missing(ratio * errors) > missing(Z_INTERVAL + Z_POWER) + 1e-6) errors += 0.01;
  return errors;
}

/** For a number of cases that was chosen beforehand. */
export const FIXED: IntervalMethod = {
  bounds: (gains) => boundsOf(paddedEstimate(gains)),

  casesToExceed: (gains, line) =>
    gains.length > 0 && around(meanOf(gains), FIXED.bounds(gains)).low > line ? gains.length : Infinity,

  casesToClear(gains, room, farRoom) {
    const { variance } = paddedEstimate(gains);
    return (variance * (gains.length + PADDING.length) * errorsOfRoom(farRoom / room) ** 2) / room ** 2;
  },

  marginFor(cases, variance) {
    const spread = Math.sqrt((cases * variance + 2) / ((cases + 1) * (cases + 2)));
    return Math.min(1, (critical95(cases + 1) + Z_POWER) * spread);
  },
};
