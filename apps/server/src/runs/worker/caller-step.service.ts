import { Injectable } from '@nestjs/common';
import { LARGEST_BATCH } from '@tiebreak/providers';
import { freeSlots } from '../../calls/limits/probing';
import { PlanService } from '../stages/plan/plan.service';
import { PLAN_PAGE_SIZE } from '../stages/stage';
import { planSize } from '../sweeps/sweep-state';
import { BatchFollowingService } from './batches/batch-following.service';
import { BatchGatheringService, needsTrial } from './batches/batch-gathering.service';
import { callsInBudget } from './budget';
import type { CallerQueue } from './caller-queue';
import { claimCalls } from './claiming';
import type { QueueDepth } from './jobs.repository';
import { POLL_MS, type Step, wakeWithin } from './step';

/** What a caller has left to do. It has `none` once it has finished, is paused or is out of budget. */
export type WorkLeft = 'some' | 'awaits-batches' | 'none';

const EMPTY: QueueDepth = { open: 0, active: [], parked: 0, returned: 0 };
/** Also those that wait for a batch. */
const MOST_JOBS = LARGEST_BATCH.requests;

/** Only a window of a large plan is ever due. A batch needs all that it can get. */
function windowOf(queue: CallerQueue | undefined): number {
  return !queue || queue.endpoint.batch
    ? Infinity
    : Math.max(PLAN_PAGE_SIZE, 2 * queue.shared.limits.concurrency);
}

/** One caller's part of a step: record what its batches have brought, plan ahead, and start calls. */
@Injectable()
export class CallerStepService {
  constructor(
    private readonly plan: PlanService,
    private readonly following: BatchFollowingService,
    private readonly gathering: BatchGatheringService,
  ) {}

  async advance(step: Step, index: number, depth = EMPTY): Promise<WorkLeft> {
    const state = step.sweep.state.callers[index]!;
    // Also while it is paused, since these are paid for. What follows from them then goes in one batch.
    if (depth.returned > 0) {
      await this.following.recordReturned(step, index, depth.returned);
      return 'some';
    }
    const { due, plansMore } = await this.planAhead(step, index, depth);
    if (state.paused) return 'none';
    const startsMore = due > 0 && (await this.start(step, index, due, depth.active.length, plansMore));
    if (plansMore || !state.batches?.length || state.finished)
      return plansMore || startsMore ? 'some' : 'none';
    return this.following.areAtProvider(step, index) && !startsMore ? 'awaits-batches' : 'some';
  }

  private async planAhead(step: Step, index: number, { open, active, parked }: QueueDepth) {
    const { sweep, joined } = step;
    const [state, queue] = [sweep.state.callers[index]!, step.queues[index]];
    const isPlanned = () => state.cursor >= planSize(sweep.spec, sweep.state, index);
    const shouldPlan = () =>
      !state.paused && !isPlanned() && open - parked < windowOf(queue) && open < MOST_JOBS;

    if (shouldPlan() && !joined.leaving) {
      const [priority, parkedBefore] = [-state.cursor, queue?.parking.count ?? 0];
      const page = await this.plan.planPage(sweep, index, joined.stages[index]!, step.results);
      open += (await queue?.enqueue(page.wanted, priority)) ?? 0;
      parked += (queue?.parking.count ?? 0) - parkedBefore;
      if (shouldPlan()) wakeWithin(step, page.awaitsChecks ? POLL_MS : 0);
    }
    state.finished = open === 0 && isPlanned();
    state.waitingSince = active.length > 0 ? (state.waitingSince ?? step.now) : undefined;
    return { due: open - active.length - parked, plansMore: shouldPlan() };
  }

  /** False if it can start none of the jobs that are due. */
  private async start(
    step: Step,
    index: number,
    due: number,
    inFlight: number,
    plansMore: boolean,
  ): Promise<boolean> {
    const { sweep } = step;
    const state = sweep.state.callers[index]!;
    const { batch } = step.queues[index]!.endpoint;
    if (batch && plansMore) return true;
    if (batch && !needsTrial(sweep, state, due, inFlight)) return this.gathering.gather(step, index);
    const affordable = callsInBudget(sweep, state);
    const slots = batch ? Math.max(0, 1 - inFlight) : freeSlots(state, inFlight);
    await claimCalls(step, index, Math.min(affordable, due, slots));
    return affordable > 0;
  }
}
