import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { type ImportHeader, type ImportPart, type ImportResult, InputError } from '@tiebreak/contracts';
import { Store } from '@tiebreak/database';
import type { User } from '../../access/user';
import type { ArenaEntity } from '../../arenas/arena.entity';
import type { ArenaView } from '../../arenas/arena-view';
import { ArenasRepository } from '../../arenas/arenas.repository';
import { ArenasService } from '../../arenas/arenas.service';
import { ImportsRepository } from '../../arenas/history/imports.repository';
import { UnpublishedImportsRepository } from '../../arenas/history/unpublished-imports.repository';
import { STAGED } from '../../arenas/records/record-source';
import { type CheckedSetup, SetupService } from '../../arenas/setup/setup.service';
import { defaultRubric } from '../../arenas/setup/stored-setup';
import { KeyAddressesService } from '../../calls/keys/key-addresses.service';
import { AskingService } from '../../runs/calibration/asking.service';
import { madeAnew } from '../../runs/run-plan';
import { FormerNamesService } from '../renaming/former-names.service';
import { ReturningService } from '../retiring/returning.service';
import { ConfigRunsService, replacingOf } from './config-runs/config-runs.service';
import { type EffectsRequest, ImportEffectsService } from './effects/import-effects.service';
import { type ImportToPublish, PublishingService } from './publishing.service';
import { ReceivedFile } from './receiving/received-file';
import { ReceivedImport } from './receiving/received-import';
import { StagedImport } from './staging/staged-import';
import { type OnProgress, StagingService } from './staging/staging.service';

/** Rows that an edit of the setup brings along, as part of the same change. */
export interface RowsOfEdit {
  /** Where the history says that they came from. */
  source: string;
  stage(staged: StagedImport): Promise<void>;
}

const ROWS_WORTH_MAINTENANCE = 1000;

/** All or nothing: rows go in unpublished, by short transactions, and one last transaction publishes them. */
@Injectable()
export class ImportsService implements OnApplicationShutdown {
  private readonly running = new Set<Promise<unknown>>();

  constructor(
    private readonly store: Store,
    private readonly arenas: ArenasService,
    private readonly drafts: ArenasRepository,
    private readonly imports: ImportsRepository,
    private readonly unpublished: UnpublishedImportsRepository,
    private readonly setups: SetupService,
    private readonly addresses: KeyAddressesService,
    private readonly staging: StagingService,
    private readonly returning: ReturningService,
    private readonly effects: ImportEffectsService,
    private readonly publishing: PublishingService,
    private readonly runs: ConfigRunsService,
    private readonly formerNames: FormerNamesService,
    private readonly asking: AskingService,
  ) {}

  /** Makes the arena if there is none. An abort of `signal` ends the import with nothing stored. */
  import(
    user: User,
    name: string,
    header: ImportHeader,
    parts: AsyncIterable<ImportPart>,
    onProgress: OnProgress,
    signal?: AbortSignal,
  ): Promise<ImportResult> {
    const result = this.arenas.exclusively(name, async () => {
      const arena = await this.drafts.findOrDraft(name, defaultRubric);
      const received = await ReceivedImport.open();
      try {
        await received.read(parts, await this.formerNames.listFiles(arena.id), header.withoutJudgeVotes);
        return await this.stageAndPublish(user, arena, header, received, onProgress, signal);
      } finally {
        await received.close();
        // First, since deleting a draft with all its rows would be one long statement.
        await this.unpublished.discard(name);
        await this.drafts.deleteDraft(arena.id);
      }
    });
    this.running.add(result);
    return result.finally(() => this.running.delete(result));
  }

  /**
   * For an edit that archives records or brings them back, inside `ArenasService.exclusively`. That is done under
   * the id of an import, so it gets one.
   */
  async archiveAndPublish(edit: ImportToPublish, request: EffectsRequest, rows?: RowsOfEdit) {
    const staged = await this.begin(edit.checked, [new ReceivedFile(rows?.source ?? 'the setup', [])], true);
    const effects = await this.effects.stage(staged, edit.checked, request);
    await rows?.stage(staged);
    const summary = (await this.publishing.publishImport(edit, staged, effects)) ?? '';
    return { summary, archivedVotes: staged.archivedVotes, warnings: staged.warnings };
  }

