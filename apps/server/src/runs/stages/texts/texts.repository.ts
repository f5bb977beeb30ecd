import { Injectable } from '@nestjs/common';
import type { CaseContent, Fields } from '@tiebreak/contracts';
import type { LabelCount } from '@tiebreak/scheduling';
import type { RecordSource } from '../../../arenas/records/record-source';
import type { CaseEntity } from '../../../arenas/records/case.entity';
import type { ResponseEntity } from '../../../arenas/records/response.entity';
import { IS_ANSWER } from '../../../arenas/records/response.mapper';
import { Database } from '../../../platform/store/database';
import { IN_ARENA } from '../in-arena';

/** An arena's records, as published or with an import that is under way. */
export interface TextScope {
  arenaId: number;
  source: RecordSource;
}

export type SweepCase = Pick<CaseEntity, 'caseKey' | 'content' | 'checks' | 'bytes' | 'category' | 'hidden'>;

export type SweepAnswer = Pick<
  ResponseEntity,
  | 'caseKey'
  | 'contestant'
  | 'trial'
  | 'status'
  | 'content'
  | 'bytes'
  | 'score'
  | 'verifications'
  | 'namesItsMaker'
>;

/** A case, and the contestants whose answers to it are wanted too. */
export interface TextNames {
  case: string;
  pair?: readonly string[];
}

/** OFFSET 0 keeps each look-up one probe of an index, whatever the planner believes of a growing table. */
@Injectable()
export class TextsRepository {
  constructor(private readonly database: Database) {}

  /** The bytes of each item's texts, none of which is read. */
  async sizesOf({ arenaId, source }: TextScope, items: TextNames[]): Promise<number[]> {
    const answerBytes = (name: string) => `coalesce((SELECT sum(bytes) FROM ${source.responses} AS responses
      WHERE ${IN_ARENA} AND case_key = key AND contestant = ${name}), 0)`;
    const { sizes } = await this.database.row<{ sizes: number[] | null }>(
      `SELECT json_agg(coalesce((SELECT max(bytes) FROM ${source.cases} AS cases WHERE ${IN_ARENA} AND case_key = key), 0)
                       + ${answerBytes('x')} + ${answerBytes('y')} ORDER BY at) AS sizes
         FROM unnest($2::text[], $3::text[], $4::text[]) WITH ORDINALITY AS wanted(key, x, y, at)`,
      [
        arenaId,
        items.map((item) => item.case),
        ...[0, 1].map((side) => items.map(({ pair }) => pair?.[side])),
      ],
    );
    return sizes ?? [];
  }

  findCases({ arenaId, source }: TextScope, keys: string[]): Promise<SweepCase[]> {
    return this.database.rows(
      `SELECT stored.* FROM unnest($2::text[]) AS wanted(key),
         LATERAL (SELECT case_key AS "caseKey", content, checks, bytes, category, hidden FROM ${source.cases} AS cases
                   WHERE ${IN_ARENA} AND case_key = key OFFSET 0) AS stored`,
      [arenaId, keys],
    );
  }

  /** In the order of their trials, without errors and timeouts. */
  findAnswers({ arenaId, source }: TextScope, wanted: string[][]): Promise<SweepAnswer[]> {
    return this.database.rows(
      `SELECT stored.* FROM unnest($2::text[], $3::text[]) AS wanted(key, name),
         LATERAL (SELECT case_key AS "caseKey", contestant, trial, status, content, bytes, score, verifications,
                         names_its_maker AS "namesItsMaker"
                    FROM ${source.responses} AS responses
                   WHERE ${IN_ARENA} AND case_key = key AND contestant = name AND ${IS_ANSWER}
                   ORDER BY trial OFFSET 0) AS stored`,
      [arenaId, wanted.map(([caseKey]) => caseKey), wanted.map(([, contestant]) => contestant)],
    );
  }

  /** Those of these cases that seem to hold an attachment, each with a contestant that has not answered it. */
  findUnansweredWithAttachment(
    { arenaId, source }: TextScope,
    keys: string[],
    contestants: string[],
  ): Promise<{ key: string; content: CaseContent; contestant: string }[]> {
    return this.database.rows(
      `SELECT key, content, unanswered.name AS contestant FROM unnest($2::text[]) AS wanted(key),
         LATERAL (SELECT content FROM ${source.cases} AS cases
                   WHERE ${IN_ARENA} AND case_key = key AND content::text ~ '\\[(image|audio|file)\\]' OFFSET 0) AS marked,
         LATERAL (SELECT name FROM unnest($3::text[]) AS name
                   WHERE content IS NOT NULL AND NOT EXISTS (
                     SELECT FROM ${source.responses} AS responses
                      WHERE ${IN_ARENA} AND case_key = key AND contestant = name AND ${IS_ANSWER})
                   LIMIT 1) AS unanswered`,
      [arenaId, keys, contestants],
    );
  }

  loadVars({ arenaId, source }: TextScope, keys: string[]): Promise<{ key: string; vars: Fields | null }[]> {
    return this.database.rows(
      `SELECT key, vars FROM unnest($2::text[]) AS wanted(key), LATERAL (
         SELECT content -> 'vars' AS vars FROM ${source.cases} AS cases
          WHERE ${IN_ARENA} AND case_key = key OFFSET 0) AS stored`,
      [arenaId, keys],
    );
  }

  countLabels({ arenaId, source }: TextScope): Promise<LabelCount[]> {
    return this.database.rows(
      `SELECT category, hidden, count(*)::int AS cases FROM ${source.cases} AS cases
        WHERE arena_id = $1 GROUP BY category, hidden`,
      [arenaId],
    );
  }

  async caseSizes({ arenaId, source }: TextScope): Promise<Map<string, number>> {
    const { sizes } = await this.database.row<{ sizes: [string, number][] | null }>(
      `SELECT json_agg(json_build_array(case_key, bytes)) AS sizes FROM ${source.cases} AS cases WHERE arena_id = $1`,
      [arenaId],
    );
    return new Map(sizes);
  }
}
