import type { Basis } from '@tiebreak/stats';
import { IntervalChart, type IntervalRow } from '../charts/interval-chart';
import { netAxis } from './net-columns';

interface NetChartsProps {
  rows: (IntervalRow & { basis: Basis })[];
  /** Heads each chart. */
  title?: string;
  limit?: number;
}

/** One chart for each basis, since their scales differ. */
export function NetCharts({ rows, title, limit }: NetChartsProps) {
  return (['direct', 'common-opponents'] as const).map((basis) => {
    const section = [title, basis !== 'direct' && 'Indirect: through common opponents']
      .filter(Boolean)
      .join(' · ');
    const own = rows
      .filter((row) => row.basis === basis)
      .map((row) => ({ ...row, section: section || undefined }));
    return own.length > 0 && <IntervalChart key={basis} {...netAxis(basis)} rows={own} limit={limit} />;
  });
}
