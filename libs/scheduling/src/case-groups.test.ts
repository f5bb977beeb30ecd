import { keepGroupsTogether } from './case-groups';
import { shuffledCases } from './draw';
import { createPlan } from './plan';

const range = (length) => Array.from({ length }, (_, index) => index);
const CASES = range(12).map(String);
/** One group of nine, one of two, and a case by itself. */
const GROUPS = new Map(CASES.slice(0, 11).map((key, at) => [key, at < 9 ? 'large' : 'small']));

test('without groups, the order is that of the cases', () => {
  expect(createPlan(CASES, [], 7, 5).cases).toEqual(shuffledCases(CASES, 7).slice(0, 5));
});

test('a sample is rounded up to whole groups', () => {
  const sizes = new Set(range(50).map((seed) => createPlan(CASES, [], seed, 2, GROUPS).cases.length));
  expect(sizes).toEqual(new Set([2, 3, 9, 10]));
});

test.each([
  ['a new order', (seed) => createPlan(CASES, [], seed, undefined, GROUPS).cases],
  ['one that gets groups later', (seed) => keepGroupsTogether(shuffledCases(CASES, seed), [], GROUPS)],
])('in %s, a large group comes first no more often than a small one', (_, orderOf) => {
  const share = range(900).filter((seed) => GROUPS.get(orderOf(seed)[0]) === 'large').length / 900;
  expect(Math.abs(share - 1 / 3)).toBeLessThan(0.05);
});

test('whole groups keep their places, and added cases join theirs', () => {
  expect(keepGroupsTogether(['11', '9', '0', '1'], ['2', '10'], GROUPS)).toEqual([
    '11',
    '9',
    '10',
    '0',
    '1',
    '2',
  ]);
});

test('other added cases are spread among the rest', () => {
  const old = range(100).map((id) => `old-${id}`);
  const order = keepGroupsTogether(old, range(300).map(String), new Map());
  expect(order.filter((key) => old.includes(key))).toEqual(old);
  expect(Math.abs(order.slice(0, 100).filter((key) => old.includes(key)).length - 25)).toBeLessThan(10);
});
