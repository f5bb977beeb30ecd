import '../results/results.css';
import '../results/charts/charts.css';
import './calibration.css';
import { ApiError } from '@tiebreak/client';
import type { CandidateSetup } from '@tiebreak/contracts';
import { counted } from '@tiebreak/stats/wording';
import { Scale } from 'lucide-react';
import { useState } from 'react';
import { Link, Navigate } from 'react-router';
import { useLiveUpdates } from '../api/live-updates';
import { EmptyState, Loaded, Notice } from '../design/states';
import { ConnectionNotice } from '../results/live/connection-notice';
import { isRunning } from '../setup/sweep/use-sweeps';
import { useArena } from '../shell/arena-context';
import { arenaPath } from '../shell/arena-path';
import { useShownRun } from '../shell/shown-run';
import { AdoptDialog } from './adopt-dialog';
import { AskDialog } from './ask-dialog';
import { AskingProgress } from './asking-progress';
import { BattleReader } from './battle-reader';
import { CandidateTable } from './candidate-table';
import { HoldoutCard } from './holdout-card';
import { PossibleCascades } from './possible-cascades';
import { RubricEditor } from './rubric-editor';
import { type Calibration, useCalibration, useCalibrationAddress } from './use-calibration';

/** The address may name a candidate that has since been adopted or removed, or a holdout that is sealed again. */
const OUTDATED_ADDRESS = ['unknown-candidate', 'same-candidate', 'holdout-sealed'];

type SetAdopting = (candidate: CandidateSetup) => void;

function NothingToCompare({ hasLabels }: { hasLabels: boolean }) {
  const root = `/${arenaPath(useArena().name)}`;
  return (
    <EmptyState
      icon={Scale}
      title={hasLabels ? 'There is no judge to improve yet' : 'No battle has a human label yet'}
    >
      <p>Judges are compared by how often they give the label that people have settled on.</p>
      <Link className="button primary" to={`${root}/${hasLabels ? 'setup/judges' : 'vote'}`}>
        {hasLabels ? 'Add a judge' : 'Vote on some pairs'}
      </Link>
    </EmptyState>
  );
}

function CalibrationView({ calibration, onAdopt }: { calibration: Calibration; onAdopt: SetAdopting }) {
  const { report, candidates, sweep } = calibration;
  const { change } = useCalibrationAddress();
  const [asking, setAsking] = useState<CandidateSetup>();
  const isOpenPart = report.part === 'open';
  const hasLabels = report.counts.labelledBattles + report.holdout.cases > 0;
  if (isOpenPart && (!hasLabels || (candidates.length === 0 && report.counts.labelledBattles > 0)))
    return <NothingToCompare hasLabels={hasLabels} />;
  const isAsking = isRunning(sweep ?? undefined);
  const shown = candidates.find(({ judge }) => judge === report.disagreements?.candidate);
  const unfinished = candidates
    .filter(({ id, origin }) => origin === 'tried' && report.notCompared.some((one) => one.id === id))
    .map(({ id }) => id);
  return (
    <div className="calibration stack">
      <header className="headline">
        <p className="eyebrow">{isOpenPart ? 'Improve a judge' : 'The holdout'}</p>
        <h1>{report.summary}</h1>
        {isOpenPart && report.holdout.cases > 0 && (
          <p className="soft">
            The holdout below seals {counted(report.holdout.cases, 'more labelled case')}, for a last test of
            the wording that you choose.
          </p>
        )}
        {!isOpenPart && (
          <div>
            <button className="button" onClick={() => change({ part: undefined })}>
              Back to the open cases
            </button>
          </div>
        )}
      </header>
      {sweep && <AskingProgress key={sweep.id} known={sweep} />}
      {!isAsking && report.warnings.length > 0 && (
        <Notice tone="warn">{report.warnings.map(({ message }) => message).join('\n')}</Notice>
      )}
      {candidates.length > 0 && (
        <CandidateTable calibration={calibration} onAsk={setAsking} onAdopt={onAdopt} />
      )}
      <div className="calibration-loop">
        {report.disagreements && <BattleReader report={report} />}
        <div className="stack calibration-side">
          {isOpenPart ? (
            <RubricEditor candidates={candidates} shown={shown} unfinished={unfinished} isAsking={isAsking} />
          ) : (
            <HoldoutCard calibration={calibration} />
          )}
        </div>
      </div>
      {isOpenPart && <HoldoutCard calibration={calibration} />}
      <PossibleCascades cascades={report.cascades} />
      {asking && <AskDialog candidate={asking} onClose={() => setAsking(undefined)} />}
    </div>
  );
}

function LiveCalibration() {
  useLiveUpdates(useArena().name, undefined);
  const query = useCalibration();
  const { query: address } = useCalibrationAddress();
  // Here, since an adopted candidate leaves the list while its dialog is still open.
  const [adopting, setAdopting] = useState<CandidateSetup>();
  const { error, data } = query;
  const isOutdated = error instanceof ApiError && OUTDATED_ADDRESS.includes(error.code);
  const keepsPart = address.part && (address.candidate ?? address.baseline);
  const judges = data?.candidates
    .filter(({ origin }) => origin === 'present')
    .flatMap(({ settings }) => settings?.name ?? []);
  return (
    <div className="page results">
      <ConnectionNotice />
      {isOutdated ? (
        <Navigate to={{ search: keepsPart ? '?part=holdout' : '' }} replace />
      ) : (
        <Loaded query={query}>
          {(calibration) => <CalibrationView calibration={calibration} onAdopt={setAdopting} />}
        </Loaded>
      )}
      {adopting && (
        <AdoptDialog candidate={adopting} judges={judges ?? []} onClose={() => setAdopting(undefined)} />
      )}
    </div>
  );
}

export function CalibrationPage() {
  // It is about the arena as it is now, and never about one run.
  if (useShownRun()) return <Navigate to={{ search: '' }} replace />;
  return <LiveCalibration />;
}
