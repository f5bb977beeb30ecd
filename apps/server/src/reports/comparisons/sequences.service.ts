import { Injectable } from '@nestjs/common';
import type { SequenceRequest, SequenceState } from '@tiebreak/contracts';
import { keepGroupsTogether } from '@tiebreak/scheduling';
import type { Sequence } from '@tiebreak/stats';
import type { ArenaView } from '../../arenas/arena-view';
import { CasesRepository } from '../../arenas/records/cases.repository';
import { LIVE } from '../../arenas/records/record-source';
import {
  importedSequence,
  progressOf,
  type SortedPair,
  sortedPair,
  type StoredSequence,
} from './sequence-progress';
import { SequencesRepository } from './sequences.repository';

const arenaOf = (run: ArenaView): ArenaView => ({ ...run, source: LIVE, run: undefined });

const isSamePair = (x: SortedPair, y: SortedPair) => x.first === y.first && x.second === y.second;

/** The orders in which gates that may stop early judge their cases. */
@Injectable()
export class SequencesService {
  constructor(
    private readonly sequences: SequencesRepository,
    private readonly cases: CasesRepository,
  ) {}

  /** Stores a run's order. Cases that the pair has had in the arena keep their places, so no new seed redraws them. */
  async begin(
    run: ArenaView,
    { baseline, candidate, cases: drawn }: SequenceRequest,
  ): Promise<SequenceState> {
    const wanted = new Set(drawn);
    const earlier = await this.findEarlier(run, [baseline, candidate]);
    const kept = earlier?.cases.filter((name) => wanted.has(name)) ?? [];
    const cases = keepGroupsTogether(kept, drawn, await this.cases.loadGroups(run.id, run.source));
    await this.sequences.save(run, sortedPair([baseline, candidate]), cases);
    const ended = new Set(earlier?.ended);
    return { cases, ended: cases.filter((name) => ended.has(name)) };
  }

  /** For a run that is no gate. Where it has votes that a gate has looked at early, it keeps the wider interval. */
  async inherit(run: ArenaView): Promise<void> {
    const { contestants } = run.run!.setup;
    for (const { first, second } of await this.listStored(arenaOf(run))) {
      if (!contestants.has(first) || !contestants.has(second)) continue;
      const earlier = await this.findEarlier(run, [first, second]);
      if (!earlier?.ended.length) continue;
      const own = new Set(await this.cases.listKeys(run.id, run.source));
      const cases = earlier.cases.filter((name) => own.has(name));
      await this.sequences.save(run, { first, second }, cases, earlier.ended);
    }
  }

  /** The pair's order in a run's arena, if it has one. A case has ended there only if the run has its votes. */
  async findEarlier(run: ArenaView, pair: string[]): Promise<SequenceState | undefined> {
    const [inArena] = await this.load(arenaOf(run), pair);
    // On a branch, an order may also come with the config's own files.
    const sequence = inArena ?? (await this.load(run, pair))[0];
    if (!sequence) return undefined;
    const { cases, finished, ahead = [] } = sequence;
    const judged = await this.sequences.listJudgedCases(run, pair);
    // A case on which one side failed has ended with no vote, so all count up to the last that has one.
    const ended = [...cases.slice(0, finished), ...ahead];
    return { cases, ended: ended.slice(0, ended.findLastIndex((name) => judged.has(name)) + 1) };
  }

  /**
   * That of one pair, or all. Call it before the votes are read, so that no case is taken for finished while some
   * of its votes are missing.
   */
  async load(arena: ArenaView, pair?: string[]): Promise<Sequence[]> {
    const stored = await this.listStored(arena, pair && sortedPair(pair));
    if (stored.length === 0) return [];
    const contestants = stored.flatMap(({ first, second }) => [first, second]);
    const sweeps = await this.sequences.listJudgingSweeps(arena, contestants);
    const groups = await this.cases.loadGroups(arena.id, arena.source);
    const gone = await this.sequences.listGoneCases(arena);
    return stored.map((sequence) => progressOf(sequence, sweeps, groups, gone));
  }

  /** The arena's own orders, and for other pairs those that an import has brought. */
  private async listStored(arena: ArenaView, pair?: SortedPair): Promise<StoredSequence[]> {
    const own = await this.sequences.listOwn(arena, pair);
    const imported = (await this.sequences.listImported(arena))
      .map(importedSequence)
      .filter((one) => (!pair || isSamePair(one, pair)) && !own.some((other) => isSamePair(one, other)));
    return [...own, ...imported];
  }
}
