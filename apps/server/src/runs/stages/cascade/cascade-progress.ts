import type { PartAudit } from '@tiebreak/scheduling';

/**
 * In each round a cascade's members work in turn, so that each sends all its calls together:
 * 1. The cheap judge is asked. Its replies go only into the cache of calls.
 * 2. `count`: if the audit may lack battles, the consistent verdicts are counted, to fix their chance of an audit.
 * 3. `route`: each battle gets the cheap judge's votes, or failed ones that wait for the strong judge.
 * 4. `ask`: the strong judge is asked, and its votes replace those.
 * 5. If the audit overrules the cheap judge, `hand-over` makes its votes wait too, and `ask-rest` asks about them.
 * All but the first are the strong member's work, and only the asking needs calls or a budget.
 */
export type CascadePhase = 'cheap' | 'count' | 'route' | 'ask' | 'hand-over' | 'ask-rest' | 'done';

/** Kept in the state of the strong member. */
export interface CascadeProgress {
  phase: CascadePhase;
  /** The audit has overruled the cheap judge, which is asked no more. */
  isOverruled: boolean;
  /** How many battles the audit was short of its minimum when the round began. */
  lacking: number;
  /** The lowest draws of this round's consistent verdicts. */
  draws: number[];
  /** The same for the categories and tracks, if any has a minimum. Dropped once the round's battles are routed. */
  parts?: PartAudit;
  /** Votes were handed over after this round's asking, and earlier rounds' may be among them. */
  hasHandedOver?: boolean;
}
