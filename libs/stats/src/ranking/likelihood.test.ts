import { range, seeded } from '../votes.testing';
import { maximise } from './likelihood';

const SIZE = 200;

test.each([
  ['all meet', () => true],
  ['all meet one baseline', (i, j) => i === 0 || j === 0],
  ['each meets only its neighbours', (i, j) => Math.abs(i - j) === 1],
])('a large field in which %s gets the strengths that its scores follow exactly', (_, meet) => {
  const random = seeded(1);
  const drawn = range(SIZE).map(() => 1.5 * random.normal());
  const strengths = drawn.map((value) => value - drawn.reduce((sum, one) => sum + one) / SIZE);
  const totals = { size: SIZE, weight: new Float64Array(SIZE ** 2), score: new Float64Array(SIZE ** 2) };
  for (const i of range(SIZE)) {
    for (const j of range(SIZE).filter((other) => other !== i && meet(i, other))) {
      const weight = (totals.weight[i * SIZE + j] = 1 + ((i * j) % 50));
      totals.score[i * SIZE + j] = weight / (1 + Math.exp(strengths[j] - strengths[i]));
    }
  }
  const { parameters } = maximise({ totals });
  expect(Math.max(...strengths.map((value, i) => Math.abs(value - parameters[i])))).toBeLessThan(1e-8);
});
