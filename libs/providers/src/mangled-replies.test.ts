import { storableText } from '@tiebreak/contracts';
import fc from 'fast-check';
import { startProvider } from '../../../test/kit/loopback-provider';
import { mangledReplies } from '../../../test/kit/mangled-replies';
import { createCaller } from './caller';
import { costOf } from './prices';

test.each([
  ['openai', 'gpt-4o'],
  ['anthropic', 'claude-sonnet-4-5'],
])(
  '%s: any mangled reply is a result that can be stored and priced, and blocks nothing',
  async (api, model) => {
    const server = await startProvider();
    const caller = createCaller(server.endpoint(api), undefined);
    const outcomes = new Set<string>();
    const property = fc.asyncProperty(mangledReplies(api), async (answer) => {
      server.script = () => answer;
      const result = await caller.call({ messages: [{ role: 'user', content: 'Hi.' }], schema: {} });
      outcomes.add(result.class ?? 'ok');
      for (const text of [result.text ?? '', result.model ?? '', result.message ?? ''])
        expect(storableText(text)).toBe(text);
      if (!result.usage) return;
      const { serviceTier = '', ...counts } = result.usage;
      expect(typeof serviceTier).toBe('string');
      for (const count of Object.values(counts)) expect(Math.abs(count | 0)).toBe(count);
      expect(costOf({ provider: api, model }, result.usage)).toBeGreaterThan(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 }).finally(() => server.close());
    expect([...outcomes].sort()).toEqual(['call', 'ok', 'passing']);
  },
);
