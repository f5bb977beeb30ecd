import { Injectable } from '@nestjs/common';
import type { AuditTally, CascadeStep } from '@tiebreak/contracts';
import type { LabelCount, Pair } from '@tiebreak/scheduling';
import { scoreOfFirstByName } from '../../../arenas/records/vote-rules';
import { Database } from '../../../platform/store/database';
import type { JudgeSpec } from '../../sweeps/sweep-spec';
import { IN_ARENA } from '../in-arena';
import type { TextScope } from '../texts/texts.repository';

export interface StoredAudit extends AuditTally {
  /** With those that the strong judge has no verdict on. */
  drawn: number;
  waiting: number;
  /** Some battle has gone to the strong judge because of an earlier audit's result. */
  wasOverruled: boolean;
}

/** A battle that the cheap judge has decided. */
export interface CheapBattle {
  case: string;
  turn: number;
  trial: number;
  pair: [string, string];
  /** For the first of the pair. */
  score: number;
  step: CascadeStep;
  /** With its votes on criteria. */
  ids: number[];
  calls: string[];
}

const BATTLE = 'case_key, turn, trial, least(model_a, model_b), greatest(model_a, model_b)';
const BY_CASCADE = 'arena_id = $1 AND voter = $2 AND revision = $3';
const ROUTE = "cascade_step ->> 'route'";
const CHEAP = "(cascade_step ->> 'cheap')::float8";

@Injectable()
export class CascadeVotesRepository {
  constructor(private readonly database: Database) {}

  loadAudit({ arenaId, source }: TextScope, { settings, revision }: JudgeSpec): Promise<StoredAudit> {
    return this.database.row(
      `SELECT count(*) FILTER (WHERE is_audit)::int AS drawn,
              count(*) FILTER (WHERE is_audit AND is_waiting)::int AS waiting,
              count(distance) FILTER (WHERE is_audit)::int AS audited,
              coalesce(sum(distance) FILTER (WHERE is_audit), 0)::float8 AS overruled,
              coalesce(bool_or(NOT is_audit), false) AS "wasOverruled"
         FROM (SELECT bool_and(${ROUTE} = 'audit') AS is_audit, bool_or(cascade_step ? 'waiting') AS is_waiting,
                      abs(avg(${scoreOfFirstByName('vote')})
                          - avg(CASE WHEN model_a < model_b THEN ${CHEAP} ELSE 1 - ${CHEAP} END)) AS distance
                 FROM ${source.votes} AS vote
                WHERE ${BY_CASCADE} AND criterion = '' AND ${ROUTE} IN ('audit', 'overruled')
                GROUP BY ${BATTLE}) AS battles`,
      [arenaId, settings.name, revision],
    );
  }

  /** The cases that have a battle in the audit, for each pair. */
  countAuditedCases(
    { arenaId, source }: TextScope,
    { settings, revision }: JudgeSpec,
  ): Promise<(LabelCount & { pair: Pair })[]> {
    return this.database.rows(
      `SELECT pair, category, hidden, count(*)::int AS cases
         FROM (SELECT DISTINCT case_key, ARRAY[least(model_a, model_b), greatest(model_a, model_b)] AS pair
                 FROM ${source.votes} AS vote
                WHERE ${BY_CASCADE} AND criterion = '' AND ${ROUTE} = 'audit') AS audited,
              LATERAL (SELECT category, hidden FROM ${source.cases} AS cases
                        WHERE ${IN_ARENA} AND case_key = audited.case_key OFFSET 0) AS labels
        GROUP BY pair, category, hidden`,
      [arenaId, settings.name, revision],
    );
  }

  listCheapBattles(
    { arenaId, source }: TextScope,
    { settings, revision }: JudgeSpec,
    most: number,
  ): Promise<CheapBattle[]> {
    return this.database.rows(
      `SELECT case_key AS case, turn, trial, ARRAY[least(model_a, model_b), greatest(model_a, model_b)] AS pair,
              (avg(${scoreOfFirstByName('vote')}) FILTER (WHERE criterion = ''))::float8 AS score,
              jsonb_agg(cascade_step) -> 0 AS step, json_agg(id) AS ids,
              coalesce(json_agg(DISTINCT call_id) FILTER (WHERE call_id IS NOT NULL), '[]') AS calls
         FROM ${source.votes} AS vote WHERE ${BY_CASCADE} AND ${ROUTE} = 'agreed'
        GROUP BY ${BATTLE} LIMIT $4`,
      [arenaId, settings.name, revision, most],
    );
  }
}
