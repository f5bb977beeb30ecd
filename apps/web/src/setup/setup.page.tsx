import { counted, formatCount } from '@tiebreak/stats/wording';
import './setup.css';
import { useQuery } from '@tanstack/react-query';
import type { ArenaState } from '@tiebreak/contracts';
import { ArrowRight } from 'lucide-react';
import type { ComponentType } from 'react';
import { Link, Navigate, NavLink, useParams } from 'react-router';
import { arenaQuery } from '../api/queries';
import { Loaded } from '../design/states';
import { useArena } from '../shell/arena-context';
import { arenaPath } from '../shell/arena-path';
import { ContestantsStep } from './contestants.step';
import { ExportStep } from './export.step';
import { FilesStep } from './files/files.step';
import { JudgesStep } from './judges.step';
import { RubricStep } from './rubric.step';
import { SweepStep } from './sweep/sweep.step';

interface SetupStep {
  path: string;
  title: string;
  note: (state: ArenaState) => string;
  View: ComponentType<{ state: ArenaState }>;
}

const amount = (number: number) => (number > 0 ? formatCount(number) : 'None yet');

const STEPS: SetupStep[] = [
  {
    path: 'files',
    title: 'Files',
    note: ({ cases, hasVotes }) =>
      cases > 0 ? counted(cases, 'case') : hasVotes ? 'Votes only' : 'None yet',
    View: FilesStep,
  },
  {
    path: 'contestants',
    title: 'Contestants',
    note: ({ contestants }) => amount(contestants.length),
    View: ContestantsStep,
  },
  { path: 'rubric', title: 'Rubric', note: ({ rubric }) => rubric.name, View: RubricStep },
  { path: 'judges', title: 'Judges', note: ({ judges }) => amount(judges.length), View: JudgesStep },
  {
    path: 'sweep',
    title: 'Sweep',
    note: ({ latestSweep }) => (latestSweep ? `No. ${latestSweep}` : 'None yet'),
    View: SweepStep,
  },
  { path: 'export', title: 'Export and close', note: () => '', View: ExportStep },
];

export function SetupPage() {
  const { name } = useArena();
  const { '*': path } = useParams();
  const query = useQuery(arenaQuery('getSetup', { arena: name }));
  const linkTo = (step: SetupStep) => `/${arenaPath(name, `/setup/${step.path}`)}`;
  const at = STEPS.findIndex((step) => step.path === path);
  const [step, next] = [STEPS[at], STEPS[at + 1]];
  if (!step) return <Navigate to={linkTo(STEPS[0]!)} replace />;
  return (
    <Loaded query={query}>
      {(state) => (
        <div className="page setup">
          <nav aria-label="Setup">
            {STEPS.map((one) => (
              <NavLink key={one.path} to={linkTo(one)}>
                {one.title} <span className="soft">{one.note(state)}</span>
              </NavLink>
            ))}
          </nav>
          <div className="stack">
            <step.View state={state} />
            {next && (
              <Link className="button quiet next-step" to={linkTo(next)}>
                Next: {next.title} <ArrowRight aria-hidden />
              </Link>
            )}
          </div>
        </div>
      )}
    </Loaded>
  );
}
