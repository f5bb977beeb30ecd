import { Injectable } from '@nestjs/common';
import { Transactional } from '@nestjs-cls/transactional';
import type { KeyAddress } from '@tiebreak/contracts';
import type { User } from '../../access/user';
import { ArchivedVotesRepository } from '../../arenas/archive/archived-votes.repository';
import { ArenasRepository } from '../../arenas/arenas.repository';
import { ChangesRepository } from '../../arenas/history/changes.repository';
import { ImportsRepository } from '../../arenas/history/imports.repository';
import { UnpublishedImportsRepository } from '../../arenas/history/unpublished-imports.repository';
import { ExcludedRatersRepository } from '../../arenas/records/excluded-raters.repository';
import { type CheckedSetup, SetupService } from '../../arenas/setup/setup.service';
import { KeyAddressesRepository } from '../../calls/keys/key-addresses.repository';
import { type ChangeDescription, describeEdit, describeImport } from './change-description';
import type { ImportEffects } from './effects/import-effects';
import { ImportEffectsService } from './effects/import-effects.service';
import type { StagedImport } from './staging/staged-import';

export interface ImportToPublish {
  user: User;
  checked: CheckedSetup;
  /** The keys that this setup pairs with an address. */
  keyAddresses: KeyAddress[];
  /** The run that it begins, if it is a config's. */
  runId?: number;
}

/** The one transaction that makes an import or an edit visible, and enters it in the arena's history. */
@Injectable()
export class PublishingService {
  constructor(
    private readonly arenas: ArenasRepository,
    private readonly setups: SetupService,
    private readonly imports: ImportsRepository,
    private readonly changes: ChangesRepository,
    private readonly excludedRaters: ExcludedRatersRepository,
    private readonly keyAddresses: KeyAddressesRepository,
    private readonly unpublished: UnpublishedImportsRepository,
    private readonly effects: ImportEffectsService,
    private readonly archive: ArchivedVotesRepository,
  ) {}

  @Transactional()
  async publishSetup(publication: ImportToPublish): Promise<void> {
    const { arenaId, difference } = publication.checked;
    await this.pairKeysAndLock(publication);
    await this.setups.store(publication.checked);
    await this.record(publication, describeEdit(difference));
    await this.arenas.markChanged(arenaId);
  }

  /** Gives the sentence in the history, if it changed anything. */
  @Transactional()
  async publishImport(publication: ImportToPublish, staged: StagedImport, effects: ImportEffects) {
    const { arenaId, difference } = publication.checked;
    await this.pairKeysAndLock(publication);
    await this.effects.finish(staged, effects);
    await this.setups.store(publication.checked);
    const excluded = await this.exclude(arenaId, staged.excludedRaters);
    await this.arenas.openDraft(arenaId);
    const change = describeImport(staged, difference, effects, excluded);
    await this.imports.publish(staged.importIds, await this.record(publication, change));
    await this.arenas.markChanged(arenaId);
    return change?.summary;
  }

  /** Keeps an import's rows for its run, and leaves the arena as it was. A new arena opens empty, to hold the run. */
  async keepForBranch(
    { keyAddresses }: ImportToPublish,
    { arenaId, importIds }: StagedImport,
  ): Promise<void> {
    await this.unpublished.keepUnshown(arenaId, importIds);
    await this.archive.forget(importIds);
    await this.closeBranchImport(arenaId, importIds, keyAddresses);
  }

  @Transactional()
  private async closeBranchImport(arenaId: number, importIds: number[], pairs: KeyAddress[]): Promise<void> {
    await this.keyAddresses.addByOwner(pairs);
    await this.arenas.openDraft(arenaId);
    await this.imports.forgetVotes(importIds);
    await this.imports.publish(importIds, null);
  }

  private async pairKeysAndLock({ checked, keyAddresses }: ImportToPublish): Promise<void> {
    await this.keyAddresses.addByOwner(keyAddresses);
    await this.arenas.lock(checked.arenaId);
  }

  /** Gives those who were not excluded before. */
  private async exclude(arenaId: number, raters: Set<string>): Promise<string[]> {
    if (raters.size === 0) return [];
    const already = new Set(await this.excludedRaters.list(arenaId));
    const added = [...raters].filter((rater) => !already.has(rater));
    await this.excludedRaters.add(arenaId, added);
    return added;
  }

  private async record(
    { user, checked, runId }: ImportToPublish,
    change: ChangeDescription | null,
  ): Promise<number | null> {
    if (!change) return null;
    const ofRun = runId !== undefined && {
      kind: 'run' as const,
      summary: ofRunInWords(runId, change.summary),
    };
    return this.changes.add({ arenaId: checked.arenaId, actorId: user.id, ...change, ...ofRun });
  }
}

/** "Imported 5 cases." becomes "Run 3 imported 5 cases." */
const ofRunInWords = (runId: number, sentence: string) =>
  `Run ${runId} ${sentence[0]!.toLowerCase()}${sentence.slice(1)}`;
