import { Injectable } from '@nestjs/common';
import { insertStatement } from '@tiebreak/database';
import { CURRENT, CURRENT_IN_INDEX, UNPUBLISHED } from '../../arenas/records/arena-record.entity';
import { VOTE_KEY_COLUMNS } from '../../arenas/records/record-source';
import { IS_ANSWER } from '../../arenas/records/response.mapper';
import { VOTE_KEY, VoteEntity } from '../../arenas/records/vote.entity';
import { Database } from '../../platform/store/database';
import { IN_ARENA } from '../stages/in-arena';
import { listVotes } from './run-rows.repository';
import type { RunTarget } from './run-target';
import { isOnSameTexts } from './same-texts';

/** What the arena has where a run's new vote would stand. */
export interface VotePlaceInArena {
  /** It has the same texts, and knows the judge. */
  fits: boolean;
  /** The vote that is there, or that an import is about to put there. */
  taken: { id: number; failed: boolean } | null;
}

const GIVEN_FIELDS = [...VOTE_KEY.slice(1), 'settledBy'] as const;
const GIVEN_TYPES = ['text', 'text', 'text', 'int', 'int', 'text', 'text', 'text', 'int', 'text'];
const GIVEN = `unnest(${GIVEN_TYPES.map((type, at) => `$${at + 2}::${type}[]`).join()})
  WITH ORDINALITY AS given(${VOTE_KEY_COLUMNS}, settled_by, at)`;
const GIVEN_KEY = VOTE_KEY_COLUMNS.replace(/\w+/g, 'given.$&');

/** The current votes, also those of an import under way, and those that it is about to replace. */
const TAKING_A_PLACE = `(SELECT * FROM votes WHERE ${CURRENT_IN_INDEX}
  UNION ALL SELECT * FROM votes WHERE EXISTS ${UNPUBLISHED} AND retracted_at IS NULL AND replaced_by IN ${UNPUBLISHED})`;

@Injectable()
export class RunVotesRepository {
  constructor(private readonly database: Database) {}

  /** Whether the arena shows the very rows of all the run's cases and answers, under the same names. */
  async showsAllTexts({ id }: RunTarget): Promise<boolean> {
    const hasOther = (noun: string, test: string) => `EXISTS (
      SELECT FROM run_${noun}s AS listed, LATERAL (SELECT * FROM ${noun}s WHERE id = ${noun}_id OFFSET 0) AS stored
       WHERE run_id = $1 AND ${test})`;
    const { differs } = await this.database.row<{ differs: boolean }>(
      `SELECT ${hasOther('case', `NOT (${CURRENT})`)}
           OR ${hasOther('response', `${IS_ANSWER} AND NOT (${CURRENT} AND stored.contestant = listed.contestant)`)} AS differs`,
      [id],
    );
    return !differs;
  }

  /** One for each vote, in order. */
  findPlaces(
    { id, arenaId }: RunTarget,
    votes: Partial<VoteEntity>[],
    showsAllTexts: boolean,
  ): Promise<VotePlaceInArena[]> {
    return this.database.rows(
      `SELECT (voter, revision) IN (SELECT name, revision FROM judges WHERE arena_id = $1)
                AND ${showsAllTexts ? 'true' : isOnSameTexts('given', id)} AS fits,
              (SELECT json_build_object('id', id, 'failed', winner = 'error' AND coalesce(import_id, 0) NOT IN ${UNPUBLISHED})
                 FROM ${TAKING_A_PLACE} AS votes
                WHERE ${IN_ARENA} AND (${VOTE_KEY_COLUMNS}) = (${GIVEN_KEY}) LIMIT 1) AS taken
         FROM ${GIVEN} ORDER BY at`,
      [arenaId, ...GIVEN_FIELDS.map((field) => votes.map((vote) => vote[field as keyof VoteEntity]))],
    );
  }

  /** Stores them, and lists them as the run's. A unique index keeps a second copy of a vote out of that list. */
  async add({ id }: RunTarget, votes: Partial<VoteEntity>[]): Promise<void> {
    const { sql, values } = insertStatement(this.database.manager, VoteEntity, votes);
    await this.database.rows(
      `WITH added AS (${sql} RETURNING id, ${VOTE_KEY_COLUMNS})
       ${listVotes('added', `$${values.length + 1}`)} ON CONFLICT DO NOTHING`,
      [...values, id],
    );
  }

  /** Takes them out of the arena, so that undoing the run brings them back. Gives how many were in it. */
  async retract({ importId }: RunTarget, ids: number[]): Promise<number> {
    if (ids.length === 0) return 0;
    return this.database.change(
      `UPDATE votes SET retracted_at = now(), replaced_by = $2
        WHERE id = ANY($1) AND (${CURRENT} OR retracted_at IS NULL AND replaced_by IN ${UNPUBLISHED})`,
      [ids, importId],
    );
  }
}
