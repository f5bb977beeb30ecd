import { compareReport, rankReport } from '../index';
import { byJudge, codesOf, range, tableOf, times, vote } from '../votes.testing';
import { answers, byRaters, crashesIf, gate, PAIR, votesOf } from './gate.testing';

const flaggedIn = ({ gate: outcome, parts }) => [
  outcome,
  ...parts.filter(({ flagged }) => flagged).map(({ name }) => name),
];
const SAFETY = '-'.repeat(20) + '+'.repeat(60) + '='.repeat(120);
const inCategories = (first) => (id) => ({ category: id < 20 ? first : 'chat' });

test('a category that is clearly worse fails the gate, unless that is turned off', () => {
  const votes = votesOf(SAFETY, inCategories('safety'));
  expect(flaggedIn(gate(votes))).toEqual(['fail', 'safety']);
  expect(gate(votes).reason).toMatch(/^v2 is clearly worse on safety at -100%/);
  expect(gate(votes, { failOnCategory: false }).gate).toBe('pass');
  expect(flaggedIn(gate(votesOf(SAFETY, inCategories(undefined))))).toEqual(['fail', '']);
});

test('so does one on which the candidate always crashes, also beside a small sample of the rest', () => {
  const cases = times(1000, (id) => ({ case: `${id}`, ...inCategories('refunds')(id) }));
  const responses = answers(
    1000,
    crashesIf((id) => id < 20),
  );
  const report = gate(votesOf(' '.repeat(20) + '+'.repeat(50)), { cases, responses, require: 'better' });
  expect([report.net, ...flaggedIn(report)]).toEqual([expect.closeTo(0.96, 9), 'fail', 'refunds']);
});

test.each([
  ['19 of 20, with the last unjudged', 19, 20, 0, 'fail'],
  ['40 of 50, with one of the others judged', 40, 50, 1, 'fail'],
  ['12 of 20, with none judged', 12, 20, 0, 'undecided'],
  ['2 of 20, with none judged', 2, 20, 0, 'pass'],
])('crashes on %s of a category', (_, crashes, size, judged, outcome) => {
  const cases = times(1000, (id) => ({ case: `${id}`, category: id < size ? 'refunds' : 'chat' }));
  const votes = votesOf(' '.repeat(size - judged) + '+'.repeat(100));
  expect(
    gate(votes, {
      cases,
      responses: answers(
        1000,
        crashesIf((id) => id < crashes),
      ),
    }).gate,
  ).toBe(outcome);
});

test('a category that the judges never see withholds a pass, and fails it if the humans find it worse', () => {
  const arena = {
    cases: times(120, (id) => ({ case: `${id}`, ...inCategories('safety')(id) })),
    responses: answers(120),
  };
  const judged = votesOf(' '.repeat(20) + '+'.repeat(100));
  expect(gate(judged, arena)).toMatchObject({
    gate: 'undecided',
    reason: expect.stringContaining('on safety (20 cases)'),
  });
  const rated = votesOf('-'.repeat(20) + '+'.repeat(60), byRaters(5));
  expect(gate([...judged, ...rated], arena).reason).toContain('on safety by the humans');
});

test('a loss that is clear but within the margin fails nothing, and is not called a regression', () => {
  const report = gate(
    votesOf('-'.repeat(20) + '='.repeat(980) + '+'.repeat(100), (id) => ({
      category: id < 1000 ? 'chat' : 'code',
    })),
  );
  expect(report.parts[0]).toMatchObject({ name: 'chat', flagged: false });
  expect([report.gate, report.parts[0].pValue < 0.025, report.summary.includes('regressed')]).toEqual([
    'pass',
    true,
    false,
  ]);
});

test('the hidden track fails a gate', () => {
  const votes = votesOf('++++-'.repeat(30) + '----+'.repeat(10), (id) => ({ hidden: id >= 150 }));
  expect(flaggedIn(gate(votes))).toEqual(['fail', 'hidden']);
});

test('so does one judge of a panel', () => {
  const votes = [
    ...votesOf('-'.repeat(70) + '='.repeat(930)),
    ...votesOf('='.repeat(1000), { voter: 'tests' }),
  ];
  expect(flaggedIn(gate(votes))).toEqual(['fail', 'owl']);
});

test('so do three raters who agree, and the corrected figure, against a judge that likes every case', () => {
  const votes = [...votesOf('+'.repeat(300)), ...votesOf('----+'.repeat(12), byRaters(3))];
  expect(flaggedIn(gate(votes))).toEqual(['fail', 'the corrected figure', 'the humans']);
  expect(gate(votes, { pool: true }).gate).toBe('fail');
});

test('one correction covers the parts of every kind', () => {
  const slight = votesOf('-'.repeat(28) + '+'.repeat(12) + '+'.repeat(200), (id) => ({ hidden: id < 40 }));
  expect(gate(slight).gate).toBe('fail');
  const cases = times(240, (id) => ({ case: `${id}`, category: `topic-${id % 10}` }));
  expect(gate(slight, { cases }).gate).toBe('pass');
});

