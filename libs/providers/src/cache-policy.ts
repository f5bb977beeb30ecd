// Which prefixes of a request a provider is asked to cache, and what that is expected to cost.
import type { Endpoint } from '@tiebreak/contracts';
import type { ModelRequest, SharedPrefix } from '@tiebreak/judging';
import { hasBreakpoints, shortestPrefix, takesCacheFields } from './cache-features';
import type { TokenUsage } from './call-result';
import { costOf, usualReadRate, usualWriteRate } from './prices';
import { estimateTokens } from './tokens';

/** No order can be kept in a batch. This is the low end of the 30% to 98% that Anthropic's guide calls typical. */
export const HIT_RATE_IN_BATCHES = 0.3;

/** How long a prefix is, and how many calls begin with it. */
export interface PrefixUse {
  tokens: number;
  sharedBy: number;
}

export type SizedPrefix = SharedPrefix & PrefixUse;

/** `sharers` says how many votes or responses are wanted in each scope. */
export function sizePrefixes(
  request: ModelRequest,
  sharers: Record<SharedPrefix['scope'], number>,
): SizedPrefix[] {
  return (request.prefixes ?? []).map((prefix) => ({
    ...prefix,
    tokens: estimateTokens({ messages: messagesUpTo(request, prefix) }),
    sharedBy: prefix.calls * sharers[prefix.scope],
  }));
}

export function messagesUpTo({ messages }: ModelRequest, { message, characters, images }: SharedPrefix) {
  const last = messages[message]!;
  const start = {
    role: last.role,
    content: last.content.slice(0, characters),
    images: last.images?.slice(0, images),
  };
  return [...messages.slice(0, message), start];
}

/** False if caching is off, or if nothing says that this server has a cache that can be used without being told. */
export function mayCache(endpoint: Endpoint): boolean {
  if (endpoint.cache === false) return false;
  return (
    takesCacheFields(endpoint) || (endpoint.price?.cachedInput !== undefined && !hasBreakpoints(endpoint))
  );
}

/** Under `cache: true` all that are shared. By default, those that are long enough and whose reads outweigh the surcharge on writes. */
export function choosePrefixes<Prefix extends PrefixUse>(endpoint: Endpoint, prefixes: Prefix[]): Prefix[] {
  if (!mayCache(endpoint)) return [];
  if (endpoint.cache) return prefixes.filter(({ sharedBy }) => sharedBy > 1);
  const long = prefixes.filter(({ tokens }) => tokens >= shortestPrefix(endpoint));
  if (long.length === 0) return [];
  const { read, write } = cacheRates(endpoint);
  return long.filter((prefix) => {
    const hits = shareRead(endpoint, prefix);
    return hits * read + (1 - hits) * write < 1;
  });
}

const SAMPLE_TOKENS = 10_000;
const knownRates = new WeakMap<Endpoint, { read: number; write: number }>();

/** What reading and writing a token of the cache cost, as multiples of ordinary input. */
function cacheRates(endpoint: Endpoint): { read: number; write: number } {
  const known = knownRates.get(endpoint);
  if (known) return known;
  const usage = { inputTokens: SAMPLE_TOKENS, outputTokens: 0, batch: endpoint.batch || undefined };
  const plain = costOf(endpoint, usage);
  const rates = plain
    ? {
        read: costOf(endpoint, { ...usage, cacheReadTokens: SAMPLE_TOKENS })! / plain,
        write: costOf(endpoint, { ...usage, cacheWriteTokens: SAMPLE_TOKENS })! / plain,
      }
    : { read: usualReadRate(endpoint), write: usualWriteRate(endpoint) };
  knownRates.set(endpoint, rates);
  return rates;
}

/** Of the calls with a prefix, the first writes it. In a batch, so do most of the others. */
const shareRead = ({ batch }: Endpoint, { sharedBy }: PrefixUse) =>
  (1 - 1 / sharedBy) * (batch ? HIT_RATE_IN_BATCHES : 1);

/** What one of the calls with these prefixes reads and writes, on average. */
export function expectedCacheUse(
  endpoint: Endpoint,
  prefixes: PrefixUse[],
): Required<Pick<TokenUsage, 'cacheReadTokens' | 'cacheWriteTokens'>> {
  const cached = choosePrefixes(endpoint, prefixes).filter(
    ({ tokens }) => tokens >= shortestPrefix(endpoint),
  );
  let [read, covered] = [0, 0];
  for (const prefix of cached) {
    read += (prefix.tokens - covered) * shareRead(endpoint, prefix);
    covered = prefix.tokens;
  }
  const cacheReadTokens = Math.floor(read);
  return { cacheReadTokens, cacheWriteTokens: hasBreakpoints(endpoint) ? covered - cacheReadTokens : 0 };
}

/** The call keeps its identity. */
export function withCacheMarks(request: ModelRequest, chosen: SharedPrefix[]): ModelRequest {
  const messages = request.messages.map((message, at) => ({
    ...message,
    cacheMarks: chosen
      .filter((prefix) => prefix.message === at)
      .map(({ characters, images }) => ({ characters, images })),
  }));
  return { ...request, messages };
}
