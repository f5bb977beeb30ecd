import { Injectable } from '@nestjs/common';
import { CASE_FROM_CHAT, type Settler } from '@tiebreak/contracts';
import { firstImportOf } from '../../../arenas/archive/vote-copy.entity';
import { isAmongEvents, isVoteOfEvent } from '../../../arenas/history/imports.repository';
import { CURRENT } from '../../../arenas/records/arena-record.entity';
import { CASE_HAS_TEXT } from '../../../arenas/records/case.entity';
import { pagesByBytes } from '../../../arenas/records/text-pages';
import { isRuling } from '../../../arenas/records/vote-rules';
import { Database } from '../../../platform/store/database';
import type { KeyedVote } from '../staging/votes/vote.mapper';
import type { Leftovers, StoredResponseHead } from './leftovers';

const VOTES_IN_A_SCAN = 20_000;
const ROWS_IN_A_COPY = 2000;

const VOTE_HEAD = `id, case_key AS "caseKey", turn, trial, model_a AS "modelA", model_b AS "modelB", winner,
  preference, voter, criterion, revision, settled_by AS "settledBy"`;

/** The files of votes that came with a config, this one included. */
const CONFIGS_VOTE_FILES = `(SELECT imports.id FROM imports LEFT JOIN changes ON changes.id = change_id
  WHERE imports.arena_id = $1 AND votes > 0 AND (published_at IS NULL OR changes.kind = 'run'))`;

export type StoredVoteHead = KeyedVote & { id: number; settledBy: Settler | null };

/** Who votes in a run, and on whom. An anonymous voter is ''. */
export interface RunNames {
  contestants: string[];
  judges: string[];
  votersInFiles: string[];
}

/** Reads the arena as it would be with a config imported, and copies rows of it with no text leaving the store. */
@Injectable()
export class LeftoversRepository {
  constructor(private readonly database: Database) {}

  async listHiddenCases(arenaId: number): Promise<string[]> {
    const sql = 'SELECT json_agg(case_key) AS list FROM live_cases WHERE arena_id = $1 AND hidden';
    return this.list(sql, [arenaId]);
  }

  /** The keys of the cases that have a text. */
  listCases(arenaId: number): Promise<{ own: string[]; ofEvents: string[] }> {
    const keys = (test: string) => `coalesce(json_agg(case_key) FILTER (WHERE ${test}), '[]')`;
    return this.database.row(
      `SELECT ${keys(`NOT ${isAmongEvents('cases')}`)} AS own, ${keys(isAmongEvents('cases'))} AS "ofEvents"
         FROM cases WHERE arena_id = $1 AND ${CURRENT} AND ${CASE_HAS_TEXT}`,
      [arenaId],
    );
  }

  listCasesFromChats(arenaId: number): Promise<string[]> {
    return this.list(
      `SELECT json_agg(case_key ORDER BY case_key) AS list FROM cases
        WHERE arena_id = $1 AND ${CURRENT} AND case_key ~ '${CASE_FROM_CHAT}'`,
      [arenaId],
    );
  }

  findResponses(arenaId: number, cases: string[], contestants: string[]): Promise<StoredResponseHead[]> {
    return this.database.rows(
      `SELECT stored.* FROM unnest($2::text[]) AS wanted(key), LATERAL (
         SELECT id, case_key AS "caseKey", contestant, trial, status, score, verifications, cost,
                latency_ms AS "latencyMs", input_tokens AS "inputTokens", output_tokens AS "outputTokens",
                ${isAmongEvents('responses')} AS "isEvent"
           FROM responses WHERE arena_id = $1 AND case_key = key AND ${CURRENT} OFFSET 0) AS stored
        WHERE contestant = ANY($3)`,
      [arenaId, cases, contestants],
    );
  }

  findVotesOn(arenaId: number, cases: string[], contestants: string[]): Promise<StoredVoteHead[]> {
    return this.database.rows(
      `SELECT stored.* FROM unnest($2::text[]) AS wanted(key), LATERAL (
         SELECT ${VOTE_HEAD} FROM votes WHERE arena_id = $1 AND case_key = key AND ${CURRENT} OFFSET 0) AS stored
        WHERE "modelA" = ANY($3) AND "modelB" = ANY($3)`,
      [arenaId, cases, contestants],
    );
  }

  loadVotes(ids: number[]): Promise<StoredVoteHead[]> {
    return this.database.rows(`SELECT ${VOTE_HEAD} FROM votes WHERE id = ANY($1) ORDER BY id DESC`, [ids]);
  }

  /** Those that a run would take, and that only its own files can vouch for. */
  findVotesFromFiles(arenaId: number, { contestants, judges, votersInFiles }: RunNames): Promise<number[]> {
    return this.scanVotes(
      `model_a = ANY($3) AND model_b = ANY($3) AND NOT ${isVoteOfEvent('page')} AND CASE
         WHEN kind = 'human' THEN ${firstImportOf('page', 'copy')} IN ${CONFIGS_VOTE_FILES}
         WHEN voter = ANY($4) THEN revision = ''
         ELSE coalesce(voter, '') = ANY($5) END`,
      arenaId,
      [contestants, judges, votersInFiles],
    );
  }

