import { Injectable } from '@nestjs/common';
import { Transactional } from '@nestjs-cls/transactional';
import {
  batchFaultOf,
  blamesOneRequest,
  type CallResult,
  type BatchRefusal,
  type RequestTraits,
} from '@tiebreak/providers';
import { type StoredCall, toStoredCall } from '../cache/call.mapper';
import { CallsRepository } from '../cache/calls.repository';
import { keyIn } from '../cache/call-identity';
import { chargeForRequest } from '../ledger/charges';
import { type LedgerLine, LedgerRepository } from '../ledger/ledger.repository';
import type { RequestOutcome } from './batch-request.entity';
import { BatchRequestsRepository } from './batch-requests.repository';
import { type Batch, BatchesRepository } from './batches.repository';

/** What became of a request: a result, which may be paid for, or an outcome that costs nothing. */
export type Ending = ((traits: RequestTraits) => CallResult) | RequestOutcome;

const WITHHELD = "The provider's message is left out, since it may quote a case that was deleted.";

function outcomeOf(result: CallResult): RequestOutcome {
  if (result.ok) return { kind: 'answered' };
  const { text, ...failure } = result;
  return { kind: 'failed', failure };
}

/** Stores what became of a batch's requests. Any number of processes may do so at once: each result is stored once. */
@Injectable()
export class BatchResultsService {
  constructor(
    private readonly batches: BatchesRepository,
    private readonly requests: BatchRequestsRepository,
    private readonly calls: CallsRepository,
    private readonly ledger: LedgerRepository,
  ) {}

  /** Into the cache and the ledger, whether or not any sweep still wants them. `endings` are by request. */
  @Transactional()
  async store(batchId: string, endings: Map<string, Ending>): Promise<void> {
    const open = await this.requests.lockOpen([...endings.keys()]);
    // Read only now, since its arena may have been deleted or its judge renamed during the download.
    const [batch] = await this.batches.findAll([batchId]);
    if (!batch) return;
    const { arenaId, role, caller, endpoint } = batch;
    const calls: StoredCall[] = [];
    const lines: LedgerLine[] = [];
    const outcomes = open.map(({ id, identity, traits, ...origin }) => {
      const ending = endings.get(id)!;
      if (typeof ending !== 'function') return { id, outcome: ending };
      const result = ending(traits);
      const call = toStoredCall(endpoint, result, {
        id,
        key: keyIn(identity ?? ''),
        failure: result.ok ? null : result.reason,
      });
      const charge = chargeForRequest(id, endpoint, result, call);
      const isKept = call !== undefined && identity !== null;
      if (isKept) calls.push({ ...call, latencyMs: null, unused: true });
      if (charge) lines.push({ ...charge, callId: isKept ? id : null, ...origin, arenaId, role, caller });
      return { id, outcome: identity === null ? ({ kind: 'answered' } as const) : outcomeOf(result) };
    });
    await this.calls.add(calls);
    await this.ledger.add(lines);
    await this.requests.settle(outcomes);
  }

  /**
   * Ends a batch, or gives false if its status has changed. Requests that have no outcome were never run, and may go
   * again. `refusals` are given if the provider has turned it away.
   */
  @Transactional()
  async end({ id, status }: Pick<Batch, 'id' | 'status'>, refusals?: BatchRefusal[]): Promise<boolean> {
    const { size, hasDeleted } = await this.requests.describe(id);
    const told = hasDeleted
      ? refusals?.map((one) => ({ ...one, message: WITHHELD, advice: undefined }))
      : refusals;
    const fault =
      refusals &&
      batchFaultOf(refusals.map((one) => (one.index! < size ? one : { ...one, index: undefined })));
    const shown = fault && hasDeleted ? { ...fault, message: WITHHELD, advice: undefined } : fault;
    if (!(await this.batches.markEnded(id, status, size, shown))) return false;
    if (told?.some(blamesOneRequest)) await this.failBlamed(id, told.filter(blamesOneRequest));
    await this.requests.settleRestAsUnsent(id);
    await this.batches.deleteLongEnded();
    return true;
  }

  private async failBlamed(batchId: string, refusals: BatchRefusal[]): Promise<void> {
    const open = await this.requests.listOpen(batchId);
    const endings = refusals.flatMap(({ index, ...fault }): [string, Ending][] => {
      const id = open.get(index!);
      return id ? [[id, () => ({ ...fault, ok: false, class: 'call', latencyMs: 0 })]] : [];
    });
    await this.store(batchId, new Map(endings));
  }
}
