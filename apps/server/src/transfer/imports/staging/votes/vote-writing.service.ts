import { Injectable } from '@nestjs/common';
import { Transactional } from '@nestjs-cls/transactional';
import { advised, type VoterKind } from '@tiebreak/contracts';
import { ROWS_IN_A_TRANSACTION } from '../../receiving/received-import';
import type { StagedFile } from '../staged-file';
import type { StagedImport } from '../staged-import';
import { StagedRecordsRepository } from '../staged-records.repository';
import { nextRepeat, repeatsAmong, sameAnswer } from './repeats';
import { RulingStagingService } from './ruling-staging.service';
import { StagedVotesRepository } from './staged-votes.repository';
import type { VoteFields, KeyedVote } from './vote.mapper';

/** Inserts an import's votes, and settles their conflicts with stored ones. */
@Injectable()
export class VoteWritingService {
  constructor(
    private readonly votes: StagedVotesRepository,
    private readonly records: StagedRecordsRepository,
    private readonly rulings: RulingStagingService,
  ) {}

  @Transactional()
  async insert(
    staged: StagedImport,
    file: StagedFile,
    given: VoteFields[],
    repeatedImports: number[],
  ): Promise<void> {
    await this.records.commitWithoutFlush();
    const votes = await this.rulings.settle(staged, file, given, repeatedImports);
    const named = votes.filter(({ voter }) => voter !== null);
    if (named.length === 0) {
      // Anonymous votes never collide.
      await this.records.write('votes', { owner: file, supersededIds: [], added: votes });
      staged.counts.votes.added += votes.length;
      return;
    }
    const inserted = await this.votes.insertUnlessCast(votes);
    staged.counts.votes.added += inserted.length;
    if (inserted.length < votes.length) await this.settleCollisions(staged, file, named, new Set(inserted));
  }

  /** Where a file now calls a voter a judge and not a human, or the reverse, all their imported votes follow. */
  async correctKinds(staged: StagedImport): Promise<void> {
    const restated = staged.restatedKinds.list();
    if (restated.length === 0) return;
    for (const { at, ids } of await this.votes.findOfOtherKind(staged, restated)) {
      const { file, line, voter, kind } = restated[at]!;
      if (!staged.mayReplace) {
        staged.refuse(file, line, otherKind(voter, kind));
        continue;
      }
      for (let from = 0; from < ids.length; from += ROWS_IN_A_TRANSACTION)
        await this.copyAs(kind, file, ids.slice(from, from + ROWS_IN_A_TRANSACTION));
      const counts = staged.counts.votes;
      counts.known = Math.max(0, counts.known - ids.length);
      counts.replaced += ids.length;
    }
  }

  @Transactional()
  private async copyAs(kind: VoterKind, file: StagedFile, ids: number[]): Promise<void> {
    const added = (await this.votes.load(ids)).map(({ id, ...vote }) => ({
      ...vote,
      kind,
      importId: file.importId,
    }));
    await this.records.write('votes', { owner: file, supersededIds: ids, added });
  }

  /** The database has turned some votes away, because their voter has voted on that battle in that order. */
  private async settleCollisions(
    staged: StagedImport,
    file: StagedFile,
    votes: VoteFields[],
    justInserted: Set<number>,
  ): Promise<void> {
    const repeatsOf = repeatsAmong<KeyedVote & { id?: number }>(
      await this.votes.findAlike(staged.arenaId, votes),
    );
    const counts = staged.counts.votes;
    const supersededIds: number[] = [];
    const added: VoteFields[] = [];

    for (const vote of votes) {
      const repeats = repeatsOf(vote);
      const old = repeats.find(({ repeat }) => repeat === vote.repeat)!;
      if (justInserted.delete(old.id!)) continue;
      const overrides = staged.overrides(old) && (old.kind !== vote.kind || !sameAnswer(old, vote));
      if (old.kind !== vote.kind && !overrides) staged.restatedKinds.add(file, vote);
      if (old.importId === file.importId) {
        // Twice in one file is a second vote, as it is when the file is ranked directly.
        const again = { ...vote, repeat: nextRepeat(repeats) };
        repeats.push(again);
        added.push(again);
        counts.added++;
      } else if (
        !overrides &&
        (vote.winner === 'error' || repeats.some((other) => sameAnswer(other, vote)))
      ) {
        counts.known++;
      } else if (overrides || old.winner === 'error' || (staged.mayReplace && !staged.brought(old))) {
        supersededIds.push(old.id!);
        repeats[repeats.indexOf(old)] = vote;
        added.push(vote);
        counts[old.winner === 'error' ? 'updated' : 'replaced']++;
      } else {
        const finding = `"${vote.voter}" has already voted ${old.winner} on this battle in this order. Number a second vote in a "repeat" column.`;
        const cure = 'If it corrects the first, pass --replace.';
        staged.refuse(file, vote.line, staged.brought(old) ? finding : advised(finding, 'replace', cure));
      }
    }
    await this.records.write('votes', { owner: file, supersededIds, added });
  }
}

function otherKind(voter: string | null, kind: VoterKind) {
  const [stored, flag] = kind === 'judge' ? ['human', 'leave out'] : ['judge', 'pass'];
  return advised(
    `${voter === null ? 'the anonymous voter' : `"${voter}"`} is stored as a ${stored}, but is a ${kind} here.`,
    'replace',
    `Pass --replace to correct the stored votes, or else fix the "kind" column or ${flag} --as-judge.`,
  );
}
