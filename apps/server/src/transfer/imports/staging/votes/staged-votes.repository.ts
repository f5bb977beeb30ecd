import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, Repository } from 'typeorm';
import { isOpen } from '../../../../arenas/archive/archive-entry.entity';
import { isVoteOfEvent, TAKEN_BACK } from '../../../../arenas/history/imports.repository';
import { CURRENT, NEVER_SHOWN } from '../../../../arenas/records/arena-record.entity';
import { VoteEntity } from '../../../../arenas/records/vote.entity';
import { isRuling } from '../../../../arenas/records/vote-rules';
import { Database } from '../../../../platform/store/database';
import type { StagedImport } from '../staged-import';
import type { RestatedKind } from './restated-kinds';
import type { VoteFields, KeyedVote } from './vote.mapper';

const PAGE = 5000;

const HEAD = `id, arena_id AS "arenaId", import_id AS "importId", kind, case_key AS "caseKey", turn, trial,
  model_a AS "modelA", model_b AS "modelB", winner, preference, criterion, repeat, revision, voter`;

const IS_EVENT = `${isVoteOfEvent('votes')} AS "isEvent"`;

/** The imports that have retired something which is still away, or which the import `$3` brings back. */
const RETIRING = `(SELECT archived_by FROM retirements
  WHERE arena_id = $1 AND (${isOpen('retirements')} OR returned_by = ANY($3)))`;

export type AnonymousVote = KeyedVote & {
  id: number;
  importId: number;
  votedAt: Date | null;
  /** Or only retired, so that it would come back beside a copy. */
  current: boolean;
  isEvent: boolean;
};

/** An arena's votes as they would be if the import under way were published. */
@Injectable()
export class StagedVotesRepository {
  constructor(
    @InjectRepository(VoteEntity) private readonly votes: Repository<VoteEntity>,
    private readonly database: Database,
  ) {}

  /** Leaves out a vote whose voter has voted on that battle in that order. Gives the ids of the others. */
  async insertUnlessCast(votes: VoteFields[]): Promise<number[]> {
    const suffix = 'ON CONFLICT DO NOTHING RETURNING id';
    const rows = await this.database.insertRows<VoteEntity, { id: number }>(VoteEntity, votes, suffix);
    return rows.map(({ id }) => id);
  }

  /** The current votes of the same voters on the same cases and contestants, in the same order. */
  findAlike(
    arenaId: number,
    votes: VoteFields[],
  ): Promise<(KeyedVote & { id: number; votedAt: Date | null; isEvent: boolean })[]> {
    const columns = (['caseKey', 'modelA', 'modelB', 'voter'] as const).map((key) =>
      votes.map((vote) => vote[key]),
    );
    return this.database.rows(
      `SELECT ${HEAD}, voted_at AS "votedAt", ${IS_EVENT} FROM votes WHERE arena_id = $1 AND ${CURRENT}
          AND (case_key, model_a, model_b, voter) IN (SELECT * FROM unnest($2::text[], $3::text[], $4::text[], $5::text[]))`,
      [arenaId, ...columns],
    );
  }

  /** The votes of earlier imports that have no voter or no case, archived ones too. */
  async *pagesOfAnonymous({ arenaId, importIds }: StagedImport): AsyncGenerator<AnonymousVote[]> {
    for (let after = 0; ;) {
      const page = await this.database.rows<AnonymousVote>(
        `SELECT ${HEAD}, voted_at AS "votedAt", coalesce(${CURRENT} OR replaced_by IN ${RETIRING}, false) AS current,
                ${IS_EVENT}
           FROM votes WHERE arena_id = $1 AND id > $2 AND import_id <> ALL($3)
            AND (voter IS NULL OR case_key LIKE 'row-%') AND NOT ${NEVER_SHOWN} AND NOT ${TAKEN_BACK}
          ORDER BY id LIMIT ${PAGE}`,
        [arenaId, after, importIds],
      );
      yield page;
      if (page.length < PAGE) return;
      after = page.at(-1)!.id;
    }
  }

  /** The current human votes, or those with these ids. */
  async *pagesOfHuman(arenaId: number, ids?: number[]): AsyncGenerator<(KeyedVote & { id: number })[]> {
    for (let at = 0; ids && at < ids.length; at += PAGE)
      yield this.database.rows<KeyedVote & { id: number }>(`SELECT ${HEAD} FROM votes WHERE id = ANY($1)`, [
        ids.slice(at, at + PAGE),
      ]);
    for (let after = 0; !ids;) {
      const page = await this.database.rows<KeyedVote & { id: number }>(
        `SELECT ${HEAD} FROM votes WHERE arena_id = $1 AND id > $2 AND kind = 'human' AND ${CURRENT}
          ORDER BY id LIMIT ${PAGE}`,
        [arenaId, after],
      );
      yield page;
      if (page.length < PAGE) return;
      after = page.at(-1)!.id;
    }
  }

  /** The votes of earlier imports that contradict each entry. `at` is an index into `restated`. */
  findOfOtherKind(
    { arenaId, importIds }: StagedImport,
    restated: RestatedKind[],
  ): Promise<{ at: number; ids: number[] }[]> {
    const stated = restated.map(({ voter, kind, imports }, at) => {
      return { at, name: voter ?? '', kind, imports: voter ? [] : imports };
    });
    return this.database.rows(
      `SELECT at, json_agg(id ORDER BY id) AS ids
         FROM votes JOIN jsonb_to_recordset($3) AS stated (at int, name text, kind text, imports int[])
           ON coalesce(voter, '') = name AND votes.kind <> stated.kind AND (name <> '' OR import_id = ANY(imports))
        WHERE arena_id = $1 AND ${CURRENT} AND import_id <> ALL($2) AND NOT ${isRuling('votes')}
          AND NOT ${isVoteOfEvent('votes')}
        GROUP BY at ORDER BY at`,
      [arenaId, importIds, JSON.stringify(stated)],
    );
  }

  load(ids: number[]): Promise<VoteEntity[]> {
    return this.votes.find({ where: { id: Any(ids) }, order: { id: 'ASC' } });
  }
}
