import type { ArenaState } from '@tiebreak/contracts';
import { useEffect, useState } from 'react';
import { Link } from 'react-router';
import { arenaQuery, queryClient } from '../../api/queries';
import { ErrorNotice, Notice } from '../../design/states';
import { useArena } from '../../shell/arena-context';
import { arenaPath } from '../../shell/arena-path';
import { StepHeading } from '../step-parts';
import { SweepPlan } from './sweep-plan';
import { SweepWatch } from './sweep-watch';
import { isRunning, useSweeps } from './use-sweeps';

/** What has to be done before a sweep would have anything to do. */
function firstMissingStep({
  cases,
  contestants,
  judges,
}: ArenaState): [step: string, advice: string] | undefined {
  const answering = contestants.filter(({ responses, key }) => responses > 0 || key !== null);
  if (cases === 0) return ['files', 'Import cases and responses first'];
  if (answering.length < 2)
    return ['contestants', 'First give two contestants responses, or a model to write them'];
  if (judges.length === 0 && answering.every(({ key }) => key === null))
    return ['judges', 'Add a judge first'];
}

export function SweepStep({ state }: { state: ArenaState }) {
  const { name } = useArena();
  const { latest, others, error, isLoading } = useSweeps(name, state.latestSweep !== null);
  // The form starts from the latest sweep's options, and that may have been started elsewhere.
  const newerSweep = latest && latest.id > (state.latestSweep ?? 0) ? latest.id : undefined;
  useEffect(() => {
    if (newerSweep) void queryClient.invalidateQueries(arenaQuery('getSetup', { arena: name }));
  }, [newerSweep, name]);
  // While a sweep runs, the form is there only on request, so that no stray click starts another.
  const [plansBeside, setPlansBeside] = useState<number>();
  const showsPlan = !isRunning(latest) || plansBeside === latest?.id;
  const need = firstMissingStep(state);
  return (
    <>
      <StepHeading title="Sweep">
        A sweep writes the missing responses and has each judge vote on each pair. It goes on when you leave
        this page, and never pays for a call twice.
      </StepHeading>
      <ErrorNotice error={error} />
      {latest && <SweepWatch sweep={latest} isLatest />}
      {others.map((sweep) => (
        <SweepWatch key={sweep.id} sweep={sweep} isLatest={false} />
      ))}
      {[latest, ...others].filter(isRunning).length > 1 && (
        <p className="soft small">
          These sweeps share each judge’s limits and replies. Each has its own budget.
        </p>
      )}
      {need ? (
        <Notice>
          <Link to={`/${arenaPath(name, `/setup/${need[0]}`)}`}>{need[1]}</Link>, and then come back here.
        </Notice>
      ) : showsPlan ? (
        !isLoading && <SweepPlan key={state.latestSweep} state={state} />
      ) : (
        <div className="row">
          <button className="button" onClick={() => setPlansBeside(latest?.id)}>
            Plan another sweep
          </button>
        </div>
      )}
    </>
  );
}
