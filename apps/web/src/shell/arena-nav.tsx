import './arena-nav.css';
import { Group } from '@radix-ui/react-dropdown-menu';
import { ChevronDown } from 'lucide-react';
import { Link, useMatch } from 'react-router';
import { Menu, MenuItem } from '../design/menu';
import { useAccount } from '../session/account';
import { arenaPath } from './arena-path';
import { type ArenaTab, TAB_GROUPS, tabAt, tabsOf } from './arena-tabs';
import { useShownRun, withRun } from './shown-run';

const TABS_THAT_FIT_A_PHONE = 5;

/** The role's tabs in one row. Where they are too many, the row has the usual ones and a menu has all. */
export function ArenaNav({ arena }: { arena: string }) {
  const tabs = tabsOf(useAccount().role);
  const open = tabAt(useMatch('arenas/:arena/*')?.params['*'] ?? '');
  const run = useShownRun();
  if (tabs.length < 2) return null;

  const hasMenu = tabs.length > TABS_THAT_FIT_A_PHONE;
  const linkOf = (tab: ArenaTab) => ({
    to: withRun(`/${arenaPath(arena, `/${tab.path}`)}`, tab.showsRuns && run),
    'aria-current': tab === open ? ('page' as const) : undefined,
  });
  return (
    <nav className="tabs" aria-label="Arena">
      {tabs.map((tab) => {
        const shown = !hasMenu || tab === open ? 'always' : tab.inHeader;
        return (
          shown && (
            <Link key={tab.path} className={`shown-${shown}`} {...linkOf(tab)}>
              {tab.label}
            </Link>
          )
        );
      })}
      {hasMenu && (
        <Menu
          className="all-pages"
          align="center"
          trigger={
            <button aria-label="More pages">
              More <ChevronDown aria-hidden />
            </button>
          }
        >
          {TAB_GROUPS.map((group) => (
            <Group key={group} aria-label={group}>
              <div className="eyebrow" aria-hidden>
                {group}
              </div>
              {tabs
                .filter((tab) => tab.group === group)
                .map((tab) => (
                  <MenuItem key={tab.path} asChild>
                    <Link {...linkOf(tab)}>
                      {tab.label} <span className="soft">{tab.hint}</span>
                    </Link>
                  </MenuItem>
                ))}
            </Group>
          ))}
        </Menu>
      )}
    </nav>
  );
}
