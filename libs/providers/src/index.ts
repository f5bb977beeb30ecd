export { shortestPrefix } from './cache-features';
export {
  choosePrefixes,
  expectedCacheUse,
  HIT_RATE_IN_BATCHES,
  mayCache,
  messagesUpTo,
  type PrefixUse,
  sizePrefixes,
  withCacheMarks,
} from './cache-policy';
export type { CallResult, FailedCall, FailureReason } from './call-result';
export { type Caller, createCaller } from './caller';
export {
  callKey,
  isProvidersOwn,
  isVendorsOwn,
  keyAddressOf,
  keyVariable,
  normalAddress,
  serverOf,
  serverSuffix,
} from './endpoint-settings';
export { costOf, hasPrice, savedByBatch, savedByCaching, worstCaseCost } from './prices';
export { MOST_ATTEMPTS, retryAfterOf, retryDelay } from './retry';
export { estimateTokens } from './tokens';
export type { BatchRequest, BatchRefusal, RemoteBatch, Unrun } from './batches/batch-adapter';
export { BatchClient, explainFailure, type RequestTraits, traitsOf } from './batches/batch-client';
export {
  BatchApiError,
  type BatchFault,
  batchFaultOf,
  blamesOneRequest,
  mayHaveArrived,
  refusalOf,
} from './batches/batch-faults';
export { bytesInBatch, LARGEST_BATCH } from './batches/batch-limits';
export { findBatch } from './batches/find-batch';
