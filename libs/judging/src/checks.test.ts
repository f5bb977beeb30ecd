import { assistant, caseOf, user } from './battles.testing';
import { checkProblem, runChecks } from './checks';
import { type RuleVote, ruleVote, settleByChecks } from './rule-vote';
import { swapRuleNote } from './swap-rule-note';

const contains = (value, more = {}) => ({ type: 'contains', value, ...more });
const person = {
  type: 'object',
  required: ['mail'],
  properties: { mail: { type: 'string', format: 'email' } },
};
const tree = { type: 'object', properties: { child: { $ref: '#' } } };
const pairSchema = { $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'string' }] };

test.each([
  [{ type: 'equals', value: 'Lima' }, ' Lima\n', 1],
  [{ type: 'equals', value: 'Lima' }, 'lima', 0],
  [{ type: 'equals', value: 'a\nb' }, 'a\r\nb', 1],
  [contains('CAFÉ', { ignoreCase: true }), 'a cafe\u0301', 1],
  [contains('sorry', { not: true }), 'So sorry.', 0],
  [{ type: 'regex', value: '^\\d+$' }, '42\n', 1],
  [{ type: 'number', value: 1234.5 }, 'From 7 items: $1,234.50.', 1],
  [{ type: 'number', value: -3 }, 'It is −3 °C', 1],
  [{ type: 'number', value: -3 }, 'You owe -$3', 1],
  [{ type: 'number', value: 5 }, 'pages 3-5', 1],
  [{ type: 'number', value: 0.5 }, 'about .5', 1],
  [{ type: 'number', value: 0.3, tolerance: 0.1 }, '0.4', 1],
  [{ type: 'number', value: 0.3, tolerance: 0.1 }, '0.41', 0],
  [{ type: 'number', value: 0 }, 'No idea.', 0],
  [{ type: 'json-schema', value: person }, '```json\n{"mail": "a@example.com"}\n```', 1],
  [{ type: 'json-schema', value: person }, '{"mail": "nobody"}', 0],
  [{ type: 'json-schema', value: pairSchema }, '[1]', 0],
  [{ type: 'json-schema', value: {} }, 'Not JSON', 0],
  [{ type: 'length', max: 2 }, '🙂🙂', 1],
  [{ type: 'length', min: 3, unit: 'words' }, 'two words', 0],
  ...[
    [0.75, 'It is 3/4.'],
    [0.75, '$\\frac{3}{4}$'],
    [-0.75, '$-\\dfrac34$'],
    [-0.75, '\\frac{-3}{4}'],
    [2.5, '2\\frac{1}{2}'],
    [1.5, 'Add 1½ cups'],
    [1250, '\\boxed{1{,}250}'],
    [1250, '1\u202f250 €'],
    [-1250, '-\\$1\\,250'],
    [42, '答案是４２'],
    [42, '٤٢'],
    [-5, 'It falls to −5.'],
    [12, '12 m²'],
    [12, '12 \\text{ cm}^{2}'],
    [3, '3 tonnes of CO₂'],
    [0.0015, '1.5 \\times 10^{-3}'],
    [0.0015, '1.5 × 10⁻³'],
    [2024, 'On 1/2/2024'],
    [60, '60 km/h'],
  ].map(([value, text]) => [{ type: 'number', value }, text, 1]),
  [{ type: 'number', value: 4 }, '3/4', 0],
  [contains('30 days'), 'Within 30\u202fdays.', 1],
  [contains("can't"), 'I can’t.', 1],
  [contains('can’t'), "I can't.", 1],
  [contains('e-mail'), 'By e\u2011mail', 1],
  [contains('’'), "I can't.", 0],
  [{ type: 'equals', value: "can't" }, 'can’t', 0],
  [{ type: 'regex', value: '^\\p{L}+$' }, 'Ünal', 1],
  [{ type: 'regex', value: '^\\p{L}+\\-\\d$' }, 'Ünal-1', 1],
  [{ type: 'regex', value: '^[\\w-.]+{$' }, 'a-b.c{', 1],
  [{ type: 'regex', value: "can't|30 days" }, 'I can’t.', 1],
  [{ type: 'regex', value: '^[\\x00-\\x7f]*$' }, 'I can’t.', 0],
  [
    { type: 'length', max: 5, unit: 'words' },
    '我们今天已经收到您的退款申请并且会在三个工作日之内处理完毕',
    0,
  ],
  [{ type: 'length', min: 3, max: 3, unit: 'words' }, "- It's well-known—truly", 1],
  [{ type: 'json-schema', value: { multipleOf: 0.01 } }, '19.995', 0],
  [{ type: 'json-schema', value: tree }, '{"child": {"child": {}}}', 1],
  [{ type: 'json-schema', value: tree }, '{"child": {"child": 1}}', 0],
  [{ type: 'json-schema', value: { pattern: '^\\d{3}\\-\\d{4}$' } }, '"555-0100"', 1],
  [{ type: 'json-schema', value: { 'x-note': 1, example: 'a', format: 'path' } }, '"a"', 1],
  [contains('secret'), '<think>secret</think>Hello.', 0],
])('%j on %j scores %d', (check, text, score) => {
  expect(runChecks([check], text).score).toBe(score);
});

