// Seeded simulations in which the truth is known.
import { agreeReport, compareReport, rankReport } from '../index';
import {
  byJudge,
  clusteredVotes,
  named,
  POINTS,
  range,
  seeded,
  sigmoid,
  tableOf,
  times,
  vote,
  widthOf,
} from '../votes.testing';

const strengths = [-0.8, -0.3, 0, 0.3, 0.8];
const truthOf = ({ contestant }) => 1000 + POINTS * strengths[Number(contestant.slice(1))];
const shareCovered = (rows, truth) =>
  rows.filter((row) => row.low <= truth(row) && truth(row) <= row.high).length / rows.length;

const designs = {
  balanced: () => 1,
  unbalanced: (a, b) => (b === 0 ? 0.9 : a === 4 ? 0.1 : 0.35),
};

test.each([
  ['balanced', 60, 0.93, 0.97],
  ['unbalanced', 60, 0.93, 0.97],
  ['balanced', 15, 0.9, 0.99],
  ['unbalanced', 15, 0.9, 0.99],
])('%s ratings on %i cases are covered between %f and %f of the time', (design, cases, least, most) => {
  const random = seeded(cases);
  const ratings = times(
    300,
    () => rankReport(tableOf(clusteredVotes({ strengths, cases, played: designs[design], random }))).ratings,
  );
  const coverage = shareCovered(ratings.flat(), truthOf);
  expect(coverage).toBeGreaterThanOrEqual(least);
  expect(coverage).toBeLessThanOrEqual(most);
});

test('the same votes, taken as independent, are covered far less often', () => {
  const random = seeded(2);
  const apart = () =>
    clusteredVotes({ strengths, cases: 30, judges: 3, random }).map((row) => ({ ...row, case: undefined }));
  expect(shareCovered(times(60, () => rankReport(tableOf(apart())).ratings).flat(), truthOf)).toBeLessThan(
    0.8,
  );
});

test('a bootstrap over cases gives the same standard errors', () => {
  const random = seeded(3);
  const votes = clusteredVotes({ strengths, cases: 60, judges: 1, random });
  const byCase = range(60).map((id) => votes.filter((row) => row.case === `${id}`));
  const resample = () =>
    range(60).flatMap((id) => byCase[random.below(60)].map((row) => ({ ...row, case: `${id}` })));
  const draws = times(300, () => named(rankReport(tableOf(resample())).ratings));
  for (const row of rankReport(tableOf(votes)).ratings) {
    const spread = Math.sqrt(
      draws.reduce((sum, draw) => sum + (draw[row.contestant].rating - row.rating) ** 2, 0) / draws.length,
    );
    expect(Math.abs(widthOf(row) / 4 / spread - 1)).toBeLessThan(0.15);
  }
});

test("the corrected ranking covers the humans' truth under a biased judge, and is narrower than theirs", () => {
  const random = seeded(4);
  const world = () =>
    range(400).flatMap((id) => {
      const [a, b, luck] = [id % 5, (id + 1 + random.below(4)) % 5, random.uniform()];
      const cast = (bias, more) => {
        const lead = strengths[a] - strengths[b] + bias * (Number(a === 0) - Number(b === 0));
        return vote(`m${a}`, `m${b}`, luck < sigmoid(lead) ? 'model_a' : 'model_b', more);
      };
      return [
        cast(1, byJudge('owl', id >> 1, { turn: 1 + (id % 2) })),
        ...(random.uniform() < 0.3 ? [cast(0, { case: `${id >> 1}`, turn: 1 + (id % 2) })] : []),
      ];
    });
  const reports = times(120, () => rankReport(tableOf(world()), { corrected: true }));
  const [corrected, humans] = [
    reports.flatMap(({ ratings }) => ratings),
    reports.flatMap(({ humans }) => humans.ratings),
  ];
  const totalWidth = (rows) => rows.reduce((sum, row) => sum + widthOf(row), 0);
  expect(shareCovered(corrected, truthOf)).toBeGreaterThan(0.92);
  expect(totalWidth(corrected)).toBeLessThan(0.9 * totalWidth(humans));
});

test('the composite index and net improvement are covered', () => {
  const random = seeded(5);
  const field = [0.5, 0, -0.5];
  const world = () =>
    clusteredVotes({ strengths: field, cases: 60, random }).map((row) => ({
      ...row,
      category: row.case % 3 ? 'x' : 'y',
    }));
  const tables = times(300, () => tableOf(world()));
  const indexes = tables.map((table) => named(rankReport(table, { composite: true }).composite.rows).m0);
  const nets = tables.map((table) => compareReport(table, { baseline: 'm1', candidate: 'm0' }));
  expect(Math.abs(shareCovered(indexes, () => 50 * (sigmoid(0.5) + sigmoid(1))) - 0.95)).toBeLessThan(0.03);
  expect(Math.abs(shareCovered(nets, () => 2 * sigmoid(0.5) - 1) - 0.95)).toBeLessThan(0.03);
});

test('agreement and kappa are covered when some cases are harder than others', () => {
  const random = seeded(6);
  const world = () =>
    range(40).flatMap((id) => {
      const ease = 0.5 + 0.5 * random.uniform();
      return range(6).flatMap((rival) => [
        vote('ash', `m${rival}`, 'model_a', { case: `${id}` }),
        vote('ash', `m${rival}`, random.uniform() < ease ? 'model_a' : 'model_b', byJudge('owl', id)),
      ]);
    });
  const judges = times(250, () => agreeReport(tableOf(world())).judges[0]);
  expect(
    Math.abs(
      shareCovered(
        judges.map((judge) => judge.withTies),
        () => 0.75,
      ) - 0.95,
    ),
  ).toBeLessThan(0.035);
  expect(
    Math.abs(
      shareCovered(
        judges.map((judge) => judge.kappaInterval),
        () => 0.5,
      ) - 0.95,
    ),
  ).toBeLessThan(0.035);
});
