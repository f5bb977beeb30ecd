import type { Selection } from '../verdicts/selection';
import type { Verdicts } from '../verdicts/verdicts';

/** The verdicts that one figure rests on. */
export interface MarkedVerdicts {
  selection: Selection;
  verdicts: Verdicts;
  /** Of the battle whose verdicts are at these places, the places of those that count. */
  pick: (from: number, to: number) => number[];
  /** The contestant whose side a battle is seen from, where the figure has one. */
  sideOf?: (place: number) => number;
  /** 1 for a win, 0 for a tie and -1 for a loss, where that is not what the verdict itself says. */
  outcomeOf?: (place: number) => number;
}

export const placesBetween = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, i) => from + i);
