import { Injectable } from '@nestjs/common';
import { InputError, missingVariableError } from '@tiebreak/contracts';
import { attachmentIn } from '@tiebreak/judging';
import type { CaseGroups } from '@tiebreak/scheduling';
import { missingVariable } from '@tiebreak/text';
import { LRUCache } from 'lru-cache';
import type { ArenaView } from '../../arenas/arena-view';
import { type RecordSource, STAGED } from '../../arenas/records/record-source';
import { CasesRepository } from '../../arenas/records/cases.repository';
import { pagesByBytes } from '../../arenas/records/text-pages';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import type { StoredSetup } from '../../arenas/setup/stored-setup';
import { mayGoCaseByCase, paysCaseByCase } from '../stages/caching/case-by-case';
import { toInquirySpec } from '../stages/inquiry/inquiry';
import { TextsRepository } from '../stages/texts/texts.repository';
import { buildSpec } from './build-spec';
import { isToAnswer } from './cases-to-answer';
import { type SweepSpec, type SweepWork, templatesOf, titleOf } from './sweep-spec';
import { SweepsRepository } from './sweeps.repository';
import { UnseenFilesService } from './unseen-files.service';

/** Turns a request into a spec, or refuses it, and remembers the specs of stored sweeps. */
@Injectable()
export class SweepSpecsService {
  private readonly stored = new LRUCache<number, SweepSpec>({ max: 16 });

  constructor(
    private readonly sweeps: SweepsRepository,
    private readonly setups: SetupRepository,
    private readonly cases: CasesRepository,
    private readonly texts: TextsRepository,
    private readonly unseenFiles: UnseenFilesService,
  ) {}

  async ofSweep(id: number): Promise<SweepSpec> {
    const spec = this.stored.get(id) ?? (await this.sweeps.loadSpec(id));
    this.stored.set(id, spec);
    return spec;
  }

  async forArena(arena: ArenaView, request: SweepWork): Promise<SweepSpec> {
    const { spec } = await this.build(arena.id, await this.setups.load(arena), request, arena.source);
    const generating = spec.callers.flatMap(({ role, settings }) =>
      role === 'contestant' ? settings.name : [],
    );
    await this.refuseAttachments(spec, arena.source, generating);
    await this.refuseMissingVariables(spec, arena.source);
    return { ...spec, runId: arena.run?.id };
  }

  /** For the arena as it would be if the import under way were published. */
  async forStagedImport(arenaId: number, setup: StoredSetup, request: SweepWork) {
    const { spec, groups } = await this.build(arenaId, setup, request, STAGED);
    // The command line goes on to run its local commands, so their contestants are checked too.
    const generating = request.generate === false ? [] : Object.keys(spec.generatedTrials);
    await this.refuseAttachments(spec, STAGED, generating);
    await this.refuseMissingVariables(spec, STAGED);
    return { spec, groups };
  }

  private async build(
    arenaId: number,
    setup: StoredSetup,
    request: SweepWork,
    source: RecordSource,
  ): Promise<{ spec: SweepSpec; groups: CaseGroups }> {
    const groups = await this.cases.loadGroups(arenaId, source);
    const keys = await this.cases.listKeys(arenaId, source);
    const spec = buildSpec(arenaId, setup, keys, groups, request);
    await this.unseenFiles.refuse(spec, source);
    if (!request.inquiry && mayGoCaseByCase(spec))
      spec.caseByCase = paysCaseByCase(spec, await this.texts.caseSizes({ arenaId, source }));
    if (!request.inquiry) return { spec, groups };
    const inquiry = toInquirySpec(request.inquiry, spec.cases);
    return { spec: { ...spec, pairs: [], generatedTrials: {}, inquiry }, groups };
  }

  /** A model would be sent the placeholder itself, and be paid for its answer to that. */
  private async refuseMissingVariables(spec: SweepSpec, source: RecordSource): Promise<void> {
    const users = spec.callers
      .map((caller) => ({ title: titleOf(caller), role: caller.role, templates: templatesOf(spec, caller) }))
      .filter(({ templates }) => missingVariable(templates, {}));
    if (users.length === 0) return;
    const scope = { arenaId: spec.arenaId, source };
    const sizes = await this.texts.caseSizes(scope);
    for (const keys of pagesByBytes(spec.cases.toSorted(), (key) => sizes.get(key) ?? 0)) {
      for (const { key, vars } of await this.texts.loadVars(scope, keys)) {
        for (const { title, role, templates } of users) {
          if (role === 'contestant' && !isToAnswer(key)) continue;
          const missing = missingVariable(templates, vars);
          if (missing) throw missingVariableError(title, missing, key, vars);
        }
      }
    }
  }

  /**
   * Of some attachments only a placeholder is stored. A contestant would answer without having seen them, and cases
   * that differ only in those would share one reply.
   */
  private async refuseAttachments(
    { arenaId, cases }: SweepSpec,
    source: RecordSource,
    generating: string[],
  ): Promise<void> {
    if (generating.length === 0) return;
    const scope = { arenaId, source };
    const sizes = await this.texts.caseSizes(scope);
    const affected: { key: string; contestant: string; kind: string }[] = [];
    for (const keys of pagesByBytes(cases.filter(isToAnswer).sort(), (key) => sizes.get(key) ?? 0)) {
      for (const { content, ...names } of await this.texts.findUnansweredWithAttachment(
        scope,
        keys,
        generating,
      )) {
        const kind = attachmentIn(content);
        if (kind) affected.push({ ...names, kind });
      }
    }
    const [first] = affected;
    if (!first) return;
    const others = affected.length > 1 ? ` (and ${affected.length - 1} more)` : '';
    throw new InputError(
      'case-has-attachment',
      `The case "${first.key}"${others} has an attachment, of which "${first.contestant}" would be sent only the word "[${first.kind}]". ${first.kind === 'image' ? 'Give the image itself, within the limits, in "images" or as a data URL. Or leave' : 'Leave'} such cases out, or import the responses to them.`,
    );
  }
}
