import { Injectable } from '@nestjs/common';
import type {
  Fields,
  LocalCase,
  LocalResponse,
  MissingResponsesRequest,
  ResponseContent,
  UnverifiedResponsesRequest,
} from '@tiebreak/contracts';
import type { ArenaView } from '../../arenas/arena-view';
import { hasOrigin } from '../../arenas/records/case.entity';
import type { RecordSource } from '../../arenas/records/record-source';
import { IS_ANSWER } from '../../arenas/records/response.mapper';
import { Database } from '../../platform/store/database';

/** The work on one case, before any text is read. */
interface CaseWork {
  case: string;
  bytes: number;
}

const answersToTheCase = (source: RecordSource) => `${source.responses} AS responses
  WHERE responses.arena_id = $1 AND responses.case_key = cases.case_key AND ${IS_ANSWER}`;

@Injectable()
export class LocalWorkRepository {
  constructor(private readonly database: Database) {}

  /** In the order of the request's cases. */
  findMissingTrials(
    { id: arenaId, source }: Pick<ArenaView, 'id' | 'source'>,
    { cases, contestant, trials }: MissingResponsesRequest,
  ): Promise<(CaseWork & { trials: number[] })[]> {
    return this.database.rows(
      `SELECT case_key AS case, bytes * count(*) AS bytes, array_agg(wanted ORDER BY wanted) AS trials
         FROM ${source.cases} AS cases, generate_series(1, $4::int) AS wanted
        WHERE arena_id = $1 AND case_key = ANY($2) AND ${hasOrigin('cases', 'fixed')}
          AND NOT EXISTS (SELECT FROM ${answersToTheCase(source)} AND contestant = $3 AND trial = wanted)
        GROUP BY case_key, bytes ORDER BY array_position($2, case_key)`,
      [arenaId, cases, contestant, trials],
    );
  }

  /** The responses whose checks have changed or could not run, in the order of the request's cases. */
  findUnverified(
    { id: arenaId, source }: ArenaView,
    {
      cases,
      contestants,
      revisions,
      required,
      onFiles = { revisions, required },
    }: UnverifiedResponsesRequest,
    casesOnFiles: string[],
  ): Promise<(CaseWork & { responseIds: number[] })[]> {
    return this.database.rows(
      `SELECT case_key AS case, sum(cases.bytes + outdated.bytes) AS bytes, array_agg(outdated.id) AS "responseIds"
         FROM ${source.cases} AS cases, LATERAL (
           SELECT id, bytes FROM ${answersToTheCase(source)} AND contestant = ANY($3)
              AND (jsonb_path_query_array(verifications, '$[*].revision')
                     <> CASE WHEN cases.case_key = ANY($4) THEN $7::jsonb ELSE $5::jsonb END
                   OR jsonb_path_query_array(verifications, '$[*] ? (@.required == true).revision')
                     <> CASE WHEN cases.case_key = ANY($4) THEN $8::jsonb ELSE $6::jsonb END
                   OR verifications @> '[{"score": null}]')) AS outdated
        WHERE arena_id = $1 AND case_key = ANY($2) GROUP BY case_key ORDER BY array_position($2, case_key)`,
      [
        arenaId,
        cases,
        contestants,
        casesOnFiles,
        ...[revisions, required, onFiles.revisions, onFiles.required].map((list) => JSON.stringify(list)),
      ],
    );
  }

  async loadCases(
    { id: arenaId, source }: Pick<ArenaView, 'id' | 'source'>,
    keys: string[],
  ): Promise<Map<string, LocalCase>> {
    const cases = await this.database.rows<LocalCase>(
      `SELECT case_key AS case, content, category, hidden FROM ${source.cases} AS cases WHERE arena_id = $1 AND case_key = ANY($2)`,
      [arenaId, keys],
    );
    return new Map(cases.map((row) => [row.case, row]));
  }

  /** With their figures, so that they can be stored again. */
  async loadResponses({ source }: ArenaView, ids: number[]): Promise<LocalResponse[]> {
    const rows = await this.database.rows<{
      content: ResponseContent;
      metadata: Fields | null;
      fields: Omit<LocalResponse, 'content'>;
    }>(
      `SELECT content, metadata, jsonb_strip_nulls(jsonb_build_object(
                'case', case_key, 'contestant', contestant, 'trial', trial, 'status', status, 'score', score, 'cost', cost,
                'latencyMs', latency_ms, 'inputTokens', input_tokens, 'outputTokens', output_tokens,
                'failedResults', measures -> 'failedResults'))
                || jsonb_build_object('verifications', verifications) AS fields
         FROM ${source.responses} AS responses WHERE id = ANY($1) ORDER BY id`,
      [ids],
    );
    return rows.map(({ content, metadata, fields }) => ({
      ...fields,
      content,
      ...(metadata && { metadata }),
    }));
  }
}
