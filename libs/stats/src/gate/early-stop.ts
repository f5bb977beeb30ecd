import type { GateQuery, Warning } from '@tiebreak/contracts';
import type { CaseGain } from '../improvement/case-gains';
import type { Pairing } from '../improvement/pairing';
import { groupOf } from '../table/vote-table';
import { counted, formatCount } from '../wording';
import { decide, type GateCheck, type GateRules } from './gate-rule';
import { stricterGains } from './vote-checks';

/** What each category and track needs before an early stop may pass, unless it has no more. */
const CASES_FOR_A_PART = 20;

/**
 * After how many of its cases a sequence has its answer, if it has one. A pass also waits for an answer from each
 * of the stricter readings of the same cases.
 */
export function stopOf(pairing: Pairing, rules: GateRules, controls: GateCheck[]): number | undefined {
  const { gains, progress } = pairing;
  if (!progress) return undefined;
  const answerOf = (own: CaseGain[], requirement = rules.requirement) => {
    const { outcome, last } = decide(own, pairing, { ...rules, requirement });
    return { outcome, after: last === undefined ? Infinity : progress.counted.indexOf(last) + 1 };
  };
  const answers = [answerOf(gains)];
  if (answers[0]!.outcome === 'pass') {
    answers.push(...Object.values(stricterGains(pairing, rules)).map((own) => answerOf(own)));
    // A judge that has failed its controls can still show that the candidate is better.
    if (controls.some(({ withheld }) => withheld)) answers.push(answerOf(gains, 'better'));
  }
  const last = Math.max(...answers.map(({ after }) => after));
  return last === Infinity ? undefined : last;
}

/** The next cases, in their drawn order and in whole groups, of the categories and tracks that have had too few. */
export function casesToAdd(pairing: Pairing, { failOnCategory = true }: GateQuery): number[] {
  const { table, progress } = pairing;
  if (!progress) return [];
  const partsOf = (index: number) => [
    `track ${table.cases.hidden[index]}`,
    ...(failOnCategory ? [`category ${table.cases.category[index]}`] : []),
  ];
  const had = new Map<string, number>();
  const count = (index: number) => partsOf(index).forEach((part) => had.set(part, (had.get(part) ?? 0) + 1));
  for (const record of pairing.over('ended').records({ missingAsLost: true })) count(record.case);

  const ended = new Set(progress.ended);
  const open = progress.planned.filter((index) => !ended.has(index));
  const groups = new Set<number>();
  for (const index of open) {
    if (partsOf(index).some((part) => (had.get(part) ?? 0) < CASES_FOR_A_PART))
      groups.add(groupOf(table, index));
    if (groups.has(groupOf(table, index))) count(index);
  }
  return open.filter((index) => groups.has(groupOf(table, index)));
}

export function whySequenceGoesOn(
  { progress }: Pairing,
  hasAnswer: boolean,
  toAdd: number[],
): Warning | null {
  if (!progress) return null;
  const [done, planned] = [progress.counted.length, progress.planned.length];
  if (hasAnswer ? toAdd.length === 0 : done === planned) return null;
  const state = hasAnswer
    ? `may pass only after ${counted(toAdd.length, 'more case')} from categories or tracks that have had too few`
    : `has no answer yet, after ${formatCount(done)} of ${counted(planned, 'case')}`;
  return {
    code: 'sequence-unfinished',
    message: `The sequential run ${state}. A gate with --config goes on with it.`,
  };
}
