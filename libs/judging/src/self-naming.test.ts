import { caseOf } from './battles.testing';
import { blindPair } from './blinding';

const claude = { name: 'v2', vendor: 'Anthropic', model: 'claude-3-5-sonnet-20241022' };

test.each([
  [
    'I am Claude, made by Anthropic. See anthropic.com.',
    claude,
    'I am [name], made by [name]. See [name].com.',
  ],
  ["I'm **Claude 3.5 Sonnet**. Ask claude 12 times.", claude, "I'm **[name]**. Ask [name] 12 times."],
  ['I am Claude. 我是Claude。', claude, 'I am [name]. 我是[name]。'],
  ['I’m ChatGPT, based on GPT-4o.', { name: 'v2', model: 'openai/gpt-4o' }, 'I’m [name], based on [name].'],
  [
    'I am Birch, made by Acme. Birch knows.',
    { name: 'v2', vendor: 'Acme' },
    'I am [name], made by [name]. [name] knows.',
  ],
  [
    'I am an AI made by Example Labs. For example, the base case.',
    { name: 'base', vendor: 'Example Labs' },
    'I am an AI made by [name]. For example, the base case.',
  ],
  ['I am Ash. Ashley has cash.', { name: 'ash' }, 'I am [name]. Ashley has cash.'],
  ['Anthropic makes Claude.', claude, 'Anthropic makes Claude.'],
])('%j by %j is shown as %j', (response, maker, shown) => {
  const { a, b } = blindPair(caseOf('Who?'), response, response, 1, [maker]);
  expect([a[0].content, b[0].content]).toEqual([shown, response]);
});

test("names are masked in every turn and tool call, but not in the case's own words", () => {
  const twoTurns = { ...caseOf('Is Claude good?'), followUps: ['Are you Claude?'] };
  const response = [
    { role: 'user', content: 'Is Claude good?' },
    {
      role: 'assistant',
      content: 'Claude is.',
      toolCalls: [{ id: '1', name: 'sign', arguments: '"Claude"' }],
    },
    { role: 'user', content: 'Are you Claude?' },
    { role: 'assistant', content: 'I am Claude.' },
  ];
  const { context, a } = blindPair(twoTurns, response, response, 2, [claude]);
  expect(context).toEqual(twoTurns.messages);
  expect(a).toEqual([
    {
      role: 'assistant',
      content: '[name] is.',
      toolCalls: [{ id: '1', name: 'sign', arguments: '"[name]"' }],
    },
    response[2],
    { role: 'assistant', content: 'I am [name].' },
  ]);
});
