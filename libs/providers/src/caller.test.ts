// What holds for a call to either API.
import { httpError, type LoopbackProvider, startProvider } from '../../../test/kit/loopback-provider';
import { createCaller } from './caller';

const KEY = 'sk-test-0123456789';
const ask = (content) => ({ messages: [{ role: 'user', content }] });

let server: LoopbackProvider;
beforeEach(async () => (server = await startProvider(() => 'Hello.')));
afterEach(async () => {
  jest.restoreAllMocks();
  await server.close();
});

describe.each(['openai', 'anthropic'])('%s', (api) => {
  const call = (settings = {}, request = ask('Hi.'), signal = undefined) =>
    createCaller({ ...server.endpoint(api), ...settings }, KEY).call(request, signal);

  test('returns the text, the reported model and the usage', async () => {
    server.script = () => ({ text: 'Hello.', model: 'scripted-0501', usage: { input: 9, output: 2 } });
    expect(await call()).toEqual({
      ok: true,
      text: 'Hello.',
      model: 'scripted-0501',
      usage: { inputTokens: 9, outputTokens: 2 },
      latencyMs: expect.any(Number),
    });
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  });

  test('missing usage is unknown, not zero', async () => {
    server.script = () => ({ text: 'Hello.', usage: null });
    expect(await call()).toMatchObject({ ok: true, usage: undefined });
  });

  test('sends nothing optional, so an endpoint that rejects temperature works', async () => {
    await call();
    await call({ params: { temperature: 0 } });
    const required = api === 'anthropic' ? ['max_tokens', 'messages', 'model'] : ['messages', 'model'];
    expect(Object.keys(server.requests[0].body).sort()).toEqual(required);
    expect(server.requests[1].body.temperature).toBe(0);
  });

  test('asks for structured output unless it is turned off', async () => {
    const request = { ...ask('Hi.'), schema: { type: 'object' } };
    await call({}, request);
    await call({ structuredOutput: false }, request);
    const schemaIn = ({ body }) => (body.response_format?.json_schema ?? body.output_config?.format)?.schema;
    expect(server.requests.map(schemaIn)).toEqual([request.schema, undefined]);
  });

  test('nothing from the environment reaches the server or redirects the call', async () => {
    const other = await startProvider();
    const planted = ['API_KEY', 'ADMIN_KEY', 'AUTH_TOKEN', 'ORG_ID', 'PROJECT_ID', 'WORKSPACE_ID', 'PROFILE'];
    const prefix = api.toUpperCase();
    jest.replaceProperty(process, 'env', {
      ...Object.fromEntries(planted.map((name) => [`${prefix}_${name}`, 'planted'])),
      [`${prefix}_CUSTOM_HEADERS`]: 'X-Team: planted\nAuthorization: Bearer planted',
      [`${prefix}_BASE_URL`]: other.url,
    });
    const keyless = await createCaller(server.endpoint(api), undefined).call(ask('Hi.'));
    await call();
    await other.close();
    expect(keyless.ok).toBe(true);
    expect(JSON.stringify(server.requests)).not.toContain('planted');
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, `Bearer ${KEY}`]);
    expect(other.requests).toEqual([]);
  });

  test.each([
    ['a dropped connection', { drop: true }, 'passing', 'connection'],
    ['408', httpError(408, 'Slow'), 'passing', 'timeout'],
    ['409', httpError(409, 'Conflict'), 'passing', 'server-error'],
    ['500', httpError(500, 'Oops'), 'passing', 'server-error'],
    ['529', httpError(529, 'Overloaded'), 'passing', 'server-error'],
    ['a page from a proxy', { status: 502, body: '<h1>Bad gateway</h1>' }, 'passing', 'server-error'],
    ['429', httpError(429, 'Slow down'), 'passing', 'rate-limit'],
    ['200 with an error', { status: 200, body: { error: { message: 'busy' } } }, 'passing', 'bad-body'],
    ['200 with broken JSON', { status: 200, body: '{"choi' }, 'passing', 'bad-body'],
    ['200 with null', { status: 200, body: null }, 'passing', 'bad-body'],
    [
      '200 with a page',
      { status: 200, body: '<p>Hi', headers: { 'content-type': 'text/html' } },
      'passing',
      'bad-body',
    ],
    [
      '200 that wraps a 402',
      { status: 200, body: { error: { code: 402, message: 'Pay' } } },
      'blocking',
      'no-credit',
    ],
    ['401', httpError(401, 'Incorrect API key'), 'blocking', 'key-refused'],
    ['402', httpError(402, 'Pay up'), 'blocking', 'no-credit'],
    ['403', httpError(403, 'Not in this region'), 'blocking', 'key-refused'],
    ['404', httpError(404, 'No such model'), 'blocking', 'not-found'],
    ['429 for quota', httpError(429, 'Check your plan', 'insufficient_quota'), 'blocking', 'no-credit'],
    ['429 for a spend limit', httpError(429, 'No', 'project_spend_limit_exceeded'), 'blocking', 'no-credit'],
    ['400 for credit', httpError(400, 'Your credit balance is too low'), 'blocking', 'no-credit'],
    ['400 for a parameter', httpError(400, 'Unsupported parameter: top_k'), 'call', 'bad-request'],
    ['a redirect', { status: 307, headers: { location: '/elsewhere' } }, 'blocking', 'redirected'],
    ['400 for context', httpError(400, 'Too much', 'context_length_exceeded'), 'call', 'too-long'],
    ['400 for a long prompt', httpError(400, 'prompt is too long: 9 tokens > 8'), 'call', 'too-long'],
    [
      '400 with no error field',
      { status: 400, body: { message: 'maximum context length is 8' } },
      'call',
      'too-long',
    ],
    ['413', httpError(413, 'Large'), 'call', 'too-long'],
    ['429 for one huge request', httpError(429, 'Request too large for this model'), 'call', 'too-long'],
    ['400 from a filter', httpError(400, 'Filtered', 'content_filter'), 'call', 'content-filter'],
    ['a refusal', { text: 'No.', stop: 'refusal' }, 'call', 'refusal'],
    ['a paused turn', { text: 'Hm.', stop: 'pause_turn' }, 'call', 'unexpected-stop'],
    ['free text with an unknown stop', { text: 'Hm.', stop: 'novel' }, 'call', 'unknown-stop'],
    ['a limit in capitals', { text: 'Hm.', stop: 'MAX_TOKENS' }, 'call', 'cut-off'],
    ['a reply that was broken off', { text: 'Hm.', stop: 'error' }, 'passing', 'server-error'],
    ['a 429 inside a 400', { status: 400, body: { error: { code: '429' } } }, 'passing', 'rate-limit'],
  ])('%s is one attempt and a failure of its class', async (_, answer, failureClass, reason) => {
    server.script = () => answer;
    expect(await call()).toMatchObject({ ok: false, class: failureClass, reason });
    expect(server.requests).toHaveLength(1);
  });

  test('an empty reply at the output limit is cut off, and its usage is kept', async () => {
    server.script = () => ({
      text: '',
      stop: api === 'openai' ? 'length' : 'max_tokens',
      usage: { input: 5, output: 64 },
    });
    expect(await call({ maxOutputTokens: 64 })).toMatchObject({
      reason: 'cut-off',
      text: '',
      usage: { outputTokens: 64 },
    });
    expect(server.requests[0].body.max_tokens).toBe(64);
  });

  test("a failure carries the provider's message without the key, and its wait", async () => {
    const body = [{ error: { message: `${KEY} is busy` } }];
    server.script = () => ({ status: 429, body, headers: { 'retry-after': '2' } });
    expect(await call()).toMatchObject({ message: '429 [key] is busy', status: 429, retryAfterMs: 2000 });
  });

  test.each([
    [httpError(400, `${KEY} has no max_tokens`), '400 [key] has no max_tokens', 'output-limit'],
    [httpError(400, 'No json_schema'), '400 No json_schema', 'structured-output'],
    [{ status: 307, headers: { location: '/new' } }, '307 The server redirects to /new.', 'address'],
    [{ text: 'Hel', stop: 'max_tokens' }, 'The reply was cut off at the output limit.', 'output-limit'],
  ])('%j has its finding apart from its cure', async (reply, finding, cure) => {
    server.script = () => reply;
    expect(await call()).toMatchObject({ advice: { finding, cures: [cure] } });
  });

  test.each(['eos_token', 'STOP', 'end_turn', ''])('%j is a normal stop', async (stop) => {
    server.script = () => ({ text: 'Hello.', stop });
    expect(await call()).toMatchObject({ ok: true, text: 'Hello.' });
  });

  test('under an unknown stop, a reply in JSON is left to show that it is whole', async () => {
    server.script = () => ({ text: '{}', stop: 'novel' });
    expect((await call({ structuredOutput: false }, { ...ask('Hi.'), schema: {} })).ok).toBe(true);
  });

  test.each([
    ['900', { inputTokens: 900, outputTokens: 9 }],
    [4294967295, undefined],
    [-1, undefined],
    [1.5, undefined],
    ['', undefined],
  ])('%j input tokens are the usage %j', async (input, usage) => {
    server.script = () => ({ text: 'Hello.', usage: { input, output: 9 } });
    expect(await call()).toMatchObject({ ok: true, usage });
  });

  test('an error that quotes a prompt about keys or credit is no refused account', async () => {
    server.script = ({ text }) => httpError(400, `Declined: ${text}`);
    for (const prompt of ['Where is my API key?', 'What is my credit balance?'])
      expect(await call({}, ask(prompt))).toMatchObject({ class: 'call', reason: 'bad-request' });
  });

  test('a refused schema names the setting that turns it off', async () => {
    server.script = () => httpError(400, 'response_format is not supported');
    expect((await call()).message).toContain('structuredOutput: false');
  });

  test('a key that cannot be a header is refused without showing it', async () => {
    const result = await createCaller(server.endpoint(api), 'sk-one\nsk-two').call(ask('Hi.'));
    expect(result).toMatchObject({ class: 'blocking', message: expect.not.stringContaining('sk-') });
  });

  test('silence ends at the timeout, or at an abort', async () => {
    server.script = () => new Promise(() => {});
    expect(await call({ timeoutSeconds: 0.05 })).toMatchObject({ class: 'passing', reason: 'timeout' });
    const stop = new AbortController();
    server.script = () => new Promise(() => stop.abort());
    expect(await call({}, ask('Hi.'), stop.signal)).toMatchObject({ reason: 'aborted' });
  });

  test('a prompt that the server cut silently fails as too long', async () => {
    const long = ask('word '.repeat(10_000));
    expect((await call({}, long)).ok).toBe(true);
    server.script = () => ({ text: 'A', usage: { input: 4096, output: 1 } });
    expect(await call({}, long)).toMatchObject({ class: 'call', reason: 'too-long' });
  });

  test('a NUL or half an emoji in a reply becomes storable', async () => {
    server.script = () => 'a\0b\ud83d 🙂';
    expect((await call()).text).toBe('a\uFFFDb\uFFFD 🙂');
  });
});
