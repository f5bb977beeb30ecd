import { Injectable } from '@nestjs/common';
import { ArchivedVotesRepository } from '../../../arenas/archive/archived-votes.repository';
import { OutdatedRecordsRepository } from './outdated-records.repository';
import type { StagedImport } from './staged-import';
import type { RecordTable } from '../../history/records/record-head';
import { StagedRecordsRepository } from './staged-records.repository';

/** Marks what an import outdates as replaced by it. Readers see those records until it is published. */
@Injectable()
export class ArchivingService {
  constructor(
    private readonly outdated: OutdatedRecordsRepository,
    private readonly records: StagedRecordsRepository,
    private readonly votes: ArchivedVotesRepository,
  ) {}

  async archiveResponses(staged: StagedImport): Promise<void> {
    await this.archive(staged, 'responses', await this.outdated.findResponses(staged));
  }

  /** A rule's votes are not counted among the archived ones, since the next sweep casts them again for free. */
  async archiveVotes(staged: StagedImport): Promise<void> {
    const onReplacedTexts = await this.outdated.findVotesOnReplacedTexts(staged);
    staged.archivedVotes += await this.votes.archive(staged.arenaId, staged.importIds[0]!, onReplacedTexts);
    await this.archive(staged, 'votes', await this.outdated.findVotesOfRules(staged));
  }

  /** For the responses and votes that have arrived since these were archived. False if the import outdates none. */
  async archiveLatecomers(staged: StagedImport): Promise<boolean> {
    const kinds = [...Object.values(staged.replaced), ...Object.values(staged.rescored)];
    if (kinds.every((keys) => [...keys].length === 0)) return false;
    await this.archiveResponses(staged);
    await this.archiveVotes(staged);
    return true;
  }

  async archiveEvidence(staged: StagedImport): Promise<void> {
    await this.archive(staged, 'evidence', await this.outdated.findEvidenceOnReplacedTexts(staged));
  }

  async archiveRestatedEvidence(staged: StagedImport): Promise<void> {
    const count = await this.archive(staged, 'evidence', await this.outdated.findRestatedEvidence(staged));
    staged.changedEvidence ||= count > 0;
  }

  private archive({ importIds }: StagedImport, table: RecordTable, ids: number[]): Promise<number> {
    return this.records.supersede(table, ids, importIds[0]!);
  }
}
