// What errors and timeouts do to each figure.
import { compareReport, gateReport, methodReport, rankReport } from './index';
import { byJudge, named, range, response, seeded, tableOf, times, vote } from './votes.testing';

const PAIR = { baseline: 'v1', candidate: 'v2' };
const EXCLUDE = { failedResponses: 'exclude' };
const won = (isWon, more) => vote('v1', 'v2', isWon ? 'model_b' : 'model_a', more);
const byRater = (id, rater = id) => ({ case: `${id}`, voter: `rater-${rater}` });
const answers = (id, fails, more = {}) => [
  response(id, 'v1', more),
  response(id, 'v2', { ...more, status: fails ? 'error' : 'ok' }),
];
const near = (value) => expect.closeTo(value, 6);

test('cases that nobody was asked to judge do not dilute the failure rate', () => {
  const votes = times(30, (id) => vote('v1', 'v2', id < 20 ? 'model_b' : 'error', byJudge('owl', id)));
  const responses = range(500).flatMap((id) => answers(id, false));
  expect(gateReport(tableOf(votes, { responses }), PAIR)).toMatchObject({
    gate: 'undecided',
    failureRate: near(1 / 3),
  });
});

describe('a candidate that wins 16 of 20 first trials and fails the other two', () => {
  const responses = range(20).flatMap((id) =>
    [1, 2, 3].flatMap((trial) => answers(id, trial > 1, { trial })),
  );
  const tableBy = (voters) =>
    tableOf(
      range(20).flatMap((id) => voters(id).map((more) => won(id < 16, more))),
      { responses },
    );

  test.each([
    ['a judge', (id) => [byJudge('owl', id)]],
    ['unnamed judges', (id) => times(2, byJudge(undefined, id))],
    ['raters', (id) => [byRater(id)]],
    ['three raters on each battle', (id) => times(3, (rater) => byRater(id, rater))],
    ['unnamed humans', (id) => [{ case: `${id}` }]],
    ['raters beside the yardstick', (id) => [byRater(id), byJudge('longer', id)]],
  ])('loses as much before %s', (_, voters) => {
    const table = tableBy(voters);
    expect(gateReport(table, PAIR)).toMatchObject({
      gate: 'fail',
      net: near(-7 / 15),
      failureRate: 0,
    });
    expect(named(rankReport(table).ratings).v2.winRate).toEqual(near(4 / 15));
    expect(gateReport(table, { ...PAIR, ...EXCLUDE })).toMatchObject({
      net: near(0.6),
      failureRate: near(2 / 3),
    });
  });

  test.each([{ kind: 'human' }, { voter: ['rater-1?'] }, { voter: ['owl'] }])(
    'keeps them under the filter %j',
    (filter) => {
      const table = tableBy((id) => [byJudge('owl', id), byRater(id)]);
      expect(gateReport(table, { ...PAIR, ...filter })).toMatchObject({ gate: 'fail', failureRate: 0 });
    },
  );

  test("has losses that are not taken for people's votes", () => {
    expect(methodReport(tableBy((id) => [byRater(id)]))).toMatchObject({
      humans: { raters: 20, verdicts: 20, anonymousVerdicts: 0 },
      sample: { battles: 20, imported: 20 },
    });
  });

  test("keeps them in the corrected net and the humans' own", () => {
    const table = tableBy((id) => [byJudge('owl', id), ...(id % 5 === 1 ? [byRater(id)] : [])]);
    const report = compareReport(table, PAIR);
    expect([report.corrected.net, report.humans.net]).toEqual([near(-7 / 15), near(-0.5)]);
  });

  test.each([
    ['a judge', (id) => byJudge('owl', id)],
    ['raters', (id) => byRater(id)],
  ])('loses those trials against a common opponent too, before %s', (_, voter) => {
    const against = (name, id, trial) => vote(name, 'rival', 'model_a', { ...voter(id), trial });
    const votes = range(20).flatMap((id) => [
      against('v1', id, 1),
      against('v1', id, 2),
      against('v2', id, 1),
    ]);
    const two = responses.filter(({ trial }) => trial < 3);
    const rival = two
      .filter(({ contestant }) => contestant === 'v1')
      .map((row) => ({ ...row, contestant: 'rival' }));
    const report = gateReport(tableOf(votes, { responses: [...two, ...rival] }), PAIR);
    expect(report).toMatchObject({ basis: 'common-opponents', net: -0.5, failureRate: 0 });
  });
});

test('where a sample was judged, failures weigh by their share of all the cases', () => {
  const responses = range(1000).flatMap((id) => answers(id, id >= 900));
  const table = tableOf(
    times(90, (id) => won(id % 3, byJudge('owl', id))),
    { responses },
  );
  const net = 0.9 / 3 - 0.1;
  expect(compareReport(table, PAIR).net).toEqual(near(net));
  const { ratings, headToHead } = rankReport(table, { headToHead: true });
  expect([ratings[0].winRate, headToHead[0].winRate]).toEqual(times(2, near((1 + net) / 2)));
  expect(ratings[0].rating).toEqual(near(1000 + 200 * Math.log10((1 + net) / (1 - net))));
});

