import { Injectable } from '@nestjs/common';
import type { Lane } from '@tiebreak/contracts';
import { FixedSetRepository } from '../queue/fixed-set.repository';
import { QueueRepository } from '../queue/queue.repository';
import type { ArenaStudy } from '../studies.repository';
import type { Offer, OpenSlot } from './allocation';
import { FinishingPlan, isNearTheEnd, MAX_PLANNED_BATTLES } from './finishing-plan';
import { allowsExtraVotes, hasFewSecondVotes } from './sharing';

const usersOf = (slots: OpenSlot[]) => [...new Set(slots.map(({ userId }) => userId))];

/** Reads as much of a lane as these slots can need. The caller holds the study's lock. */
@Injectable()
export class OffersService {
  constructor(
    private readonly queued: QueueRepository,
    private readonly set: FixedSetRepository,
  ) {}

  async find(study: ArenaStudy, lane: Lane, slots: OpenSlot[]): Promise<Offer> {
    const { arenaId, settings } = study;
    if (lane !== 'audit')
      return { open: await this.queued.listOpen(arenaId, lane, usersOf(slots), slots.length) };

    const isSet = settings.battles !== undefined;
    const plan = isSet ? await this.planFor(study, usersOf(slots)) : undefined;
    const limit = plan ? MAX_PLANNED_BATTLES : slots.length;
    const open = await (isSet
      ? this.queued.listByFewestVotes(arenaId, usersOf(slots), limit)
      : this.queued.listOpen(arenaId, lane, usersOf(slots), limit));

    const sharing = slots.filter(({ toShare }) => toShare > 0);
    if (sharing.length === 0) return { open, plan };
    const rules = { leases: hasFewSecondVotes(settings), full: allowsExtraVotes(settings) };
    return {
      open,
      plan,
      extraVotes: rules.full,
      shareable: await this.queued.listShareable(arenaId, usersOf(sharing), limit, rules),
    };
  }

  /** Without quotas, any order finishes the set. */
  private async planFor({ arenaId, settings: { quota } }: ArenaStudy, asking: number[]) {
    if (quota === undefined) return undefined;
    const open = await this.set.listLastOpen(arenaId, MAX_PLANNED_BATTLES);
    if (!isNearTheEnd(open)) return undefined;
    const raters = await this.set.listRaters(arenaId, asking);
    const quotas = raters.map(({ userId, votes, leases }) => ({ userId, left: quota - votes - leases }));
    return new FinishingPlan(
      open,
      quotas.filter(({ left }) => left > 0),
      quota,
    );
  }
}
