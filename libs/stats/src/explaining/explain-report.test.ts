import {
  casesOfFeature,
  caseTextsOf,
  compareReport,
  explainReport,
  explainSample,
  VoteTableBuilder,
} from '../index';
import { byJudge, range, response, vote } from '../votes.testing';
import { withRoles } from './justified-losses';
import { columnsOf, Population } from './population';
import { shuffleScore } from './shuffle-test';
import { studentTail } from '../numeric/student-t';

const PAIR = { baseline: 'old', candidate: 'new' };
const asked = (prompt) => ({ messages: [{ role: 'user', content: prompt }], followUps: [], references: [] });

/** Every fifth case is `marked` and lost. The others are won and lost in turn. */
function explained(marked, { plain = () => ({}), cases = 200, query = {}, rule = undefined } = {}) {
  const rows = range(cases).map((id) => ({
    ...{ id: String(id), prompt: 'Help me.', old: 'Here it is.', text: 'Here it is.' },
    winner: id % 5 === 0 || id % 2 ? 'model_a' : 'model_b',
    ...plain(id),
    ...(id % 5 === 0 && marked(id)),
  }));
  const table = new VoteTableBuilder()
    .addJudge({ name: 'owl', rule })
    .addRows({
      cases: rows.map(({ id, prompt, vars, category, hidden, group }) => ({
        ...{ case: id, category, hidden, group },
        content: { ...asked(prompt), vars },
      })),
      responses: rows.flatMap(({ id, old, text, status = 'ok', verifications }) => [
        response(id, 'old', { content: old }),
        response(id, 'new', { content: text, status, verifications }),
      ]),
      votes: rows
        .filter(({ status }) => status !== 'error')
        .map(({ id, winner }) => vote('old', 'new', winner, byJudge('owl', id))),
    })
    .build();
  const sample = explainSample(table, { ...PAIR, ...query });
  const texts = new Map(
    rows.map(({ id, prompt, old, text }) => [
      id,
      caseTextsOf(asked(prompt), [[{ trial: 1, content: old }], [{ trial: 1, content: text }]]),
    ]),
  );
  return { ...explainReport(sample, texts), table, casesOf: (id) => casesOfFeature(sample, texts, id) };
}

const check = (name, score) => ({ verifications: [{ name, score, weight: 1 }] });
const labelsOf = ({ findings }) => findings.map(({ label }) => label);

test.each([
  ['The category is "billing"', { category: 'billing' }, { category: 'other' }],
  [
    'The variable user.plan is "free"',
    { vars: { user: { plan: 'free' } } },
    { vars: { user: { plan: 'pro' } } },
  ],
  ['The candidate fails the check "tests"', check('tests', 0), check('tests', 1)],
  ['The candidate refused', { status: 'refused', text: 'No.' }, {}],
  ['The candidate failed to answer', { status: 'error' }, {}],
  ['The prompt contains "Where’s my refund"', { prompt: 'Where’s my refund?' }, {}],
  [`The baseline's response contains "See the manual"`, { old: 'See the manual' }, {}],
  [`The candidate's response contains "Позвоните в отдел продаж"`, { text: 'Позвоните в отдел продаж.' }, {}],
  [`The candidate's response contains "営業部にお電話ください"`, { text: '営業部にお電話ください。' }, {}],
  [`The candidate's response contains "กรุณาโทรหาฝ่ายขาย"`, { text: 'กรุณาโทรหาฝ่ายขาย' }, {}],
  [`The candidate's response contains "कृपया फ़ोन करें"`, { text: 'कृपया फ़ोन करें।' }, {}],
  [`The candidate's response is longer than the baseline's`, { text: `Here it is${'.'.repeat(40)}` }, {}],
])('one cause is one finding: %s', (label, marked, plain) => {
  const report = explained(() => marked, { plain: () => plain, query: { failedResponses: 'lose' } });
  expect(report.findings).toHaveLength(1);
  const [finding] = report.findings;
  expect(finding.label).toBe(label);
  expect(finding).toMatchObject({ effect: 'hurts', netWith: -1, netWithout: 0, difference: -1, groups: 40 });
  expect(finding.cases.map(Number).sort((x, y) => x - y)).toEqual(range(40).map((id) => 5 * id));
  expect(report.casesOf(finding.id)).toEqual(finding.cases);
  expect(report.net).toBeCloseTo(compareReport(report.table, { ...PAIR, failedResponses: 'lose' }).net);
});

