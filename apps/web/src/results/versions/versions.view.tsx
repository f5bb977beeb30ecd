import { type Comparison, listed, type StepsReport } from '@tiebreak/stats';
import { Notice } from '../../design/states';
import { Headline } from '../headline';
import { Warnings } from '../warnings';
import { BreakdownFigure } from './breakdown.figure';
import { ChangesFigure } from './changes.figure';
import { CheckRegressionsFigure } from './check-regressions.figure';
import { LineageFigure } from './lineage.figure';
import { RegressionsFigure } from './regressions.figure';
import { SharesFigure } from './shares.figure';

/** One comparison in full, and then every lineage. */
export function VersionsView({
  history,
  comparison,
}: {
  history: StepsReport;
  comparison: Comparison | undefined;
}) {
  return (
    <>
      {comparison ? (
        <Headline report={comparison} />
      ) : (
        <header className="headline">
          <h1>{history.summary}</h1>
          <p className="soft">
            Give a contestant its <code>previous</code> version to follow it step by step. Any two contestants
            can also be compared as they are.
          </p>
        </header>
      )}
      {comparison && <ComparisonView comparison={comparison} />}
      {history.lineages.map((lineage) => (
        <LineageFigure key={lineage.name} lineage={lineage} steps={history.steps} />
      ))}
    </>
  );
}

function ComparisonView({ comparison }: { comparison: Comparison }) {
  const { net, unmatched } = comparison;
  return (
    <>
      {net !== null && <SharesFigure comparison={comparison} />}
      <Warnings report={comparison} />
      {net !== null && <BreakdownFigure comparison={comparison} />}
      <ChangesFigure comparison={comparison} />
      <CheckRegressionsFigure comparison={comparison} />
      <RegressionsFigure comparison={comparison} />
      {unmatched.length > 0 && (
        <Notice>Only one of the two answered {listed(unmatched.map((one) => one.case))}.</Notice>
      )}
    </>
  );
}
