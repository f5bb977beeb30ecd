import type { Lined, VoteRow } from '@tiebreak/contracts';
import type { Spool } from '../../receiving/spool';
import { identityOf } from './anonymous-votes';
import type { KeyedVote } from './vote.mapper';

/** The human votes that an import's files hold. Each answers for one stored vote. */
export class StatedVotes {
  private readonly left = new Map<string, number>();

  static async read(
    votes: Spool<VoteRow>,
    findCases: (rows: Lined<VoteRow>[]) => Promise<string[][]>,
  ): Promise<StatedVotes> {
    const stated = new StatedVotes();
    for await (const { rows: all } of votes) {
      const rows = all.filter(({ kind }) => kind === 'human');
      const cases = await findCases(rows);
      for (const [at, row] of rows.entries()) {
        // A second vote in one file is stored as a repeat.
        const identity = identityOf({ ...row, repeat: 0 }, cases[at]![0], undefined);
        stated.left.set(identity, (stated.left.get(identity) ?? 0) + 1);
      }
    }
    return stated;
  }

  get isEmpty(): boolean {
    return this.left.size === 0;
  }

  take(vote: KeyedVote): boolean {
    const identity = identityOf({ ...vote, repeat: 0 }, vote.caseKey, undefined);
    const count = this.left.get(identity) ?? 0;
    if (count > 1) this.left.set(identity, count - 1);
    else this.left.delete(identity);
    return count > 0;
  }
}
