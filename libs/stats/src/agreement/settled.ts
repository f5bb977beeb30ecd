// A battle's settled label, and how often a voter gives it.
import { CaseSums, type CaseInGroup } from '../numeric/case-sums';
import { mean } from '../numeric/descriptive';
import { rulingKey, type TableRuling } from '../table/rulings';
import type { Selection } from '../verdicts/selection';
import { labelOf, type Verdicts } from '../verdicts/verdicts';
import { type AgreementTally, tallyOf } from './label-agreement';

/** Its ruling, or else the label of its raters' mean. All scores are for one side, and a label of 1 is its win. */
export function settledLabel(ruling: number | undefined, raters: number[]): -1 | 0 | 1 | undefined {
  if (ruling !== undefined) return labelOf(ruling);
  return raters.length > 0 ? labelOf(mean(raters)) : undefined;
}

export interface SettledLabel {
  label: number;
  isRuled: boolean;
  /** Where the label rests on a sample of people: what it would be without each, if anything. */
  raters: { rater: number; labelWithout: number | undefined }[];
}

/** `raters` has the rater of each score, or is empty if they are taken as given. */
export function settlementOf(
  ruling: TableRuling | undefined,
  scores: number[],
  raters: { rater: number }[],
): SettledLabel | undefined {
  const label = settledLabel(ruling?.score, scores);
  if (label === undefined) return undefined;
  if (ruling || raters.length === 0) return { label, isRuled: ruling !== undefined, raters: [] };
  const sum = mean(scores) * scores.length;
  const without = (at: number) =>
    scores.length > 1 ? labelOf((sum - scores[at]!) / (scores.length - 1)) : undefined;
  return {
    label,
    isRuled: false,
    raters: raters.map(({ rater }, at) => ({ rater, labelWithout: without(at) })),
  };
}

/** The ruling on the battle of the verdict at `place`, if the filters let it through. */
export function rulingOn({ table, scope, rows }: Selection, verdicts: Verdicts, place: number) {
  if (table.rulings.size === 0) return undefined;
  const row = rows[verdicts.from[place]!]!;
  const [turn, trial] = [table.votes.turn[row]!, table.votes.trial[row]!];
  const [a, b] = [verdicts.a[place]!, verdicts.b[place]!];
  const ruling = table.rulings.get(rulingKey({ case: verdicts.case[place]!, turn, trial, a, b }));
  return ruling && scope.hasRuling(ruling) ? ruling : undefined;
}

/** One voter's labels against the settled ones. */
export class SettledTally {
  private readonly sums = new CaseSums(2);

  /** `own` is the voter, if it is a rater: its figure is about that person, who is not sampled. */
  add(source: CaseInGroup, { label: settled, raters }: SettledLabel, label: number, own?: number): void {
    const agrees = Number(label === settled);
    this.sums.add(source, [agrees, 1]);
    // The raters share the credit equally, but for the difference that each made. Leaving one out of an odd number
    // makes ties, so those differences are centred, or they would pass for variation between people.
    const without = raters.map(({ labelWithout }) => Number(label === labelWithout));
    const centre = without.length > 0 ? mean(without) : 0;
    raters.forEach(({ rater }, at) => {
      if (rater !== own)
        this.sums.credit(rater, [agrees / raters.length + centre - without[at]!, 1 / raters.length]);
    });
  }

  result(): AgreementTally {
    return tallyOf(this.sums, 0, 1);
  }
}
