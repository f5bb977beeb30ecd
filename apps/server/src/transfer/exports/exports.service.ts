import { Injectable } from '@nestjs/common';
import type { Content, ExportQuery, ExportTable, VoteRow } from '@tiebreak/contracts';
import { filesIn, InputError, preferenceQuerySchema } from '@tiebreak/contracts';
import { CASE_LAYOUT, RESPONSE_LAYOUT, VOTE_AND_EVIDENCE_LAYOUT, VOTE_LAYOUT } from '@tiebreak/formats';
import { type Layout, tableOf, writeTable } from '@tiebreak/formats';
import { ArenasService } from '../../arenas/arenas.service';
import { FilesService } from '../../arenas/files/files.service';
import { ImportsRepository } from '../../arenas/history/imports.repository';
import { CasesRepository } from '../../arenas/records/cases.repository';
import { pagesByBytes } from '../../arenas/records/text-pages';
import { ComparisonsService, type ExportedEvidence } from '../../reports/comparisons/comparisons.service';
import { withEvidence } from './evidence-rows';
import { type ExportScope, ExportsRepository } from './exports.repository';
import { PreferencesService } from './preferences/preferences.service';

export interface ExportedFile {
  /** How many cases had their texts left out. */
  hiddenCases: number;
  chunks: AsyncGenerator<string | Uint8Array>;
}

@Injectable()
export class ExportsService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly imports: ImportsRepository,
    private readonly cases: CasesRepository,
    private readonly comparisons: ComparisonsService,
    private readonly records: ExportsRepository,
    private readonly preferences: PreferencesService,
    private readonly files: FilesService,
  ) {}

  async export(name: string, table: ExportTable, query: ExportQuery): Promise<ExportedFile> {
    if (table !== 'preferences') refusePreferenceOptions(table, query);
    const { format, ...options } = query;
    const arena = await this.arenas.view(name, query.run);
    const scope = { ...options, view: arena };
    const published = await this.imports.lastPublication(arena.id);
    // No import changes a run's rows, and a branch's import leaves the arena's version as it was.
    const hasChanged = async () =>
      !arena.run &&
      (await this.imports.lastPublication(arena.id)) !== published &&
      (await this.arenas.byName(name)).dataVersion !== arena.dataVersion;
    const write = <Row>(layout: Layout<Row>, pages: AsyncIterable<Row[]>) =>
      writeTable(format, tableOf(layout, unlessChanged(pages, hasChanged)));
    const files = {
      cases: () => write(CASE_LAYOUT, this.withData(arena.id, this.records.casePages(scope))),
      responses: () => write(RESPONSE_LAYOUT, this.withData(arena.id, this.records.responsePages(scope))),
      votes: async () => write(...(await this.voteTable(scope))),
      preferences: async () => write(...(await this.preferences.table(scope))),
    };
    const hiddenCases = options.includeHidden ? 0 : await this.records.countHiddenCases(arena);
    const chunks = await files[table]();
    // Evidence may take seconds to gather, and nothing is sent yet, so an import in that time need not end the export.
    return (await hasChanged()) ? this.export(name, table, query) : { hiddenCases, chunks };
  }

  /** Each row has all its files' bytes, so that any part of an export can be imported. */
  private async *withData<Row extends { content: Content }>(arenaId: number, pages: AsyncIterable<Row[]>) {
    const bytesOfFiles = ({ content }: Row) => filesIn(content).reduce((sum, { size }) => sum + size, 0);
    for await (const rows of pages) {
      for (const page of pagesByBytes(rows, bytesOfFiles)) {
        const contents = await this.files.withData(
          arenaId,
          page.map(({ content }) => content),
        );
        yield page.map((row, index): Row => ({ ...row, content: contents[index] }));
      }
    }
  }

  private async voteTable(scope: ExportScope): Promise<[Layout<VoteRow>, AsyncIterable<VoteRow[]>]> {
    const { view } = scope;
    const votes = this.records.votePages(scope);
    const pages = scope.pseudonyms ? withPseudonyms(votes) : votes;
    // No gate is on live cases alone.
    const evidence =
      scope.origin !== 'live' && (await this.comparisons.evidence(view, scope.includeHidden === true));
    if (!evidence) return [VOTE_LAYOUT, pages];
    if (scope.pseudonyms) hideRatersInFilter(evidence);
    const groups = await this.cases.loadGroups(view.id, view.source);
    return [VOTE_AND_EVIDENCE_LAYOUT, withEvidence(pages, evidence, groups)];
  }
}

/** A whole table must not pass for a filtered one. */
function refusePreferenceOptions(table: ExportTable, query: ExportQuery): void {
  if (preferenceQuerySchema.keyof().options.every((key) => query[key] === undefined)) return;
  throw new InputError(
    'only-for-preferences',
    `Filters, a least margin and a test share are only for preferences. Leave them out to export the ${table}.`,
  );
}

/** Pages are read in turn, so an import that is published between two of them would be exported by half. */
async function* unlessChanged<Page>(pages: AsyncIterable<Page>, hasChanged: () => Promise<boolean>) {
  yield* pages;
  if (await hasChanged())
    throw new InputError('arena-changed', 'An import changed the arena during the export. Export it again.');
}

/** Raters are numbered in the order of their first votes, which tells nothing of their names. */
async function* withPseudonyms(pages: AsyncIterable<VoteRow[]>): AsyncGenerator<VoteRow[]> {
  const pseudonyms = new Map<string, string>();
  for await (const votes of pages) {
    yield votes.map((vote) => {
      if (vote.kind !== 'human' || !vote.voter) return vote;
      if (!pseudonyms.has(vote.voter)) pseudonyms.set(vote.voter, `rater-${pseudonyms.size + 1}`);
      return { ...vote, voter: pseudonyms.get(vote.voter) };
    });
  }
}

/** A run's `--voter` may name a rater. The stand-in matches nobody, so a gate on the file needs its own `--voter`. */
function hideRatersInFilter({ cases }: ExportedEvidence): void {
  for (const { run } of cases.flatMap(({ evidence }) => evidence)) {
    if (!run?.gate) continue;
    const { options, judges } = run.gate;
    options.voter &&= options.voter.map((name) => (judges.includes(name) ? name : '(hidden by pseudonyms)'));
  }
}