test('a version that never answers is last, and worse, without a vote', () => {
  const table = tableOf([], { responses: range(30).flatMap((id) => answers(id, true)) });
  expect(rankReport(table).ratings.map(({ contestant }) => contestant)).toEqual(['v1', 'v2']);
  expect(gateReport(table, PAIR)).toMatchObject({ gate: 'fail', net: -1 });
});

test('a turn that only one side left out is its loss', () => {
  const talk = (turns) =>
    range(2 * turns).map((at) => ({ role: at % 2 ? 'assistant' : 'user', content: 'So.' }));
  const tableWith = (old, fresh, more = []) =>
    tableOf([...times(40, (id) => vote('v1', 'v2', 'tie', byJudge('owl', id))), ...more], {
      cases: times(40, (id) => ({ case: `${id}`, turns: 2 })),
      responses: range(40).flatMap((id) => [
        response(id, 'v1', { content: talk(old) }),
        response(id, 'v2', { content: talk(fresh) }),
      ]),
    });
  expect(gateReport(tableWith(2, 1), PAIR)).toMatchObject({ gate: 'fail', net: -0.5 });
  expect(rankReport(tableWith(2, 1)).ratings[1]).toMatchObject({ contestant: 'v2', winRate: 0.25 });
  expect(compareReport(tableWith(1, 1), PAIR).net).toBe(0);
  const secondTurns = times(40, (id) => vote('v1', 'v2', 'tie', byJudge('owl', id, { turn: 2 })));
  expect(compareReport(tableWith(2, 1, secondTurns), PAIR).net).toBe(0);
});

test('a failure that a later attempt made good is still reported', () => {
  const responses = range(40).flatMap((id) => [...answers(id, id < 20), response(id, 'v2')]);
  const report = compareReport(
    tableOf(
      times(40, (id) => won(id % 2, byJudge('owl', id))),
      { responses },
    ),
    PAIR,
  );
  expect(report.changes).toMatchObject({
    errorRate: { candidate: 0 },
    firstAttemptFailureRate: { candidate: 0.5 },
  });
  expect(report.warnings).toMatchObject([{ code: 'failed-first-attempts' }]);
});

test("corrected figures cover the humans' truth with the losses in it, under a biased judge", () => {
  const random = seeded(8);
  const world = () => {
    const fails = times(200, () => random.uniform() < 0.4);
    const votes = range(200).flatMap((id) => {
      const luck = random.uniform();
      const sampled = random.uniform() < 0.4 ? [won(luck < 0.7, byRater(id))] : [];
      return fails[id] ? [] : [won(luck < 0.85, byJudge('owl', id)), ...sampled];
    });
    return tableOf(votes, { responses: fails.flatMap((failed, id) => answers(id, failed)) });
  };
  const tables = times(300, world);
  const winRate = 0.6 * 0.7;
  const check = (rows, figure, truth, tolerance) => {
    const covered = rows.filter(({ low, high }) => low <= truth && truth <= high).length / rows.length;
    expect(covered).toBeGreaterThan(0.92);
    expect(Math.abs(rows.reduce((sum, row) => sum + row[figure], 0) / rows.length - truth)).toBeLessThan(
      tolerance,
    );
  };
  check(
    tables.map((table) => compareReport(table, PAIR).corrected),
    'net',
    2 * winRate - 1,
    0.02,
  );
  const ratings = tables.map((table) => named(rankReport(table, { corrected: true }).ratings).v2);
  check(ratings, 'rating', 1000 + 200 * Math.log10(winRate / (1 - winRate)), 7);
});

test('style control does not explain errors away as short answers', () => {
  const responses = range(100).flatMap((id) => [
    response(id, 'v1', { content: 'four' }),
    response(id, 'v2', id < 50 ? { content: 'four' } : { status: 'error' }),
  ]);
  const table = tableOf(
    times(50, (id) => won(id % 2, byJudge('owl', id))),
    { responses },
  );
  expect(compareReport(table, PAIR).styleControlled).toMatchObject({
    net: near(-0.5),
    cases: 100,
  });
  expect(rankReport(table, { styleControl: true }).ratings[0].rating).toEqual(
    near(1000 + 200 * Math.log10(3)),
  );
});

test('failed calls make nobody fast or cheap', () => {
  const responses = range(10).flatMap((id) => [
    response(id, 'v1', { cost: 1, latencyMs: 1000, outputTokens: 10 }),
    response(
      id,
      'v2',
      id < 4
        ? { cost: 2, latencyMs: 2000, outputTokens: 20 }
        : { status: 'error', cost: 0, latencyMs: 20, outputTokens: 0 },
    ),
  ]);
  const table = tableOf([won(true, byJudge('owl', 0))], { responses });
  expect(named(rankReport(table).value.rows).v2).toMatchObject({
    cost: 2,
    latencyP50: 2000,
    outputTokens: 20,
    errorRate: 0.6,
  });
  expect(compareReport(table, PAIR).changes).toMatchObject({
    cost: { candidate: 2, cases: 4 },
    outputTokens: { candidate: 20 },
    latencyP95: { candidate: 2000, cases: 4 },
    errorRate: { candidate: 0.6, cases: 10 },
  });
});
