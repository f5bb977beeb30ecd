import {
  BatchApiError,
  type BatchClient,
  findBatch,
  type BatchRefusal,
  type RemoteBatch,
} from '@tiebreak/providers';
import type { BatchRequestsRepository } from './batch-requests.repository';
import type { BatchResultsService, Ending } from './batch-results.service';
import {
  LOST_BATCH,
  MISSING_RESULT,
  outcomeOfUnrun,
  SEARCHING_MS,
  timeToAppear,
  timeToReread,
  whyUnrun,
} from './batch-rules';
import type { Batch, BatchesRepository } from './batches.repository';

export interface BatchStores {
  batches: BatchesRepository;
  requests: BatchRequestsRepository;
  results: BatchResultsService;
}

/** What a process remembers of a batch from one check to the next. */
export interface CheckMemory {
  /** When its results first came up short, as `performance.now()`. */
  shortSince?: number;
  /** Since when every search has been answered, and has missed it. */
  missingSince?: number;
  hasCancelled?: boolean;
}

/** `soon`: it is about to be sent, given up or read again. */
export type CheckResult = 'at-provider' | 'soon' | 'ended';

/** Results are stored in transactions of at most so many, or so many characters. */
const PAGE = { results: 200, characters: 4_000_000 };

const NEVER_ARRIVED: BatchRefusal = {
  reason: 'connection',
  message: 'The batch never reached the provider.',
};

const GIVE_UP = 'cancel the sweep to give the batch up.';
const OTHER_KEY = `A batch was sent with another key, and this one cannot find it. Use that key again, or ${GIVE_UP}`;
const NO_LIST = `The server lists no batches, so it is unknown whether it has this one. If it has no batch API, remove "batch: true" and ${GIVE_UP}`;

/** One look at a batch that no process is sending. It throws a `BatchApiError`. */
export class BatchCheck {
  private readonly startedAt = performance.now();
  private readonly missingSince: number;

  constructor(
    private readonly stores: BatchStores,
    private readonly client: BatchClient,
    private readonly batch: Batch,
    /** Only the key that sent a batch can tell that the provider does not have it. */
    private readonly hasSendersKey: boolean,
    private readonly memory: CheckMemory,
  ) {
    this.missingSince = memory.missingSince ?? this.startedAt;
    // Only a check that misses it again sets this again.
    memory.missingSince = undefined;
  }

  async run(): Promise<CheckResult> {
    const { id, remoteId, cancelWanted } = this.batch;
    const remote = await (remoteId === null ? this.search() : this.retrieve(remoteId));
    if (typeof remote === 'string') return remote;
    if (!(await this.stores.batches.markOut(id, remote))) return 'ended';
    if (remote.ending) return this.collect(remote);
    if (cancelWanted && !this.memory.hasCancelled) {
      // It may have ended, or be cancelled already, which the next check shows.
      await this.client.cancel(remote.id).catch((error: BatchApiError) => {
        if (error.failure.class !== 'call') throw error;
      });
      this.memory.hasCancelled = true;
    }
    return 'at-provider';
  }

  private async search(): Promise<RemoteBatch | CheckResult> {
    const found = await this.findInList(await this.listOpen());
    if (typeof found !== 'string') return this.client.retrieve(found.id);
    if (found !== 'gone') return found;
    // Another process may have found it meanwhile, and then needs its file.
    if (await this.stores.results.end(this.batch, [NEVER_ARRIVED]))
      await this.erase({ inputFile: this.batch.inputFile ?? undefined });
    return 'ended';
  }

  private async retrieve(remoteId: string): Promise<RemoteBatch | CheckResult> {
    try {
      return await this.client.retrieve(remoteId);
    } catch (error) {
      if (!isNotFound(error)) throw error;
    }
    const open = await this.listOpen();
    // A process may have died between erasing a batch and noting its end.
    if (open.size === 0) return this.end();
    // A gateway may answer 404 to anything for a while.
    const found = await this.findInList(open);
    if (found !== 'gone') return typeof found === 'string' ? found : 'at-provider';
    await this.storeAll(open, () => LOST_BATCH);
    return this.end();
  }

