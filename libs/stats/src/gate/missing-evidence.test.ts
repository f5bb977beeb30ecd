import { range, seeded, times } from '../votes.testing';
import { answers, byRaters, crashesIf, gate, votesOf } from './gate.testing';

const near = (value) => expect.closeTo(value, 9);
const WINS = '+'.repeat(45);
const check = (score, more) => ({ checks: [{ name: 'lint', score, weight: 1, ...more }] });
const scored = (count) => (id) => ({ scored: id < count });

test.each([
  ['failed votes', WINS + '!!!!!', {}],
  ['cases that the candidate left out', WINS, { responses: answers(50, (id) => id < 45 && {}) }],
  ['cases that the baseline left out', WINS, { responses: answers(50, undefined, (id) => id < 45 && {}) }],
  [
    'errors under exclude',
    WINS,
    {
      responses: answers(
        50,
        crashesIf((id) => id >= 45),
      ),
      failedResponses: 'exclude',
    },
  ],
  [
    'scores that only the baseline has',
    WINS,
    { responses: answers(50, scored(45), scored(50)), judges: [{ name: 'owl', rule: 'score' }] },
  ],
  [
    'checks that could not run',
    '+'.repeat(50),
    { responses: answers(50, (id) => check(id < 10 ? null : 1)) },
  ],
  [
    "a config's cases that nobody answered",
    WINS,
    {
      cases: times(50, (id) => ({ case: `${id}` })),
      facts: { scope: { cases: range(50).map(String), judges: ['owl'] } },
    },
  ],
])('%s leave the gate unfinished', (_, record, options) => {
  expect(gate(votesOf(record), options)).toMatchObject({
    gate: 'undecided',
    failureRate: near(0.1),
    unfinished: { code: 'too-many-failures' },
  });
  expect(gate(votesOf(record), { ...options, maxFailureRate: 0.1 }).gate).toBe('pass');
});

test('a score judge that could never vote is missed beside another judge', () => {
  const options = {
    responses: answers(50, scored(0), scored(50)),
    judges: [{ name: 'reward', rule: 'score' }],
  };
  expect(gate(votesOf('+'.repeat(50)), options).failureRate).toBe(0.5);
  expect(gate(votesOf('+'.repeat(50)), { ...options, voter: ['owl'] }).gate).toBe('pass');
});

test('a trial that the candidate lacks on some cases is missing, but not one that it was never given', () => {
  const second = (kept) =>
    answers(
      50,
      (id) => id < kept && { trial: 2 },
      () => ({ trial: 2 }),
    );
  const rateWith = (kept) =>
    gate(votesOf('+'.repeat(50)), { responses: [...answers(50), ...second(kept)] }).failureRate;
  expect([rateWith(25), rateWith(0)]).toEqual([0.25, 0]);
});

test('crashes in trials that only the candidate was given are its losses too', () => {
  const later = [2, 3].flatMap((trial) =>
    answers(
      50,
      () => ({ trial, status: 'error' }),
      () => false,
    ),
  );
  expect(gate(votesOf('+'.repeat(50)), { responses: [...answers(50), ...later] }).net).toEqual(near(-1 / 3));
});

test("the candidate's errors are its losses", () => {
  const responses = answers(
    50,
    crashesIf((id) => id >= 45),
  );
  const report = gate(votesOf(WINS), { responses });
  expect(report).toMatchObject({ gate: 'pass', cases: 50, regressed: 5, failureRate: 0 });
  expect(report.regressions[0]).toMatchObject({ gain: -1, forfeited: true, votes: [] });
});

test('below the failure rate, a pass must hold with the failed votes as losses', () => {
  const record = (last) => votesOf('+'.repeat(12) + '='.repeat(970) + last.repeat(18));
  expect(gate(record('='), { require: 'better' }).gate).toBe('pass');
  for (const onUndecided of [undefined, 'pass'])
    expect(gate(record('!'), { require: 'better', onUndecided })).toMatchObject({
      gate: 'undecided',
      unfinished: null,
    });
});

test('and so must each part', () => {
  const votes = votesOf('!'.repeat(15) + '+'.repeat(985), (id) => ({
    category: id < 15 ? 'safety' : 'chat',
  }));
  expect(gate(votes)).toMatchObject({ gate: 'undecided', reason: expect.stringContaining('on safety') });
});

