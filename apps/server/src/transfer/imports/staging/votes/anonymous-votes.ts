import type { Lined, VoteRow } from '@tiebreak/contracts';
import { fingerprint } from '@tiebreak/judging';
import type { ReceivedFile } from '../../receiving/received-file';
import { isOwnCase } from '../cases/case-rules';
import { likelyOverlap, type VoteSequence } from './likely-overlap';
import type { AnonymousVote } from './staged-votes.repository';
import type { KeyedVote } from './vote.mapper';

const DAY_MS = 86_400_000;
/** A file may begin with up to this many answers of an earlier one by chance. Their times then decide. */
const LONGEST_BY_CHANCE = 20;

type StoredMatch = Pick<AnonymousVote, 'importId' | 'kind'>;

/** Stored already, and found by its time or by its place in the file; or not to be stored. Undefined for a new vote. */
type Recognition = StoredMatch | 'by-place' | 'left-out' | undefined;

const isAnonymous = (row: VoteRow) => row.voter === undefined || (row.case ?? row.prompt) === undefined;

/** A bare date is shared by many votes, so it does not tell one from another. */
const hasTimeOfDay = (time: number | undefined) => time !== undefined && time % DAY_MS !== 0;

export function identityOf(
  vote: VoteRow | KeyedVote,
  caseKey: string | undefined,
  time: number | undefined,
): string {
  const { turn, trial, modelA, modelB, winner, preference, criterion, repeat, revision, voter } = vote;
  const battle = [caseKey === undefined || isOwnCase(caseKey) ? '' : caseKey, turn, trial, modelA, modelB];
  const answer = [winner, preference ?? null, criterion ?? '', repeat ?? 0, revision ?? '', voter ?? null];
  // One is kept for each stored vote. A slice of the hash's text would keep all of that text alive.
  return Buffer.from(fingerprint([...battle, ...answer, time ?? null]), 'hex').toString('latin1', 0, 12);
}

/** Compares votes that lack a voter or a case with those of earlier imports. No index of the store can. */
export class AnonymousVotes {
  private readonly timed = new Map<string, StoredMatch[]>();
  private readonly numbers = new Map<string, number>();
  /** By import. */
  private readonly storedUntimed = new Map<number, VoteSequence>();
  /** By import: whether all its anonymous votes have a time of day. */
  private readonly isAllTimed = new Map<number, boolean>();
  private readonly freshUntimed = new Map<ReceivedFile, { line: number; votes: VoteSequence }>();

  /** `stored` is read once, and only if a row needs it. */
  constructor(
    private readonly stored: AsyncGenerator<AnonymousVote[]>,
    private readonly findCases: (rows: Lined<VoteRow>[]) => Promise<string[][]>,
  ) {}

  /** `offset` is the place of the first row among the file's votes. */
  async recognise(file: ReceivedFile, offset: number, rows: Lined<VoteRow>[]): Promise<Recognition[]> {
    const { votes, knownVotes, knownWithJudges, repeatedImports, withoutJudges } = file;
    const byPlace = rows.map((row, index): Recognition => {
      if (withoutJudges && row.kind === 'judge') return 'left-out';
      return file.isKnown(offset + index, row) ? 'by-place' : undefined;
    });
    const mayBeChance = knownVotes <= LONGEST_BY_CHANCE;
    if ((votes === knownWithJudges && !mayBeChance) || !rows.some(isAnonymous)) return byPlace;
    for await (const page of this.stored) for (const vote of page) this.remember(vote);
    if (this.isAllTimed.size === 0) return byPlace;
    const timesDecide = mayBeChance && repeatedImports.every((id) => this.isAllTimed.get(id) !== false);
    const cases = await this.findCases(rows);

    return rows.map((row, index) => {
      if (!isAnonymous(row) || byPlace[index] === 'left-out') return byPlace[index];
      const [caseKey] = cases[index]!;
      const time = row.votedAt === undefined ? undefined : Date.parse(row.votedAt);
      const isTimed = hasTimeOfDay(time);
      // A stored vote answers for one row only.
      const match = isTimed ? this.timed.get(identityOf(row, caseKey, time))?.pop() : undefined;
      if (byPlace[index] && (match || !isTimed || !timesDecide)) return 'by-place';
      if (match || this.storedUntimed.size === 0) return match;
      // A vote with a time may have been stored without it.
      const number = this.numberOf(identityOf(row, caseKey, isTimed ? undefined : time));
      if (!this.freshUntimed.has(file)) this.freshUntimed.set(file, { line: row.line, votes: [] });
      this.freshUntimed.get(file)!.votes.push(number);
      return undefined;
    });
  }

  /** The files whose new votes look like those of an earlier import, other than one that they begin with. */
  likelyOverlaps(): { file: ReceivedFile; line: number; shared: number }[] {
    return [...this.freshUntimed].flatMap(([file, { line, votes }]) => {
      const shared = [...this.storedUntimed]
        .filter(([importId]) => !file.repeatedImports.includes(importId))
        .map(([, stored]) => likelyOverlap(stored, votes))
        .find((count) => count > 0);
      return shared === undefined ? [] : { file, line, shared };
    });
  }

  private numberOf(identity: string): number {
    if (!this.numbers.has(identity)) this.numbers.set(identity, this.numbers.size);
    return this.numbers.get(identity)!;
  }

  private remember(vote: AnonymousVote): void {
    const { importId, kind } = vote;
    const time = vote.votedAt?.getTime();
    const identity = identityOf(vote, vote.caseKey, time);
    this.isAllTimed.set(importId, hasTimeOfDay(time) && this.isAllTimed.get(importId) !== false);
    // An archived vote is known too, or it would come back for a text that its voter never saw.
    if (hasTimeOfDay(time)) append(this.timed, identity, { importId, kind });
    else if (vote.current && !vote.isEvent) append(this.storedUntimed, importId, this.numberOf(identity));
  }
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