  /** `gone` only once it has been missing for so long that its calls may go again. */
  private async findInList(open: Set<string>): Promise<RemoteBatch | 'gone' | 'soon' | 'at-provider'> {
    const { id, remoteId, inputFile, size, sentAt, heldUntil, leftForMs, cancelWanted } = this.batch;
    const found = await findBatch(this.client, {
      label: id,
      remoteId: remoteId ?? undefined,
      inputFile: inputFile ?? undefined,
      size,
      sentAgoMs: heldUntil.getTime() + leftForMs - sentAt!.getTime(),
      leftForMs,
      isOther: (other) => this.stores.batches.isAnothersRemoteId(other, this.batch),
      hasRequest: (requestId) => open.has(requestId),
    });
    if (typeof found !== 'string') return found;
    if (found === 'unproved') return 'at-provider';
    if (found === 'absent' && !this.hasSendersKey && !cancelWanted) throw blocked('key-refused', OTHER_KEY);

    this.memory.missingSince = this.missingSince;
    const timeLeft = timeToAppear(size) - leftForMs;
    if (found === 'absent' && timeLeft > SEARCHING_MS) return 'at-provider';
    if (this.startedAt - this.missingSince < SEARCHING_MS) return 'soon';
    if (found === 'no-list' && !cancelWanted) throw blocked('not-found', NO_LIST);
    return found === 'absent' && timeLeft > 0 ? 'soon' : 'gone';
  }

  private async collect(remote: RemoteBatch): Promise<CheckResult> {
    const open = await this.listOpen();
    if (remote.ending === 'refused' && remote.resultFiles.length === 0) {
      await this.erase(remote);
      return this.end(remote.refusals);
    }
    const linesRead = open.size > 0 ? await this.read(remote, open) : 0;
    const unrun = whyUnrun(remote, linesRead);
    if (open.size > 0 && !unrun) {
      this.memory.shortSince ??= performance.now();
      if (this.startedAt < this.memory.shortSince + timeToReread(open.size)) return 'soon';
    }
    const outcome = unrun && outcomeOfUnrun(unrun, this.batch.cancelWanted);
    await this.storeAll(open, outcome ?? (() => MISSING_RESULT));
    await this.erase(remote);
    return this.end(remote.ending === 'refused' ? remote.refusals : undefined);
  }

  /** Stores the results of the open requests, and takes them out of `open`. Gives the number of lines. */
  private async read(remote: RemoteBatch, open: Set<string>): Promise<number> {
    let page = new Map<string, Ending>();
    let [lines, characters] = [0, 0];
    const storePage = async () => {
      const full = page;
      [page, characters] = [new Map<string, Ending>(), 0];
      if (full.size > 0) await this.stores.results.store(this.batch.id, full);
    };
    try {
      for await (const line of this.client.results(remote)) {
        lines++;
        if (!open.delete(line.id)) continue;
        if ('unrun' in line) {
          page.set(line.id, outcomeOfUnrun(line.unrun, this.batch.cancelWanted));
        } else {
          page.set(line.id, (traits) => this.client.toResult(line.attempt, traits));
          characters += line.attempt.text?.length ?? 0;
        }
        if (page.size >= PAGE.results || characters >= PAGE.characters) await storePage();
      }
    } catch (error) {
      // A provider keeps a batch for longer than its results.
      if (!isNotFound(error)) throw error;
    } finally {
      await storePage();
    }
    return lines;
  }

  private async storeAll(ids: Set<string>, ending: Ending): Promise<void> {
    const left = [...ids];
    while (left.length > 0)
      await this.stores.results.store(
        this.batch.id,
        new Map(left.splice(0, PAGE.results).map((id) => [id, ending])),
      );
  }

  private async listOpen(): Promise<Set<string>> {
    return new Set((await this.stores.requests.listOpen(this.batch.id)).values());
  }

  private async erase(remote: Partial<RemoteBatch>): Promise<void> {
    if (!this.batch.restored) await this.client.erase(remote);
  }

  private async end(refusals?: BatchRefusal[]): Promise<'ended'> {
    await this.stores.results.end({ id: this.batch.id, status: 'out' }, refusals);
    return 'ended';
  }
}

const blocked = (reason: 'key-refused' | 'not-found', message: string) =>
  new BatchApiError({ ok: false, class: 'blocking', reason, message, latencyMs: 0 });

const isNotFound = (error: unknown) => error instanceof BatchApiError && error.failure.reason === 'not-found';
