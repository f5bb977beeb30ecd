import type { CaseInGroup } from '../numeric/case-sums';
import { battleStyles } from '../verdicts/battle-styles';
import type { Selection } from '../verdicts/selection';
import { hasRaterSample, raterOf, sourceOf } from '../verdicts/sources';
import { forEachRun, labelOf, type Verdicts } from '../verdicts/verdicts';
import { type Labels, sizeOf } from './label-agreement';
import { rulingOn, type SettledLabel, settlementOf } from './settled';

/** One battle, as the measures of agreement see it. */
export interface LabelledBattle extends CaseInGroup {
  /** Its verdicts' places. */
  from: number;
  to: number;
  humans: Labels;
  /** The labels of the humans who have a name. */
  named: { rater: number; label: number }[];
  /** The label that the rule `longer` gives, where the texts or that rule's verdict are known. */
  longer: number | undefined;
  /** Undefined if it has neither a ruling nor a rater. */
  settled: SettledLabel | undefined;
}

/** A rater is not scored against a label that is their vote alone. */
export const settledForRaters = ({ settled, humans }: LabelledBattle) =>
  settled?.isRuled || sizeOf(humans.counts) > 1 ? settled : undefined;

export function forEachBattle(
  selection: Selection,
  verdicts: Verdicts,
  visit: (battle: LabelledBattle) => void,
): void {
  const { voters, styles } = selection.table;
  const places = battleStyles(selection);
  const isSample = hasRaterSample(selection.table);
  forEachRun(verdicts.battle, (from, to) => {
    const humans: Labels = { counts: [0, 0, 0], raters: [] };
    const scores: number[] = [];
    const named: LabelledBattle['named'] = [];
    const [a, b] = [places.a[verdicts.battle[from]!]!, places.b[verdicts.battle[from]!]!];
    // Length is the first of the style features.
    let longer = a ? Math.sign(styles[a]! - styles[b]!) : undefined;
    for (let i = from; i < to; i++) {
      const { kind, yardstick, anonymous } = voters[verdicts.voter[i]!]!;
      const label = labelOf(verdicts.score[i]!);
      if (yardstick) longer = label;
      if (kind !== 'human') continue;
      humans.counts[label + 1]!++;
      scores.push(verdicts.score[i]!);
      if (!anonymous) named.push({ rater: verdicts.voter[i]!, label });
      if (isSample) humans.raters.push({ rater: raterOf(selection.table, verdicts.voter[i]!), label });
    }
    const settled = settlementOf(rulingOn(selection, verdicts, from), scores, humans.raters);
    visit({ ...sourceOf(selection.table, verdicts.case[from]!), from, to, humans, named, longer, settled });
  });
}
