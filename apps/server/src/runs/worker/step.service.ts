import { Injectable } from '@nestjs/common';
import { Transactional } from '@nestjs-cls/transactional';
import type { SweepStatus } from '@tiebreak/contracts';
import { Store } from '@tiebreak/database';
import { BatchRequestsRepository } from '../../calls/batches/batch-requests.repository';
import { CallCacheService } from '../../calls/cache/call-cache.service';
import { PlanService } from '../stages/plan/plan.service';
import { ResultsService } from '../stages/results.service';
import { StepResults } from '../stages/step-results';
import { isAbandoned } from '../sweeps/abandonment';
import { advanceClock } from '../sweeps/sweep-clock';
import { endpointOf } from '../sweeps/sweep-spec';
import type { LockedSweep } from '../sweeps/sweep-state';
import { SweepsRepository } from '../sweeps/sweeps.repository';
import { BatchFollowingService } from './batches/batch-following.service';
import { CallerQueue } from './caller-queue';
import { CallerStepService, type WorkLeft } from './caller-step.service';
import { DeletedCasesService } from './deleted-cases.service';
import { JobsRepository, type QueueDepth, queueName, queuesOf } from './jobs.repository';
import { reasonToPause } from './pausing';
import { SharedLimits } from './shared-limits';
import { type JoinedSweep, type Step, type StepOutcome } from './step';

const HEARTBEAT_MS = 4000;
const LONGEST_SLEEP_MS = 1000;

/**
 * A step is one transaction: store the calls that have ended, plan ahead, and claim what the limits allow. All
 * workers on all the sweeps of an arena take turns at it, so the limits and each budget hold across them.
 */
@Injectable()
export class StepService {
  constructor(
    private readonly store: Store,
    private readonly sweeps: SweepsRepository,
    private readonly jobs: JobsRepository,
    private readonly cache: CallCacheService,
    private readonly plan: PlanService,
    private readonly results: ResultsService,
    private readonly deletedCases: DeletedCasesService,
    private readonly callers: CallerStepService,
    private readonly batches: BatchFollowingService,
    private readonly batchRequests: BatchRequestsRepository,
  ) {}

  @Transactional()
  async step(joined: JoinedSweep): Promise<StepOutcome> {
    const { id, spec, calls } = joined;
    if (!this.store.embedded) await this.sweeps.limitIdleTime();
    const locked = await this.sweeps.lock(id);
    if (!locked) return outcomeOfDeleted(joined);
    const { runId, state } = locked;
    const { now, setBackMs } = advanceClock(state, locked.now);
    if (setBackMs > 0) await this.jobs.moveTimesBack(queuesOf(id, spec), setBackMs);
    this.deletedCases.forget(joined, state);
    const shared = new SharedLimits(locked.shared, id, locked.now, {
      isInThisProcess: (sweepId) => joined.neighbours.has(sweepId),
      mayBeElsewhere: !this.store.embedded,
    });
    const step = this.begin(joined, { id, runId, spec, state }, shared, now);

    // Counted only now, since more may have ended during the wait for the lock.
    const stored = calls.ended.length;
    for (const call of calls.ended) step.queues[call.caller]!.complete(call);
    // First, so that the duplicates of these calls find them in the cache.
    await this.results.saveCalls(step.results);
    const status = locked.status === 'running' ? await this.advance(step) : locked.status;
    const isDraining = locked.status !== 'running' && (await this.drain(step)) && locked.isLeased;

    await this.results.saveSpend(step.results);
    await this.results.saveVotesAndResponses(step.sweep, step.results);

    const isRunning = status === 'running';
    const helps = isRunning && !joined.leaving && canHelp(step);
    const renews = helps || calls.unstored > stored;
    // A worker that leaves lets the lease run out, since others may still be at work.
    const lease = renews ? 'renew' : isRunning || isDraining ? 'keep' : 'end';
    const sharedState = shared.toState((caller) => isRunning && hasWorkFor(step.sweep, caller), renews);
    await this.sweeps.save(id, status, state, lease, sharedState);
    joined.crowdedOutAt = step.lacksCapacity ? (joined.crowdedOutAt ?? performance.now()) : undefined;
    return {
      status,
      stored,
      hasWork: helps || (isDraining && !joined.leaving),
      isOver: !isRunning && !isDraining && !isAbandoned(state),
      claimed: step.claimed,
      gathered: step.gathered,
      wakeInMs: step.wakeInMs,
      sweepsToWake: shared.sweepsToWake(),
    };
  }

