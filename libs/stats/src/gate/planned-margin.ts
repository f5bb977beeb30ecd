import type { GateQuery } from '@tiebreak/contracts';
import { sequentialMethod } from '../improvement/confidence-sequence';
import { FIXED } from '../improvement/fixed-interval';
import type { IntervalMethod } from '../improvement/interval-method';
import { DEFAULT_MARGIN } from '../improvement/pairing';

/** That of one verdict a case with 30% ties. More verdicts on a case, or more ties, give less. */
const USUAL_VARIANCE = 0.7;

/** Before any call: the margin asked for, and by each method the smallest that so many cases should settle. */
export function plannedMargin(cases: number, { margin = DEFAULT_MARGIN.direct }: Pick<GateQuery, 'margin'>) {
  const by = (method: IntervalMethod) => Math.ceil(1000 * method.marginFor(cases, USUAL_VARIANCE)) / 1000;
  return { margin, fixed: by(FIXED), sequential: by(sequentialMethod(cases)) };
}