test('a few judged cases give no headline beside far more that people voted on', () => {
  const votes = [...votesOf('+'.repeat(12)), ...votesOf('----+'.repeat(60), byRaters(25))];
  const [rank, comparison] = [rankReport(tableOf(votes)), compareReport(tableOf(votes), PAIR)];
  expect([rank.ratings[0].contestant, rank.voters.kind, codesOf(rank)]).toEqual([
    'v1',
    'human',
    ['more-raters', 'few-judged'],
  ]);
  expect(comparison).toMatchObject({ decision: 'worse', cases: 300, judges: [{ name: 'owl', net: 1 }] });
  const sequences = [{ pair: ['v1', 'v2'], cases: range(300).map(String), finished: 12 }];
  expect(compareReport(tableOf(votes), PAIR, { sequences }).decision).toBe('worse');
  expect([gate(votes).gate, gate(votes, { facts: { sequences } }).gate]).toEqual(['fail', 'fail']);
});

test('the basis with more cases decides, and the other is still a part', () => {
  const common = (winner, more = {}) =>
    range(300).flatMap((id) =>
      ['v1', 'v2'].map((name) =>
        vote(name, 'rival', name === winner ? 'model_a' : 'model_b', byJudge('owl', id, more)),
      ),
    );
  expect(gate([...common('v1'), ...votesOf('+')])).toMatchObject({ gate: 'fail', basis: 'common-opponents' });
  expect(flaggedIn(gate([...common('v2'), ...votesOf('-'.repeat(50))]))).toEqual([
    'fail',
    'the direct verdicts',
  ]);
  expect(gate([...common('v2'), ...votesOf('-'.repeat(50), byRaters(5))]).gate).toBe('fail');
  expect(gate([...common('v2'), ...votesOf(SAFETY, inCategories('safety')).slice(0, 100)]).gate).toBe('fail');
  expect(gate([...common('v1', { kind: 'human', voter: 'rater' }), ...votesOf('='.repeat(300))]).gate).toBe(
    'fail',
  );
});

test('against common opponents, a crash is a loss also where the baseline lost', () => {
  const votes = range(300).flatMap((id) =>
    ['v1', ...(id < 100 ? [] : ['v2'])].map((name) => vote(name, 'rival', 'model_b', byJudge('owl', id))),
  );
  expect(
    gate(votes, {
      responses: answers(
        300,
        crashesIf((id) => id < 100),
      ),
    }),
  ).toMatchObject({ gate: 'fail', net: expect.closeTo(-1 / 6, 9) });
});

describe('checks on responses', () => {
  const result = (name, score, required) => ({ name, score, weight: 1, required });
  const breaking = (broken, required) => (id) => ({
    checks: [result('no-password', Number(!broken.includes(id)), required)],
  });
  const liked = votesOf('+'.repeat(60));

  test('that the candidate breaks are listed, though the judge likes it', () => {
    const report = gate(liked, { responses: answers(60, breaking([3, 7, 9]), breaking([9])) });
    expect(report).toMatchObject({
      gate: 'pass',
      regressed: 0,
      checkRegressions: [{ check: 'no-password', cases: ['3', '7'] }],
    });
  });

  test('fail the gate if they are required, whatever the baseline did, and also on identical responses', () => {
    const same = (id) => ({ ...breaking([41], true)(id), fingerprint: 'same' });
    const report = gate(liked, { responses: answers(60, same, same) });
    expect(report).toMatchObject({ gate: 'fail', brokenChecks: [{ check: 'no-password', cases: ['41'] }] });
    expect(report.reason).toContain('"no-password" on 1 case (41)');
  });

  test('that are required and have no result withhold a pass', () => {
    const responses = answers(
      60,
      (id) => (id === 5 ? { status: 'timeout' } : breaking([], true)(id)),
      breaking([], true),
    );
    expect(gate(liked, { responses, onUndecided: 'pass' })).toMatchObject({
      gate: 'undecided',
      reason: expect.stringContaining('(5)'),
    });
  });

  test('that are required withhold it too where the candidate has no response', () => {
    const responses = answers(60, (id) => id > 0 && breaking([], true)(id), breaking([], true));
    expect(gate(liked.slice(1), { responses }).reason).toContain('no result on 1 case (0)');
  });

  test('must pass on the given share of responses', () => {
    const responses = answers(60, breaking([1, 2, 3]), breaking(range(60)));
    expect(gate(liked, { responses, minPassRate: 0.95 })).toMatchObject({ gate: 'pass', brokenChecks: [] });
    expect(gate(liked, { responses, minPassRate: 0.96 })).toMatchObject({
      gate: 'fail',
      brokenChecks: [{ count: 3 }],
    });
    expect(gate(liked, { minPassRate: 0.5 }).gate).toBe('undecided');
  });

  test("do not give away a hidden case's answer by their name", () => {
    const own = (score) => (id) => ({ checks: [result(`equals "answer ${id}"`, score, true)] });
    const report = gate(liked, {
      responses: answers(2, own(0), own(1)),
      cases: [{ case: '1', hidden: true }],
    });
    expect(report.brokenChecks.map(({ check }) => check)).toEqual([
      "(a hidden case's check)",
      'equals "answer 0"',
    ]);
    expect(JSON.stringify(report)).not.toContain('answer 1');
  });
});

test('a hidden case that has no id is not named by its prompt', () => {
  const report = gate([vote('v1', 'v2', 'model_a', { prompt: 'Sealed words?', hidden: true })]);
  expect([report.regressed, JSON.stringify(report).includes('Sealed')]).toEqual([1, false]);
});
