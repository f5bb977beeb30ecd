import { randomUUID } from 'node:crypto';
import type { Endpoint, Warning } from '@tiebreak/contracts';
import type { Caller, CallResult } from '@tiebreak/providers';
import type { Question } from '../cache/call-cache.service';
import { type StoredCall, toStoredCall } from '../cache/call.mapper';
import { type Charge, chargeForRequest } from '../ledger/charges';

/** One request to a model, and what there is to store of it. */
export interface DirectAttempt {
  result: CallResult;
  /** Why it gave no usable reply. */
  fault?: Warning;
  /** Undefined if no answer arrived. */
  call?: StoredCall;
  /** Undefined if the provider turned it away. */
  charge?: Charge;
}

export async function attempt(
  caller: Caller,
  endpoint: Endpoint,
  { question, key }: { question: Omit<Question, 'repeat'>; key: string },
): Promise<DirectAttempt> {
  const result = await caller.call(question.request);
  const fault = result.ok
    ? faultIn(result.text, question)
    : { code: result.reason, message: result.message, advice: result.advice };
  const id = randomUUID();
  const call = toStoredCall(endpoint, result, { id, key, failure: fault?.code ?? null });
  return { result, fault, call, charge: chargeForRequest(id, endpoint, result, call) };
}

/** A reply that its reader trips over has still been paid for. */
function faultIn(reply: string, question: Pick<Question, 'fault'>): Warning | undefined {
  try {
    return question.fault(reply);
  } catch (error) {
    return { code: 'unreadable', message: `The reply cannot be read: ${(error as Error).message}` };
  }
}