  /** The connections are closed by now, so each import is clearing up, and needs the store until it has. */
  async onApplicationShutdown(): Promise<void> {
    await Promise.allSettled(this.running);
  }

  private async stageAndPublish(
    user: User,
    arena: ArenaEntity,
    header: ImportHeader,
    received: ReceivedImport,
    onProgress: OnProgress,
    signal?: AbortSignal,
  ): Promise<ImportResult> {
    const { dryRun = false, run, keepHumanVotes } = header;
    refusePruningBranch(header);
    const replacing = replacingOf(header);
    const created = arena.status === 'draft';
    const keyAddresses = await this.addresses.pairsMadeBy(user, header.setup);
    const returning = await this.returning.find(arena, header.setup, received);
    const checked = await this.setups.checkImported(arena, returning.setup, replacing, received.names);
    // So that the estimate counts the responses that the run would make anew.
    if (dryRun) checked.outdated.push(...madeAnew(run ?? {}));
    const staged = await this.begin(checked, received.files, replacing.any, run !== undefined);
    await this.formerNames.check(arena, received, staged);
    let cases: string[] = [];
    const request = { arena, returning, keepHumanVotes };
    const effects = await this.effects.stage(staged, checked, request, async () => {
      cases = await this.staging.stage(staged, received, { isNewArena: created, onProgress, signal });
      return { header, received, cases };
    });
    const { counts, warnings } = staged;
    if (counts.responses.added + counts.votes.added >= ROWS_WORTH_MAINTENANCE)
      await this.store.maintain('cases', 'responses', 'votes');
    const view = stagedView(arena, staged);
    const publication = { user, checked, keyAddresses };
    const config = { header, received, staged, cases, isNewArena: created, signal };
    const { runId, ...preview } = await this.runs.prepare(publication, config, view);
    if (header.calibration) {
      const { scope, ...asked } = header.calibration;
      preview.estimate = await this.asking.estimateOn(view, scope, asked, signal);
    }
    signal?.throwIfAborted();
    if (runId && run?.branch !== undefined) await this.publishing.keepForBranch(publication, staged);
    else if (!dryRun) await this.publishing.publishImport({ ...publication, runId }, staged, effects);
    return {
      arena: arena.name,
      created,
      ...counts,
      archivedVotes: staged.archivedVotes,
      returnedVotes: effects.returnedVotes,
      retired: effects.retiring?.names,
      warnings,
      ...preview,
      runId,
    };
  }

  private async begin(
    checked: CheckedSetup,
    files: ReceivedFile[],
    mayReplace: boolean,
    isConfig = false,
  ): Promise<StagedImport> {
    const imports = await this.imports.addUnpublished(
      files.map(({ name, votes, votesHash, detailsHash }) => {
        return { arenaId: checked.arenaId, file: name, votes, votesHash, detailsHash };
      }),
    );
    const stagedFiles = imports.map(({ id, file }) => ({ importId: id, name: file }));
    return new StagedImport(checked, stagedFiles, mayReplace, isConfig);
  }
}

function stagedView(arena: ArenaEntity, { setup, excludedRaters }: StagedImport): ArenaView {
  const { rubric, settings } = setup;
  // A new arena is still a draft.
  return {
    ...arena,
    status: 'open',
    rubric,
    settings,
    setup,
    source: STAGED,
    staged: { excludedRaters: [...excludedRaters] },
  };
}

function refusePruningBranch({ prune, run }: ImportHeader): void {
  if (!prune || run?.branch === undefined) return;
  throw new InputError(
    'prune-on-branch',
    `This run is on the branch "${run.branch}", which changes nothing in the arena, so it cannot prune it. Leave out --prune here, and pass it on the main line.`,
  );
}
