import { FEWEST_RATERS } from '../numeric/rater-variance';
import { counted, listed } from '../wording';
import type { MethodFacts } from './method-report';

/** What no reading of these votes can establish. The first few hold for every pairwise evaluation. */
export function caveatsOf({ counts, cases, contestants, judges, humans, excluded }: MethodFacts): string[] {
  const models = judges.filter(({ rule, verdicts }) => rule === undefined && verdicts > 0);
  const related = models.filter(
    ({ vendor }) => vendor !== undefined && contestants.some((contestant) => contestant.vendor === vendor),
  );
  const { selfNaming } = excluded;
  return [
    'Whether any contestant is good enough. A verdict says which of two responses was preferred, and the better one may still be wrong or unsafe.',
    'How the contestants do on other work. The intervals allow for drawing other cases like these, not for cases of another kind.',
    'That two contestants are equal. A difference that is not certain may be real, and too small for this many cases to show.',
    cases.hidden === 0 && 'That no contestant was tuned on these cases. None of them is marked as hidden.',
    models.length > 0 &&
      humans.verdicts === 0 &&
      'That people would choose as the judges did. No human has voted.',
    humans.verdicts > 0 &&
      humans.raters < FEWEST_RATERS &&
      (humans.raters > 0
        ? `What other people would prefer. The intervals take the ${counted(humans.raters, 'named rater')} as given.`
        : 'How many people stand behind the human votes. None of those names its voter.'),
    humans.raters >= FEWEST_RATERS &&
      'What people of another kind would prefer. The intervals allow for drawing other raters like these.',
    related.length > 0 &&
      `That no judge favours its own maker. A contestant has the same vendor as ${listed(related.map(({ name }) => name))}.`,
    counts.failed > 0 &&
      `What the ${counted(counts.failed, 'failed vote')} would have said. Failures need not fall evenly on the contestants.`,
    selfNaming.battles > 0 &&
      selfNaming.rule !== 'exclude' &&
      `That every vote was blind. In ${counted(selfNaming.battles, 'battle')}, a response names its own maker.`,
  ].filter((caveat) => caveat !== false);
}