  private begin(joined: JoinedSweep, sweep: LockedSweep, shared: SharedLimits, now: number): Step {
    const results = new StepResults();
    const context = {
      jobs: this.jobs,
      cache: this.cache,
      batchRequests: this.batchRequests,
      sweep,
      results,
      now,
    };
    const queues = sweep.spec.callers.map((caller, index) => {
      const endpoint = endpointOf(caller);
      if (!endpoint) return undefined;
      const limits = shared.callerFor(caller, index, endpoint);
      return new CallerQueue(context, index, joined.stages[index]!, endpoint, limits);
    });
    // pg-boss may have given up on these, after a sleep or a jump of the clock, while their replies still come.
    const inFlight = new Set(joined.neighbours.identitiesIn(sweep.spec.arenaId));
    const nothingYet = { claimed: [], openBatches: new Map(), wakeInMs: LONGEST_SLEEP_MS };
    return { joined, sweep, now, results, queues, shared, inFlight, ...nothingYet };
  }

  private async advance(step: Step): Promise<SweepStatus> {
    const { sweep, joined } = step;
    await this.heartbeat(joined);
    for (const [index, queue] of step.queues.entries()) {
      await queue?.flush();
      await this.batches.follow(step, index);
    }
    const depths = await this.countJobs(step);

    const work = new Set<WorkLeft>();
    for (const [index, { role }] of sweep.spec.callers.entries()) {
      if (role !== sweep.state.stage) continue;
      work.add(await this.callers.advance(step, index, depths.get(queueName(sweep.id, index))));
    }
    if (hasActiveJobs(step) || joined.calls.inFlight.length > 0) work.add('some');
    sweep.state.awaitsBatches = (work.has('awaits-batches') && !work.has('some')) || undefined;
    if (work.has('some') || work.has('awaits-batches')) return 'running';
    if (await this.plan.startNextRound(sweep, step.results)) {
      step.wakeInMs = 0;
      return 'running';
    }
    sweep.state.reason = reasonToPause(sweep);
    return sweep.state.reason ? 'paused' : 'finished';
  }

  /** For a sweep that has stopped. True while another worker may have calls in flight, which others must see. */
  private async drain(step: Step): Promise<boolean> {
    for (const queue of step.queues)
      await (isAbandoned(step.sweep.state) ? queue?.flush() : queue?.discardEnded());
    await this.countJobs(step);
    if (hasActiveJobs(step)) await this.heartbeat(step.joined);
    return !this.store.embedded && hasActiveJobs(step);
  }

  /** Also the calls that the arena's other sweeps have in flight. */
  private async countJobs({ sweep, shared, inFlight }: Step): Promise<Map<string, QueueDepth>> {
    const depths = await this.jobs.depths([...queuesOf(sweep.id, sweep.spec), ...shared.otherQueues()]);
    for (const { active } of depths.values()) for (const identity of active) inFlight.add(identity);
    shared.countInFlight(depths);
    return depths;
  }

  /** Tells pg-boss that this worker is alive, or it would give the jobs to another. */
  private async heartbeat(joined: JoinedSweep): Promise<void> {
    if (performance.now() < joined.nextHeartbeatAt) return;
    joined.nextHeartbeatAt = performance.now() + HEARTBEAT_MS;
    const { inFlight } = joined.calls;
    for (const index of joined.spec.callers.keys()) {
      const jobs = inFlight.filter(({ caller }) => caller === index).map(({ job }) => job);
      await this.jobs.keepAlive(queueName(joined.id, index), jobs);
    }
  }
}

const hasActiveJobs = ({ queues }: Step) => queues.some((queue) => queue && queue.shared.own.inFlight > 0);

function hasWorkFor({ spec, state }: LockedSweep, caller: number): boolean {
  const { finished, paused } = state.callers[caller]!;
  return spec.callers[caller]!.role === state.stage && !finished && !paused;
}

/** False once all that is left needs a key that this worker lacks. */
function canHelp({ joined, sweep, queues }: Step): boolean {
  const left = [...queues.keys()].filter((caller) => hasWorkFor(sweep, caller));
  return left.length === 0 || left.some((caller) => !queues[caller] || joined.calls.canCall(caller));
}

/** Its arena is gone, so there is nowhere to store its calls. */
function outcomeOfDeleted({ calls }: JoinedSweep): StepOutcome {
  const nothing = { hasWork: false, isOver: true, claimed: [], sweepsToWake: [] };
  return { ...nothing, status: 'cancelled', stored: calls.ended.length, wakeInMs: LONGEST_SLEEP_MS };
}
