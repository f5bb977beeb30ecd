// Groups of cases and raters as samples. `bench/coverage` has the larger simulations.
import { agreeReport, compareReport, gateReport, plannedMargin, rankReport } from './index';
import { studentCritical } from './numeric/student-t';
import { byJudge, codesOf, range, seeded, sigmoid, tableOf, times, vote, widthOf } from './votes.testing';

const PAIR = { baseline: 'v1', candidate: 'v2' };
const won = (isWon, more) => vote('v1', 'v2', isWon ? 'model_b' : 'model_a', more);
const shareCovered = (rows, truth) =>
  rows.filter(({ low, high }) => low <= truth && truth <= high).length / rows.length;

/** Equal versions, where each cluster of `sizes` leans its own way. */
const leaning = (random, sizes, spread, more) =>
  sizes.flatMap((size, cluster) => {
    const lean = spread * random.normal();
    return times(size, (id) => won(random.uniform() < sigmoid(lean), more(`${cluster}`, `${cluster}-${id}`)));
  });
const inGroup = (group, id) => byJudge('owl', id, { group });
const byRater = (rater, id) => ({ case: id, voter: `rater-${rater}` });

test.each([
  ['10 groups of 20', times(10, 20), 1.5, inGroup],
  ['uneven groups', [...times(12, 5), 20, 30, 50, 60], 1.5, inGroup],
  ['5 raters', times(5, 50), 0.6, byRater],
  ['uneven raters', [120, 50, 30, 20, 10], 0.6, byRater],
])('with %s, the net, the rating and the win rate are covered', (_, sizes, spread, more) => {
  const random = seeded(13);
  const tables = times(300, () => tableOf(leaning(random, sizes, spread, more)));
  const ranks = tables.map((table) => rankReport(table, { headToHead: true }));
  expect(
    shareCovered(
      tables.map((table) => compareReport(table, PAIR)),
      0,
    ),
  ).toBeGreaterThan(0.92);
  expect(
    shareCovered(
      ranks.map(({ ratings }) => ratings[0]),
      1000,
    ),
  ).toBeGreaterThan(0.92);
  expect(
    shareCovered(
      ranks.map(({ headToHead }) => headToHead[0]),
      0.5,
    ),
  ).toBeGreaterThan(0.92);
});

describe('groups', () => {
  const votes = leaning(seeded(1), times(10, 20), 1.5, inGroup);
  const apart = votes.map((row) => ({ ...row, group: undefined }));

  test('of one case each change nothing', () => {
    const alone = tableOf(votes.map((row) => ({ ...row, group: row.case })));
    expect(compareReport(alone, PAIR).low).toBeCloseTo(compareReport(tableOf(apart), PAIR).low, 9);
    expect(rankReport(alone).ratings[0].low).toBeCloseTo(rankReport(tableOf(apart)).ratings[0].low, 6);
  });

  test('are counted beside the cases, and said to limit what can be known', () => {
    const report = compareReport(tableOf(votes), PAIR);
    expect(report).toMatchObject({
      cases: 200,
      groups: 10,
      summary: expect.stringContaining('on 200 cases in 10 groups'),
    });
    expect([codesOf(report), codesOf(rankReport(tableOf(votes)))]).toEqual([['few-groups'], ['few-groups']]);
  });

  test('come from the cases or the votes, in any order of the rows', () => {
    const cases = votes.map(({ case: id, group }) => ({ case: id, group }));
    const mixed = apart.toSorted((x, y) => x.case.split('-')[1] - y.case.split('-')[1]);
    expect(rankReport(tableOf(mixed, { cases })).ratings[0].low).toBeCloseTo(
      rankReport(tableOf(votes)).ratings[0].low,
      6,
    );
    expect(() => tableOf([votes[0], { ...votes[0], group: 'other' }])).toThrow('is in two groups');
  });

  test('widen agreement too', () => {
    const humans = apart.map((row) => won(true, { case: row.case }));
    const [grouped, plain] = [votes, apart].map(
      (own) => agreeReport(tableOf([...own, ...humans])).judges[0].withTies,
    );
    expect(widthOf(grouped)).toBeGreaterThan(2 * widthOf(plain));
  });

  test('prove nothing if there is only one', () => {
    const table = tableOf(times(200, (id) => won(id % 10, inGroup('all', id))));
    expect([compareReport(table, PAIR).decision, rankReport(table).ratings[0].low]).toEqual([
      'undecided',
      null,
    ]);
  });

  test('are bet on whole by an early stop, and weigh the same in it', () => {
    const sizes = [30, ...times(19, 2)];
    const rows = sizes.flatMap((size, group) =>
      times(size, (id) => won(group > 0, inGroup(`${group}`, `${group}-${id}`))),
    );
    const after = (finished) =>
      compareReport(tableOf(rows), PAIR, {
        sequences: [{ pair: ['v1', 'v2'], cases: rows.map((row) => row.case), finished }],
      });
    expect(after(33)).toMatchObject({ cases: 32, groups: 2, net: expect.closeTo(0, 9) });
    expect(after(68).net).toBeCloseTo(0.9, 9);
    expect(after(68).warnings[0].message).toContain('Each group weighs the same');
  });
});

