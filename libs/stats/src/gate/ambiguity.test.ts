import { lookAlike } from './ambiguity';
import { gate, votesOf } from './gate.testing';

test('two revisions of one judge are refused until one is chosen', () => {
  const votes = [
    ...votesOf('+'.repeat(50), { revision: 'old' }),
    ...votesOf('-'.repeat(50), { revision: 'new' }),
  ];
  expect(() => gate(votes)).toThrow('owl@new and owl@old. Choose one with --voter');
  expect(gate(votes, { voter: ['owl@old'] }).gate).toBe('pass');
  expect(gate(votes, { allRevisions: true }).gate).toBe('fail');
});

test('a second spelling of either name is refused until it is declared apart', () => {
  const wins = votesOf('+'.repeat(50));
  expect(() => gate([...wins, ...votesOf('-', { modelA: 'V 1' })])).toThrow(
    '"V 1" looks like another spelling of "v1"',
  );
  const votes = [...wins, ...votesOf('-'.repeat(100), { modelB: 'V2' })];
  expect(() => gate(votes)).toThrow('--apart "V2"');
  expect(gate(votes, { apart: ['V2'] }).gate).toBe('pass');
});

test.each([
  ['gpt-4o', 'GPT_4o', true],
  ['gpt-4', 'gpt4', true],
  ['v2', 'ｖ２\u200b', true],
  ['llama-3.1', 'llama 3-1', true],
  ['v1.1', 'v11', false],
  ['v2', 'v2+', false],
])('%s and %s look alike: %s', (x, y, alike) => {
  expect(lookAlike(x, y)).toBe(alike);
});
