// Where the APIs differ, in what they are sent and in what they answer.
import { type LoopbackProvider, startProvider } from '../../../test/kit/loopback-provider';
import { createCaller } from './caller';

const KEY = 'sk-test-0123456789';
const ask = (content) => ({ messages: [{ role: 'user', content }] });

let server: LoopbackProvider;
beforeEach(async () => (server = await startProvider(() => 'Hello.')));
afterEach(() => server.close());

test('openai: cached tokens are a part of the input, and a refusal has its own field', async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 60 } };
  const choices = [{ finish_reason: 'stop', message: { content: null, refusal: 'I cannot.' } }];
  server.script = () => ({ status: 200, body: { choices, usage } });
  expect(await createCaller(server.endpoint(), KEY).call(ask('Hi.'))).toMatchObject({
    reason: 'refusal',
    text: 'I cannot.',
    usage: { inputTokens: 100, cacheReadTokens: 60, outputTokens: 5 },
  });
});

test('anthropic: cached tokens are added to the input, and thinking is left out', async () => {
  const usage = {
    input_tokens: 10,
    cache_read_input_tokens: 60,
    cache_creation_input_tokens: 30,
    output_tokens: 5,
  };
  const content = [
    { type: 'thinking', thinking: 'Hm.' },
    { type: 'text', text: 'One ' },
    { type: 'text', text: 'two.' },
  ];
  server.script = () => ({ status: 200, body: { content, usage, stop_reason: 'end_turn' } });
  expect(await createCaller(server.endpoint('anthropic'), KEY).call(ask('Hi.'))).toMatchObject({
    text: 'One two.',
    usage: { inputTokens: 100, cacheReadTokens: 60, cacheWriteTokens: 30 },
  });
});

test('a history with tool calls goes out in the form of each API', async () => {
  const messages = [
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'Weather?' },
    { role: 'assistant', content: '', toolCalls: [{ id: 1, name: 'look', arguments: '{"city":"Lima"}' }] },
    { role: 'tool', content: 'Fog', toolCallId: 1 },
  ];
  for (const api of ['openai', 'anthropic']) await createCaller(server.endpoint(api), KEY).call({ messages });
  const [openai, anthropic] = server.requests.map(({ body }) => body);
  expect(openai.messages.slice(2)).toMatchObject([
    { tool_calls: [{ id: 'call_1', function: { name: 'look', arguments: '{"city":"Lima"}' } }] },
    { role: 'tool', tool_call_id: 'call_1', content: 'Fog' },
  ]);
  expect(anthropic.system).toBe('Be brief.');
  expect(anthropic.messages.slice(1)).toMatchObject([
    { content: [{ type: 'tool_use', id: 'call_1', input: { city: 'Lima' } }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'call_1', content: 'Fog' }] },
  ]);
});

const wait = [{ retryDelay: '12s' }];
const upstream = { raw: '{"error": {"message": "No such tool."}}', provider_name: 'Acme' };
const refusal = { category: 'cyber', explanation: 'Not this.' };

test.each([
  [
    'openai',
    { choices: [{ finish_reason: 'content_filter: PROHIBITED_CONTENT' }] },
    'content-filter',
    'PROHIBITED',
  ],
  ['openai', { promptFeedback: { blockReason: 'SAFETY' } }, 'content-filter', 'SAFETY'],
  [
    'openai',
    [{ error: { status: 'RESOURCE_EXHAUSTED', message: 'Wait.', details: wait } }],
    'rate-limit',
    'Wait.',
  ],
  [
    'openai',
    { error: { code: 400, message: 'Provider returned error', metadata: upstream } },
    'bad-request',
    'No such tool.',
  ],
  [
    'anthropic',
    { content: [], stop_reason: 'schema_enforcement_failed' },
    'unexpected-stop',
    'structuredOutput',
  ],
  [
    'anthropic',
    { content: [], stop_reason: 'refusal', stop_details: refusal },
    'refusal',
    'cyber: Not this.',
  ],
])('%s: %j is %s, with its cause', async (api, body, reason, cause) => {
  server.script = () => ({ status: 200, body });
  const result = await createCaller(server.endpoint(api), KEY).call(ask('Hi.'));
  expect(result).toMatchObject({ reason, message: expect.stringContaining(cause) });
  expect(result.retryAfterMs).toBe(reason === 'rate-limit' ? 12_000 : undefined);
});

test('openai: writes to the cache and the tier are read, and no stop reason is a normal one', async () => {
  const usage = {
    prompt_tokens: 100,
    completion_tokens: 5,
    prompt_tokens_details: { cache_write_tokens: 60 },
  };
  const choices = [{ finish_reason: null, message: { content: 'Hello.' } }];
  server.script = () => ({ status: 200, body: { choices, usage, service_tier: 'priority' } });
  expect(await createCaller(server.endpoint(), KEY).call(ask('Hi.'))).toMatchObject({
    ok: true,
    usage: { inputTokens: 100, cacheWriteTokens: 60, serviceTier: 'priority' },
  });
});
