import { LIMITS } from '@tiebreak/contracts/limits';
import { type Comparison, counted, formatCount, formatSignedPercent, type Regression } from '@tiebreak/stats';
import { Figure } from '../charts/figure';
import { Folded, useUnfolding } from '../charts/printing';
import { useLinks } from '../links';
import { markOf } from './steps';

function RegressedCase({ regression, href }: { regression: Regression; href: string | undefined }) {
  const { case: id, category, hidden, forfeited, gain, votes } = regression;
  return (
    <Folded>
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
    </Folded>
  );
}

const FOLDED = 20;

export function RegressionsFigure({ comparison }: { comparison: Comparison }) {
  const { regressions, regressed } = comparison;
  const { battles, changed } = useLinks();
  const { shown, button } = useUnfolding(regressions, FOLDED);
  if (regressions.length === 0) return null;
  const href = (regression: Regression) => battles(markOf(comparison, { case: regression.case }));
  const most = Math.min(regressed, LIMITS.listedRegressions);
  const longer = regressions.length < most && changed({ regressions: String(LIMITS.listedRegressions) });
  const lost = battles(markOf(comparison, { outcome: 'loss' }));
  const some = regressions.length < regressed ? `The worst ${regressions.length} of ` : '';
  return (
    <Figure
      title="Regressed cases"
      note={`${some}${counted(regressed, 'case')} on which the new version lost more than it won, with the voters' reasons.`}
      footer={
        lost && (
          <>
            {longer && (
              <a href={longer}>
                List {most < regressed ? 'the worst' : 'all'} {formatCount(most)}, here and in the downloads
              </a>
            )}
            <a href={lost}>Every battle with a verdict against it</a>
          </>
        )
      }
      rows={regressions}
      columns={[
        { title: 'Case', value: (row) => row.case, href },
        { title: 'Category', value: ({ category }) => category },
        { title: 'Hidden', value: ({ hidden }) => hidden },
        { title: 'Net', value: ({ gain }) => gain, format: formatSignedPercent },
      ]}
    >
      <div className="regressions">
        {shown.map((regression) => (
          <RegressedCase key={regression.case} regression={regression} href={href(regression)} />
        ))}
      </div>
      {button}
    </Figure>
  );
}
