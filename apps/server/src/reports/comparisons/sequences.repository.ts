import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import type { ArenaView } from '../../arenas/arena-view';
import { sequencesIn, sweepsIn } from '../../arenas/names/present-names';
import { TAKEN_BACK } from '../../arenas/history/imports.repository';
import { NEVER_SHOWN } from '../../arenas/records/arena-record.entity';
import { IS_ANSWER } from '../../arenas/records/response.mapper';
import { Database } from '../../platform/store/database';
import { SequenceEntity } from './sequence.entity';
import type { ImportedPlace, JudgingSweep, SortedPair, StoredSequence } from './sequence-progress';

@Injectable()
export class SequencesRepository {
  constructor(
    @InjectRepository(SequenceEntity) private readonly sequences: Repository<SequenceEntity>,
    private readonly database: Database,
  ) {}

  /** The latest of each pair. */
  listOwn({ id, source, run }: ArenaView, pair?: SortedPair): Promise<StoredSequence[]> {
    return this.database.rows(
      `SELECT first, second, cases, after_sweep AS "afterSweep", coalesce(ended_before, '[]') AS "endedElsewhere"
         FROM ${sequencesIn(source)} WHERE id IN (
           SELECT max(id) FROM ${sequencesIn(source)}
            WHERE arena_id = $1 AND ${source.ownRuns} AND ($2::text IS NULL OR (first, second) = ($2, $3))
              AND ($4 OR ended_before IS NULL)
            GROUP BY first, second)
        ORDER BY first, second`,
      [id, pair?.first, pair?.second, run !== undefined],
    );
  }

  /** The cases on which a judge has voted between these two. */
  async listJudgedCases({ id, source }: ArenaView, pair: string[]): Promise<Set<string>> {
    const { keys } = await this.database.row<{ keys: string[] | null }>(
      `SELECT json_agg(DISTINCT case_key) AS keys FROM ${source.votes} AS votes
        WHERE arena_id = $1 AND kind = 'judge' AND model_a = ANY($2) AND model_b = ANY($2)`,
      [id, pair],
    );
    return new Set(keys);
  }

  /** The cases that the arena once had, and has retired or undone. A run keeps all of its own. */
  async listGoneCases({ id, source, run }: ArenaView): Promise<Set<string>> {
    if (run) return new Set();
    const { keys } = await this.database.row<{ keys: string[] | null }>(
      `SELECT json_agg(case_key) AS keys FROM (
         SELECT case_key FROM cases WHERE arena_id = $1
         EXCEPT SELECT case_key FROM ${source.cases} AS cases WHERE arena_id = $1) AS gone`,
      [id],
    );
    return new Set(keys);
  }

  /** The orders that gates drew in another arena, and that an export of its votes has brought. */
  async listImported({ id: arenaId, source }: ArenaView): Promise<ImportedPlace[][]> {
    const rows = await this.database.rows<{ places: ImportedPlace[] }>(
      `SELECT json_agg((content #> '{sequences,0}') || jsonb_build_object('key', case_key)
                       ORDER BY (content #>> '{sequences,0,place}')::int) AS places
         FROM ${source.evidence} AS evidence WHERE arena_id = $1 AND subject LIKE '["sequence",%' GROUP BY subject ORDER BY subject`,
      [arenaId],
    );
    return rows.map(({ places }) => places);
  }

  async save(
    { id: arenaId, run }: ArenaView,
    pair: SortedPair,
    cases: string[],
    endedBefore?: string[],
  ): Promise<void> {
    const { afterSweep } = await this.database.row<{ afterSweep: number }>(
      'SELECT coalesce(max(id), 0) AS "afterSweep" FROM sweeps',
    );
    await this.sequences.insert({ arenaId, runId: run!.id, ...pair, cases, afterSweep, endedBefore });
  }

  /** The sweeps with any of these contestants that judge each of their pairs on each of their cases, oldest first. */
  listJudgingSweeps({ id: arenaId, source, run }: ArenaView, contestants: string[]): Promise<JudgingSweep[]> {
    // Nothing is replaced in a run. What a run replaces in the arena counts from its start, before its own sweeps.
    return this.database.rows(
      `WITH replacements AS MATERIALIZED (
         SELECT contestant, max(coalesce(began.at, published_at)) AS at
           FROM (SELECT DISTINCT contestant, replaced_by FROM responses
                  WHERE $3 AND arena_id = $1 AND contestant = ANY($2) AND ${IS_ANSWER}
                    AND NOT ${NEVER_SHOWN} AND NOT ${TAKEN_BACK}) AS replaced
           JOIN imports ON imports.id = replaced_by
           LEFT JOIN (SELECT change_id, min(published_at) AS at FROM imports WHERE arena_id = $1 GROUP BY change_id)
                  AS began USING (change_id)
          GROUP BY contestant)
       SELECT id, status = 'finished' AS finished, spec -> 'pairs' AS pairs, spec -> 'cases' AS cases,
              jsonb_path_query_array(spec, '$.callers[*].revision')::text AS panel,
              (SELECT coalesce(json_agg(contestant), '[]') FROM replacements WHERE at > started_at) AS replaced
         FROM ${sweepsIn(source)}
        WHERE arena_id = $1 AND ${source.ownRuns} AND spec -> 'contestants' ?| $2 AND spec #>> '{options,pairs}' NOT IN ('best', 'ranking')
        ORDER BY id`,
      [arenaId, contestants, run === undefined],
    );
  }
}
