import { Injectable } from '@nestjs/common';
import { Transactional } from '@nestjs-cls/transactional';
import type { Warning } from '@tiebreak/contracts';
import { Store } from '@tiebreak/database';
import type { StoredCall } from '../cache/call.mapper';
import { CallsRepository } from '../cache/calls.repository';
import { chargeForReuse } from '../ledger/charges';
import { LedgerRepository } from '../ledger/ledger.repository';
import type { DirectAttempt } from './attempt';
import type { DirectCalls } from './direct-call';
import { QuotedCasesRepository } from './quoted-cases.repository';
import { directRepliesLock } from './replies-lock';

export interface Payer extends Pick<DirectCalls, 'arenaId' | 'judge'> {
  /** The quoted cases that were stored when the calls began. Those from a command's files never are. */
  present: Set<string>;
}

const DELETED: Warning = {
  code: 'case-deleted',
  message: 'A case was deleted while the model was being asked about it. Try again.',
};

const lineOf = ({ arenaId, judge }: Payer) =>
  ({ arenaId, runId: null, role: 'judge', caller: judge.name }) as const;

/** Writes direct calls into the cache and the ledger. */
@Injectable()
export class DirectRepliesService {
  constructor(
    private readonly store: Store,
    private readonly calls: CallsRepository,
    private readonly ledger: LedgerRepository,
    private readonly quoted: QuotedCasesRepository,
  ) {}

  /** If its arena or one of its cases has been deleted meanwhile, only the cost is kept. */
  add(payer: Payer, attempt: DirectAttempt, cases: string[]): Promise<Warning | undefined> {
    return this.store.withLock(directRepliesLock(payer.arenaId), () => this.write(payer, attempt, cases));
  }

  async noteReused(payer: Payer, reused: { call: StoredCall; cases: string[] }[]): Promise<void> {
    if (reused.length === 0) return;
    await this.store.withLock(directRepliesLock(payer.arenaId), async () => {
      if (
        !(await this.isStillStored(
          payer,
          reused.flatMap(({ cases }) => cases),
        ))
      )
        return;
      await this.ledger.add(
        reused.map(({ call, cases }) => ({ ...chargeForReuse(call), ...lineOf(payer), quotedCases: cases })),
      );
    });
  }

  @Transactional()
  private async write(
    payer: Payer,
    { call, charge }: DirectAttempt,
    cases: string[],
  ): Promise<Warning | undefined> {
    if (await this.isStillStored(payer, cases)) {
      if (call) await this.calls.add([call]);
      if (charge) await this.ledger.add([{ ...charge, ...lineOf(payer), quotedCases: cases }]);
      return undefined;
    }
    const arenaId = (await this.quoted.hasArena(payer.arenaId)) ? payer.arenaId : null;
    if (charge) await this.ledger.add([{ ...charge, ...lineOf(payer), callId: null, arenaId }]);
    return DELETED;
  }

  private async isStillStored({ arenaId, present }: Payer, cases: string[]): Promise<boolean> {
    const expected = [...new Set(cases)].filter((key) => present.has(key));
    if (!(await this.quoted.hasArena(arenaId))) return false;
    return (await this.quoted.listPresent(arenaId, expected)).size === expected.length;
  }
}