  findVotesAmong(
    arenaId: number,
    contestants: string[],
    { ofEvents }: { ofEvents: boolean },
  ): Promise<number[]> {
    const test = `model_a = ANY($3) AND model_b = ANY($3) AND ${isVoteOfEvent('page')} = $4`;
    return this.scanVotes(test, arenaId, [contestants, ofEvents]);
  }

  async findVotesOfRaters(arenaId: number, raters: string[]): Promise<number[]> {
    const asRaters = `kind = 'human' AND voter = ANY($3) AND NOT ${isRuling('page')}`;
    return raters.length > 0 ? this.scanVotes(asRaters, arenaId, [raters]) : [];
  }

  findEvidenceBeyond(arenaId: number, cases: string[]): Promise<number[]> {
    return this.list(
      `SELECT json_agg(id) AS list FROM evidence WHERE arena_id = $1 AND ${CURRENT} AND case_key <> ALL($2)`,
      [arenaId, cases],
    );
  }

  async copyCases(importId: number, copies: Leftovers['caseCopies']): Promise<void> {
    const kept = 'arena_id, case_key, content, content_hash, bytes, prompt_hash, group_implied';
    for (const page of pagesByBytes(copies, ({ bytes }) => bytes)) {
      await this.database.rows(
        `INSERT INTO cases (import_id, ${kept}, implied, category, group_name, hidden, checks)
         SELECT $1, ${kept}, own.implied, own.category, "groupName", own.hidden, own.checks
           FROM jsonb_to_recordset($2) AS own (id int, implied bool, category text, "groupName" text, hidden bool, checks jsonb),
                LATERAL (SELECT ${kept} FROM cases WHERE id = own.id OFFSET 0) AS stored`,
        [importId, JSON.stringify(page)],
      );
    }
  }

  /** `markedWrongly` are the responses that the config's vendors and models mark otherwise than they are stored. */
  async copyResponses(importId: number, copies: Leftovers['responseCopies'], markedWrongly: number[]) {
    const kept = 'arena_id, case_key, contestant, trial, content, content_hash, bytes, measures, metadata';
    const wrong = new Set(markedWrongly);
    for (let at = 0; at < copies.length; at += ROWS_IN_A_COPY) {
      const some = copies
        .slice(at, at + ROWS_IN_A_COPY)
        .map((copy) => ({ ...copy, inverts: wrong.has(copy.id) }));
      const sizes = await this.sizesOfResponses(some.map(({ id }) => id));
      for (const page of pagesByBytes(some, ({ id }) => sizes.get(id)!)) {
        await this.database.rows(
          `INSERT INTO responses (import_id, ${kept}, names_its_maker, status, score, verifications, cost, latency_ms,
                                  input_tokens, output_tokens)
           SELECT $1, ${kept}, names_its_maker <> inverts, status, score, verifications, cost, "latencyMs",
                  "inputTokens", "outputTokens"
             FROM jsonb_to_recordset($2) AS own (id int, inverts bool, status text, score float8, verifications jsonb,
                    cost float8, "latencyMs" float8, "inputTokens" int, "outputTokens" int),
                  LATERAL (SELECT ${kept}, names_its_maker FROM responses WHERE id = own.id OFFSET 0) AS stored`,
          [importId, JSON.stringify(page)],
        );
      }
    }
  }

  private async sizesOfResponses(ids: number[]): Promise<Map<number, number>> {
    const sql = 'SELECT json_agg(json_build_array(id, bytes)) AS list FROM responses WHERE id = ANY($1)';
    return new Map(await this.list<[number, number]>(sql, [ids]));
  }

  /** `test` takes its values from `$3` on. */
  private async scanVotes(test: string, arenaId: number, values: unknown[]): Promise<number[]> {
    const found: number[][] = [];
    for (let after: number | null = 0; after !== null;) {
      const page: { last: number | null; ids: number[] | null } = await this.database.row(
        `SELECT CASE WHEN count(*) = ${VOTES_IN_A_SCAN} THEN max(id) END AS last,
                json_agg(id) FILTER (WHERE ${CURRENT} AND ${test}) AS ids
           FROM (SELECT * FROM votes WHERE arena_id = $1 AND id > $2 ORDER BY id LIMIT ${VOTES_IN_A_SCAN}) AS page
                LEFT JOIN vote_copies AS copy ON vote_id = id`,
        [arenaId, after, ...values],
      );
      found.push(page.ids ?? []);
      after = page.last;
    }
    return found.flat();
  }

  private async list<Item>(sql: string, values: unknown[]): Promise<Item[]> {
    return (await this.database.row<{ list: Item[] | null }>(sql, values)).list ?? [];
  }
}
