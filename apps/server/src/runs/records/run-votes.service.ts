import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { VOTE_KEY, type VoteEntity } from '../../arenas/records/vote.entity';
import { RunRowsRepository } from './run-rows.repository';
import type { RunTarget } from './run-target';
import { RunVotesRepository } from './run-votes.repository';

type NewVote = Partial<VoteEntity>;

const keyOf = (vote: NewVote) => JSON.stringify(VOTE_KEY.map((field) => vote[field]));

/** A run keeps every vote of its judges. The arena shows those that are on the texts which it has now. */
@Injectable()
export class RunVotesService {
  /** By sweep and by the arena's latest publication. A sweep has all its texts before its first vote. */
  private readonly showsAllTexts = new LRUCache<string, boolean>({ max: 100 });

  constructor(
    private readonly votes: RunVotesRepository,
    private readonly rows: RunRowsRepository,
  ) {}

  /** `outdated` are the run's votes that these take the place of. True if the arena has changed. */
  async add(run: RunTarget, sweepId: number, given: NewVote[], outdated: number[]): Promise<boolean> {
    if (outdated.length > 0) await this.rows.removeVotes(run.id, outdated);
    const retracted = run.isShown ? await this.votes.retract(run, outdated) : 0;
    // Jobs are delivered at least once.
    const votes = [...new Map(given.map((vote) => [keyOf(vote), vote])).values()];
    if (votes.length === 0) return retracted > 0;

    const shown = run.isShown ? await this.makeRoom(run, sweepId, votes) : [];
    const { importId } = run;
    const rows = votes.map((vote, at) => ({ ...vote, importId, replacedBy: shown[at] ? null : importId }));
    await this.votes.add(run, rows);
    return retracted > 0 || shown.includes(true);
  }

  /** Which of the votes the arena is to show. A vote takes the place of another run's failure, and of nothing else. */
  private async makeRoom(run: RunTarget, sweepId: number, votes: NewVote[]): Promise<boolean[]> {
    // Comparing each vote's texts takes a third of a step's time, and is seldom needed.
    const key = `${sweepId} ${run.lastPublication}`;
    const showsAllTexts = this.showsAllTexts.get(key) ?? (await this.votes.showsAllTexts(run));
    this.showsAllTexts.set(key, showsAllTexts);
    const places = await this.votes.findPlaces(run, votes, showsAllTexts);
    const shown = places.map(
      ({ fits, taken }, at) => fits && (!taken || (taken.failed && votes[at]!.winner !== 'error')),
    );
    await this.votes.retract(
      run,
      places.flatMap(({ taken }, at) => (shown[at] && taken ? taken.id : [])),
    );
    return shown;
  }
}
