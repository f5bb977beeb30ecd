import { compareReport } from '../index';
import {
  byJudge,
  codesOf,
  named,
  range,
  response,
  seeded,
  tableOf,
  times,
  vote,
  wins,
} from '../votes.testing';
import { holm } from './breakdowns';
import { sharesOf } from './case-gains';
import { correctedNet } from './corrected-net';

const PAIR = { baseline: 'v1', candidate: 'v2' };
const compare = (votes, facts = {}, query = {}, more = {}) =>
  compareReport(tableOf(votes, facts), { ...PAIR, ...query }, more);
const gain = (value, more) => vote('v1', 'v2', ['model_a', 'tie', 'model_b'][value + 1], more);

test("Holm's correction steps down, and never lets a larger p-value overtake a smaller", () => {
  expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual([0.09, 0.04, 0.09, 0.6].map((p) => expect.closeTo(p, 9)));
});

test('a category that is worse on its own is flagged only if that survives the correction', () => {
  const category = (name, won, lost) =>
    times(won + lost, (id) => gain(id < won ? 1 : -1, byJudge('owl', name + id, { category: name })));
  const [slight, grave] = [category('slight', 13, 27), category('grave', 2, 28)];
  expect(compare(slight).categories[0]).toMatchObject({ decision: 'worse', flagged: true });
  const report = compare([...slight, ...grave, ...['a', 'b', 'c'].flatMap((name) => category(name, 20, 10))]);
  const categories = named(report.categories, 'name');
  expect(categories.slight).toMatchObject({ decision: 'undecided', flagged: false });
  expect(categories.slight.high).toBeLessThan(0);
  expect(categories.grave).toMatchObject({ flagged: true, cases: 30 });
  expect(report.summary).toContain('v2 has regressed on grave.');
});

test('each judge and criterion has its own figure, and the yardstick none', () => {
  const report = compare(
    range(10).flatMap((id) => [
      gain(1, byJudge('owl', id)),
      gain(0, byJudge('lark', id)),
      gain(-1, byJudge('longer', id)),
      gain(-1, byJudge('owl', id, { criterion: 'tone' })),
    ]),
  );
  expect(report.net).toBe(0.5);
  expect(report.judges).toMatchObject([
    { name: 'lark', net: 0 },
    { name: 'owl', net: 1 },
  ]);
  expect(report.criteria).toMatchObject([{ name: 'tone', net: -1, cases: 10 }]);
});

test.each([
  [(id) => (id < 40 ? 1 : (id % 3) - 1), true],
  [(id) => (id < 40 ? (id % 3) - 1 : 1), false],
  [(id) => id % 2, false],
])('a gain that is larger on public cases is warned of, and no other (%#)', (gainAt, warned) => {
  const cases = times(80, (id) => ({ case: String(id), hidden: id >= 40 }));
  const report = compare(
    times(80, (id) => gain(gainAt(id), byJudge('owl', id))),
    { cases },
  );
  expect([report.tracks.public.cases, report.tracks.hidden.cases]).toEqual([40, 40]);
  expect(codesOf(report).includes('public-gain-larger')).toBe(warned);
});

test.each([
  ['length', true],
  ['quality', false],
])('a gain that is won by %s, and style control', (cause, warned) => {
  const random = seeded(3);
  const votes = times(300, (id) => {
    const longer = random.uniform() < 0.8;
    const chance = cause === 'length' ? (longer ? 0.85 : 0.15) : 0.7;
    const texts = { responseA: 'x'.repeat(200), responseB: 'x'.repeat(longer ? 400 : 100) };
    return gain(random.uniform() < chance ? 1 : -1, byJudge('owl', id, texts));
  });
  const report = compare(votes);
  expect(report.decision).toBe('better');
  expect(codesOf(report).includes('style-explains-gain')).toBe(warned);
});

test('style is not blamed where the few verdicts with texts show no gain to begin with', () => {
  const texts = { responseA: 'aaaa', responseB: 'bbbb' };
  const report = compare(times(100, (id) => (id < 4 ? gain(id % 2 ? 1 : -1, texts) : gain(1))));
  expect(report).toMatchObject({ decision: 'better', styleControlled: { cases: 4 }, warnings: [] });
});

describe('the correction by a human sample', () => {
  const asGain = (value, index) => ({
    case: index,
    group: index,
    sound: 1,
    opinion: sharesOf(value),
    forfeit: null,
  });

  test("covers the humans' figure however the judge leans", () => {
    const random = seeded(5);
    const runs = times(1000, () => {
      const humans = times(300, () => (random.uniform() < 0.5 ? 1 : -1));
      const judge = humans.map((value) => (random.uniform() < 0.3 ? 1 : value));
      return correctedNet(judge.map(asGain), humans.slice(0, 50).map(asGain)).figure;
    });
    const covered = runs.filter(({ low, high }) => low <= 0 && 0 <= high).length / runs.length;
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.98);
  });

  test('stands beside the two figures, and is narrower than that of the humans', () => {
    const report = compare(
      range(200).flatMap((id) => [
        gain((id % 3) - 1, byJudge('owl', id)),
        ...(id < 30 ? [gain((id % 3) - 1, { case: String(id), voter: 'rater' })] : []),
      ]),
    );
    expect(report.corrected).toMatchObject({
      lambda: expect.closeTo(1, 9),
      net: expect.closeTo(report.net, 9),
      sampled: 30,
    });
    expect(report.corrected.high - report.corrected.low).toBeLessThan(report.humans.high - report.humans.low);
  });
});

