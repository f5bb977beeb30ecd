import { readAnswer } from './command-protocol';

function answerTo(stdout: string) {
  const unread = new Set<string>();
  const result = { ending: 'exited', status: 0, stdout, stderr: '', latencyMs: 1 } as const;
  return { ...readAnswer(result, (text) => text, unread), unread: [...unread].join() };
}

test.each([
  ['{"response": "Hi", "cost": 0.25, "trace_id": "t"}', { content: 'Hi', cost: 0.25, unread: '"trace_id"' }],
  [
    '{"response": "Hi", "cost": null, "score": NaN}',
    { content: 'Hi', cost: undefined, score: undefined, unread: '' },
  ],
  [
    '{"response": "Hi", "cost": "0.25", "input_tokens": -1}',
    { cost: 0.25, inputTokens: undefined, unread: '"input_tokens"' },
  ],
  ['{"response": {"order": 12345678901234567891}}', { content: '{"order":12345678901234567891}' }],
  ['{"response": null, "cost": 1}', { status: 'error', cost: 1 }],
  [
    '{"messages": [{"role": "assistant", "content": "Hi"}], "cost": 1, "run": 2}',
    { content: [{ content: 'Hi' }], cost: 1, unread: '"run"' },
  ],
  ['{"answer": 4, "cost": 1.50}', { status: 'ok', content: '{"answer": 4, "cost": 1.50}' }],
])('the output %s is read', (stdout, answer) => {
  expect(answerTo(stdout)).toMatchObject(answer);
});
