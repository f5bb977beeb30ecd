import { type Comparison, counted, formatSignedPercent, type Regression } from '@tiebreak/stats';
import { Figure } from '../charts/figure';
import { useLinks } from '../links';
import { contestantsOf } from './steps';

function RegressedCase({ regression, href }: { regression: Regression; href: string | undefined }) {
  const { case: id, category, hidden, forfeited, gain, votes } = regression;
  return (
    <details>
      <summary>
        <span className="row">
          {id} {category && <span className="badge">{category}</span>}
          {hidden && <span className="badge">hidden</span>}
          {forfeited && <span className="badge">failed response</span>}
        </span>
        <strong>{formatSignedPercent(gain)}</strong>
      </summary>
      <ul>
        {votes.map(({ voter, modelA, modelB, winner, justification }, place) => (
          <li key={place}>
            <b>{voter ?? 'A voter'}</b>{' '}
            {
              {
                model_a: `picked ${modelA}`,
                model_b: `picked ${modelB}`,
                tie: 'called a tie',
                both_bad: 'called both bad',
              }[winner]
            }{' '}
            <span className="soft">
              (A is {modelA}, B is {modelB})
            </span>
            {justification && <blockquote>{justification}</blockquote>}
          </li>
        ))}
      </ul>
      {href && <a href={href}>Read the responses</a>}
    </details>
  );
}

export function RegressionsFigure({ comparison }: { comparison: Comparison }) {
  const { regressions, regressed } = comparison;
  const { battles } = useLinks();
  if (regressions.length === 0) return null;
  const contestant = contestantsOf(comparison);
  const href = (regression: Regression) => battles({ contestant, case: regression.case });
  const some = regressions.length < regressed ? `The worst ${regressions.length} of ` : '';
  return (
    <Figure
      title="Regressed cases"
      note={`${some}${counted(regressed, 'case')} on which the new version lost more than it won, with the voters' reasons.`}
      rows={regressions}
      columns={[
        { title: 'Case', value: (row) => row.case, href },
        { title: 'Category', value: ({ category }) => category },
        { title: 'Hidden', value: ({ hidden }) => hidden },
        { title: 'Net', value: ({ gain }) => gain, format: formatSignedPercent },
      ]}
    >
      <div className="regressions">
        {regressions.map((regression) => (
          <RegressedCase key={regression.case} regression={regression} href={href(regression)} />
        ))}
      </div>
    </Figure>
  );
}
