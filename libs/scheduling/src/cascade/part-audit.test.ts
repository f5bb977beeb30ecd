import { CASCADE_DEFAULTS } from '@tiebreak/contracts';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { addDraws, beginPartAudit, expectedShareForParts, partChance, partSizes } from './part-audit';

const PAIR = ['ash', 'birch'];
const labelsOf = (id) => ({ category: id < 20 ? 'small' : 'large', hidden: id % 3 === 0 });
const LABELS = Array.from({ length: 40 }, (_, id) => ({ ...labelsOf(id), cases: 1 }));

function audited(seed, { trials = 1, before = [] } = {}) {
  const generator = mersenne(seed);
  const battles = Array.from({ length: 40 * trials }, (_, at) => ({
    case: `${at % 40}`,
    pair: PAIR,
    draw: uniformFloat64(generator),
    ...labelsOf(at % 40),
  }));
  const terms = { ...CASCADE_DEFAULTS, audit: 0.01 };
  const audit = beginPartAudit(partSizes(LABELS), before);
  addDraws(terms, audit, battles);
  return battles
    .map((battle) => ({ ...battle, chance: partChance(terms, audit, battle) }))
    .filter(({ draw, chance }) => draw < chance);
}
const isSmall = ({ category }) => category === 'small';

test('the whole, and a part that is too small to fail, have no minimum', () => {
  const labels = [
    { category: 'a', hidden: false, cases: 5 },
    { category: null, hidden: false, cases: 6 },
  ];
  expect(partSizes(labels)).toEqual({ 'category ': 6 });
});

test("a minimum counts cases, and only this pair's", () => {
  const smallCases = (options) =>
    new Set(
      audited(1, options)
        .filter(isSmall)
        .map((battle) => battle.case),
    ).size;
  const earlier = (pair) => [false, true].map((hidden) => ({ pair, category: 'small', hidden, cases: 10 }));
  expect(smallCases({ trials: 5 })).toBeGreaterThanOrEqual(10);
  expect(smallCases({ before: earlier(['ash', 'cedar']) })).toBeGreaterThanOrEqual(10);
  expect(smallCases({ before: earlier(['birch', 'ash']) })).toBeLessThan(10);
});

test('weighed by their chances, the audited battles stand for all, also where two minimums overlap', () => {
  const samples = Array.from({ length: 400 }, (_, seed) => audited(seed, { trials: 2 })).flat();
  const total = (battles) => battles.reduce((sum, { chance }) => sum + 1 / chance, 0) / 400;
  expect(total(samples) / 80).toBeCloseTo(1, 1);
  expect(total(samples.filter(isSmall)) / 40).toBeCloseTo(1, 1);
});

test('the expected share', () => {
  const categories = (cases) => ['a', 'b'].map((category) => ({ category, hidden: false, cases }));
  expect(expectedShareForParts(CASCADE_DEFAULTS, categories(10), 0.7)).toBeCloseTo(0.7);
  expect(expectedShareForParts(CASCADE_DEFAULTS, categories(40), 0.7)).toBeCloseTo(0.25);
  expect(expectedShareForParts(CASCADE_DEFAULTS, categories(1000), 0.7)).toBeCloseTo(0.105);
});
