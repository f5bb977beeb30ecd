// The forms of the justifications in rule-vote.ts.
const CHECKS = String.raw`passes \d+ of \d+ checks(?:\.| and misses: .*\.)`;
const FORMS: [RegExp, string][] = [
  [/^A has (\d+) characters and B has (\d+)\.$/, 'A has $2 characters and B has $1.'],
  [/^A scored (\S+) and B scored (\S+)\.$/, 'A scored $2 and B scored $1.'],
  [new RegExp(`^A (${CHECKS}) B (${CHECKS})$`, 's'), 'A $2 B $1'],
];
const START_OF_B = / B passes \d+ of \d+ checks/g;

/**
 * A rule's justification as the rule would have written it with the sides the other way round.
 * Undefined for any other text, and where a check's name hides where the part about B begins.
 */
export function swapRuleNote(note: string): string | undefined {
  if ((note.match(START_OF_B)?.length ?? 0) > 1) return undefined;
  const form = FORMS.find(([pattern]) => pattern.test(note));
  return form && note.replace(...form);
}
