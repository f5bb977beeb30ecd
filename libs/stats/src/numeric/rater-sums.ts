import { quadraticForm } from './matrix';
import { FEWEST_RATERS, leverageFactor, NO_RATER, type RaterSquares } from './rater-variance';

export const influenceOf = (slope: Float64Array, sums: Float64Array) =>
  slope.reduce((total, value, i) => total + value * sums[i]!, 0);

/** Adds s sᵀ to the matrix. */
export function addProducts(products: Float64Array, sums: ArrayLike<number>): void {
  const { length } = sums;
  for (let i = 0; i < length; i++)
    for (let j = 0; j < length; j++) products[i * length + j]! += sums[i]! * sums[j]!;
}

/** Running sums for each rater, from which any smooth function of their totals gets its `RaterSquares`. */
export class RaterSums {
  private readonly raters = new Map<
    number,
    { all: Float64Array; open: Float64Array; group: number; size: number }
  >();
  /** Σ s sᵀ over each rater's finished groups of cases, and over the verdicts that have no rater. */
  private readonly ofGroups: Float64Array;
  private readonly ofUnnamed: Float64Array;
  private verdicts = 0;

  constructor(private readonly width: number) {
    this.ofGroups = new Float64Array(width * width);
    this.ofUnnamed = new Float64Array(width * width);
  }

  /** Each group's additions must come together. */
  add(rater: number, group: number, values: readonly number[]): void {
    const { width, raters } = this;
    this.verdicts++;
    if (rater === NO_RATER) return addProducts(this.ofUnnamed, values);
    if (!raters.has(rater))
      raters.set(rater, { all: new Float64Array(width), open: new Float64Array(width), group, size: 0 });
    const own = raters.get(rater)!;
    if (own.group !== group) {
      addProducts(this.ofGroups, own.open);
      own.open.fill(0);
      own.group = group;
    }
    own.size++;
    for (let i = 0; i < width; i++) {
      own.all[i]! += values[i]!;
      own.open[i]! += values[i]!;
    }
  }

  /** Undefined with too few named raters. */
  squares(slope: Float64Array): RaterSquares | undefined {
    const { raters, verdicts } = this;
    if (raters.size < FEWEST_RATERS) return undefined;
    const unnamed = quadraticForm(this.ofUnnamed, slope);
    const squares = {
      byRater: unnamed,
      byRaterAndCase: unnamed + quadraticForm(this.ofGroups, slope),
      concentration: 1 / verdicts ** 2,
    };
    for (const { all, open, size } of raters.values()) {
      squares.byRater += influenceOf(slope, all) ** 2 * leverageFactor(size / verdicts);
      squares.byRaterAndCase += influenceOf(slope, open) ** 2;
      squares.concentration += (size ** 3 - size) / verdicts ** 3;
    }
    return squares;
  }
}
