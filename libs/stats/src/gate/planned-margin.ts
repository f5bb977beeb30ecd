import type { GateQuery } from '@tiebreak/contracts';
import { sequentialMethod } from '../improvement/confidence-sequence';
import { FIXED } from '../improvement/fixed-interval';
import { autoMargin, DEFAULT_MARGIN } from '../improvement/pairing';

/**
 * Before any call: the margin asked for, and by each method the smallest that so many cases should settle. The
 * cases are a number, or the sizes of their groups.
 */
export function plannedMargin(
  cases: number | number[],
  { margin = DEFAULT_MARGIN.direct }: Pick<GateQuery, 'margin'>,
) {
  const sizes = typeof cases === 'number' ? new Array<number>(cases).fill(1) : cases;
  return {
    margin,
    fixed: autoMargin(FIXED, sizes),
    sequential: autoMargin(sequentialMethod(sizes.length), sizes),
  };
}
