import { Injectable } from '@nestjs/common';
import type { NamesByKind } from '@tiebreak/contracts';
import { before, caseHash } from '../../arenas/archive/vote-basis';
import { CURRENT } from '../../arenas/records/arena-record.entity';
import { isByImportedJudge } from '../../arenas/records/vote-rules';
import { Database } from '../../platform/store/database';
import type { RecordTable } from '../history/records/record-head';

const ROWS_IN_A_STATEMENT = 2000;

// `$2` are the cases, `$3` the contestants and `$4` the judges. What an export told of the whole arena stays.
const OF_RETIRED: Record<RecordTable, string> = {
  cases: 'case_key = ANY($2)',
  responses: 'case_key = ANY($2) OR contestant = ANY($3)',
  votes: `case_key = ANY($2) OR model_a = ANY($3) OR model_b = ANY($3)
          OR voter = ANY($4) AND ${isByImportedJudge('votes')}`,
  evidence: `case_key = ANY($2) AND NOT content ? 'arena' OR contestant = ANY($3)
             OR content #> '{sequences,0,pair}' ?| $3`,
};

/** Finds the records that leave with a case, a contestant or a judge. */
@Injectable()
export class RetiringRecordsRepository {
  constructor(private readonly database: Database) {}

  /** The current ones, with their cases. */
  async find(arenaId: number, table: RecordTable, names: NamesByKind): Promise<Map<number, string>> {
    const { found } = await this.database.row<{ found: [number, string][] | null }>(
      `SELECT json_agg(json_build_array(id, case_key)) AS found
         FROM ${table}, (SELECT $2::text[], $3::text[], $4::text[]) AS typed
        WHERE arena_id = $1 AND ${CURRENT} AND (${OF_RETIRED[table]})`,
      [arenaId, names.case, names.contestant, names.judge],
    );
    return new Map(found);
  }

  /** Lets the responses of the contestants in `revisions` come back later. */
  async noteResponses(arenaId: number, importId: number, ids: number[], revisions: Record<string, string>) {
    for (let at = 0; at < ids.length; at += ROWS_IN_A_STATEMENT) {
      await this.database.rows(
        `INSERT INTO retired_responses (arena_id, archived_by, response_id, case_hash, revision)
         SELECT $1, $2, id, ${caseHash(before, 'response.case_key')}, $4::jsonb ->> contestant
           FROM responses AS response WHERE id = ANY($3) AND $4::jsonb ? contestant`,
        [arenaId, importId, ids.slice(at, at + ROWS_IN_A_STATEMENT), JSON.stringify(revisions)],
      );
    }
  }
}
