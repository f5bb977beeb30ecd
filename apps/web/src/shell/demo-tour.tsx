import { useQuery } from '@tanstack/react-query';
import { ChartNoAxesColumn, FileDiff, OctagonX, Vote } from 'lucide-react';
import { Link } from 'react-router';
import { arenaQuery } from '../api/queries';
import { runPath, runsPath } from '../runs/run-path';
import { arenaPath } from './arena-path';

/** The arenas that `tiebreak serve --demo` loads. */
const [BOT, AGENTS] = ['support-bot', 'coding-demo'];

export const hasDemo = (open: string[]) => open.includes(BOT) && open.includes(AGENTS);

export function DemoTour() {
  const runs = useQuery(arenaQuery('listRuns', { arena: BOT, query: {} })).data?.runs;
  const failed = runs?.findLast(({ outcome }) => outcome?.status === 'fail');
  const stops = [
    {
      Icon: OctagonX,
      title: 'See why a gate failed',
      text: 'The new version of a support bot looks level overall. Its run shows what it broke.',
      to: failed ? runPath(BOT, failed.id) : runsPath(BOT),
    },
    {
      Icon: ChartNoAxesColumn,
      title: 'Read the results',
      text: 'Which of four bots leads, how sure that is, and what to do next.',
      to: `/${arenaPath(BOT, '/results')}`,
    },
    {
      Icon: Vote,
      title: 'Vote on blind pairs',
      text: 'Choose between two replies. Your votes show how far the judge can be trusted.',
      to: `/${arenaPath(BOT, '/vote')}`,
    },
    {
      Icon: FileDiff,
      title: "Compare two agents' diffs",
      text: 'Two scripted agents took on the same bugs. Read what each one changed, and choose.',
      to: `/${arenaPath(AGENTS, '/vote')}`,
    },
  ];
  return (
    <section className="stack" aria-labelledby="demo-tour">
      <div>
        <h2 id="demo-tour">Look around the demo</h2>
        <p className="soft">
          A model wrote its cases and responses. It needs no key, and comes with no human votes.
        </p>
      </div>
      <div className="demo-tour">
        {stops.map(({ Icon, title, text, to }) => (
          <Link key={title} className="card" to={to}>
            <Icon aria-hidden />
            <h3>{title}</h3>
            <p className="soft small">{text}</p>
          </Link>
        ))}
      </div>
    </section>
  );
}
