import type { Endpoint } from '@tiebreak/contracts';
import { imagesIn } from '@tiebreak/contracts/images';
import type { ModelRequest } from '@tiebreak/judging';
import type { Fault, TokenUsage } from './call-result';
import { outputLimit } from './endpoint-settings';

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_MESSAGE = 4;
/** Room for what a server adds: its chat template, and its own words about the schema. */
const MOST_ADDED_TOKENS = 1024;
/** No server cuts a prompt shorter than this, so a smaller count is a server that does not count. */
const SMALLEST_CONTEXT = 1024;
/** For about a megapixel. */
const USUAL_IMAGE_TOKENS = 1500;

/** A server shrinks a larger image to fit. GPT-4o mini counts about thirty times the tokens of other models. */
function mostImageTokens({ provider, model }: Endpoint): number {
  if (model.includes('4o-mini')) return 50_000;
  return provider === 'anthropic' ? 5000 : 17_000;
}

const bytesIn = (value: unknown) => Buffer.byteLength(JSON.stringify(value) ?? '');

/** A rough count of a request's input tokens, for dry runs and for pacing. */
export function estimateTokens({ messages, schema }: ModelRequest): number {
  const bytes = messages.reduce(
    (sum, { content, toolCalls }) => sum + Buffer.byteLength(content) + bytesIn(toolCalls),
    bytesIn(schema),
  );
  return (
    Math.ceil(bytes / BYTES_PER_TOKEN) +
    TOKENS_PER_MESSAGE * messages.length +
    USUAL_IMAGE_TOKENS * imagesIn(messages).length
  );
}

/** The most that a call can use, as no token is shorter than a byte. Undefined if its output has no limit. */
export function worstCaseUsage(
  endpoint: Endpoint,
  { messages, schema }: ModelRequest,
): TokenUsage | undefined {
  const [limit] = Object.values(outputLimit(endpoint));
  if (limit === undefined) return undefined;
  const replies = typeof endpoint.params?.n === 'number' ? endpoint.params.n : 1;
  const imageTokens = imagesIn(messages).length * mostImageTokens(endpoint);
  return {
    inputTokens: bytesIn({ messages, schema }) + bytesIn(endpoint.params) + imageTokens + MOST_ADDED_TOKENS,
    outputTokens: limit * replies,
  };
}

/** Scripts without spaces take at least a token for every three characters. */
const WORD = /[\u0e00-\u0e7f\u3040-\u9fff]{1,3}|[^\s\u0e00-\u0e7f\u3040-\u9fff]+/g;

export const wordsIn = ({ messages }: ModelRequest) =>
  messages.reduce((sum, { content }) => sum + (content.match(WORD)?.length ?? 0), 0);

/** Some local servers drop what does not fit their context and say nothing. Fewer tokens than words reveals it. */
export function truncationFault(countWords: () => number, usage: TokenUsage | undefined): Fault | undefined {
  if (!usage || usage.inputTokens < SMALLEST_CONTEXT) return undefined;
  const words = countWords();
  if (usage.inputTokens >= 0.9 * words) return undefined;
  return {
    reason: 'too-long',
    message: `The server read ${usage.inputTokens} tokens of a prompt of ${words} words, so it cut the prompt. Raise its context length.`,
  };
}
