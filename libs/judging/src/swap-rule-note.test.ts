import { swapRuleNote } from './swap-rule-note';

test('a note whose halves cannot be told apart, or that no rule wrote, is left alone', () => {
  const tricky = 'A passes 0 of 1 checks and misses: x. B passes 1 of 1 checks. B passes 1 of 1 checks.';
  expect(swapRuleNote(tricky)).toBeUndefined();
  expect(swapRuleNote('A is better.')).toBeUndefined();
});
