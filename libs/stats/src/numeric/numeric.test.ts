import { range, seeded } from '../votes.testing';
import { CaseSums } from './case-sums';
import { quantile, rankCorrelation } from './descriptive';
import { cholesky, invert, solve } from './matrix';
import { critical95, studentCritical, studentTail } from './student-t';

test.each([
  [1, 12.706204736],
  [2, 4.30265273],
  [9, 2.262157163],
  [79, 1.99045021],
  [500_000, 1.959968729],
])("Student's t with %i degrees of freedom reaches %f", (degrees, reach) => {
  expect(critical95(degrees)).toBeCloseTo(reach, 6);
});

test("Student's t matches its closed forms far out in the tail", () => {
  for (const tail of [0.4, 1e-3, 1e-8]) {
    expect(studentCritical(tail, 1) * Math.tan(Math.PI * tail)).toBeCloseTo(1, 6);
    expect((studentCritical(tail, 2) * Math.sqrt(2 * tail * (1 - tail))) / (1 - 2 * tail)).toBeCloseTo(1, 6);
  }
  expect(studentTail(-1, 1)).toBeCloseTo(0.75, 12);
});

test('a positive definite matrix is solved and inverted, and another is refused', () => {
  const random = seeded(1);
  const size = 7;
  const rows = range(size).map(() => range(size + 2).map(random.normal));
  const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  const matrix = rows.map((x) => rows.map((y) => dot(x, y)));
  const lower = cholesky(Float64Array.from(matrix.flat()), size);
  const inverse = invert(lower, size);
  const solution = solve(lower, Float64Array.from(range(size)));
  for (const i of range(size)) {
    expect(dot(matrix[i], solution)).toBeCloseTo(i, 9);
    for (const j of range(size))
      expect(dot(matrix[i], inverse.subarray(j * size))).toBeCloseTo(Number(i === j), 9);
  }
  expect(cholesky(Float64Array.of(1, 2, 2, 1), 2)).toBeNull();
});

test('quantiles interpolate, and rank correlation gives level values their mid-rank', () => {
  expect(quantile([400, 100, 300, 200], 0.5)).toBe(250);
  expect(rankCorrelation([1, 2, 3, 4], [1, 3, 2, 4])).toBeCloseTo(0.8, 12);
  expect(rankCorrelation([1, 2, 3], [1, 1, 2])).toBeCloseTo(Math.sqrt(3) / 2, 12);
  expect(rankCorrelation([1, 2, 3], [5, 5, 5])).toBeNull();
});

test('repeating what a case says does not narrow the interval of a share', () => {
  const shareWith = (repeats) => {
    const sums = new CaseSums(2);
    for (const id of range(40)) sums.add({ case: id, group: id }, [id % 4 ? repeats : 0, repeats]);
    return sums.share(0, 1);
  };
  expect(shareWith(50).low).toBeCloseTo(shareWith(1).low, 6);
  expect(shareWith(1)).toEqual({ share: 0.75, low: expect.closeTo(0.59, 2), high: expect.closeTo(0.86, 2) });
});

test.each([10, 9, 5])(
  'one more dissent does not raise the lower bound of cases that all have %i of 10',
  (usual) => {
    const shareWith = (dissents) => {
      const sums = new CaseSums(2);
      for (const id of range(10)) sums.add({ case: id, group: id }, [usual - Number(id < dissents), 10]);
      return sums.share(0, 1);
    };
    const unanimous = 10 / (10 + critical95(9) ** 2);
    for (const dissents of range(4))
      expect(shareWith(dissents).low).toBeCloseTo((unanimous * (10 * usual - dissents)) / 100, 9);
  },
);