test('checks and commands give partial credit by weight, on the last reply', () => {
  const transcript = [assistant('alpha'), user('gamma'), assistant('beta')];
  const checks = [contains('alpha'), contains('beta', { weight: 2 }), contains('gamma')];
  expect(runChecks(checks, transcript, [{ name: 'tests', score: 0.5, weight: 4 }]).score).toBe(4 / 8);
});

test('a faulty JSON Schema is named as such', () => {
  expect(checkProblem({ type: 'json-schema', value: { type: 'strng' } })).toContain(
    'not a usable JSON Schema',
  );
  expect(checkProblem({ type: 'json-schema', value: person })).toBeUndefined();
});

test('every price is a multiple of a cent', () => {
  const cents = { type: 'json-schema', value: { items: { multipleOf: 0.01 } } };
  const prices = Array.from({ length: 10_000 }, (_, cent) => (cent / 100).toFixed(2));
  expect(runChecks([cents], `[${prices.join()}, 123456789.01]`).score).toBe(1);
});

test('a misspelt keyword is refused at any depth, and two schemas may have one id', () => {
  const problem = (value) => checkProblem({ type: 'json-schema', value });
  expect(problem({ requried: ['a'] })).toContain('write "required"');
  expect(problem({ properties: { a: { minLenght: 1 } } })).toContain('write "minLength"');
  for (const type of ['string', 'number']) expect(problem({ $id: 'urn:example:one', type })).toBeUndefined();
});

test('a reply that is nested too deeply for its schema has no score', () => {
  const deep = `${'{"child":'.repeat(100_000)}{}${'}'.repeat(100_000)}`;
  expect(runChecks([{ type: 'json-schema', value: tree }], deep).reason).toBe('broken-check');
});

const battle = (first, second, checks = [], more = {}) => {
  const side = (value) => (value.content ? value : { content: value });
  return { caseContent: caseOf('Go.'), checks, turn: 1, first: side(first), second: side(second), ...more };
};

test.each([
  { type: 'regex', value: '(a+)+$', not: true },
  { type: 'json-schema', value: { pattern: '(a+)+$' } },
])('a $type check that would never end is a failure, not a vote', (check) => {
  const outcome = ruleVote('checks', battle(`"${'a'.repeat(60)}!"`, '"a"', [check]));
  expect(outcome).toMatchObject({ outcome: 'failure', reason: 'broken-check' });
});

