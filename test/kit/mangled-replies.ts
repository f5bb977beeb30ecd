import fc from 'fast-check';
import { verdict } from './loopback-provider';

const oddValue = fc.oneof(
  fc.constantFrom(
    undefined,
    null,
    -1,
    0,
    1.5,
    4294967295,
    1e308,
    '900',
    '',
    'a\0b\ud83d',
    true,
    [],
    [null],
    {},
  ),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Each part of the value is now and then something else, or missing. */
function mangled(value: unknown): fc.Arbitrary<unknown> {
  const whole = Array.isArray(value)
    ? fc.tuple(...value.map(mangled))
    : typeof value === 'object' && value !== null
      ? fc.record(Object.fromEntries(Object.entries(value).map(([key, part]) => [key, mangled(part)])))
      : fc.constant(value);
  return fc.oneof({ arbitrary: whole, weight: 7 }, { arbitrary: oddValue, weight: 1 });
}

const text = verdict('A');
const BODIES = {
  openai: {
    model: 'm',
    service_tier: 'default',
    choices: [{ finish_reason: 'stop', message: { content: [{ type: 'text', text }], refusal: null } }],
    usage: {
      prompt_tokens: 900,
      completion_tokens: 9,
      total_tokens: 909,
      prompt_tokens_details: { cached_tokens: 500, cache_write_tokens: 300 },
    },
  },
  anthropic: {
    model: 'm',
    content: [{ type: 'text', text }],
    stop_reason: 'end_turn',
    stop_details: { category: null, explanation: null },
    usage: {
      input_tokens: 900,
      output_tokens: 9,
      cache_read_input_tokens: 500,
      cache_creation_input_tokens: 300,
      cache_creation: { ephemeral_1h_input_tokens: 100 },
      service_tier: 'standard',
    },
  },
};
const ERROR = {
  error: { code: 'odd', message: 'No.', metadata: { raw: 'Upstream.', provider_name: 'Acme' } },
};

/** Answers for the loopback provider: damaged replies and errors, none of which refuses the account. */
export function mangledReplies(api: keyof typeof BODIES) {
  const whole = JSON.stringify(BODIES[api]);
  const broken = fc.oneof(
    fc.nat(whole.length).map((length) => whole.slice(0, length)),
    fc.constant(`${'{"error":'.repeat(20_000)}1${'}'.repeat(20_000)}`),
  );
  const headers = fc.constant({ 'retry-after-ms': '1' });
  const answer = (status: fc.Arbitrary<number>, body: fc.Arbitrary<unknown>) =>
    fc.record({ status, body, headers });
  return fc.oneof(
    { arbitrary: answer(fc.constant(200), mangled(BODIES[api])), weight: 8 },
    {
      arbitrary: answer(fc.constantFrom(200, 400, 422, 429, 500), fc.oneof(mangled(ERROR), broken)),
      weight: 2,
    },
  );
}
