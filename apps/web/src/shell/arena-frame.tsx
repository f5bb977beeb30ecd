import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useReducer } from 'react';
import { Navigate, Outlet, useMatch, useParams } from 'react-router';
import { useLastEdit } from '../api/last-edit';
import { arenasQuery } from '../api/queries';
import { Loaded } from '../design/states';
import { useAccount } from '../session/account';
import { ArenaContext } from './arena-context';
import { tabAt, tabsOf } from './arena-tabs';
import { NotFoundPage } from './fault.pages';
import { NotForRolePage } from './role-gate';
import { useShownRun } from './shown-run';

const RunBanner = lazy(async () => ({ default: (await import('../runs/run-banner')).RunBanner }));
const UndoOffer = lazy(async () => ({ default: (await import('../history/undo-offer')).UndoOffer }));

export function ArenaFrame() {
  const { arena: name } = useParams();
  const tab = tabAt(useMatch('arenas/:arena/*')?.params['*'] ?? '');
  const { role } = useAccount();
  const asked = useShownRun();
  const run = tab?.showsRuns && asked;
  const edit = useLastEdit();
  // After an undo, a form must not keep the values that were taken back.
  const [undos, countUndo] = useReducer((count: number) => count + 1, 0);
  return (
    <Loaded query={useQuery(arenasQuery)}>
      {(arenas) => {
        const arena = arenas.find((known) => known.name === name);
        if (!arena) return <NotFoundPage />;
        if (tab && !tab.roles.includes(role)) return <NotForRolePage />;
        return (
          <ArenaContext key={arena.name} value={arena}>
            <title>
              {[tab?.label, run && `Run ${run}`, arena.name, 'Tiebreak'].filter(Boolean).join(' · ')}
            </title>
            <Suspense>{run && <RunBanner id={run} />}</Suspense>
            {/* So that the arena's figures never stand in for a run's while those load. */}
            <Outlet key={`${run} ${undos}`} />
            <Suspense>
              {edit && edit.tab === tab?.path && (
                <UndoOffer key={edit.request} {...edit} onUndone={countUndo} />
              )}
            </Suspense>
          </ArenaContext>
        );
      }}
    </Loaded>
  );
}

export function FirstTab() {
  return <Navigate to={tabsOf(useAccount().role)[0]!.path} replace />;
}
