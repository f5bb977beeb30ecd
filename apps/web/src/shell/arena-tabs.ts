import type { Role } from '@tiebreak/contracts';

export const TAB_GROUPS = ['Read', 'Study', 'Manage'] as const;

export interface ArenaTab {
  /** The tab also gets every path below this one, unless that is another tab's. */
  path:
    | 'vote'
    | 'results'
    | 'battles'
    | 'runs'
    | 'method'
    | 'raters'
    | 'review'
    | 'setup/chats'
    | 'results/judges/calibrate'
    | 'setup'
    | 'history'
    | 'spend';
  label: string;
  /** What it is for, in the menu of all pages. */
  hint: string;
  group: (typeof TAB_GROUPS)[number];
  roles: Role[];
  /** For a role with more tabs than fit: when it stands in the header too. The open one always does. */
  inHeader?: 'always' | 'if-wide';
  /** It can show one run in place of the arena. */
  showsRuns?: true;
}

const READERS: Role[] = ['viewer', 'admin'];
const ADMINS: Role[] = ['admin'];

/** An arena opens on the first tab that the role has. */
export const ARENA_TABS: ArenaTab[] = [
  {
    path: 'vote',
    label: 'Vote',
    hint: 'Choose between blind pairs',
    group: 'Study',
    roles: ['rater', 'admin'],
    inHeader: 'always',
  },
  {
    path: 'results',
    label: 'Results',
    hint: 'Rankings, versions and judges',
    group: 'Read',
    roles: READERS,
    inHeader: 'always',
    showsRuns: true,
  },
  {
    path: 'battles',
    label: 'Battles',
    hint: 'Each pair with its votes',
    group: 'Read',
    roles: READERS,
    inHeader: 'if-wide',
    showsRuns: true,
  },
  {
    path: 'runs',
    label: 'Runs',
    hint: 'Each run and gate, and why it failed',
    group: 'Read',
    roles: READERS,
    inHeader: 'always',
  },
  {
    path: 'method',
    label: 'Method',
    hint: 'What the reports rest on',
    group: 'Read',
    roles: READERS,
    showsRuns: true,
  },
  {
    path: 'raters',
    label: 'Raters',
    hint: 'Invite people, and follow their work',
    group: 'Study',
    roles: ADMINS,
    inHeader: 'if-wide',
  },
  {
    path: 'review',
    label: 'Review',
    hint: 'Settle disagreements',
    group: 'Study',
    roles: ADMINS,
    inHeader: 'if-wide',
  },
  {
    path: 'setup/chats',
    label: 'Chats',
    hint: 'Let raters ask their own questions',
    group: 'Study',
    roles: ADMINS,
    inHeader: 'if-wide',
  },
  {
    path: 'results/judges/calibrate',
    label: 'Calibrate',
    hint: "Improve a judge on people's labels",
    group: 'Study',
    roles: ADMINS,
    inHeader: 'if-wide',
  },
  {
    path: 'setup',
    label: 'Setup',
    hint: 'Files, rubric, judges and sweeps',
    group: 'Manage',
    roles: ADMINS,
    inHeader: 'always',
  },
  { path: 'history', label: 'History', hint: 'See and undo changes', group: 'Manage', roles: ADMINS },
  { path: 'spend', label: 'Spend', hint: 'What the calls have cost', group: 'Manage', roles: ADMINS },
];

export const tabsOf = (role: Role) => ARENA_TABS.filter(({ roles }) => roles.includes(role));

/** The tab of a path below the arena's, such as `setup/judges`. */
export function tabAt(path: string): ArenaTab | undefined {
  const above = ARENA_TABS.filter((tab) => `${path}/`.toLowerCase().startsWith(`${tab.path}/`));
  return above.sort((a, b) => b.path.length - a.path.length)[0];
}

/** By the address bar, for code that runs outside the router. */
export const openTabPath = () => tabAt(location.pathname.split('/').slice(3).join('/'))?.path;
