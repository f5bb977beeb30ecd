import {
  describeAbsence,
  formatCount,
  formatDollars,
  formatPercent,
  type JudgeReport,
} from '@tiebreak/stats';
import { Figure } from '../charts/figure';
import { useLinks } from '../links';

export function WorkFigure({ judges }: { judges: JudgeReport[] }) {
  const { battles } = useLinks();
  if (judges.length === 0) return null;
  return (
    <Figure
      title="Failures and cost"
      note="A failed vote is never counted as a tie."
      rows={judges}
      columns={[
        {
          title: 'Judge',
          value: ({ judge }) => judge,
          href: ({ judge }) => battles({ behind: 'verdicts', by: [judge] }),
        },
        { title: 'Verdicts', value: ({ verdicts }) => verdicts, format: formatCount },
        {
          title: 'Failed votes',
          value: ({ failed }) => failed,
          format: formatCount,
          href: ({ judge, failed }) =>
            failed > 0 ? battles({ behind: 'verdicts', by: [judge], outcome: 'failed' }) : undefined,
        },
        { title: 'Failure rate', value: ({ failureRate }) => failureRate, format: formatPercent },
        {
          title: 'Cost of 1,000 verdicts',
          value: (judge) => judge.costPer1000Verdicts,
          format: formatDollars,
        },
      ]}
    />
  );
}

const MOST_NAMED = 5;

export function WithoutFigure({ judges }: { judges: JudgeReport[] }) {
  const rows = judges.flatMap(({ judge, without }) => (without ? { judge, ...without } : []));
  if (rows.length === 0) return null;
  const places = Math.min(MOST_NAMED, ...rows.map(({ ratings }) => ratings.length));
  return (
    <Figure
      title="The ranking without each judge"
      note="A result that turns on one judge is that judge's opinion."
      rows={rows}
      columns={[
        { title: 'Without', value: ({ judge }) => judge },
        { title: 'Effect', value: describeAbsence },
        ...Array.from({ length: places }, (_, place) => ({
          title: `No. ${place + 1}`,
          value: ({ ratings }: (typeof rows)[number]) => ratings[place]!.contestant,
        })),
      ]}
    />
  );
}
