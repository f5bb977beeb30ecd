import { Injectable } from '@nestjs/common';
import { type NamesByKind, RETIRED_KINDS, type Warning } from '@tiebreak/contracts';
import { ArchivedVotesRepository } from '../../arenas/archive/archived-votes.repository';
import { revisionOfContestant, type StoredSetup } from '../../arenas/setup/stored-setup';
import type { StagedImport } from '../imports/staging/staged-import';
import type { RecordTable } from '../history/records/record-head';
import { StagedRecordsRepository } from '../imports/staging/staged-records.repository';
import { removeVersions } from './lineage';
import { hasNames } from './names-by-kind';
import { RetirementsRepository } from './retirements.repository';
import { RetiringRecordsRepository } from './retiring-records.repository';

/** What an import retires. */
export interface Retiring {
  names: NamesByKind;
  /** Of the contestants whose responses may come back. */
  revisions: Record<string, string>;
}

/** Takes cases, contestants and judges out of an arena, under the id of an import that is not published yet. */
@Injectable()
export class RetiringService {
  constructor(
    private readonly retirements: RetirementsRepository,
    private readonly found: RetiringRecordsRepository,
    private readonly records: StagedRecordsRepository,
    private readonly votes: ArchivedVotesRepository,
  ) {}

  /** Removes them from the import's setup too. */
  async stage(staged: StagedImport, names: NamesByKind): Promise<Retiring> {
    const retiring = { names, revisions: revisionsOf(staged.setup, names) };
    await this.note(staged, names);
    await this.archive(staged, retiring);
    removeVersions(staged.setup.contestants, names.contestant);
    for (const name of names.judge) staged.setup.judges.delete(name);
    for (const warning of warningsOnStudy(await this.retirements.findStudy(staged.arenaId), names))
      staged.warn(warning);
    return retiring;
  }

  /** In the transaction that publishes, since judges and raters may have added to them in the meantime. */
  async finish(staged: StagedImport, retiring: Retiring): Promise<void> {
    await this.archive(staged, retiring);
    await this.retirements.removeContestants(staged.arenaId, retiring.names.contestant);
  }

  private async note({ arenaId, importIds, setup }: StagedImport, names: NamesByKind): Promise<void> {
    const rows = await this.found.find(arenaId, 'cases', names);
    const caseIds = new Map([...rows].map(([id, key]) => [key, id]));
    const contestants = [...setup.contestants.values()];
    const successorsOf = (name: string) => contestants.filter(({ previous }) => previous === name);
    await this.retirements.add(
      RETIRED_KINDS.flatMap((kind) =>
        names[kind].map((name) => ({
          ...{ arenaId, archivedBy: importIds[0]!, kind, name },
          caseId: (kind === 'case' && caseIds.get(name)) || null,
          settings: (kind !== 'case' && setup[`${kind}s`].get(name)) || null,
          successors: kind === 'contestant' ? successorsOf(name).map((successor) => successor.name) : [],
        })),
      ),
    );
  }

  private async archive(staged: StagedImport, { names, revisions }: Retiring): Promise<void> {
    if (!hasNames(names)) return;
    const [arenaId, importId] = [staged.arenaId, staged.importIds[0]!];
    const idsIn = async (table: RecordTable) => [...(await this.found.find(arenaId, table, names)).keys()];
    staged.archivedVotes += await this.votes.archive(arenaId, importId, await idsIn('votes'));
    await this.found.noteResponses(arenaId, importId, await idsIn('responses'), revisions);
    for (const table of ['responses', 'evidence', 'cases'] as const)
      await this.records.supersede(table, await idsIn(table), importId);
  }
}

/** A command that stays may change unnoticed while a case is away, so it is asked again when the case comes back. */
function revisionsOf({ contestants }: StoredSetup, names: NamesByKind): Record<string, string> {
  return Object.fromEntries(
    [...contestants.values()]
      .filter(({ name, commandHash }) => !commandHash || names.contestant.includes(name))
      .map((contestant) => [contestant.name, revisionOfContestant(contestant) ?? '']),
  );
}

/** The study's settings stay as they are, so that it goes on as before if they come back. */
function warningsOnStudy(study: { baseline?: string; answerKey?: string }, names: NamesByKind): Warning[] {
  const { baseline = '', answerKey = '' } = study;
  const warnings: Warning[] = [];
  if (names.contestant.includes(baseline)) {
    warnings.push({
      code: 'study-without-baseline',
      message: `Raters are given only battles against "${baseline}", so they have none without it. Choose other pairs on the Raters page.`,
    });
  }
  if (names.judge.includes(answerKey)) {
    warnings.push({
      code: 'study-without-answer-key',
      message: `"${answerKey}" is the answer key of the calibration lane, which is empty without it. Choose another on the Raters page.`,
    });
  }
  return warnings;
}
