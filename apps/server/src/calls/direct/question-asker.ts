import { setTimeout as sleep } from 'node:timers/promises';
import { addKnown, prefixed, type Warning } from '@tiebreak/contracts';
import { type Caller, MOST_ATTEMPTS, retryDelay } from '@tiebreak/providers';
import type { CacheLookup } from '../cache/call-cache.service';
import { initialPace, type Limits, noteStart, readyAt, strictest } from '../limits/pace';
import { reservationFor } from '../limits/reservation';
import { type DirectAttempt, attempt } from './attempt';
import type { DirectAnswer, DirectCalls, DirectQuestion } from './direct-call';

type Lookup = CacheLookup<DirectQuestion>;

const BUDGET_SPENT: Warning = { code: 'budget-spent', message: 'The budget is spent.' };
const ABORTED: Warning = { code: 'aborted', message: 'The calls were stopped.' };

/** Asks one judge until each question has an answer or a failure: pace, budget and retries. It has no store of its own. */
export class QuestionAsker {
  readonly limits: Limits;
  made = 0;
  cost: number | null = 0;
  stopped: Warning | null = null;
  private readonly pace = initialPace();
  private answers = 0;

  constructor(
    private readonly calls: Pick<DirectCalls, 'judge' | 'budget' | 'signal'>,
    private readonly caller: Caller,
    /** Resolves once the attempt is stored. It gives a failure if the reply must not be used. */
    private readonly store: (
      attempt: DirectAttempt,
      question: DirectQuestion,
    ) => Promise<Warning | undefined>,
  ) {
    this.limits = strictest([calls.judge]);
  }

  async ask(lookup: Lookup): Promise<DirectAnswer> {
    const answersBefore = this.answers;
    for (let number = 1, reread = false; ;) {
      const made = await this.attemptOnce(lookup);
      if (!made) return { ok: false, failure: this.stopped! };
      const { result, fault, call } = made;
      const withheld = await this.store(made, lookup.question);
      if (withheld) return { ok: false, failure: (this.stopped ??= withheld) };
      if (call) this.answers++;
      if (!fault) return { ok: true, reply: call!.reply, model: call!.model, reused: false };

      const isPassing = !result.ok && result.class === 'passing';
      if (isPassing && number < MOST_ATTEMPTS) {
        const delay = retryDelay(number++, result.retryAfterMs, Math.random);
        if (result.reason === 'rate-limit')
          this.pace.notBefore = Math.max(this.pace.notBefore, Date.now() + delay);
        await this.wait(delay);
      } else if (fault.code === 'unreadable' && !reread) {
        reread = true;
      } else {
        if (!result.ok && result.class === 'blocking') this.stopped ??= fault;
        if (isPassing && this.answers === answersBefore)
          this.stopped ??= {
            code: fault.code,
            ...prefixed(`No answer in ${MOST_ATTEMPTS} attempts. `, fault),
          };
        return { ok: false, failure: fault };
      }
    }
  }

  /** Undefined if the calls have stopped. */
  private async attemptOnce(lookup: Lookup): Promise<DirectAttempt | undefined> {
    const { judge, budget } = this.calls;
    const { cost, tokens } = reservationFor(judge, lookup.question.request, budget.limitsCost);
    this.pace.mostTokens = Math.max(this.pace.mostTokens, tokens);
    while (!this.hasStopped() && Date.now() < readyAt(this.limits, this.pace))
      await this.wait(readyAt(this.limits, this.pace) - Date.now());
    if (this.hasStopped()) return undefined;
    noteStart(this.limits, this.pace, tokens, Date.now());

    const settle = await budget.reserve(cost);
    if (!settle) this.stopped ??= BUDGET_SPENT;
    if (!settle || this.hasStopped()) return void settle?.(undefined);
    this.made++;
    const made = await attempt(this.caller, judge, lookup);
    settle(made.charge);
    if (made.call) this.cost = addKnown(this.cost, made.call.cost);
    return made;
  }

  private hasStopped(): boolean {
    if (this.calls.signal?.aborted) this.stopped ??= ABORTED;
    return this.stopped !== null;
  }

  private async wait(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.calls.signal }).catch(() => undefined);
  }
}
