import { compareReport } from '../index';
import { byJudge, codesOf, range, response, tableOf, times, vote, wins } from '../votes.testing';

const PAIR = { baseline: 'v1', candidate: 'v2' };
const compare = (votes, query = {}, facts = {}) =>
  compareReport(tableOf(votes, facts), { ...PAIR, ...query });
const record = (good, same, bad) => [
  ...times(good, wins('v2', 'v1')),
  ...times(same, vote('v1', 'v2', 'tie')),
  ...times(bad, wins('v1', 'v2')),
];

test('with one verdict a case, net is (good − bad) / all', () => {
  const report = compare(record(50, 30, 20));
  const reach = 1.983731 * Math.sqrt((72 - 900 / 102) / 101 / 102);
  expect(report).toMatchObject({
    net: 0.3,
    better: 0.5,
    worse: 0.2,
    cases: 100,
    improved: 50,
    regressed: 20,
    basis: 'direct',
  });
  expect([report.low, report.high]).toEqual([
    expect.closeTo(30 / 102 - reach, 5),
    expect.closeTo(30 / 102 + reach, 5),
  ]);
  expect(report.summary).toBe('v2 is better than v1: net +30% (95%: +14% to +45%) on 100 cases.');
});

test('each case weighs the same, however many verdicts it has', () => {
  const report = compare([
    ...times(9, wins('v2', 'v1', { case: 'busy' })),
    wins('v1', 'v2', { case: 'quiet' }),
  ]);
  expect([report.net, report.cases]).toEqual([0, 2]);
});

test.each([
  [[4, 0, 0], 'undecided'],
  [[20, 30, 50], 'worse'],
  [[5, 300, 5], 'equivalent'],
  [[0, 10, 0], 'undecided'],
])('%j is %s', (counts, decision) => expect(compare(record(...counts)).decision).toBe(decision));

test('the cases said to be needed do settle it', () => {
  const { casesNeeded } = compare(record(9, 4, 7));
  const scale = Math.ceil(1 + casesNeeded / 20);
  expect(compare(record(9 * scale, 4 * scale, 7 * scale)).decision).toBe('better');
  expect(casesNeeded).toBeLessThan(1000);
});

test('equal versions need enough cases for both bounds to fit inside the margin', () => {
  // Each bound may miss one time in ten: 1.96 + 1.28 standard errors.
  const total = ((72 / 101) * 3.24 ** 2) / 0.05 ** 2;
  expect((100 + compare(record(35, 30, 35)).casesNeeded) / total).toBeCloseTo(1, 1);
});

test('under exclude, a version that failed on 2 of 10 cases is compared on 8, with the 2 listed', () => {
  const responses = range(10).flatMap((id) => [
    response(id, 'v1'),
    response(id, 'v2', { status: id < 8 ? 'ok' : 'timeout' }),
  ]);
  const report = compare(
    times(8, (id) => wins('v2', 'v1', byJudge('owl', id))),
    { failedResponses: 'exclude' },
    { responses },
  );
  expect(report.cases).toBe(8);
  expect(report.unmatched).toEqual(['8', '9'].map((id) => ({ case: id, answeredBy: 'v1' })));
  expect(codesOf(report)).toContain('unmatched-cases');
});

describe('versions that never met', () => {
  const against = (name, id, won, voter = 'owl') =>
    vote('rival', name, won ? 'model_b' : 'model_a', byJudge(voter, id));
  const votes = range(10).flatMap((id) => [against('v1', id, id < 4), against('v2', id, id > 0 && id < 7)]);

  test('are compared on the same opponent, case and voter', () => {
    const report = compare([...votes, against('v2', 0, true, 'lark'), against('v2', 'extra', true)]);
    expect(report).toMatchObject({
      basis: 'common-opponents',
      net: expect.closeTo(0.2, 9),
      improved: 3,
      regressed: 1,
      margin: 0.025,
    });
    expect(report.unmatched).toEqual([{ case: 'extra', answeredBy: 'v2' }]);
  });

  test('until they have met on as many cases', () => {
    const direct = (count) => times(count, (id) => wins('v1', 'v2', byJudge('owl', id)));
    expect(compare([...votes, ...direct(9)])).toMatchObject({ basis: 'common-opponents', cases: 10 });
    expect(compare([...votes, ...direct(10)])).toMatchObject({ basis: 'direct', net: -1 });
  });

  test('but not before `longer`, unless that is named or nobody else links them', () => {
    const longer = times(10, (id) => wins('v1', 'v2', byJudge('longer', id)));
    const indirect = votes.map((row) => ({ ...row, voter: 'longer' }));
    expect(compare([...votes, ...longer])).toMatchObject({
      basis: 'common-opponents',
      net: expect.closeTo(0.2, 9),
    });
    expect(compare([...votes, ...longer], { voter: ['owl', 'longer'] }).net).toBe(-1);
    expect(compare([votes[0], ...longer]).net).toBe(-1);
    expect(compare([...indirect, ...longer]).net).toBe(-1);
    expect(compare(indirect).basis).toBe('common-opponents');
    expect(compare([...indirect, vote('v1', 'v2', 'error', byJudge('owl', 0))]).net).toBeNull();
  });

  test('and without a link there is no figure', () => {
    expect(compare([wins('v1', 'x'), wins('v2', 'y')])).toMatchObject({
      net: null,
      low: null,
      decision: 'undecided',
    });
  });
});

test('without a pair, every step of every lineage is compared, oldest first', () => {
  const contestants = [{ name: 'a3', previous: 'v2' }, { name: 'v2', previous: 'v1' }, { name: 'v1' }];
  const { steps, summary } = compareReport(tableOf([...record(9, 0, 1), wins('a3', 'v2')], { contestants }));
  expect(steps.map(({ baseline, candidate }) => `${baseline} ${candidate}`)).toEqual(['v1 v2', 'v2 a3']);
  expect(summary).toBe(steps[1].summary);
});

test.each([
  [{ candidate: undefined }, 'Give both'],
  [{ candidate: 'v1' }, 'Name two contestants'],
  [{ candidate: 'V2' }, 'Did you mean "v2"?'],
])('%j is refused', (query, message) => expect(() => compare(record(1, 0, 0), query)).toThrow(message));
