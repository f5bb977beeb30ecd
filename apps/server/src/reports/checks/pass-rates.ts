import type { CheckPassRate } from '@tiebreak/contracts';
import type { ResponseFindings } from '@tiebreak/stats';

export interface CaseCheckCount {
  case: string;
  hidden: boolean;
  /** How many checks of its own it has. */
  count: number;
}

const SOURCES: CheckPassRate['source'][] = ['rubric', 'command', 'case', 'hidden-case'];
const HIDDEN_NAME = 'checks of hidden cases';

/** The collation alone finds `v1` and `v01` equal. */
const byName = (x: string, y: string) =>
  x.localeCompare(y, 'en', { numeric: true }) || Number(x > y) - Number(x < y);

/** A case's own checks are counted together with those of the same name in other cases. */
export function passRatesOf(
  findings: ResponseFindings[],
  rubricChecks: number,
  cases: CaseCheckCount[],
): CheckPassRate[] {
  const byCase = new Map(cases.map((row) => [row.case, row]));
  const rates = new Map<string, CheckPassRate>();
  const placesInRubric = new Map<CheckPassRate, number>();
  for (const { case: caseKey, contestant, checks } of findings) {
    const { hidden = false, count = 0 } = byCase.get(caseKey) ?? {};
    const sourceAt = (index: number): CheckPassRate['source'] => {
      if (index < rubricChecks) return 'rubric';
      if (index >= rubricChecks + count) return 'command';
      return hidden ? 'hidden-case' : 'case';
    };
    for (const [index, { name, score, required = false }] of checks.entries()) {
      const source = sourceAt(index);
      const check = source === 'hidden-case' ? HIDDEN_NAME : name;
      // Two checks of a rubric may have one name.
      const key = JSON.stringify([contestant, source, source === 'rubric' ? index : check, required]);
      const rate = rates.get(key) ?? {
        contestant,
        check,
        source,
        required,
        passed: 0,
        run: 0,
        couldNotRun: 0,
        passRate: null,
      };
      rates.set(key, rate);
      if (source === 'rubric') placesInRubric.set(rate, index);
      if (score === null) {
        rate.couldNotRun++;
        continue;
      }
      rate.run++;
      if (score === 1) rate.passed++;
      rate.passRate = rate.passed / rate.run;
    }
  }
  return [...rates.values()].sort(
    (x, y) =>
      byName(x.contestant, y.contestant) ||
      SOURCES.indexOf(x.source) - SOURCES.indexOf(y.source) ||
      (placesInRubric.get(x) ?? 0) - (placesInRubric.get(y) ?? 0) ||
      byName(x.check, y.check) ||
      Number(y.required) - Number(x.required),
  );
}
