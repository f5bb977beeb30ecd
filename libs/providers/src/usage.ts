import type { TokenUsage } from './call-result';
import { fieldsOf, textOrNothing } from './fields';

/** Above any model's context. Some servers report -1 as an unsigned number. */
const MOST_TOKENS = 20_000_000;

/** NaN for a figure that is missing or absurd, so that every sum with it is unknown too. */
function countOf(value: unknown): number {
  const count = typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
  return typeof count === 'number' && Number.isInteger(count) && count >= 0 && count <= MOST_TOKENS
    ? count
    : NaN;
}

export function openAiUsage(usage: unknown, serviceTier: unknown): TokenUsage | undefined {
  const { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details } = fieldsOf(usage);
  const { cached_tokens, cache_write_tokens } = fieldsOf(prompt_tokens_details);
  const inputTokens = countOf(prompt_tokens);
  const cacheReadTokens = Math.min(countOf(cached_tokens ?? 0), inputTokens);
  return ifKnown(serviceTier, {
    inputTokens,
    // Some compatible servers count thinking only in the total.
    outputTokens: Math.max(countOf(completion_tokens), (countOf(total_tokens) || 0) - inputTokens),
    cacheReadTokens,
    cacheWriteTokens: Math.min(countOf(cache_write_tokens ?? 0), inputTokens - cacheReadTokens),
    longCacheWriteTokens: 0,
  });
}

export function anthropicUsage(usage: unknown): TokenUsage | undefined {
  const fields = fieldsOf(usage);
  const cacheReadTokens = countOf(fields.cache_read_input_tokens ?? 0);
  const cacheWriteTokens = countOf(fields.cache_creation_input_tokens ?? 0);
  const forAnHour = countOf(fieldsOf(fields.cache_creation).ephemeral_1h_input_tokens ?? 0);
  return ifKnown(fields.service_tier, {
    inputTokens: countOf(fields.input_tokens) + cacheReadTokens + cacheWriteTokens,
    outputTokens: countOf(fields.output_tokens),
    cacheReadTokens,
    cacheWriteTokens,
    longCacheWriteTokens: Math.min(forAnHour, cacheWriteTokens),
  });
}

function ifKnown(
  tier: unknown,
  counts: Required<Omit<TokenUsage, 'serviceTier' | 'batch'>>,
): TokenUsage | undefined {
  const { inputTokens, outputTokens, ...cached } = counts;
  // No call takes no token: that is a server that does not count.
  if (Object.values(counts).some(Number.isNaN) || inputTokens + outputTokens === 0) return undefined;
  const serviceTier = textOrNothing(tier);
  return {
    inputTokens,
    outputTokens,
    ...Object.fromEntries(Object.entries(cached).filter(([, count]) => count > 0)),
    ...(serviceTier && { serviceTier }),
  };
}
