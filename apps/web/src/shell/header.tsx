import { useQuery } from '@tanstack/react-query';
import { Check, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Link, useParams } from 'react-router';
import { arenasQuery } from '../api/queries';
import { Menu, MenuItem } from '../design/menu';
import { AccountMenu } from '../session/account-menu';
import { ArenaNav } from './arena-nav';
import { arenaPath } from './arena-path';

const STATUS_ID = 'header-status';

export function Header() {
  const { arena } = useParams();
  return (
    <header className="header">
      <Link to="/" className="brand" aria-label="Tiebreak: all arenas">
        <img src="/icon.svg" alt="" width={20} height={20} />
        <span>Tiebreak</span>
      </Link>
      {arena !== undefined && <ArenaSwitcher current={arena} />}
      {arena !== undefined && <ArenaNav arena={arena} />}
      <div id={STATUS_ID} className="header-status" />
      <AccountMenu />
    </header>
  );
}

/** Puts a page's own status, such as a rater's progress, into the header. */
export function HeaderStatus({ children }: { children: ReactNode }) {
  const place = document.getElementById(STATUS_ID);
  return place && createPortal(children, place);
}

/** A page that loads meanwhile must not take the focus, which would close the menu. */
export const isHeaderMenuOpen = () => document.querySelector('.header [aria-expanded="true"]') !== null;

function ArenaSwitcher({ current }: { current: string }) {
  const { data = [] } = useQuery(arenasQuery);
  const arenas = data.filter(({ name, status }) => status !== 'archived' || name === current);
  const label = <span className="arena-name">{current}</span>;
  if (arenas.length < 2) return <div className="switcher">{label}</div>;
  return (
    <Menu
      trigger={
        <button className="switcher button quiet" aria-label={`${current}: switch arena`}>
          {label} <ChevronsUpDown aria-hidden />
        </button>
      }
    >
      {arenas.map(({ name, status }) => (
        <MenuItem key={name} asChild>
          <Link to={`/${arenaPath(name)}`}>
            {name} {status !== 'open' && <span className="badge">{status}</span>}
            {name === current && <Check className="end" aria-hidden />}
          </Link>
        </MenuItem>
      ))}
    </Menu>
  );
}