test('where a judge votes by the checks, other findings come first, and only a named check is one', () => {
  const report = explained(() => ({ text: 'Call sales.', ...check('tests', 0) }), {
    plain: (id) => check('tests', id % 2 ? 0 : 1),
    rule: 'checks',
  });
  expect(labelsOf(report)).toEqual([
    `The candidate's response contains "Call sales"`,
    'The candidate fails the check "tests"',
  ]);
});

test('a phrase is as long as all its cases share, and what marks the same cases is listed with it', () => {
  const { findings } = explained((id) => ({
    text: `Word${id} ${id % 2 ? 'RING' : 'Ring'}, the  desk${id % 3 ? ' today' : ''}`,
    prompt: `Upgrade ${id}`,
  }));
  expect(findings).toHaveLength(1);
  expect([findings[0], ...findings[0].related].map(({ label }) => label)).toEqual(
    expect.arrayContaining([
      'The prompt contains "Upgrade"',
      `The candidate's response contains "Ring, the desk"`,
    ]),
  );
});

const says = (text) => `The candidate's response contains "${text}"`;

test.each([
  ['提供退款服务', ['无法提供退款服务', '没有办法提供退款服务']],
  ['โทรหาฝ่ายขาย', ['กรุณาโทรหาฝ่ายขายเลย', 'เวลาโทรหาฝ่ายขายเอง']],
  ['にお電話', ['センターにお電話ください', 'カウンターにお電話を']],
  ['اتصل بقسم المبيعات', ['اتصل بقسم المبيعات', 'إتَّصِلْ بِقِسْمِ الْمَبِيعَاتِ', 'اتصـل بقسـم المبيعـات']],
  ['Größere Maßnahmen', ['Größere Maßnahmen', 'GRÖSSERE MASSNAHMEN', 'Größere Maß\u00adnahmen']],
])('a label is whole words, however its cases spell them: %s', (passage, spellings) => {
  const report = explained((id) => ({ text: spellings[(id / 5) % spellings.length] }));
  expect(report.findings).toMatchObject([{ label: says(passage), groups: 40 }]);
  expect(report.casesOf(says(passage))).toEqual(report.findings[0].cases);
});

test('a word that a few more lost cases have by chance does not stand in for its sentence', () => {
  const plain = (id) => ([1, 3, 7].includes(id) ? { text: 'Here a model.' } : {});
  const { findings } = explained(() => ({ text: 'Here it is. As an AI language model' }), { plain });
  expect(findings).toMatchObject([{ label: says('Here it is. As an AI language model'), groups: 40 }]);
});

test('where nearly every response is longer, the finding is the few that are not', () => {
  const plain = () => ({ text: 'Here it is...' });
  const { findings } = explained((id) => ({ text: id % 2 ? 'Here it is.' : 'Here it is' }), { plain });
  expect(findings).toMatchObject([{ effect: 'hurts', kind: 'length', groups: 40 }]);
  expect([findings[0], ...findings[0].related].map(({ label }) => label).join()).not.toMatch(/longer/);
});

test('a variable with many values does not widen the interval of a category', () => {
  const [few, many] = [3, 37].map(
    (values) =>
      explained(() => ({ category: 'billing' }), { plain: (id) => ({ vars: { shop: `s${id % values}` } }) })
        .findings[0],
  );
  expect(many).toMatchObject({ kind: 'category', low: few.low, high: few.high });
});

test('a second cause has its own finding, and may help', () => {
  const plain = (id) => (id % 5 === 1 ? { category: 'poems', winner: 'model_b' } : {});
  const { findings } = explained(() => ({ prompt: 'Help me. Refund' }), { plain, cases: 400 });
  expect(findings.map(({ label, effect }) => [label, effect]).sort()).toEqual([
    ['The category is "poems"', 'helps'],
    ['The prompt contains "Help me. Refund"', 'hurts'],
  ]);
});

test('a number among the variables is tried by its quarters', () => {
  const plain = (id) => ({ vars: { age: 20 + (id % 37) } });
  const report = explained((id) => ({ vars: { age: 60 + id } }), { plain, cases: 400 });
  expect(labelsOf(report)).toEqual([expect.stringMatching(/^The variable age is high \(\d+ or more\)$/)]);
});

test('cases of a few groups are little evidence', () => {
  const plain = (id) => ({ group: id % 5 === 0 ? `marked ${id % 6}` : `own ${id}` });
  expect(explained(() => ({ category: 'billing', text: 'Ring us.' }), { plain }).findings).toEqual([]);
});

