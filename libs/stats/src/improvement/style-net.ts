import type { Warning } from '@tiebreak/contracts';
import type { Interval } from '../numeric/case-sums';
import { mean } from '../numeric/descriptive';
import { criticalValue } from '../numeric/student-t';
import { contrastOf } from '../ranking/bradley-terry';
import { sigmoid } from '../ranking/outcomes';
import { fitWithStyle } from '../ranking/style-control';
import { battleStyles } from '../verdicts/battle-styles';
import { countRuns, verdictsWhere } from '../verdicts/verdicts';
import { weighCases } from './case-gains';
import { describeNet, type NetImprovement } from './net-improvement';
import type { Pairing } from './pairing';

/** The net improvement that is expected between responses of equal length and formatting. */
export interface StyleNet extends Interval {
  net: number;
  /** Those whose texts are known. */
  cases: number;
}

interface StyleFinding {
  controlled: StyleNet;
  /** On the same verdicts, which may be only some. */
  uncontrolled: NetImprovement;
}

/** Null where the texts are unknown. */
export function styleNet({ table, selection, evidence, gains, ...pair }: Pairing): StyleFinding | null {
  const styles = battleStyles(selection);
  const compared = new Set(gains.map((gain) => gain.case));
  const all = evidence.verdicts;
  const verdicts = verdictsWhere(all, (i) => styles.a[all.battle[i]!]! > 0 && compared.has(all.case[i]!));
  const { fit } =
    fitWithStyle(table, verdicts, styles).find(
      ({ fit: { members } }) => members.includes(pair.baseline) && members.includes(pair.candidate),
    ) ?? {};
  if (!fit) return null;

  const [baseline, candidate] = [fit.members.indexOf(pair.baseline), fit.members.indexOf(pair.candidate)];
  const middle = (fit.parameters[baseline]! + fit.parameters[candidate]!) / 2;
  const opponents = [...fit.parameters.subarray(0, fit.members.length)].filter(
    (_, place) => place !== baseline && place !== candidate,
  );
  const netAt = (lead: number) =>
    pair.basis === 'direct'
      ? 2 * sigmoid(lead) - 1
      : mean(
          opponents.map((other) => sigmoid(middle + lead / 2 - other) - sigmoid(middle - lead / 2 - other)),
        );
  const contrast = contrastOf(fit, candidate, baseline);
  const reach = criticalValue(pair.over('ended').method.tail, contrast.degrees) * contrast.standardError;
  const boundAt = (side: number) => (reach === Infinity ? null : netAt(contrast.estimate + side * reach));
  const controlled = {
    net: netAt(contrast.estimate),
    low: boundAt(-1),
    high: boundAt(1),
    cases: countRuns(verdicts.case),
  };
  const hasVerdict = (i: number) => styles.a[selection.attempts.battle[i]!]! > 0;
  return { controlled, uncontrolled: pair.estimate(weighCases(pair.records({ hasVerdict }))) };
}

/** A wider interval alone is no sign: most of the gain must go too. */
export function styleWarnings(plain: NetImprovement, finding: StyleFinding | null): Warning[] {
  if (plain.decision !== 'better' || finding?.uncontrolled.decision !== 'better') return [];
  const { controlled, uncontrolled } = finding;
  if (controlled.low === null || controlled.low > 0 || controlled.net > uncontrolled.net! / 2) return [];
  const message = `The gain goes away under style control, which leaves ${describeNet(controlled)}. The voters may be rewarding length or formatting.`;
  return [{ code: 'style-explains-gain', message }];
}
