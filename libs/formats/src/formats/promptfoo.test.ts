import { read, warningCodes } from '../sample-files.testing';

const usual = {
  provider: { id: 'ash' },
  prompt: { label: 'p' },
  vars: { word: 'hi' },
  response: { output: 'Hi.' },
};
const resultsOf = (...rows) =>
  read(JSON.stringify({ results: { results: rows.map((row) => ({ ...usual, ...row })) } }));

test.each([
  ['display', (n) => ({ prompt: { raw: 'x', display: `[ash] Say ${n}` } }), ['ash / Say 0', 'ash / Say 1']],
  ['promptIdx', (n) => ({ promptIdx: n, ...(n && { error: null }) }), ['ash / p', 'ash / p #1']],
  [
    'display alone',
    (n) => ({ provider: undefined, success: true, prompt: { display: `Say ${n}` } }),
    ['Say 0', 'Say 1'],
  ],
])('contestants are told apart by %s', async (_, row, [first, second]) => {
  const { responses } = await resultsOf(row(0), row(1), row(0));
  expect(responses.map(({ contestant, trial }) => [contestant, trial])).toEqual([
    [first, 1],
    [second, 1],
    [first, 2],
  ]);
});

test('run-time variables are no part of a case', async () => {
  const { responses } = await resultsOf({ vars: { word: 'hi', sessionId: 's-1', _conversation: [{}] } }, {});
  expect(responses.map(({ prompt }) => prompt)).toEqual(['hi', 'hi']);
});

test('a cached row has no cost or latency, and a failed grader gives no score', async () => {
  const measured = { score: 0, cost: 0.5, latencyMs: 3 };
  const failed = { metadata: { graderError: true } };
  const file = await resultsOf(
    { ...measured, response: { output: 'Hi.', cached: true } },
    { ...measured, gradingResult: { componentResults: [{ componentResults: [failed] }] } },
    { ...measured, ...failed },
  );
  expect(file.responses.map(({ score, cost, latencyMs }) => [score, cost, latencyMs])).toEqual([
    [0, undefined, undefined],
    [undefined, 0.5, 3],
    [undefined, 0.5, 3],
  ]);
  expect(warningCodes(file)).toEqual(['cached-responses', 'grader-failed']);
});
