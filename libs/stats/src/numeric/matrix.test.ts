import { range, seeded } from '../votes.testing';
import { cholesky, invert, sandwich, solve, solveIteratively } from './matrix';

const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
/** x yᵀ. */
const times = (x, y) => x.map((row) => y.map((other) => dot(row, other)));
const packed = (rows) => Float64Array.from(rows.flat());
const largestGap = (x, y) => Math.max(...x.map((value, i) => Math.abs(value - y[i])));

function positiveDefinite(size, seed) {
  const random = seeded(seed);
  const rows = range(size).map(() => range(3 * size).map(random.normal));
  return times(rows, rows);
}

test.each([1, 2, 3, 4, 5, 8, 10, 23])('the inverse and the sandwich are right at size %i', (size) => {
  const [bread, filling] = [positiveDefinite(size, 1), positiveDefinite(size, 2)];
  const inverse = invert(cholesky(packed(bread), size), size);
  const rows = range(size).map((i) => [...inverse.subarray(i * size, (i + 1) * size)]);
  const identity = range(size).flatMap((i) => range(size).map((j) => Number(i === j)));
  expect(largestGap(times(bread, rows).flat(), identity)).toBeLessThan(1e-12);
  const expected = times(times(bread, filling), bread).flat();
  expect(largestGap(expected, sandwich(packed(bread), packed(filling), size))).toBeLessThan(1e-8);
});

test('iterating finds the solution from the lower triangle, or says that it has not', () => {
  const size = 30;
  const matrix = packed(
    positiveDefinite(size, 3).map((row, i) => row.map((value, j) => (j > i ? NaN : value))),
  );
  const right = Float64Array.from(range(size));
  const exact = solve(cholesky(matrix, size), right);
  expect(largestGap(exact, solveIteratively(matrix, right, 60))).toBeLessThan(1e-7);
  expect(solveIteratively(matrix, right, 3)).toBeNull();
  expect(solveIteratively(Float64Array.of(1, 2, 2, 1), Float64Array.of(1, -1), 10)).toBeNull();
});
