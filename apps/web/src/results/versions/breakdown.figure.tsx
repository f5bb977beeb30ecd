import { type Comparison, counted, netTables } from '@tiebreak/stats';
import { Figure } from '../charts/figure';
import { IntervalChart } from '../charts/interval-chart';
import { useLinks } from '../links';
import { NET_AXIS, NET_COLUMNS } from './net-columns';
import { contestantsOf } from './steps';

export function BreakdownFigure({ comparison }: { comparison: Comparison }) {
  const { battles } = useLinks();
  const contestant = contestantsOf(comparison);
  const rows = netTables(comparison).flatMap(([title, own]) =>
    own.map((row) => {
      const category = title === 'Category' && { category: row.name };
      return {
        ...row,
        // Its own interval may clear the line only because there are so many to choose from.
        isInDoubt: row.decision === 'undecided' || ('selection' in row && !!row.selection),
        section: title === 'By' ? 'Overall' : `By ${title.toLowerCase()}`,
        href: battles({ contestant, voter: row.judge, ...category }),
      };
    }),
  );
  return (
    <Figure
      title="Where it gained and lost"
      note={
        comparison.categories.length > 1 &&
        'A category is marked as regressed only if its loss holds after allowing for the number of categories.'
      }
      rows={rows}
      columns={[
        { title: 'Breakdown', value: ({ section }) => section },
        { title: 'Name', value: ({ name }) => name, href: ({ href }) => href },
        ...NET_COLUMNS,
        { title: 'Regressed', value: ({ flagged }) => flagged },
      ]}
    >
      <IntervalChart
        {...NET_AXIS}
        rows={rows.map((row) => ({
          ...row,
          value: row.net,
          tone: row.isInDoubt ? 'neutral' : undefined,
          note: counted(row.cases, 'case') + (row.flagged ? ' · regressed' : ''),
        }))}
        limit={30}
      />
    </Figure>
  );
}
