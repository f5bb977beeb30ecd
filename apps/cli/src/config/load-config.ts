import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join, parse } from 'node:path';
import {
  type Config,
  type ConfigContestant,
  type ConfigFile,
  configSchema,
  type Endpoint,
  hasEndpoint,
  type ImportedSetup,
  type JudgeEntry,
  programConfigSchema,
} from '@tiebreak/contracts';
import { type Rubric, rubricSchema } from '@tiebreak/contracts';
import { checkProblem, fingerprint } from '@tiebreak/judging';
import { keyVariable } from '@tiebreak/providers';
import { installedPath, readVariable } from '@tiebreak/runtime';
import { suggest } from '@tiebreak/text';
import type { LocalContestant } from '../contestants/local-contestant';
import { localContestantOf, withoutLocalKeys } from '../contestants/local-kinds';
import type { FileOrRows } from '../file-source';
import { pathsMatching } from '../path-patterns';
import { withRowsNamed } from './bare-rows';
import { checkRevision, type CommandPlace } from './command-identity';
import type { ConfigSource, Path } from './config-source';
import { ObjectSource } from './object-source';
import { YamlFile } from './yaml-file';

export type LocalEntry = ConfigContestant & { local: LocalContestant };

type CallerSection = 'contestants' | 'judges' | 'candidates';

export interface LoadedConfig {
  /** What messages call it. */
  name: string;
  config: Config;
  /** Where its commands run. */
  folder: string;
  files: (FileOrRows & { path: string })[];
  /** The contestants that answer on this machine. */
  locals: LocalEntry[];
  /** What the server is told: everything but the files and what runs here. */
  setup: ImportedSetup;
  /** `config.candidates`, each with its rubric read. */
  candidates: JudgeEntry[];
  /** What each of `config.checks` is known by. A stored result counts only under the same revision. */
  checkRevisions: string[];
  /** Reads the keys of these entries, or of all, by the names of their variables. By default no candidate's. */
  readKeys(names?: string[], sections?: CallerSection[]): Record<string, string>;
}

export const loadConfig = (path: string) => load(new YamlFile(path), configSchema);

export const loadConfigObject = (config: unknown) =>
  load(new ObjectSource('config', withRowsNamed(config)), programConfigSchema);

function load(file: ConfigSource, schema: typeof configSchema | typeof programConfigSchema): LoadedConfig {
  const config: Config = file.parse(schema, (text, path) => expandVariables(file, text, path));
  const { contestants, weights, failedResponses, selfNaming } = config;
  const { folder } = file.base;
  const placeOf = (...entry: Path): CommandPlace => ({
    folder,
    refuse: (path, message) => file.error({ path: [...entry, ...path], message }),
  });
  const locals = contestants.map((entry, index) => localContestantOf(entry, placeOf('contestants', index)));
  const rubric = loadRubric(file, config.rubric ?? 'general', ['rubric']);
  const judgesUnder = (section: 'judges' | 'candidates'): JudgeEntry[] =>
    config[section].map((judge, index) => {
      const { cascade, ...own } = withOwnRubric(file, judge, rubric, [section, index, 'rubric']);
      if (!cascade) return own;
      const member = (at: 0 | 1) =>
        withOwnRubric(file, cascade[at], rubric, [section, index, 'cascade', at, 'rubric']);
      return { ...own, cascade: [member(0), member(1)] };
    });
  return {
    name: file.name,
    config,
    folder,
    files: (['cases', 'responses', 'votes'] as const).flatMap((kind) => filesUnder(file, kind, config[kind])),
    locals: contestants.flatMap((entry, index) => (locals[index] ? { ...entry, local: locals[index] } : [])),
    setup: {
      rubric,
      contestants: contestants.map((entry, index) => ({
        ...withoutLocalKeys(entry),
        ...(locals[index] && { commandHash: locals[index].identity.hash }),
      })),
      judges: judgesUnder('judges'),
      settings: { weights, failedResponses, selfNaming },
      live: config.live,
    },
    candidates: judgesUnder('candidates'),
    checkRevisions: config.checks.map((check, index) => checkRevision(check, placeOf('checks', index))),
    readKeys: (names, sections = ['contestants', 'judges']) => readKeys(file, config, names, sections),
  };
}

const beside = (file: ConfigSource, path: string) => (isAbsolute(path) ? path : join(file.base.folder, path));

