import { createRequire } from 'node:module';
import type * as PriceList from '@pydantic/genai-prices';
import type { Endpoint } from '@tiebreak/contracts';
import type { ModelRequest } from '@tiebreak/judging';
import { hasBreakpoints } from './cache-features';
import type { TokenUsage } from './call-result';
import { baseUrlOf } from './endpoint-settings';
import { worstCaseUsage } from './tokens';

const MILLION = 1e6;
/** What OpenAI and Anthropic charge for a call in a batch. */
const BATCH_SHARE = 0.5;
const HALVE_BATCHES = ['openai', 'anthropic'];

/** The vendors' usual rates for their caches, as multiples of the price of input. */
const ANTHROPIC_READ = 0.1;
const WRITE = 1.25;
const LONG_WRITE = 2;

let list: typeof PriceList | undefined;
const priceList = () => (list ??= createRequire(__filename)('@pydantic/genai-prices') as typeof PriceList);

/** From the list that ships in the package. It goes by the address, so a local server has no price. */
function listed(endpoint: Endpoint, usage: TokenUsage): PriceList.PriceCalculation | undefined {
  const tier = usage.serviceTier ?? endpoint.params?.service_tier;
  const found = priceList().calcPrice(
    {
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      cache_read_tokens: usage.cacheReadTokens,
      cache_write_tokens: usage.cacheWriteTokens,
      cache_write_1h_tokens: usage.longCacheWriteTokens,
    },
    endpoint.model,
    {
      providerApiUrl: baseUrlOf(endpoint),
      priceContext: usage.batch
        ? { processing: 'batch' }
        : typeof tier === 'string'
          ? { service_tier: tier }
          : {},
    },
  );
  return found?.model_price.input_mtok !== undefined && found.model_price.output_mtok !== undefined
    ? found
    : undefined;
}

/**
 * By what the rates that were found must be multiplied. For a model without batch rates the list silently gives the
 * full ones. They stand for any other host, whose discount is unknown.
 */
function shareOfRates(endpoint: Endpoint, usage: TokenUsage): number {
  if (!usage.batch) return 1;
  if (endpoint.price) return BATCH_SHARE;
  const [inBatch, direct] = [listed(endpoint, usage), listed(endpoint, asDirect(usage))];
  const lacksRates = JSON.stringify(inBatch?.model_price) === JSON.stringify(direct?.model_price);
  return lacksRates && HALVE_BATCHES.includes(inBatch?.provider.id ?? '') ? BATCH_SHARE : 1;
}

const asDirect = (usage: TokenUsage): TokenUsage => ({ ...usage, batch: undefined, serviceTier: 'default' });

/** The highest of a price's tiers that a prompt of this size reaches. */
function rateAt(price: PriceList.ModelPrice[string], inputTokens: number): number {
  if (typeof price !== 'object') return price ?? 0;
  return Math.max(
    price.base,
    ...price.tiers.filter(({ start }) => start <= inputTokens).map((tier) => tier.price),
  );
}

/** In the config or on the list. An unknown price is never taken for free. */
export function hasPrice(endpoint: Endpoint): boolean {
  return costOf(endpoint, { inputTokens: 0, outputTokens: 0 }) !== undefined;
}

/** Dollars, or undefined if the price or the usage is unknown. */
export function costOf(endpoint: Endpoint, usage: TokenUsage | undefined): number | undefined {
  const cost = usage && costAtRates(endpoint, usage);
  return cost && cost * shareOfRates(endpoint, usage);
}

/** How many dollars more the same usage would have cost in a direct call. */
export function savedByBatch(endpoint: Endpoint, usage: TokenUsage | undefined): number | undefined {
  const paid = usage?.batch && costOf(endpoint, usage);
  return paid === undefined ? undefined : costOf(endpoint, asDirect(usage!))! - paid;
}

