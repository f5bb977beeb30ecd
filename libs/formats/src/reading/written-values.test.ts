import { jsonLines, outcomes, read, refusal, warningCodes } from '../sample-files.testing';

const responses = (...rows) =>
  `case\tcontestant\tresponse\tlatency_ms\tcost\n${rows.map((row, id) => `${id}\t3.5\tHi\t${row.join('\t')}\n`).join('')}`;
const votesAt = (column, ...times) =>
  `model_a,model_b,winner,${column}\n${times.map((time) => `x,y,tie,${time}\n`).join('')}`;
const timesOf = async (content) => (await read(content)).votes.map(({ votedAt }) => votedAt);

describe.each([
  ['JSON Lines', (row) => `${row}\n`],
  ['JSON', (row) => `[${row}]`],
])('in %s', (_, fileOf) => {
  test('a long number keeps its digits', async () => {
    const row =
      '{"case": 98765432109876543211, "model": "ash", "response": {"order": 12345678901234567891}, "cost": 0.10000000000000001}';
    expect((await read(fileOf(row))).responses).toMatchObject([
      { case: '98765432109876543211', content: '{"order":12345678901234567891}', cost: 0.1 },
    ]);
  });

  test('NaN is missing, and Infinity is no number', async () => {
    const row = (cost) =>
      fileOf(`{"case": 1, "model": "ash", "response": "NaN", "category": NaN, "cost": ${cost}}`);
    expect((await read(row('NaN'))).responses).toEqual([
      { line: 1, case: '1', contestant: 'ash', trial: 1, status: 'ok', content: 'NaN' },
    ]);
    expect((await refusal(row('Infinity'))).message).toContain('cost is "Infinity"');
  });
});

test.each([
  ['1 200', '', 1200],
  ['1\u202F200,5', '', 1200.5],
  ['1,200.5', '', 1200.5],
  ['1.200.000', '', 1_200_000],
  ['1,200', '$0.012', 1200],
  ['1,200', '0,012 $', 1.2],
  ['1.200', '0,012', 1200],
  ['1.200', '0.012', 1.2],
])('a latency of %s above a cost of "%s" is %d', async (latency, cost, value) => {
  const [first, second] = (await read(responses([latency, ''], ['5', cost]))).responses;
  expect([first.latencyMs, second.cost]).toEqual([value, cost ? 0.012 : undefined]);
});

test('a number stays ambiguous where other numbers show no decimal mark, or both', async () => {
  expect((await refusal(responses(['1,200', '']))).message).toContain('ambiguous');
  expect((await refusal(responses(['1,200', '0.5'], ['1', '0,5']))).message).toContain('ambiguous');
  expect((await refusal(responses(['1,20,0', '']))).message).toContain('plain number');
});

test("a date takes its order from the file's other dates, however far down", async () => {
  const early = Array(8000).fill('01/02/2026');
  expect((await timesOf(votesAt('voted_at', ...early, '13/02/2026')))[0]).toBe('2026-02-01T00:00:00.000Z');
  expect((await timesOf(votesAt('voted_at', '01/02/2026', '02/13/2026')))[0]).toBe(
    '2026-01-02T00:00:00.000Z',
  );
  expect((await refusal(votesAt('voted_at', '13/02/2026', ...early, '02/13/2026'))).code).toBe(
    'mixed-conventions',
  );
});

test("a spreadsheet's day number and a timestamp are times", async () => {
  expect(await timesOf(votesAt('voted_at', '46054.604166667'))).toEqual(['2026-02-01T14:30:00.000Z']);
  const file = await read(votesAt('timestamp', 1750000000, 'noon'));
  expect([file.votes.map(({ votedAt }) => votedAt), warningCodes(file)]).toEqual([
    ['2025-06-15T15:06:40.000Z', undefined],
    ['time-not-read'],
  ]);
});

test('41.0 is the case 41, and 0.0 the label 0', async () => {
  const rows = ['41.0,x,y,0.0', '41,x,y,1', '4.10,x,y,1.0', 'v1.0,x,y,0'];
  const file = await read(`case,model_a,model_b,winner\n${rows.join('\n')}\n`, {
    labels: { 0: 'a', '1.0': 'b' },
  });
  expect(file.votes.map((vote) => vote.case)).toEqual(['41', '41', '4.10', 'v1.0']);
  expect(outcomes(file)).toEqual(['x>y', 'x<y', 'x<y', 'x>y']);
});

test('--format mixed reads rows that have only the keys of their kind', async () => {
  const rows = [
    { case: 1, prompt: 'Hi?' },
    { case: 1, contestant: 'ash', response: 'Hi.' },
    { case: 1, model_a: 'ash', model_b: 'birch', winner: 'tie' },
  ];
  const { summary } = await read(jsonLines(...rows), { format: 'mixed' });
  expect(summary.counts).toMatchObject({ cases: 1, responses: 1, votes: 1 });
  expect((await refusal(jsonLines({ case: 1 }), { format: 'mixed' })).message).toContain('it lacks');
});

test('TSV in which a quote takes in whole rows is refused, and a quoted text with tabs is read', async () => {
  const header = 'model_a\tmodel_b\tjustification\twinner\n';
  const swallowed = 'x\ty\t"Good\ta\nx\ty\tFine\tb\nx\ty\tBad"\ta\n';
  expect((await refusal(header + swallowed)).message).toMatch(/line 2: .*whole rows, up to line 4/);
  expect((await read(`${header}x\ty\t"if x:\n\tgo()"\ta\n`)).votes[0].justification).toBe('if x:\n\tgo()');
});

test("an Arena-Hard score that is no verdict is a failed vote, and AlpacaEval's baseline does not meet itself", async () => {
  const hard = { uid: 1, model: 'ash', baseline: 'birch', games: [{ score: '<>' }, { score: 'A>B' }] };
  expect(outcomes(await read(jsonLines(hard)))).toEqual(['birch error ash', 'ash>birch']);
  const row = (generator_2) => ({ instruction: 'Hi?', generator_1: 'ash', generator_2, preference: 1 });
  const file = await read(jsonLines(row('ash'), row('birch')));
  expect([outcomes(file), warningCodes(file)]).toEqual([['ash>birch'], ['self-votes']]);
});

test("LangChain's messages keep their arguments, and what is left out is named", async () => {
  const call = { id: 'c', name: 'cancel', args: { order: 7 } };
  const messages = [
    { type: 'human', content: 'Cancel it.', additional_kwargs: {} },
    {
      type: 'ai',
      content: [{ type: 'tool_use', id: 'c', name: 'cancel', input: call.args }],
      tool_calls: [call],
    },
    { role: 'assistant', content: '', tool_calls: [call, { name: 'log', payload: 1 }], citations: ['a'] },
  ];
  const {
    responses: [{ content }],
    summary,
  } = await read(jsonLines({ case: 1, model: 'ash', messages }));
  expect(content.map(({ toolCalls }) => toolCalls?.map((one) => one.arguments))).toEqual([
    undefined,
    ['{"order":7}'],
    ['{"order":7}', '{"payload":1}'],
  ]);
  expect(summary.warnings).toMatchObject([{ message: expect.stringMatching(/: "citations"\.$/) }]);
});
