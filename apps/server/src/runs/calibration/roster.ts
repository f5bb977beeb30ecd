// Who an arena's candidates are, and which of them a request is about.
import { type CalibrationScope, hasEndpoint, type Judge, type Rubric } from '@tiebreak/contracts';
import { judgeRevision } from '@tiebreak/judging';
import { serverSuffix } from '@tiebreak/providers';
import {
  candidateId,
  type CandidateName,
  type CandidateOrigin,
  chooseCandidates,
  withShortNames,
} from '@tiebreak/stats';
import type { JudgeEntity } from '../../arenas/setup/judge.entity';
import type { NewCandidate } from './candidates.repository';

export interface RosterEntry extends CandidateName {
  name: string;
  revision: string;
  basedOn: string | null;
  /** They give this revision under the arena's present rubric. Null if none can. */
  settings: Judge | null;
}

type Unnamed = Omit<RosterEntry, 'judge'>;
type Revision = Pick<JudgeEntity, 'name' | 'revision' | 'settings' | 'rubric'>;

export interface KnownJudges {
  rubric: Rubric;
  revisions: JudgeEntity[];
  /** The latest first. */
  tried: NewCandidate[];
  /** Those that have voted on a labelled battle. */
  voters: Pick<Revision, 'name' | 'revision'>[];
}

/** A judge gets a rubric of its own only where the arena's would make it another. */
export function settingsUnder(arenaRubric: Rubric, { settings, rubric, revision }: Revision): Judge | null {
  // An inquiry cannot ask a cascade, so one is compared by its stored votes alone.
  if (settings.cascade) return null;
  const pinned = settings.rule ? settings : { ...settings, rubric: { ...rubric, checks: [] } };
  return [settings, pinned].find((judge) => judgeRevision(judge, arenaRubric) === revision) ?? null;
}

/** Judges with the same identity are sent the same requests, so each one's votes serve the others. */
export const identityOf = (judge: Judge, rubric: Rubric) =>
  judgeRevision(judge, rubric) + (hasEndpoint(judge) ? serverSuffix(judge) : '');

function entriesOf({ rubric, revisions, tried, voters }: KnownJudges, own: string[]): Unnamed[] {
  const idOf = ({ name, revision }: Pick<Revision, 'name' | 'revision'>) => candidateId(name, revision);
  const entryOf = (one: Revision, origin: CandidateOrigin, basedOn: string | null = null): Unnamed => {
    const { name, revision } = one;
    return { id: idOf(one), name, revision, origin, basedOn, settings: settingsUnder(rubric, one) };
  };
  const present = revisions.filter(({ current }) => current);
  const isPresent = (id: string) => present.some((judge) => idOf(judge) === id);
  const hasVoted = new Set(voters.map(idOf));
  // A candidate that was adopted under another name is listed once: as the judge while it is one, and else as itself.
  const adoptedId = ({ basedOn, name, revision }: NewCandidate) => candidateId(basedOn ?? name, revision);
  const adopted = new Set(tried.filter((one) => adoptedId(one) !== idOf(one)).map(adoptedId));
  const earlier = revisions.filter(
    (one) => !one.current && hasVoted.has(idOf(one)) && !adopted.has(idOf(one)),
  );
  const all = [
    // First, so that a config's candidates have their plain names, and its settings.
    ...tried
      .filter((one) => own.includes(idOf(one)))
      .map((one) => entryOf(one, isPresent(idOf(one)) ? 'present' : 'tried', one.basedOn)),
    ...present.map((one) => entryOf(one, 'present')),
    ...tried.filter((one) => !isPresent(adoptedId(one))).map((one) => entryOf(one, 'tried', one.basedOn)),
    ...earlier.map((one) => entryOf(one, 'earlier')),
    ...voters
      .filter((one) => !adopted.has(idOf(one)))
      .map((one): Unnamed => ({ ...one, id: idOf(one), origin: 'imported', basedOn: null, settings: null })),
  ];
  return all.filter(({ id }, at) => all.findIndex((other) => other.id === id) === at);
}

export function rosterOf(known: KnownJudges, { own, judge, allRevisions }: CalibrationScope): RosterEntry[] {
  const isShown = ({ id, origin }: Unnamed) =>
    !own || allRevisions || judge !== undefined || own.includes(id) || origin === 'present';
  return chooseCandidates(withShortNames(entriesOf(known, own ?? []).filter(isShown)), judge);
}