function expandVariables(file: ConfigSource, text: string, path: Path): string {
  const [section] = path;
  // A member of a cascade has the keys of a judge.
  const [key, inner] = path.slice(path[2] === 'cascade' ? 4 : 2);
  const isPromptText =
    (section === 'rubric' && path.length > 1) ||
    (key === 'rubric' && inner !== undefined) ||
    (section === 'contestants' && (key === 'system' || key === 'prompt'));
  if (isPromptText || key === 'apiKeyEnv') return text;
  return text.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
    const refuse = (message: string) => file.error({ path, message });
    // An application's headers stay on this machine.
    if (variable.endsWith('_API_KEY') && !(key === 'http' && inner === 'headers'))
      throw refuse(`a key is never put into a value, which would store it. Use "apiKeyEnv: ${variable}".`);
    const value = readVariable(variable);
    if (value === undefined)
      throw refuse(`the variable ${variable} is not set. Set it in the environment or in .env.`);
    return value;
  });
}

function filesUnder(
  file: ConfigSource,
  kind: string,
  entries: ConfigFile | ConfigFile[] = [],
): LoadedConfig['files'] {
  return [entries].flat().map((entry, index) => {
    const { rows, ...given } = typeof entry === 'string' ? { path: entry, rows: undefined } : entry;
    if (rows) {
      const name = Array.isArray(entries) ? `${kind}[${index}]` : kind;
      return { ...given, path: name, rows };
    }
    const path = beside(file, given.path!);
    if (pathsMatching(path).length > 0) return { ...given, path };
    throw file.error({
      path: Array.isArray(entries) ? [kind, index] : [kind],
      message: `there is no file ${path}. Paths are relative to ${file.base.name}.`,
    });
  });
}

/** A copy of the arena's rubric may keep its checks. */
function withOwnRubric<Entry extends { rubric?: string | Rubric }>(
  file: ConfigSource,
  { rubric: given, ...judge }: Entry,
  arenaRubric: Rubric,
  at: Path,
): Omit<Entry, 'rubric'> & Pick<JudgeEntry, 'rubric'> {
  if (given === undefined) return judge;
  const rubric = loadRubric(file, given, at);
  const known = new Set(arenaRubric.checks.map((check) => fingerprint(check)));
  if (rubric.checks.some((check) => !known.has(fingerprint(check)))) {
    const message = `it has a check that the arena's rubric lacks. Checks hold for every judge, so move it there.`;
    throw file.error({ path: at, message });
  }
  return { ...judge, rubric: { ...rubric, checks: [] } };
}

function loadRubric(file: ConfigSource, given: string | Rubric, at: Path): Rubric {
  if (typeof given !== 'string') return checked(given, file, at);
  const builtIn = readdirSync(installedPath('rubrics')).map((name) => parse(name).name);
  const path = builtIn.includes(given) ? installedPath('rubrics', `${given}.yaml`) : beside(file, given);
  if (!existsSync(path)) {
    throw file.error({
      path: at,
      message: `"${given}" is neither a file nor a built-in rubric. ${suggest(given, builtIn)}`,
    });
  }
  const rubricFile = new YamlFile(path);
  return checked(rubricFile.parse(rubricSchema), rubricFile, []);
}

function checked(rubric: Rubric, file: ConfigSource, at: Path): Rubric {
  for (const [index, check] of rubric.checks.entries()) {
    const message = checkProblem(check);
    if (message) throw file.error({ path: [...at, 'checks', index], message });
  }
  return rubric;
}

function readKeys(
  file: ConfigSource,
  config: Config,
  names: string[] | undefined,
  sections: CallerSection[],
): Record<string, string> {
  const keys: Record<string, string> = {};
  function read(name: string, caller: Partial<Endpoint>, at: Path): void {
    const variable = hasEndpoint(caller) ? keyVariable(caller) : undefined;
    if (variable === undefined) return;
    const key = readVariable(variable);
    if (key === undefined) {
      throw file.error({
        path: [...at, 'apiKeyEnv'],
        message: `"${name}" needs a key in ${variable}, which is not set. Set it in the environment or in .env.`,
      });
    }
    keys[variable] = key;
  }
  for (const section of sections) {
    for (const [index, entry] of config[section].entries()) {
      if (names && !names.includes(entry.name)) continue;
      read(entry.name, entry, [section, index]);
      if ('cascade' in entry)
        entry.cascade?.forEach((member, at) => read(entry.name, member, [section, index, 'cascade', at]));
    }
  }
  return keys;
}
