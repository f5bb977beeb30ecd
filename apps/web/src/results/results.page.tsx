import './results.css';
import './charts/charts.css';
import { NavLink, Route, Routes } from 'react-router';
import { useLiveUpdates } from '../api/live-updates';
import { useArena } from '../shell/arena-context';
import { NotFoundPage } from '../shell/fault.pages';
import { useShownRun, withRun } from '../shell/shown-run';
import { EffectsPage } from './effects/effects.page';
import { useFactors } from './effects/use-factors';
import { JudgesPage } from './judges/judges.page';
import { LeaderboardPage } from './leaderboard/leaderboard.page';
import { LinksContext, searchOf, ViewContext } from './links';
import { ConnectionNotice } from './live/connection-notice';
import { useLiveLinks } from './live/live-links';
import { useAddress } from './live/use-address';
import { OverviewPage } from './overview/overview.page';
import { ShareMenu } from './sharing/share-menu';
import { SnapshotPage } from './sharing/snapshot.page';
import { SnapshotsPage } from './sharing/snapshots.page';
import { VersionsPage } from './versions/versions.page';

const PAGES = [
  { path: '', label: 'Overview', Component: OverviewPage },
  { path: '/leaderboard', label: 'Leaderboard', Component: LeaderboardPage },
  { path: '/versions', label: 'Versions', Component: VersionsPage },
  { path: '/effects', label: 'Effects', Component: EffectsPage },
  {
    path: '/judges',
    label: (
      <>
        Judges<span className="if-wide"> and raters</span>
      </>
    ),
    Component: JudgesPage,
  },
];

function LiveResults() {
  const { name } = useArena();
  const { view, change } = useAddress();
  const { root, links, followLink } = useLiveLinks(view);
  const run = useShownRun();
  useLiveUpdates(name, run);
  const hasGrid = Boolean(useFactors().data?.suggested);

  return (
    <div className="page results" onClick={followLink}>
      <div className="results-bar">
        <nav aria-label="Results">
          {PAGES.filter(({ path }) => hasGrid || path !== '/effects').map(({ path, label }) => (
            <NavLink key={path} to={`${root}results${path}${searchOf(view)}`} end>
              {label}
            </NavLink>
          ))}
          <NavLink className="if-wide" to={withRun(`${root}results/snapshots`, run)}>
            Snapshots
          </NavLink>
        </nav>
        <ShareMenu />
      </div>
      <ConnectionNotice />
      <LinksContext value={links}>
        <ViewContext value={{ view, change }}>
          <Routes>
            {PAGES.map(({ path, Component }) => (
              <Route key={path} path={path} Component={Component} />
            ))}
            <Route path="snapshots" Component={SnapshotsPage} />
            <Route path="*" Component={NotFoundPage} />
          </Routes>
        </ViewContext>
      </LinksContext>
    </div>
  );
}

export function ResultsPage() {
  return (
    <Routes>
      <Route path="snapshots/:id" Component={SnapshotPage} />
      <Route path="*" Component={LiveResults} />
    </Routes>
  );
}