test('regressed cases come worst first, each with the votes against the candidate first', () => {
  const votes = [
    gain(0, byJudge('lark', 'mild')),
    wins('v1', 'v2', byJudge('owl', 'mild')),
    gain(1, byJudge('owl', 'fine')),
    vote('v2', 'v1', 'model_b', byJudge('owl', 'severe')),
    vote('v1', 'v2', 'error', byJudge('lark', 'severe')),
  ];
  const justifications = new Map(range(5).map((place) => [place, `reason ${place}`]));
  expect(compare(votes, {}, {}, { justifications }).regressions).toMatchObject([
    {
      case: 'severe',
      gain: -1,
      votes: [{ voter: 'owl', modelA: 'v2', winner: 'model_b', justification: 'reason 3' }],
    },
    { case: 'mild', gain: -0.5, votes: [{ justification: 'reason 1' }, { justification: 'reason 0' }] },
  ]);
  expect(compare(votes, {}, { regressions: 1 })).toMatchObject({
    regressed: 2,
    regressions: [{ case: 'severe' }],
  });
});

test('changes are measured on the cases, and the checks, that both sides have', () => {
  const check = (name, score) => ({ name, score, weight: 1 });
  const table = tableOf([gain(1, byJudge('owl', 0))], {
    responses: [
      ...times(4, (id) => response(id, 'v1', { cost: 1, latencyMs: 100 })),
      response('extra', 'v1', { cost: 1000 }),
      ...times(4, (id) =>
        response(id, 'v2', { cost: 1.5, latencyMs: 300, status: ['refused', 'error'][id] ?? 'ok' }),
      ),
    ],
  });
  for (const own of table.responses)
    own.checks =
      own.contestant === table.responses[0].contestant ? [check('a', 1)] : [check('a', 0.5), check('b', 0)];
  expect(compareReport(table, PAIR).changes).toMatchObject({
    cost: { baseline: 1, candidate: 1.5, relative: 0.5, cases: 3 },
    latencyP95: { change: 200, low: null },
    checkPassRate: { baseline: 1, candidate: 0.5, cases: 3 },
    refusalRate: { change: 0.25, relative: null },
    errorRate: { change: 0.25 },
    inputTokens: null,
  });
});

describe('lineages', () => {
  const step = (old, fresh, won, more = {}) =>
    times(10, (id) => vote(old, fresh, id < won ? 'model_b' : 'tie', byJudge('owl', id, more)));
  const contestants = [
    { name: 'v1', released: '2026-01-01' },
    { name: 'v2', previous: 'v1', released: '2026-01-31' },
    { name: 'v3', previous: 'v2', released: '2026-04-01' },
    { name: 'r1' },
    { name: 'r2', previous: 'r1' },
  ];

  test('have a pace beside the others, and a figure against the first version', () => {
    const votes = [...step('v1', 'v2', 6), ...step('v2', 'v3', 3), ...step('r1', 'r2', 1)];
    const { lineages, steps } = compareReport(tableOf(votes, { contestants }));
    const { v3, r2 } = named(lineages, 'name');
    const near = (value) => expect.closeTo(value, 9);
    expect(v3.pace).toMatchObject({
      perStep: { net: near(0.45), steps: 2 },
      per30Days: { net: near(0.3) },
      others: { lineages: 1, perStep: near(0.1), per30Days: null },
    });
    expect(r2.pace).toMatchObject({ per30Days: null, others: { perStep: near(0.45) } });
    expect(v3.versions.map(({ step }) => steps[step]?.candidate)).toEqual([undefined, 'v2', 'v3']);
    expect(v3.versions[2].sinceFirst).toMatchObject({ basis: 'common-opponents', net: near(0.45) });
  });

  test('never mix direct steps with indirect ones in a pace', () => {
    const votes = [
      ...step('v1', 'v2', 6),
      ...step('x', 'v2', 2),
      ...step('x', 'v3', 4),
      ...step('x', 'r1', 0),
      ...step('x', 'r2', 9),
    ];
    const { v3, r2 } = named(compareReport(tableOf(votes, { contestants })).lineages, 'name');
    expect(v3.pace).toMatchObject({ basis: 'direct', perStep: { net: 0.6, steps: 1 }, others: null });
    expect(r2.pace).toMatchObject({ basis: 'common-opponents', others: null });
  });

  test.each([
    ['another rubric', 'second'],
    ['other judges', 'first'],
  ])('keep a step that was judged with %s, and mark the next', (cause, rubric) => {
    const votes = [
      ...step('v1', 'v2', 1, { revision: 'oldest' }),
      ...step('v1', 'v2', 6, { revision: 'old' }),
      ...step('v2', 'v3', 9, { revision: 'old' }),
      ...step('v2', 'v3', 3, { revision: 'new' }),
    ];
    const table = tableOf(votes, {
      contestants: contestants.slice(0, 3),
      judges: [{ name: 'owl', revision: 'new' }],
    });
    const rubrics = new Map(Object.entries({ oldest: 'first', old: 'first', new: rubric }));
    const { steps, lineages } = compareReport(table, {}, { rubrics });
    expect(steps).toMatchObject([
      { net: 0.6, comparable: true },
      { net: 0.3, comparable: false },
    ]);
    expect(steps[1].warnings[0].message).toContain(cause);
    expect(lineages[0].pace.comparable).toBe(false);
    expect(compareReport(table, PAIR).net).toBeCloseTo(0.6);
  });
});
