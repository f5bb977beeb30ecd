import { chooseControlCases } from './control-cases';

const choose = (count: number, prompt: (id: number) => string, response: (id: number) => string) =>
  chooseControlCases(
    Array.from({ length: count }, (_, id) => ({
      case: String(id),
      prompt: prompt(id),
      response: response(id),
    })),
  );
const question = (id: number) => `Question ${id}?`;
const onTopic = (id: number) => `Reply on topic ${id}.`;
const word = (id: number) => `w${[...String(id)].map((digit) => 'abcdefghij'[Number(digit)]).join('')}`;
const han = (id: number) => String.fromCodePoint(0x5000 + 3 * id, 0x5001 + 3 * id, 0x5002 + 3 * id);

test.each([
  ['short replies from a template', question, onTopic],
  ['prompts that are mostly one template', (id) => `${'Follow the policy. '.repeat(50)} ${word(id)}`, word],
  ['a script without spaces', (id) => `请介绍一下${han(id)}的历史`, (id) => `${han(id)}的历史很长`],
])('%s make ten controls, in which no response has the same part twice', (_, prompt, response) => {
  const chosen = choose(30, prompt, response);
  expect(new Set(chosen.map((control) => control.case)).size).toBe(10);
  expect(new Set(chosen.map(({ other }) => other)).size).toBe(10);
  expect(chosen.filter((control) => control.case === control.other)).toEqual([]);
});

test.each([
  ['yes and no', (id) => (id % 2 ? 'Yes.' : 'no')],
  ['many labels, some used once', (id) => word(id < 80 ? id % 20 : id)],
  ['bare numbers', (id) => String(id)],
  ['a label with a confidence', (id) => `{"label": "${id % 3 ? 'good' : 'bad'}", "confidence": 0.${id}}`],
  ['one sentence with a result', (id) => `The answer is ${1000 + id}.`],
  ['empty responses', () => ''],
])('%s make none', (_, response) => {
  expect(choose(100, question, response)).toEqual([]);
});

test('nine cases make none', () => {
  expect([9, 10].map((count) => choose(count, question, onTopic).length)).toEqual([0, 10]);
});

test('a case never meets a rewording of itself', () => {
  const topic = (id: number | string) => Math.floor(Number(id) / 2);
  const prompt = (id: number) => `${word(id + 500)} about ${word(topic(id))} and ${word(topic(id) + 100)}?`;
  const chosen = choose(40, prompt, (id) => `It is ${word(id)}.`);
  expect(chosen.map((control) => topic(control.case) !== topic(control.other))).toEqual(Array(10).fill(true));
});
