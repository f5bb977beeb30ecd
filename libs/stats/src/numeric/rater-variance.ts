// Raters differ in taste, so a figure from a few of them says less about people at large than its cases suggest.

/** With fewer named raters, their differences cannot be told from noise. */
export const FEWEST_RATERS = 3;

/** A judge is never a sample of anything, and an anonymous vote is its own rater. Neither has a number. */
export const NO_RATER = -1;

export interface Uncertainty {
  variance: number;
  /** For Student's t. */
  degrees: number;
}

/** Sums of squares of the verdicts' influences on one figure. */
export interface RaterSquares {
  /** Added up for each rater, and divided by one less that rater's share of the verdicts. */
  byRater: number;
  /** Added up for each rater within each case, or group of cases. The variance over cases holds this already. */
  byRaterAndCase: number;
  /** The sum of the cubes of the raters' shares. */
  concentration: number;
}

/**
 * From the sum of the cubes of the clusters' shares. Equal clusters give their number less one. Where a few large
 * ones decide the variance, squares would count too many.
 */
export const degreesOf = (concentration: number) => Math.max(1, 1 / Math.sqrt(concentration) - 1 + 1e-6);

/** A cluster pulls the estimate towards itself, and so hides this much of its own squared deviation. */
export const leverageFactor = (share: number) => (share < 1 - 1e-9 ? 1 / (1 - share) : 1);

/** Adds the sampling of raters to that of cases: two-way clustering, as in Cameron, Gelbach and Miller, 2011. */
export function withRaters(byCase: Uncertainty, squares: RaterSquares | undefined): Uncertainty {
  if (!squares) return byCase;
  const { byRater, byRaterAndCase, concentration } = squares;
  const variance = byCase.variance + Math.max(0, byRater - byRaterAndCase);
  // The smaller the raters' part of the variance, the less their small number matters.
  const ofRaters = degreesOf(concentration) * Math.max(1, (variance / byRater) ** 2 || 1);
  return { variance, degrees: Math.min(byCase.degrees, ofRaters) };
}
