import { mean, sum } from '../numeric/descriptive';
import type { Observation } from './interval-method';

/** Mean shares of better and worse for the candidate. `missing` is the part of `worse` that is only assumed. */
export interface Shares {
  better: number;
  worse: number;
  missing: number;
}

/** One gain from −1 to 1, with the share of it that stands in for missing evidence. */
export const sharesOf = (gain: number, missing = 0): Shares => ({
  better: Math.max(gain, 0),
  worse: Math.max(-gain, 0),
  missing,
});

export const ASSUMED_LOSS = sharesOf(-1, 1);

export const gainOf = ({ better, worse }: Shares) => better - worse;

/** Null if there are none. */
export function meanShares(all: Shares[]): Shares | null {
  if (all.length < 2) return all[0] ?? null;
  const meanOf = (part: keyof Shares) => mean(all.map((shares) => shares[part]));
  return { better: meanOf('better'), worse: meanOf('worse'), missing: meanOf('missing') };
}

/** What is known of one case. */
export interface CaseRecord {
  case: number;
  group: number;
  /** The share of its battles that both sides answered. */
  sound: number;
  /** The voters' mean on those. Null if they were not asked. */
  opinion: Shares | null;
  /** The mean of the other battles, which no voter sees. Null if there are none. */
  forfeit: Shares | null;
}

/** One case as it enters a net improvement. Its `value` is better − worse. */
export interface CaseGain extends Shares, Observation {
  case: number;
}

/**
 * Every failure is known, while the voters may have seen only a sample of the other cases. So forfeits weigh as
 * much as they would if they had been sampled too.
 */
export function weighCases(records: readonly CaseRecord[]): CaseGain[] {
  const all = sum(records.map(({ sound }) => sound));
  const sampled = all === 0 ? 1 : sum(records.map(({ sound, opinion }) => (opinion ? sound : 0))) / all;
  return records.flatMap(({ case: index, group, sound, opinion, forfeit }) => {
    const [ofOpinion, ofForfeit] = [opinion ? sound : 0, forfeit ? (1 - sound) * sampled : 0];
    const weight = ofOpinion + ofForfeit;
    if (weight === 0) return [];
    const mixed = (part: keyof Shares) =>
      (ofOpinion * (opinion?.[part] ?? 0) + ofForfeit * (forfeit?.[part] ?? 0)) / weight;
    const [better, worse] = [mixed('better'), mixed('worse')];
    return { case: index, group, weight, value: better - worse, better, worse, missing: mixed('missing') };
  });
}
