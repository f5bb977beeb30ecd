import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type ListedRun, RunListRepository, type RunSpendRow } from './run-list.repository';

const CACHED_RUNS = 10_000;
/** A run that was cut short may have had calls under way, which enter the ledger when they end. */
const UNFINISHED_TTL_MS = 10_000;

/** An open list of runs is fetched every few seconds, and one run may have a line in the ledger for each of many calls. */
@Injectable()
export class RunSpendService {
  private readonly ofEnded = new LRUCache<number, RunSpendRow>({ max: CACHED_RUNS });

  constructor(private readonly runs: RunListRepository) {}

  async of({ id, outcome }: ListedRun): Promise<RunSpendRow> {
    const cached = this.ofEnded.get(id);
    if (cached) return cached;
    const spend = await this.runs.sumSpend(id);
    if (outcome) this.ofEnded.set(id, spend, outcome.unfinished ? { ttl: UNFINISHED_TTL_MS } : {});
    return spend;
  }
}
