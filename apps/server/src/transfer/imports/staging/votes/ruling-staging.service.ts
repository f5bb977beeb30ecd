import { Injectable } from '@nestjs/common';
import { advised, RULING } from '@tiebreak/contracts';
import type { StagedFile } from '../staged-file';
import type { StagedImport } from '../staged-import';
import { StagedRecordsRepository } from '../staged-records.repository';
import { nextRepeat, repeatsAmong, sameAnswer } from './repeats';
import { StagedVotesRepository } from './staged-votes.repository';
import type { VoteFields, KeyedVote } from './vote.mapper';

/** Without an id, it is yet to be inserted. */
type Ruling = KeyedVote & { id?: number; votedAt: Date | string | null };

const isNamedRuling = ({ lane, voter }: VoteFields) => lane === RULING && voter !== null;
const timeOf = ({ votedAt }: Ruling) => (votedAt === null ? null : new Date(votedAt).getTime());

/** With a new time, a ruling is a change of mind. Without one, it may be a correction or a mistake. */
const contradicts = (ruling: Ruling, old: Ruling) =>
  !sameAnswer(ruling, old) &&
  (ruling.votedAt === null ? ruling.repeat === old.repeat : timeOf(ruling) === timeOf(old));

/** The latest ruling stands, by time and then by id. So none may be taken for an earlier one, or be inserted late. */
@Injectable()
export class RulingStagingService {
  /** The stored rulings that a file's rows have stood for so far. Each does for one row. */
  private readonly restatedIds = new WeakMap<StagedFile, Set<number>>();

  constructor(
    private readonly votes: StagedVotesRepository,
    private readonly records: StagedRecordsRepository,
  ) {}

  /** The votes to insert, in their order: without known or refused rulings, and with a free `repeat` for each other. */
  async settle(
    staged: StagedImport,
    file: StagedFile,
    votes: VoteFields[],
    repeatedImports: number[],
  ): Promise<VoteFields[]> {
    const rulings = votes.filter(isNamedRuling);
    if (rulings.length === 0) return votes;
    const repeatsOf = repeatsAmong<Ruling>(await this.votes.findAlike(staged.arenaId, rulings));
    const restated = this.restatedIds.get(file) ?? new Set<number>();
    this.restatedIds.set(file, restated);
    // The file's first rows, which never come here, stand for the rulings of the imports that it repeats.
    const ofThisFile = new Set<number | null>([file.importId, ...repeatedImports]);
    const supersededIds: number[] = [];

    const fresh = votes.flatMap((vote) => {
      if (!isNamedRuling(vote)) return vote;
      const repeats = repeatsOf(vote);
      const add = (repeat: number) => {
        repeats.push({ ...vote, repeat });
        return { ...vote, repeat };
      };
      if (!repeats.some(({ repeat }) => repeat === vote.repeat)) return add(vote.repeat);
      const earlier = repeats.filter(({ id, importId }) => !ofThisFile.has(importId) && !restated.has(id!));
      const known = earlier.find((old) => sameAnswer(vote, old) && timeOf(vote) === timeOf(old));
      if (known) {
        restated.add(known.id!);
        staged.counts.votes.known++;
        return [];
      }
      const old = earlier.find((one) => contradicts(vote, one));
      if (!old) return add(nextRepeat(repeats));
      if (staged.mayReplace && !staged.brought(old)) {
        supersededIds.push(old.id!);
        repeats.splice(repeats.indexOf(old), 1);
        return add(old.repeat);
      }
      const finding = `"${vote.voter}" has already ruled ${old.winner} on this battle. Give a new ruling a later "voted_at".`;
      const cure = 'If it corrects the first, pass --replace.';
      staged.refuse(file, vote.line, staged.brought(old) ? finding : advised(finding, 'replace', cure));
      return [];
    });

    const replaced = await this.records.supersede('votes', supersededIds, file.importId);
    staged.counts.votes.replaced += replaced;
    // The caller counts all that it inserts as added.
    staged.counts.votes.added -= replaced;
    return fresh;
  }
}
