import type { Interval } from '../numeric/case-sums';
import { STYLE_FEATURES, type StyleFeature } from '../table/response-measures';
import type { VoteTable } from '../table/vote-table';
import type { BattleStyles } from '../verdicts/battle-styles';
import type { Verdicts } from '../verdicts/verdicts';
import { contrastOf, fitGroup, type GroupFit, mapGroups } from './bradley-terry';
import { outcomesOf } from './outcomes';
import { intervalOf } from './ratings';

export interface StyleEffect extends Interval {
  feature: StyleFeature;
  /** Log-odds for a difference of typical size. Null if the two sides never differ in this feature. */
  coefficient: number | null;
  /** That typical size: the root mean square of (a − b) / (a + b). */
  scale: number;
}

const BLOCK = 512;

/** Bradley-Terry with the sides' differences in style as covariates. Every verdict's texts must be known. */
export function fitWithStyle(
  table: VoteTable,
  verdicts: Verdicts,
  places: BattleStyles,
): { fit: GroupFit; effects: StyleEffect[] }[] {
  const { contestants, styles } = table;
  const { battle } = verdicts;
  const covariates = STYLE_FEATURES.map(() => new Float64Array(battle.length));
  // In blocks, so that the styles that the first feature fetched are still in the cache for the others.
  for (let from = 0; from < battle.length; from += BLOCK) {
    const to = Math.min(from + BLOCK, battle.length);
    covariates.forEach((column, feature) => {
      for (let i = from; i < to; i++) {
        const a = styles[places.a[battle[i]!]! + feature]!;
        const b = styles[places.b[battle[i]!]! + feature]!;
        column[i] = (a - b) / Math.max(1, a + b);
      }
    });
  }
  return mapGroups(contestants.length, { ...outcomesOf(table, verdicts), covariates }, (members, own) => {
    const scales = own.covariates!.map(scaleInPlace);
    const fit = fitGroup(members, own);
    const effects = STYLE_FEATURES.map((feature, c): StyleEffect => {
      const scale = scales[c]!;
      if (scale === 0) return { feature, coefficient: null, low: null, high: null, scale };
      const contrast = contrastOf(fit, members.length + c);
      return { feature, coefficient: contrast.estimate, ...intervalOf(contrast), scale };
    });
    return { fit, effects };
  });
}

/** Not centred: the mean of a difference depends on which side is written first. */
function scaleInPlace(column: Float64Array): number {
  let squares = 0;
  for (let i = 0; i < column.length; i++) squares += column[i]! * column[i]!;
  const scale = Math.sqrt(squares / column.length);
  if (scale > 0) for (let i = 0; i < column.length; i++) column[i]! /= scale;
  return scale;
}