test.each([
  ['x y', 'x', 'A', 'A'],
  ['none', 'x', 'B', undefined],
  ['x', 'y', 'tie', undefined],
  ['x y', 'y x', 'tie', undefined],
  ['none', 'nil', 'both_bad', undefined],
])('by the checks, %j against %j is %s, and settles as %s', (first, second, choice, settled) => {
  const judged = battle(first, second, [contains('x'), contains('y')]);
  expect(ruleVote('checks', judged).choice).toBe(choice);
  expect(settleByChecks(judged)?.choice).toBe(settled);
});

test('every check has a result, also beside one that is broken', () => {
  const checks = [{ type: 'json-schema', value: { type: 'strng' } }, contains('x', { required: true })];
  expect(runChecks(checks, 'y', [{ name: 'tests', score: 1, weight: 2 }])).toMatchObject({
    ok: false,
    reason: 'broken-check',
    results: [
      { name: 'JSON Schema', score: null },
      { name: 'contains "x"', score: 0, required: true },
      { name: 'tests', score: 1 },
    ],
  });
});

test.each([
  ['could not run', [{ name: 'tests', score: null, weight: 1, revision: 'new' }], 'broken-check'],
  ['has not run', [], 'one-sided-check'],
  ['ran in another revision', [{ name: 'tests', score: 0, weight: 1, revision: 'old' }], 'one-sided-check'],
])('a command that %s on either side fails the vote, and settles nothing', (_, verifications, reason) => {
  const passing = { content: 'x', verifications: [{ name: 'tests', score: 1, weight: 1, revision: 'new' }] };
  const other = { content: 'y', verifications };
  for (const judged of [battle(passing, other, [contains('x')]), battle(other, passing, [contains('x')])]) {
    expect(ruleVote('checks', judged)).toMatchObject({ outcome: 'failure', reason });
    expect(settleByChecks(judged)).toBeUndefined();
  }
});

test.each(['checks', 'longer', 'score'] as const)(
  'a swapped note of %s is its note on the swapped sides',
  (rule) => {
    const plain = battle('x y', 'none', [contains('x'), contains('y'), contains('$1. z')]);
    const [first, second] = [
      { ...plain.first, score: 0.5 },
      { ...plain.second, score: -2 },
    ];
    const noteOn = (sides: object) => (ruleVote(rule, { ...plain, ...sides }) as RuleVote).justification;
    expect(swapRuleNote(noteOn({ first, second }))).toBe(noteOn({ first: second, second: first }));
  },
);

test('a vote says what each side missed', () => {
  expect(ruleVote('checks', battle('x y', 'x', [contains('x'), contains('y')]))).toEqual({
    outcome: 'vote',
    choice: 'A',
    justification: 'A passes 2 of 2 checks. B passes 1 of 2 checks and misses: contains "y".',
  });
});

test('a rule with nothing to go on abstains', () => {
  const verified = { content: 'x', score: 0, verifications: [{ name: 'tests', score: 1, weight: 1 }] };
  expect(ruleVote('checks', battle('x', 'y'))).toMatchObject({
    outcome: 'abstention',
    reason: 'no-checks',
  });
  expect(ruleVote('score', battle(verified, 'y'))).toMatchObject({
    outcome: 'abstention',
    reason: 'no-score',
  });
  expect(ruleVote('score', battle(verified, { content: 'y', score: -1 })).choice).toBe('A');
});

test('over several turns, length goes by the turn, and checks wait for the last', () => {
  const talk = (one, two) => [assistant(one), user('More.'), assistant(two)];
  const onTurn = (turn) =>
    battle(talk('long long', 'x'), talk('y', 'long'), [contains('x')], {
      caseContent: caseOf('Go.', 'More.'),
      turn,
    });
  expect([1, 2].map((turn) => ruleVote('longer', onTurn(turn)).choice)).toEqual(['A', 'B']);
  expect([1, 2].map((turn) => ruleVote('checks', onTurn(turn)).outcome)).toEqual(['abstention', 'vote']);
  expect(settleByChecks(onTurn(1))).toBeUndefined();
});
