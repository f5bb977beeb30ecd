import { useQuery } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import { Link, Navigate } from 'react-router';
import { arenasQuery } from '../api/queries';
import { formatDay } from '../design/dates';
import { EmptyState, Loaded } from '../design/states';
import { useAccount } from '../session/account';
import { NewArenaButton } from '../setup/new-arena';
import { arenaPath } from './arena-path';
import { DemoTour, hasDemo } from './demo-tour';

export function HomePage() {
  const admin = useAccount().role === 'admin';
  return (
    <Loaded query={useQuery(arenasQuery)}>
      {(all) => {
        const arenas = all.filter(({ status }) => admin || status !== 'archived');
        if (arenas.length === 0) return <NoArenas admin={admin} />;
        if (arenas.length === 1 && !admin) return <Navigate to={arenaPath(arenas[0]!.name)} replace />;
        const open = arenas.filter(({ status }) => status === 'open').map(({ name }) => name);
        return (
          <div className="page">
            <div className="heading">
              <h1>Arenas</h1>
              {admin && <NewArenaButton />}
            </div>
            <div className="arenas">
              {arenas.map(({ name, status, createdAt }) => (
                <Link key={name} className="card" to={arenaPath(name)}>
                  <h2>{name}</h2>
                  <span className="row soft small">
                    <span className={`badge ${status === 'open' ? 'good' : ''}`}>{status}</span>
                    Made {formatDay(createdAt)}
                  </span>
                </Link>
              ))}
            </div>
            {admin && hasDemo(open) && <DemoTour />}
          </div>
        );
      }}
    </Loaded>
  );
}

function NoArenas({ admin }: { admin: boolean }) {
  return (
    <EmptyState icon={Inbox} title="No arenas yet">
      {admin ? (
        <>
          <p>An arena is one evaluation, with its cases, contestants, judges and votes.</p>
          <NewArenaButton />
        </>
      ) : (
        <p>Once an admin has made one, it will be here.</p>
      )}
    </EmptyState>
  );
}