describe('raters', () => {
  /** Each rater has cases of their own, and finds the candidate better on that many of 40. */
  const ratedBy = (wins, more = byRater) =>
    wins.flatMap((count, rater) => times(40, (id) => won(id < count, more(rater, `${rater}-${id}`))));

  test('who differ give the interval of their own means, and the advice to add people', () => {
    const report = compareReport(tableOf(ratedBy([10, 20, 30, 40])), PAIR);
    const errorOfMeans = Math.sqrt((0.75 ** 2 + 0.25 ** 2) / 6);
    expect((report.net - report.low) / (studentCritical(0.025, 3) * errorOfMeans)).toBeCloseTo(1, 1);
    expect(report).toMatchObject({
      casesNeeded: null,
      summary: expect.stringContaining('More raters would help'),
    });
    expect(codesOf(rankReport(tableOf(ratedBy([10, 20, 30, 40]))))).toContain('more-raters');
  });

  test.each([
    ['who agree', ratedBy([30, 30, 30, 30])],
    ['who are only two', ratedBy([20, 40])],
    ['that are judges', ratedBy([10, 20, 30, 40], (judge, id) => byJudge(`judge-${judge}`, id))],
  ])('%s leave the interval as it is by case', (_, votes) => {
    const unnamed = votes.map((row) => ({ ...row, voter: undefined }));
    expect(compareReport(tableOf(votes), PAIR).low).toBeCloseTo(compareReport(tableOf(unnamed), PAIR).low, 9);
  });

  test('can fail a gate though they are too few to speak for others', () => {
    const report = gateReport(tableOf(ratedBy([0, 8, 18])), PAIR);
    expect([report.decision, report.gate]).toEqual(['undecided', 'fail']);
  });
});

test('joint rank spreads are wider', () => {
  const votes = range(8).flatMap((rival) =>
    times(100, (id) =>
      vote('v1', `m${rival}`, id < 63 ? 'model_a' : 'model_b', byJudge('owl', `${rival}-${id}`)),
    ),
  );
  expect([false, true].map((joint) => rankReport(tableOf(votes), { joint }).ratings[0].worstRank)).toEqual([
    1, 9,
  ]);
  expect(() => rankReport(tableOf(votes), { joint: true, method: 'elo' })).toThrow('do not go together');
});

test('an adaptive sweep widens the intervals, and more so downwards', () => {
  const votes = times(100, (id) => won(id % 3, byJudge('owl', id)));
  const [plain, adaptive] = [false, true].map(
    (adaptive) => rankReport(tableOf(votes, { judges: [{ name: 'owl', adaptive }] })).ratings[0],
  );
  expect(adaptive.rating).toBe(plain.rating);
  expect(plain.low - adaptive.low).toBeGreaterThan(adaptive.high - plain.high);
  expect(adaptive.high).toBeGreaterThan(plain.high);
});

describe('an automatic margin', () => {
  const marginOf = (winner, more = () => ({})) =>
    gateReport(tableOf(times(200, (id) => vote('v1', 'v2', winner(id), byJudge('owl', id, more(id))))), {
      ...PAIR,
      margin: 'auto',
    });

  test("is the dry run's, whatever the votes say", () => {
    const margins = [() => 'tie', () => 'model_a', (id) => (id % 2 ? 'error' : 'model_b')].map(
      (winner) => marginOf(winner).margin,
    );
    expect(margins).toEqual(times(3, plannedMargin(200, {}).fixed));
    expect(marginOf(() => 'tie').summary).toContain(
      'loses to v1 on up to 17 more cases in 100 than it wins could slip through',
    );
  });

  test('is wider with groups', () => {
    const { margin } = marginOf(
      () => 'tie',
      (id) => ({ group: `${id % 10}` }),
    );
    expect(margin).toBe(plannedMargin(times(10, 20), {}).fixed);
    expect(margin).toBeGreaterThan(2 * plannedMargin(200, {}).fixed);
  });
});