describe("the baseline's failures", () => {
  const after = (answered, mark, query = {}, candidate = undefined) =>
    gate(votesOf(mark.repeat(answered)), {
      responses: answers(
        100,
        candidate,
        crashesIf((id) => id >= answered),
      ),
      ...query,
    });

  test('win the candidate nothing, also where both failed', () => {
    expect(after(80, '-')).toMatchObject({
      gate: 'fail',
      net: -1,
      cases: 80,
      baselineFailureRate: near(0.2),
    });
    expect(
      after(
        80,
        '+',
        {},
        crashesIf((id) => id >= 80),
      ),
    ).toMatchObject({ gate: 'pass', net: 1, failureRate: 0 });
  });

  test('leave the gate unfinished past a fifth, unless they are allowed', () => {
    expect(after(79, '+').unfinished.message).toContain('--allow-baseline-failures');
    expect(after(79, '+', { allowBaselineFailures: true }).gate).toBe('pass');
  });
});

test('a limit on cost is not met by the responses that happen to record one', () => {
  const responses = answers(
    50,
    (id) => (id < 25 ? { cost: 1 } : {}),
    () => ({ cost: 1 }),
  );
  expect(gate(votesOf('+'.repeat(50)), { responses, maxCostIncrease: 0.1 }).gate).toBe('undecided');
});

test('turning verdicts into failures of the candidate, a judge or a check never makes a pass', () => {
  const random = seeded(12);
  const pick = (options) => options[random.below(options.length)];
  const seen = { pass: 0, other: 0 };
  for (let run = 0; run < 400; run++) {
    const [cases, ties, lead] = [pick([30, 80, 200]), pick([0, 0.3, 0.8]), pick([-0.2, 0, 0.1, 0.3, 0.6])];
    // One category, one voter or the hidden track may lean against the rest.
    const [against, drop] = [pick(['category', 'hidden', 'lark', 'humans', 'none']), pick([0.4, 0.8, 1.6])];
    const facts = times(cases, (id) => ({
      case: `${id}`,
      category: `topic-${id % 4}`,
      hidden: id % 5 === 0,
    }));
    const markFor = (id, voter) => {
      const isAgainst = { category: id % 4 === 0, hidden: id % 5 === 0, [voter]: true }[against];
      if (random.uniform() < ties) return '=';
      return random.uniform() < (1 + lead - (isAgainst ? drop : 0)) / 2 ? '+' : '-';
    };
    const record = (voter, every = 1) => range(cases).map((id) => (id % every ? ' ' : markFor(id, voter)));
    const isSampled = run % 3 === 1;
    const votes = [
      ...votesOf(record('owl')),
      ...(run % 2 ? votesOf(record('lark'), { voter: 'lark' }) : []),
      ...(run % 3 ? votesOf(record('humans', isSampled ? 3 : 1), byRaters(4)) : []),
    ];
    const breach = random.uniform() < 0.1 ? random.below(cases) : -1;
    const required = run % 5 === 0;
    const query = {
      ...{ cases: facts, require: pick(['not-worse', 'better']), margin: pick([0.05, 0.2]) },
      ...{ maxFailureRate: pick([0.02, 0.2, 1]), onUndecided: pick([undefined, undefined, 'pass']) },
    };
    const responsesWith = (crashed, unrun) =>
      answers(
        cases,
        (id) =>
          crashed.has(id)
            ? { status: 'error' }
            : check(unrun.has(id) ? null : Number(id !== breach), { required }),
        () => check(1, { required }),
      );
    const before = gate(votes, { ...query, responses: responsesWith(new Set(), new Set()) }).gate;
    seen[before === 'pass' ? 'pass' : 'other']++;
    if (before === 'pass') continue;

    // The failures fall where they would help most: on the losses, and on the broken check.
    const share = pick([0.02, 0.1, 0.5, 1]);
    const struck = votes.filter(({ winner }) => random.uniform() < share * (winner === 'model_a' ? 1 : 0.05));
    const ids = new Set([breach, ...struck.map((row) => Number(row.case))]);
    const kind = pick(['judge', 'candidate', 'check']);
    // A crash cannot know where the humans' random sample will fall.
    if (kind === 'candidate' && isSampled) for (const id of ids) if (id % 3 === 0) ids.delete(id);
    const left = {
      judge: votes.map((row) =>
        row.kind === 'judge' && struck.includes(row) ? { ...row, winner: 'error' } : row,
      ),
      candidate: votes.filter((row) => !ids.has(Number(row.case))),
      check: votes,
    }[kind];
    const responses = responsesWith(
      kind === 'candidate' ? ids : new Set(),
      kind === 'check' ? ids : new Set(),
    );
    expect([run, kind, gate(left, { ...query, responses }).gate]).not.toContain('pass');
  }
  expect(Math.min(seen.pass, seen.other)).toBeGreaterThan(100);
});
