// Every command with its examples and flags, from the definitions that `--help` shows.
import examples from '../../dist/apps/cli/src/help/examples.js';
import cli from '../../dist/apps/cli/src/program.js';
import { code, sentence, table } from './markdown.mjs';

/** The page that teaches each command. */
const GUIDES = {
  init: 'config.md',
  run: 'sweeps.md',
  sweep: 'sweeps.md#steering',
  runs: 'reports.md#on-one-run',
  spend: 'budgets.md#what-was-spent',
  rank: 'reports.md',
  compare: 'reports.md#a-comparison',
  effects: 'reports.md#model-or-framework',
  gate: 'gating.md',
  explain: 'explain.md',
  agree: 'reading-reports.md',
  calibrate: 'calibration.md',
  drift: 'drift.md',
  invite: 'security.md#links-and-tokens',
  study: 'human-study.md',
  review: 'rulings.md',
  report: 'sharing.md',
  publish: 'publishing.md',
  import: 'formats.md',
  export: 'formats.md#export',
  history: 'history.md',
  undo: 'history.md#undo',
  retire: 'history.md#retiring',
  rename: 'renaming-and-deleting.md#renaming',
  delete: 'renaming-and-deleting.md#deleting',
  serve: 'deployment.md',
  worker: 'deployment.md',
  keys: 'security.md#where-keys-go',
  backup: 'deployment.md#backup',
  restore: 'deployment.md#backup',
};

/** Groups of flags that many commands have whole. They are listed once, at the end. */
const SHARED_GROUPS = ['Filters:', 'Reading files:'];

const titleOf = (heading) => heading.replace(/:$/, '');
const linkTo = (title) => `[${title.toLowerCase()}](#${title.toLowerCase().replaceAll(' ', '-')})`;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const groupsOf = (command) => groupBy(command.options, (option) => option.helpGroupHeading ?? 'Options:');

/** Of a flag or an argument. */
function meaningOf({ description, argChoices, defaultValue, presetArg, mandatory }) {
  const parts = [
    sentence(description),
    argChoices && `One of ${argChoices.map(code).join(', ')}`,
    defaultValue !== undefined && `Default ${code(defaultValue)}`,
    presetArg !== undefined && `Alone, it means ${code(presetArg)}`,
    mandatory && '**Required**',
  ];
  return parts.filter(Boolean).join('. ');
}

const flagTable = (title, options) =>
  table(
    [sentence(title), 'Meaning'],
    options.map((option) => [code(option.flags), meaningOf(option)]),
  );

function argumentName(argument) {
  const name = argument.name() + (argument.variadic ? '...' : '');
  return argument.required ? `<${name}>` : `[${name}]`;
}

function section(command, sharedTables) {
  const name = command.name();
  const tables = [...groupsOf(command)].map(([heading, options]) => ({
    title: titleOf(heading),
    text: flagTable(titleOf(heading), options),
  }));
  const shared = tables.filter(({ title, text }) => sharedTables.get(title) === text);
  const takes = command.registeredArguments.map((each) => [code(argumentName(each)), meaningOf(each)]);
  return [
    `### ${name}`,
    sentence(command.description()) + (GUIDES[name] ? ` See [the guide](${GUIDES[name]}).` : ''),
    ['```sh', ...examples.exampleLines(name), '```'].join('\n'),
    takes.length > 0 && table(['Arguments', 'Meaning'], takes),
    ...tables.filter((each) => !shared.includes(each)).map(({ text }) => text),
    shared.length > 0 &&
      `It also takes the flags for ${shared.map(({ title }) => linkTo(title)).join(' and ')}.`,
  ].filter(Boolean);
}

export function commandReference() {
  const { commands } = cli.createProgram();
  const ofRank = groupsOf(commands.find((command) => command.name() === 'rank'));
  const sharedTables = new Map(
    SHARED_GROUPS.map((heading) => [titleOf(heading), flagTable(titleOf(heading), ofRank.get(heading))]),
  );
  const jobs = [...groupBy(commands, (command) => titleOf(command.helpGroup()))];
  const links = (members) => members.map((each) => `[${code(each.name())}](#${each.name()})`).join(', ');
  return [
    '## All commands',
    table(
      ['To', 'Use'],
      jobs.map(([job, members]) => [job, links(members)]),
    ),
    ...jobs.flatMap(([job, members]) => [
      `## ${job}`,
      ...members.flatMap((each) => section(each, sharedTables)),
    ]),
    '## Flags that the reports share',
    ...[...sharedTables].flatMap(([title, text]) => [`### ${title}`, text]),
  ];
}
