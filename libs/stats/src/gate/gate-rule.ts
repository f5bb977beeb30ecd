import type { GateQuery } from '@tiebreak/contracts';
import { type IntervalMethod, negated, type Sample } from '../improvement/interval-method';
import type { PairFacts } from '../improvement/pairing';

export type GateOutcome = 'pass' | 'fail' | 'undecided';
export type Requirement = NonNullable<GateQuery['require']>;

export interface Certifiers {
  /** Why some voters that count cannot tell the two apart. Null if all can. */
  doubt: string | null;
  /** The voters on whom a pass may rest. */
  hasVoter: (voter: number) => boolean;
}

/** What one gate asks for, and whose word it takes. */
export interface GateRules {
  query: GateQuery;
  facts: PairFacts;
  requirement: Requirement;
  certifiers: Certifiers;
}

export interface GateCheck {
  name:
    | 'net-improvement'
    | 'missing-evidence'
    | 'categories'
    | 'tracks'
    | 'humans'
    | 'judges'
    | 'other-cases'
    | 'required-checks'
    | 'pass-rate'
    | 'voters-can-tell'
    | 'controls'
    | 'cost-increase'
    | 'response-cost'
    | 'latency-increase'
    | 'latency';
  outcome: GateOutcome;
  message: string;
  /** It is undecided for want of sound evidence, and not of more. `onUndecided` does not pass it. */
  withheld?: true;
}

export const withheld = (name: GateCheck['name'], message: string): GateCheck => ({
  name,
  outcome: 'undecided',
  message,
  withheld: true,
});

/** The gate passes when the interval lies above the one line, and else fails when it lies below the other. */
export interface Lines {
  passAbove: number;
  failBelow: number;
}

export function linesOf(requirement: Requirement, margin: number): Lines {
  return requirement === 'better'
    ? { passAbove: 0, failBelow: margin }
    : { passAbove: -margin, failBelow: 0 };
}

export interface Decided {
  outcome: GateOutcome;
  /** How many of the gains it took. Infinite if undecided. */
  cases: number;
}

/** The outcome that the gains reach first, which is final. */
export function decide(gains: Sample, method: IntervalMethod, { passAbove, failBelow }: Lines): Decided {
  const passes = method.casesToExceed(gains, passAbove);
  const fails = method.casesToExceed(negated(gains), -failBelow);
  const cases = Math.min(passes, fails);
  return { outcome: cases === Infinity ? 'undecided' : passes <= fails ? 'pass' : 'fail', cases };
}
