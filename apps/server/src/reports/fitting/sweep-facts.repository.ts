import { Injectable } from '@nestjs/common';
import type { ControlTally, SweepOptions } from '@tiebreak/contracts';
import { CONTROL_BATTLES } from '@tiebreak/scheduling';
import type { ArenaView } from '../../arenas/arena-view';
import { controlVotesIn, sweepsIn, voterName } from '../../arenas/names/present-names';
import { Database } from '../../platform/store/database';
import { OPTIONS_WITH_WHOLE_BUDGET } from './whole-budget';

/** What reports must know of how the votes came about. The `runs` area writes these tables. */
@Injectable()
export class SweepFactsRepository {
  constructor(private readonly database: Database) {}

  /** A run is at work until it ends, also between its sweeps. */
  async isSweeping({ id: arenaId, source, run }: ArenaView): Promise<boolean> {
    const sql = run
      ? `SELECT id FROM runs WHERE arena_id = $1 AND id = ${run.id} AND ended_at IS NULL`
      : `SELECT id FROM sweeps WHERE arena_id = $1 AND ${source.ownRuns} AND status = 'running'`;
    return (await this.database.rows(sql, [arenaId])).length > 0;
  }

  /** A sweep of control battles has no options of the user's. */
  async findLatestOptions({ id: arenaId, source }: ArenaView): Promise<SweepOptions | null> {
    const [row] = await this.database.rows<{ options: SweepOptions }>(
      `SELECT ${OPTIONS_WITH_WHOLE_BUDGET} AS options FROM ${sweepsIn(source)}
        WHERE arena_id = $1 AND ${source.ownRuns} AND NOT spec ? 'controls' ORDER BY id DESC LIMIT 1`,
      [arenaId],
    );
    return row?.options ?? null;
  }

  /** The judges of the latest adaptive sweep, unless a later one has judged every pair on as many cases. */
  async listAdaptiveJudges({ id: arenaId, source }: ArenaView): Promise<string[]> {
    const [row] = await this.database.rows<{ names: string[] }>(
      `SELECT (SELECT coalesce(json_agg(${voterName('caller')}), '[]') FROM jsonb_array_elements(spec -> 'callers') AS caller
                WHERE caller ->> 'role' = 'judge') AS names
         FROM (SELECT id, spec FROM ${sweepsIn(source)} WHERE arena_id = $1 AND ${source.ownRuns} AND matchups IS NOT NULL ORDER BY id DESC LIMIT 1) AS adaptive
        WHERE NOT EXISTS (
          SELECT FROM sweeps
           WHERE arena_id = $1 AND ${source.ownRuns} AND id > adaptive.id AND status = 'finished' AND spec #>> '{options,pairs}' = 'all'
             AND jsonb_array_length(spec -> 'cases') >= jsonb_array_length(adaptive.spec -> 'cases')
             AND jsonb_array_length(spec -> 'pairs') >= jsonb_array_length(adaptive.spec -> 'pairs'))`,
      [arenaId],
    );
    return row?.names ?? [];
  }

  /**
   * One for each judge revision and baseline, oldest first. A battle that has yet to be asked counts as failed, and
   * so do all those of a sweep that stopped before it had chosen them.
   */
  loadControlTallies({ id: arenaId, source }: ArenaView): Promise<ControlTally[]> {
    return this.database.rows(
      `WITH latest_sweeps AS (
         SELECT DISTINCT ON (1, 2, 3) ${voterName('caller')} AS judge, caller ->> 'revision' AS revision,
                spec #>> '{controls,baseline}' AS baseline, started_at AS at, run_id,
                (state -> 'callers' -> (place::int - 1) ->> 'cursor')::int > 0 AS planned
           FROM ${sweepsIn(source)}, jsonb_array_elements(spec -> 'callers') WITH ORDINALITY AS callers(caller, place)
          WHERE arena_id = $1 AND ${source.ownRuns} AND spec ? 'controls' ORDER BY 1, 2, 3, id DESC
       ), battles AS (
         SELECT judge, revision, baseline, max(planned_at) AS at,
                count(*) FILTER (WHERE winner <> 'error') = 2 AS voted,
                sum(CASE winner WHEN 'model_a' THEN 1 WHEN 'model_b' THEN -1 ELSE 0 END
                    * CASE WHEN own_first THEN 1 ELSE -1 END) > 0 AS leans_to_own
           FROM ${controlVotesIn(source)} JOIN latest_sweeps USING (run_id, judge, revision, baseline)
          GROUP BY judge, revision, baseline, case_key
       ), unplanned AS (SELECT judge, revision, baseline, at FROM latest_sweeps WHERE NOT planned)
       SELECT judge, revision, baseline, battles::int, "right"::int, failed::int FROM (
         SELECT judge, revision, baseline, max(at) AS at, count(*) FILTER (WHERE voted) AS battles,
                count(*) FILTER (WHERE voted AND leans_to_own) AS "right", count(*) FILTER (WHERE NOT voted) AS failed
           FROM battles WHERE (judge, revision, baseline) NOT IN (SELECT judge, revision, baseline FROM unplanned)
          GROUP BY judge, revision, baseline
         UNION ALL SELECT judge, revision, baseline, at, 0, 0, ${CONTROL_BATTLES} FROM unplanned
       ) AS tallies ORDER BY at, judge, baseline`,
      [arenaId],
    );
  }
}
