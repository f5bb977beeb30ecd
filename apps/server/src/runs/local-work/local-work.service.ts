import { Injectable } from '@nestjs/common';
import { Transactional } from '@nestjs-cls/transactional';
import { CASES_IN_A_REQUEST, hasFiles, InputError } from '@tiebreak/contracts';
import type { Contestant, LocalResponse, LocalWorkPreview } from '@tiebreak/contracts';
import type { Input, Output } from '@tiebreak/contracts/api';
import type { ArenaView } from '../../arenas/arena-view';
import { ArenasRepository } from '../../arenas/arenas.repository';
import { ArenasService } from '../../arenas/arenas.service';
import { ArtifactsService } from '../../arenas/files/artifacts.service';
import { FilesService } from '../../arenas/files/files.service';
import { SentFiles } from '../../arenas/files/sent-files';
import { CasesRepository } from '../../arenas/records/cases.repository';
import { LIVE } from '../../arenas/records/record-source';
import { type ResponseFields, toResponseFields } from '../../arenas/records/response.mapper';
import { pagesByBytes } from '../../arenas/records/text-pages';
import { revisionOfContestant } from '../../arenas/setup/stored-setup';
import { RunChangesService } from '../records/run-changes.service';
import { RunResponsesService } from '../records/run-responses.service';
import { judgeRevisionsOf } from '../run-plan';
import { LocalWorkRepository } from './local-work.repository';

/** As much of the work as fits in one response, and how many of the cases that were asked about it covers. */
function firstPage<Work extends { case: string; bytes: number }>(work: Work[], asked: string[]) {
  const [page = []] = pagesByBytes(work, ({ bytes }) => bytes);
  const next = work[page.length];
  return { page, keys: page.map((one) => one.case), covered: next ? asked.indexOf(next.case) : asked.length };
}

/** Tells the command line what its local commands have left to do, and stores their results. The server itself never runs one. */
@Injectable()
export class LocalWorkService {
  constructor(
    private readonly work: LocalWorkRepository,
    private readonly arenas: ArenasService,
    private readonly cases: CasesRepository,
    private readonly locks: ArenasRepository,
    private readonly changes: RunChangesService,
    private readonly responses: RunResponsesService,
    private readonly files: FilesService,
    private readonly artifacts: ArtifactsService,
  ) {}

  async missing(
    arena: string,
    runId: number,
    request: Input<'listMissingResponses'>['body'],
  ): Promise<Output<'listMissingResponses'>> {
    const run = await this.arenas.view(arena, runId);
    const { page, keys, covered } = firstPage(await this.work.findMissingTrials(run, request), request.cases);
    const cases = await this.work.loadCases(run, keys);
    const items = page.flatMap((one) => one.trials.map((trial) => ({ ...cases.get(one.case)!, trial })));
    return { covered, items };
  }

  /** For a dry run, which has no run to ask `missing` about. */
  async preview(
    rows: Pick<ArenaView, 'id' | 'source'>,
    contestants: Pick<Contestant, 'name' | 'trials'>[],
    cases: string[],
  ): Promise<LocalWorkPreview> {
    const bytes = new Map<string, number>();
    const missing: LocalWorkPreview['missing'] = [];
    for (const { name: contestant, trials = 1 } of contestants) {
      const own = { contestant, responses: 0, cases: [] as string[] };
      for (let at = 0; at < cases.length; at += CASES_IN_A_REQUEST) {
        const request = { contestant, trials, cases: cases.slice(at, at + CASES_IN_A_REQUEST) };
        for (const work of await this.work.findMissingTrials(rows, request)) {
          own.responses += work.trials.length;
          own.cases.push(work.case);
          bytes.set(work.case, work.bytes / work.trials.length);
        }
      }
      missing.push(own);
    }
    const [page = []] = pagesByBytes(bytes.keys(), (key) => bytes.get(key)!);
    return { missing, cases: [...(await this.work.loadCases(rows, page)).values()] };
  }

  async unverified(
    arena: string,
    runId: number,
    request: Input<'listUnverifiedResponses'>['body'],
  ): Promise<Output<'listUnverifiedResponses'>> {
    const run = await this.arenas.view(arena, runId);
    const onFiles = request.onFiles ? await this.listOnFiles(run, request.cases) : [];
    const { page, keys, covered } = firstPage(
      await this.work.findUnverified(run, request, onFiles),
      request.cases,
    );
    if (page.length === 0) return { covered, items: [] };
    const cases = await this.work.loadCases(run, keys);
    const responses = await this.work.loadResponses(
      run,
      page.flatMap(({ responseIds }) => responseIds),
    );
    const items = responses.map((response) => ({
      ...cases.get(response.case)!,
      isOnFiles: onFiles.includes(response.case),
      response,
    }));
    return { covered, items };
  }

  /** A rival that this run leaves out counts too, since the arena compares the scores. */
  private async listOnFiles({ id, source }: ArenaView, cases: string[]): Promise<string[]> {
    return [
      ...(await this.cases.listOnFiles(id, source, cases)),
      ...(await this.cases.listOnFiles(id, LIVE, cases)),
    ];
  }

  /** Sending the same again changes nothing that a report shows. */
  add(arena: string, runId: number, responses: LocalResponse[]): Promise<void> {
    return this.arenas.exclusively(arena, async () => {
      const run = await this.arenas.view(arena, runId);
      const { contestants } = run.run!.setup;
      const fields = (await this.takeFiles(run, responses)).map((row) => {
        const contestant = contestants.get(row.contestant);
        if (contestant) return toResponseFields(row.case, row, contestant);
        throw new InputError('unknown-contestant', `Run ${runId} has no contestant "${row.contestant}".`);
      });
      await this.store(run, fields);
    });
  }

  private async takeFiles(run: ArenaView, responses: LocalResponse[]): Promise<LocalResponse[]> {
    const withFiles = responses.filter(
      ({ content }) => typeof content !== 'string' && content.some(hasFiles),
    );
    if (withFiles.length === 0) return responses;
    const cases = await this.work.loadCases(
      run,
      withFiles.map((row) => row.case),
    );
    // A case that was deleted meanwhile must leave no file behind.
    const rows = withFiles.filter((row) => cases.has(row.case));
    const others = responses.filter((row) => !withFiles.includes(row));
    const sent = new SentFiles();
    sent.takeFromRows(rows);
    await this.files.store(run.id, sent.drain());
    const fault = (
      await this.files.findFaults(
        run.id,
        rows.map(({ content }) => content),
      )
    ).find(Boolean);
    if (fault) throw new InputError('bad-file', `A response cannot be stored: ${fault}`);
    for (const row of rows)
      row.content = await this.artifacts.complete(run.id, row.content, cases.get(row.case)!.content.files);
    return [...others, ...rows];
  }

  @Transactional()
  private async store({ id: arenaId, run }: ArenaView, responses: ResponseFields[]): Promise<void> {
    const { id, setup } = run!;
    // A rater's vote on a text that is replaced here must be stored before, or refused after.
    await this.locks.lock(arenaId);
    const target = await this.changes.begin(arenaId, id);
    if (target.hasEnded) throw new InputError('run-ended', `Run ${id} has ended. Run the command again.`);
    const contestants = Object.fromEntries(
      [...setup.contestants].map(([name, contestant]) => [name, revisionOfContestant(contestant)]),
    );
    const revisions = { contestants, judges: judgeRevisionsOf(setup) };
    await this.changes.end(target, await this.responses.add(target, responses, revisions));
  }
}
