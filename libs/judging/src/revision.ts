import type { ContestantEntry, Judge, Rubric } from '@tiebreak/contracts';
import { termsOf } from '@tiebreak/contracts/cascade';
import { fingerprint } from './fingerprint';

const revisionOf = (settings: object) => fingerprint(settings).slice(0, 12);

/** What a judge follows: its own rubric if it has one, and always the arena's checks. */
export function rubricOfJudge({ rubric }: Pick<Judge, 'rubric'>, arenaRubric: Rubric): Rubric {
  return rubric ? { ...rubric, checks: arenaRubric.checks } : arenaRubric;
}

/** Changes with whatever can change a judge's answer, and with nothing else. */
export function judgeRevision(judge: Partial<Judge>, arenaRubric: Rubric): string {
  if (judge.cascade) {
    // Repeats decide whether the cheap judge agrees with itself.
    const members = judge.cascade.map((member) => [judgeRevision(member, arenaRubric), member.repeats ?? 1]);
    return revisionOf({ members, ...termsOf(judge) });
  }
  const rubric = rubricOfJudge(judge, arenaRubric);
  const { rule, provider, model, params = {} } = judge;
  if (rule === 'checks')
    return revisionOf({ rule, checks: rubric.checks.map(({ name, required, ...check }) => check) });
  // These have no settings, and reports know an exported length rule by this name.
  if (rule) return rule;
  const { question, guidelines, criteria, prompt, reply } = rubric;
  const asked = prompt === undefined ? { question, guidelines, criteria } : { prompt, reply };
  return revisionOf({ provider, model, params, ...asked });
}

/** Changes with whatever can change a contestant's responses, and with nothing else. */
export function generationRevision(contestant: Partial<ContestantEntry> & { command?: string[] }): string {
  const { provider, model, params = {}, system, prompt, command } = contestant;
  return revisionOf({ provider, model, params, system, prompt, command });
}