function costAtRates(endpoint: Endpoint, usage: TokenUsage): number | undefined {
  if (!endpoint.price) return listed(endpoint, usage)?.total_price;
  const {
    inputTokens,
    outputTokens,
    cacheReadTokens = 0,
    cacheWriteTokens = 0,
    longCacheWriteTokens = 0,
  } = usage;
  const { input, output, cacheWrite, longCacheWrite } = configuredRates(endpoint, endpoint.price);
  // The list takes a while to load, so it is left alone unless something was read.
  const cachedInput = cacheReadTokens && (endpoint.price.cachedInput ?? input * usualReadRate(endpoint));
  const uncached = inputTokens - cacheReadTokens - cacheWriteTokens;
  return (
    (uncached * input +
      cacheReadTokens * cachedInput +
      (cacheWriteTokens - longCacheWriteTokens) * cacheWrite +
      longCacheWriteTokens * longCacheWrite +
      outputTokens * output) /
    MILLION
  );
}

/** A `price` without a rate for writes gets the vendors' usual one. */
function configuredRates(endpoint: Endpoint, { input, output, cacheWrite }: NonNullable<Endpoint['price']>) {
  const write = cacheWrite ?? input * usualWriteRate(endpoint);
  return { input, output, cacheWrite: write, longCacheWrite: Math.max(write, input * LONG_WRITE) };
}

export const usualWriteRate = (endpoint: Endpoint) => (hasBreakpoints(endpoint) ? WRITE : 1);

/** That of the vendor's model of this name. Discounts behind OpenAI's API vary too much to assume one. */
export function usualReadRate({ provider, model }: Endpoint): number {
  const { model_price: rates = {} } = priceList().calcPrice({}, model, { providerId: provider }) ?? {};
  const [input, read] = [rateAt(rates.input_mtok, 0), rateAt(rates.cache_read_mtok, 0)];
  if (input > 0 && read > 0) return read / input;
  return provider === 'anthropic' ? ANTHROPIC_READ : 1;
}

/**
 * How many dollars the provider's cache took off the call's direct price. Writes count against it, so it may be
 * negative. With `savedByBatch` it adds up to all that was saved.
 */
export function savedByCaching(endpoint: Endpoint, usage: TokenUsage | undefined): number | undefined {
  if (!usage?.cacheReadTokens && !usage?.cacheWriteTokens) return 0;
  const direct = usage.batch ? asDirect(usage) : usage;
  const { inputTokens, outputTokens, serviceTier } = direct;
  const [cached, plain] = [
    costOf(endpoint, direct),
    costOf(endpoint, { inputTokens, outputTokens, serviceTier }),
  ];
  return cached === undefined || plain === undefined ? undefined : plain - cached;
}

/** The most that `costOf` can give for this call, or undefined without a price or a limit on output. */
export function worstCaseCost(
  endpoint: Endpoint,
  request: ModelRequest,
  inBatch = false,
): number | undefined {
  const most = worstCaseUsage(endpoint, request);
  if (!most) return undefined;
  const usage: TokenUsage = inBatch ? { ...most, batch: true } : most;
  const rates = highestRates(endpoint, usage);
  if (!rates) return undefined;
  const cost = (usage.inputTokens * rates.input + usage.outputTokens * rates.output) / MILLION;
  return cost * shareOfRates(endpoint, usage);
}

function highestRates(endpoint: Endpoint, usage: TokenUsage): { input: number; output: number } | undefined {
  const { price } = endpoint;
  if (price) {
    const { input, output, cacheWrite, longCacheWrite } = configuredRates(endpoint, price);
    const write = endpoint.params?.cache_control ? longCacheWrite : cacheWrite;
    return { input: Math.max(input, price.cachedInput ?? 0, write), output };
  }
  const found = listed(endpoint, usage);
  if (!found) return undefined;
  // Some prices go by the time of day, and a call may end under another than it began.
  const { prices } = found.model;
  const timed = Array.isArray(prices) && prices.some(({ constraint }) => constraint?.type === 'time_of_date');
  // A request for a cheaper tier may be served, and billed, at the standard one.
  const standard = listed(endpoint, { ...usage, serviceTier: 'default' }) ?? found;
  const candidates = [
    found.model_price,
    standard.model_price,
    ...(timed ? prices.map((entry) => entry.prices) : []),
  ];
  const highest = (...keys: string[]) =>
    Math.max(...candidates.flatMap((rates) => keys.map((key) => rateAt(rates[key], usage.inputTokens))));
  return {
    input: highest(
      'input_mtok',
      'cache_read_mtok',
      'cache_write_mtok',
      ...(endpoint.params?.cache_control ? ['cache_write_1h_mtok'] : []),
    ),
    output: highest('output_mtok'),
  };
}
