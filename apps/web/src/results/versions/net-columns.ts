import { type Basis, formatCount, formatPercent, formatSignedPercent, type NetRow } from '@tiebreak/stats';
import { boundsColumns, type DataColumn } from '../charts/figure';

export const NET_COLUMNS: DataColumn<NetRow>[] = [
  { title: 'Net', value: ({ net }) => net, format: formatSignedPercent },
  ...boundsColumns((row: NetRow) => row, formatSignedPercent),
  { title: 'Better', value: ({ better }) => better, format: formatPercent },
  { title: 'Same', value: ({ same }) => same, format: formatPercent },
  { title: 'Worse', value: ({ worse }) => worse, format: formatPercent },
  { title: 'Cases', value: ({ cases }) => cases, format: formatCount },
  { title: 'Decision', value: ({ decision }) => decision },
];

const DIRECT_AXIS = {
  format: formatSignedPercent,
  line: 0,
  domain: [-1, 1] as [number, number],
  axis: 'Net improvement (better minus worse), with 95% interval',
};

const INDIRECT_AXIS = {
  ...DIRECT_AXIS,
  axis: 'Difference in win rate against common opponents, with 95% interval. It is about half of a direct figure.',
};

export const netAxis = (basis: Basis) => (basis === 'direct' ? DIRECT_AXIS : INDIRECT_AXIS);

export const BASES: Record<Basis, string> = { direct: 'direct', 'common-opponents': 'indirect' };
