// The alternative annotator test (Calderon, Reichart and Dror, 2025): can a judge take the place of one rater?
import { countDiscoveries } from '../numeric/benjamini-yekutieli';
import { mean } from '../numeric/descriptive';
import { studentTail } from '../numeric/student-t';
import { formatCount } from '../wording';
import { type LabelCounts, sizeOf } from './label-agreement';

/** For experts. The paper takes 0.15 for skilled raters and 0.1 for crowds. */
const DEFAULT_EPSILON = 0.2;
const FEWEST_BATTLES = 30;
const FALSE_DISCOVERY_RATE = 0.05;

export interface AltTest {
  /** The share of the raters whom the judge is shown to match, to within `epsilon`. */
  winningRate: number;
  /** The share of a rater's battles on which the judge fits the other raters at least as well, averaged over raters. */
  advantage: number;
  /** The winning rate is a half or more. */
  passes: boolean;
  /** How far a rater may lead the judge, to allow for the judge's lower cost. */
  epsilon: number;
  /** The raters who were tested, and those of them whom the judge matches. */
  raters: number;
  matched: number;
  /** Those with the judge's label and at least two humans'. */
  battles: number;
}

export interface AltTestResult {
  altTest: AltTest | null;
  /** Why `altTest` is null. */
  altTestReason: string | null;
}

/** On how many of a rater's battles the judge or the rater alone fits the other raters best. On the rest both win. */
export interface Duels {
  battles: number;
  judgeAlone: number;
  raterAlone: number;
}

/** A one-sided t-test that the mean of (rater wins − judge wins) is below epsilon. */
export function pValueOf({ battles, judgeAlone, raterAlone }: Duels, epsilon: number): number {
  const lead = (raterAlone - judgeAlone) / battles;
  const variance = (raterAlone + judgeAlone - battles * lead ** 2) / (battles - 1);
  // With the same outcome on every battle, t is infinite, or undefined at epsilon itself.
  if (variance <= 0) return lead < epsilon ? 0 : 1;
  return studentTail((epsilon - lead) / Math.sqrt(variance / battles), battles - 1);
}

/** One judge against each rater in turn. */
export class AltTestTally {
  private readonly byRater = new Map<number, Duels>();
  private battles = 0;

  /** `humans` counts every human label. Only those in `named` can be followed from battle to battle, and be tested. */
  add(judgeLabel: number, humans: LabelCounts, named: { rater: number; label: number }[]): void {
    if (sizeOf(humans) < 2) return;
    this.battles++;
    for (const { rater, label } of named) {
      const othersWith = (given: number) => humans[given + 1]! - Number(given === label);
      const duels = this.byRater.get(rater) ?? { battles: 0, judgeAlone: 0, raterAlone: 0 };
      duels.battles++;
      if (othersWith(judgeLabel) > othersWith(label)) duels.judgeAlone++;
      if (othersWith(judgeLabel) < othersWith(label)) duels.raterAlone++;
      this.byRater.set(rater, duels);
    }
  }

  result(epsilon = DEFAULT_EPSILON): AltTestResult {
    const tested = [...this.byRater.values()].filter(({ battles }) => battles >= FEWEST_BATTLES);
    if (tested.length === 0) return { altTest: null, altTestReason: this.whyNone() };
    const pValues = tested.map((duels) => pValueOf(duels, epsilon));
    const matched = countDiscoveries(pValues, FALSE_DISCOVERY_RATE);
    const altTest = {
      winningRate: matched / tested.length,
      advantage: mean(tested.map(({ battles, raterAlone }) => 1 - raterAlone / battles)),
      passes: 2 * matched >= tested.length,
      epsilon,
      raters: tested.length,
      matched,
      battles: this.battles,
    };
    return { altTest, altTestReason: null };
  }

  private whyNone(): string {
    if (this.battles === 0) return 'None of its battles has two human votes.';
    if (this.byRater.size === 0) return 'The human votes name no rater, so none can be left out.';
    const most = [...this.byRater.values()].reduce((largest, { battles }) => Math.max(largest, battles), 0);
    return `It takes a rater with ${FEWEST_BATTLES} battles that the judge and another human also voted on. The most that one has is ${formatCount(most)}.`;
  }
}
