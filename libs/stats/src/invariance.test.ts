import fc from 'fast-check';
import { agreeReport, compareReport, rankReport } from './index';
import { range, seeded, tableOf, vote } from './votes.testing';

const NAMES = ['v2', 'v10', 'ash', '1e3', '__proto__'];
const RENAMED = ['v02', 'a10', 'zebra', 'constructor', 'm'];

const votesArbitrary = fc.array(
  fc
    .record({
      a: fc.nat(4),
      step: fc.integer({ min: 1, max: 4 }),
      id: fc.nat(5),
      turn: fc.integer({ min: 1, max: 2 }),
      voter: fc.constantFrom('owl', 'lark', 'rater-1', 'rater-2', undefined),
      winner: fc.constantFrom('model_a', 'model_a', 'model_b', 'tie', 'both_bad', 'error'),
    })
    .map(({ a, step, id, turn, voter, winner }) => {
      const b = (a + step) % 5;
      const text = (side) => '- **x**\n'.repeat((side * 7 + id * 3) % 4) + 'y'.repeat((side * 5 + id) % 7);
      const kind = ['owl', 'lark'].includes(voter) ? 'judge' : 'human';
      const more = { case: `${id}`, category: `c${id % 2}`, turn, voter, kind, orderKnown: false };
      return vote(NAMES[a], NAMES[b], winner, { ...more, responseA: text(a), responseB: text(b) });
    }),
  { minLength: 1, maxLength: 80, size: 'max' },
);

const OTHER_SIDE = { model_a: 'model_b', model_b: 'model_a' };
const swapped = (row) => ({
  ...row,
  modelA: row.modelB,
  modelB: row.modelA,
  responseA: row.responseB,
  responseB: row.responseA,
  winner: OTHER_SIDE[row.winner] ?? row.winner,
});

/** Every number that the reports give, by where it stands. Group numbers and a judge's `without.ratings` may follow names. */
function figuresOf(votes, names) {
  const table = tableOf(votes, { contestants: names.map((name) => ({ name })) });
  const rowsOf = (rows) => names.map((name) => rows?.find(({ contestant }) => contestant === name));
  const ranked = (query) => {
    const { ratings, counts, composite } = rankReport(table, query);
    return [rowsOf(ratings), counts, rowsOf(composite?.rows)];
  };
  const { humans, judges, panel, longer, raters, pairs } = agreeReport(table);
  const reports = [
    ranked({ composite: true }),
    ranked({ styleControl: true }),
    rankReport(table).humans && ranked({ corrected: true }),
    [humans, judges.toSorted((x, y) => x.judge.localeCompare(y.judge)), panel, longer, raters, pairs],
    { ...compareReport(table, { baseline: names[0], candidate: names[1] }), failures: null },
  ];
  const figures = [];
  JSON.stringify(reports, (key, value) => {
    if (['group', 'ratings'].includes(key)) return undefined;
    if (typeof value === 'number' || value === null) figures.push([key, value]);
    return value;
  });
  return figures;
}

function expectSame(actual, expected) {
  const differs = ([key, value], place) => {
    const [otherKey, other] = expected[place];
    return (
      key !== otherKey ||
      (value === null) !== (other === null) ||
      !(Math.abs(value - other) <= 1e-4 * (1 + Math.abs(other)))
    );
  };
  expect(actual).toHaveLength(expected.length);
  expect(actual.filter(differs)).toEqual([]);
}

const changes = {
  names: (votes) => {
    const renamed = (name) => RENAMED[NAMES.indexOf(name)];
    return figuresOf(
      votes.map((row) => ({ ...row, modelA: renamed(row.modelA), modelB: renamed(row.modelB) })),
      RENAMED,
    );
  },
  sides: (votes, random) =>
    figuresOf(
      votes.map((row) => (random.uniform() < 0.5 ? swapped(row) : row)),
      NAMES,
    ),
  'row order': (votes, random) => {
    const rest = [...votes];
    return figuresOf(
      range(votes.length).map(() => rest.splice(random.below(rest.length), 1)[0]),
      NAMES,
    );
  },
};

test.each(Object.keys(changes))('no figure is NaN or infinite, and none depends on %s', (change) => {
  fc.assert(
    fc.property(votesArbitrary, fc.nat(), (votes, seed) =>
      expectSame(changes[change](votes, seeded(seed)), figuresOf(votes, NAMES)),
    ),
    { seed: 1, numRuns: 50 },
  );
});