test('nothing that only hidden cases have is found, or changes what is', () => {
  const secrets = { prompt: 'Sealed', text: 'Sealed here', vars: { sealed: 'yes' }, ...check('sealed', 0) };
  const report = explained(() => ({ hidden: true, ...secrets }));
  expect(JSON.stringify(report.findings)).not.toMatch(/sealed/i);
  expect(report.texts).toEqual({ searched: 160, hidden: 40 });
  expect(report.casesOf('The prompt contains "Sealed"')).toEqual([]);

  const [withWord, without] = ['Refund', 'Parcel'].map((word) =>
    explained((id) => (id % 4 === 0 ? { hidden: true, prompt: word } : { prompt: 'Refund' }), { cases: 400 }),
  );
  expect(withWord.findings[0].cases).toHaveLength(60);
  expect([withWord.findings, withWord.tried]).toEqual([without.findings, without.tried]);
});

test('with no case, or no feature, it says so', () => {
  expect(explained(() => ({}), { query: { track: 'hidden' } })).toMatchObject({ net: null, findings: [] });
  expect(explained(() => ({})).summary).toMatch(/No feature sets enough/);
});

test("the shuffle test is close to Fisher's exact test in the far tail", () => {
  const logChoose = (n, k) => range(k).reduce((sum, at) => sum + Math.log((n - at) / (at + 1)), 0);
  for (const [size, losses, drawn, lost] of [
    [300, 150, 20, 20],
    [300, 30, 12, 9],
    [300, 270, 90, 90],
    [60, 30, 30, 25],
  ]) {
    const cases = range(size).map((at) => ({ gain: at < losses ? -1 : 1, weight: 1, group: at }));
    const population = new Population(columnsOf(cases), range(size));
    const members = [...range(lost), ...range(drawn - lost).map((at) => losses + at)];
    const chance = studentTail(-shuffleScore(population, population.tally(members)), 1e5);
    const exact = range(Math.min(drawn, losses) - lost + 1)
      .map((more) => logChoose(losses, lost + more) + logChoose(size - losses, drawn - lost - more))
      .reduce((sum, log) => sum + Math.exp(log - logChoose(size, drawn)), 0);
    expect(Math.abs(Math.log(chance / exact))).toBeLessThan(Math.log(1.5));
  }
});

test("a response's text is its own replies, without thinking, history or what tools said", () => {
  const say = (role, content, more = {}) => ({ role, content, ...more });
  const messages = [say('system', 'Rules'), say('user', 'Hi'), say('assistant', 'Hello'), say('user', 'One')];
  const content = [
    ...messages,
    say('assistant', '<think>Hm</think>First', { toolCalls: [{ name: 'look_up' }] }),
    ...[say('tool', 'Data'), say('user', 'Two'), say('assistant', 'Second')],
  ];
  const texts = (turn) => caseTextsOf({ messages, followUps: ['Two'] }, [[], [{ trial: 1, content }]], turn);
  expect(texts()).toMatchObject({
    prompt: 'Hi\nOne\nTwo',
    candidate: 'First\nlook_up\nSecond',
    baseline: undefined,
  });
  expect([texts(1).prompt, texts(2).candidate]).toEqual(['Hi\nOne', 'Second']);
});

test.each([
  ['Response A is clear, but B rambles.', 'the baseline is clear, but the candidate rambles.'],
  [
    "A gives the date. A better reply than B's.",
    "the baseline gives the date. A better reply than the candidate's.",
  ],
  ['gpt-4.1 beats gpt-4 in BASIC. [[A]]', 'the candidate beats the baseline in BASIC. [[the baseline]]'],
  ['Assistant 2 gives 1 of 2 steps.', 'the candidate gives 1 of 2 steps.'],
  ['Aの方が正確です。', 'the baselineの方が正確です。'],
])('a justification names roles: %s', (text, expected) => {
  const pair = { baseline: 'gpt-4', candidate: 'gpt-4.1' };
  expect(withRoles(text, { modelA: 'gpt-4', modelB: 'gpt-4.1' }, pair)).toBe(expected);
});

test('a version that is named with a plain word leaves that word alone', () => {
  const pair = { baseline: 'concise', candidate: 'new' };
  expect(withRoles('A is concise, and B adds nothing new.', { modelA: 'concise', modelB: 'new' }, pair)).toBe(
    'the baseline is concise, and the candidate adds nothing new.',
  );
});
