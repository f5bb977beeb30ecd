import type { Endpoint } from '@tiebreak/contracts';
import { fairShare } from '../../calls/limits/fair-share';
import {
  type Limits,
  noteRateLimit,
  noteRecovery,
  noteStart,
  type CallPace,
  readyAt,
  roomFor,
  strictest,
} from '../../calls/limits/pace';
import type { CallerUse } from '../sweeps/shared-limits.entity';
import { type QueueDepth, queueName } from './jobs.repository';

export type SweepsUse = CallerUse & { sweepId: number };

/** One judge or contestant as all the sweeps of its arena call it, within one step of one of them. */
export class SharedCaller {
  /** What holds for them all. */
  readonly limits: Limits;
  readonly own: SweepsUse & { inFlight: number };
  readonly others: (SweepsUse & { inFlight: number })[];

  constructor(
    readonly pace: CallPace,
    own: SweepsUse,
    others: SweepsUse[],
    private readonly now: number,
  ) {
    this.own = { ...own, inFlight: 0 };
    this.others = others.map((other) => ({ ...other, inFlight: 0 }));
    this.limits = strictest([own, ...others].map(({ limits }) => limits));
  }

  /** The endpoint with the limits that hold. */
  limited(endpoint: Endpoint): Endpoint {
    return { ...endpoint, ...this.limits };
  }

  countInFlight(depths: Map<string, QueueDepth>): void {
    for (const use of [this.own, ...this.others])
      use.inFlight = depths.get(queueName(use.sweepId, use.index))?.active.length ?? 0;
  }

  /** How many calls this sweep may start now. Sweeps that wait are left their share. */
  allowance(): number {
    return fairShare(this.room(), this.own, this.waiting());
  }

  /** The other sweeps that wait, if there is room for them. */
  sweepsToWake(): number[] {
    return this.room() > 0 ? this.waiting().map(({ sweepId }) => sweepId) : [];
  }

  readyInMs(): number {
    return readyAt(this.limits, this.pace) - this.now;
  }

  notePlanned(tokens: number): void {
    this.pace.mostTokens = Math.max(this.pace.mostTokens, tokens);
  }

  noteStart(tokens: number): void {
    // It may have been planned before another sweep brought a limit on tokens.
    this.notePlanned(tokens);
    noteStart(this.limits, this.pace, tokens, this.now);
    this.own.inFlight++;
    this.own.servedAt = this.now;
  }

  noteAnswer(): void {
    noteRecovery(this.limits, this.pace);
  }

  noteRateLimit(halves: boolean, waitMs: number): void {
    noteRateLimit(this.limits, this.pace, halves, waitMs, this.now);
  }

  private waiting() {
    return this.others.filter(({ waits }) => waits);
  }

  private room(): number {
    const inFlight = this.others.reduce((sum, other) => sum + other.inFlight, this.own.inFlight);
    return roomFor(this.limits, this.pace, inFlight, this.now);
  }
}
