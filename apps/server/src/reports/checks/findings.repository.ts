import { Injectable } from '@nestjs/common';
import { type Check, type ResponseContent, type Verification } from '@tiebreak/contracts';
import { CHECKS_VERSION, fingerprint } from '@tiebreak/judging';
import type { ResponseFindings } from '@tiebreak/stats';
import type { ArenaView } from '../../arenas/arena-view';
import { TAKEN_BACK } from '../../arenas/history/imports.repository';
import { NEVER_SHOWN } from '../../arenas/records/arena-record.entity';
import type { RecordSource } from '../../arenas/records/record-source';
import { IS_ANSWER } from '../../arenas/records/response.mapper';
import { Database } from '../../platform/store/database';
import { isHiddenCase } from '../hidden/hidden-cases.repository';
import type { ResponseAttempt } from './attempts';
import { CheckResultEntity } from './check-result.entity';
import type { CaseCheckCount } from './pass-rates';

const PAGE_ROWS = 500;

/** A response without its text. */
export interface CheckedResponse extends Omit<ResponseFindings, 'checks' | 'retried'> {
  id: number;
  bytes: number;
  /** Under which its results are stored: a hash of its text and its checks. */
  key: string;
  /** For results in which a check could not run, so that it is tried again after the arena's next sweep. */
  keyUntilNextSweep: string;
  attempts: ResponseAttempt[];
  verifications: Verification[];
  results: Verification[] | null;
  /** The case's own checks. Null unless there is a check to run and no result is stored. */
  caseChecks: Check[] | null;
}

/** Before there were runs, a local command's results were imports of a file with this name. */
const LOCAL_COMMANDS_FILE = 'local commands';

/** Found by the stored row's own key, since a run keeps a contestant's name from before it was renamed. */
const ATTEMPTS = `
  SELECT json_agg(json_build_object('failed', NOT ${IS_ANSWER}, 'contentHash', content_hash,
           'importId', import_id, 'replacedBy', replaced_by,
           'triedAgain', retracted_at IS NOT NULL OR (SELECT file FROM imports WHERE imports.id = replaced_by)
                                                     IS NOT DISTINCT FROM '${LOCAL_COMMANDS_FILE}')
           ORDER BY id DESC)
    FROM (SELECT * FROM responses
           WHERE (arena_id, case_key, contestant, trial) =
                 (SELECT arena_id, case_key, contestant, trial FROM responses WHERE id = page.id)
          OFFSET 0) AS attempts
   WHERE id = page.id OR id < page.id AND NOT ${NEVER_SHOWN} AND NOT ${TAKEN_BACK}`;

const pageOf = (source: RecordSource) => `
  SELECT page.id, page.case_key AS case, contestant, trial, page.content_hash AS fingerprint, bytes, verifications,
         hashed.key, brief.key AS "keyUntilNextSweep", stored.results, (${ATTEMPTS}) AS attempts,
         CASE WHEN stored.results IS NULL AND ($5 OR checks <> '[]') THEN coalesce(checks, '[]') END AS "caseChecks"
    FROM (SELECT * FROM ${source.responses} AS responses
           WHERE arena_id = $1 AND id > $2 AND contestant = ANY($3) AND ${IS_ANSWER}
           ORDER BY id LIMIT ${PAGE_ROWS}) AS page
    LEFT JOIN LATERAL (SELECT checks FROM ${source.cases} AS cases
                        WHERE arena_id = $1 AND case_key = page.case_key OFFSET 0) AS own ON true
   CROSS JOIN LATERAL (SELECT encode(sha256(convert_to(concat(page.content_hash, $4::text, checks), 'UTF8')), 'hex')
                              COLLATE "C" AS key) AS hashed
   CROSS JOIN LATERAL (SELECT concat(hashed.key, ':', (SELECT max(id) FROM sweeps WHERE arena_id = $1))
                              COLLATE "C" AS key) AS brief
    LEFT JOIN LATERAL (SELECT results FROM check_results
                        WHERE arena_id = $1 AND key IN (hashed.key, brief.key) AND results <> '[]'
                        LIMIT 1) AS stored ON true
   ORDER BY page.id`;

@Injectable()
export class FindingsRepository {
  constructor(private readonly database: Database) {}

  /** These contestants' answers, with the results of their checks where those are stored. */
  async *readResponses(
    { id, rubric, source }: ArenaView,
    contestants: string[],
  ): AsyncGenerator<CheckedResponse[]> {
    const values = [contestants, fingerprint([CHECKS_VERSION, rubric.checks]), rubric.checks.length > 0];
    for (let after = 0; contestants.length > 0;) {
      const rows = await this.database.rows<CheckedResponse>(pageOf(source), [id, after, ...values]);
      yield rows;
      if (rows.length < PAGE_ROWS) return;
      after = rows.at(-1)!.id;
    }
  }

  async loadTexts(ids: number[]): Promise<Map<number, ResponseContent>> {
    const rows = await this.database.rows<{ id: number; content: ResponseContent }>(
      'SELECT id, content FROM responses WHERE id = ANY($1)',
      [ids],
    );
    return new Map(rows.map(({ id, content }) => [id, content]));
  }

  async saveResults(results: CheckResultEntity[]): Promise<void> {
    const onConflict = 'ON CONFLICT (arena_id, key) DO UPDATE SET results = excluded.results';
    await this.database.insertRows(CheckResultEntity, results, onConflict);
  }

  /** Whether any case has a check or any response a command's result, counting rows that have been replaced. */
  async hasStoredChecks(arenaId: number): Promise<boolean> {
    const { found } = await this.database.row<{ found: boolean }>(
      `SELECT EXISTS (SELECT FROM cases WHERE arena_id = $1 AND checks <> '[]')
           OR EXISTS (SELECT FROM responses WHERE arena_id = $1 AND verifications <> '[]') AS found`,
      [arenaId],
    );
    return found;
  }

  /** Whether any case has a check of one of these types. */
  async hasCaseChecks({ id: arenaId, source }: ArenaView, types: readonly Check['type'][]): Promise<boolean> {
    const { found } = await this.database.row<{ found: boolean }>(
      `SELECT EXISTS (SELECT FROM ${source.cases} AS cases WHERE arena_id = $1 AND checks @> ANY($2::jsonb[])) AS found`,
      [arenaId, types.map((type) => JSON.stringify([{ type }]))],
    );
    return found;
  }

  /** The cases that are hidden or have checks of their own. */
  listCaseChecks(view: ArenaView): Promise<CaseCheckCount[]> {
    return this.database.rows(
      `SELECT case_key AS case, ${view.run ? isHiddenCase(view, 'own.case_key') : 'hidden'} AS hidden,
              jsonb_array_length(checks) AS count
         FROM ${view.source.cases} AS own WHERE arena_id = $1 AND (hidden OR checks <> '[]')`,
      [view.id],
    );
  }
}
