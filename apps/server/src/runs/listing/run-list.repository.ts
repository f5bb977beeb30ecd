import { Injectable } from '@nestjs/common';
import type { RunListQuery } from '@tiebreak/contracts';
import type { RunRecord } from '@tiebreak/contracts/api';
import { Database } from '../../platform/store/database';
import type { RunEntity } from '../run.entity';

export interface ListedRun extends Pick<
  RunEntity,
  'id' | 'branch' | 'git' | 'outcome' | 'startedAt' | 'endedAt'
> {
  by: string;
  undone: boolean;
}

export interface RunSpendRow {
  knownCost: number;
  paid: number;
  unpriced: number;
  reused: number;
}

/** Reads no large column, and of other tables only the rows of the runs that it gives. `$1` is the arena. */
const newestWhere = (test: string, limit: number) => `
  SELECT id, branch, git, outcome, started_at AS "startedAt", ended_at AS "endedAt",
         (SELECT name FROM users WHERE users.id = actor_id) AS by,
         coalesce((SELECT undone_by IS NOT NULL FROM changes
                    WHERE changes.id = (SELECT change_id FROM imports WHERE imports.id = import_id)), false) AS undone
    FROM (SELECT id, branch, git, outcome, started_at, ended_at, actor_id, import_id FROM runs
           WHERE arena_id = $1 AND ${test} ORDER BY id DESC LIMIT ${limit}) AS page
   ORDER BY id DESC`;

@Injectable()
export class RunListRepository {
  constructor(private readonly database: Database) {}

  list(arenaId: number, { branch, before, limit }: RunListQuery): Promise<ListedRun[]> {
    const test = '($2::text IS NULL OR branch = $2) AND ($3::int IS NULL OR id < $3)';
    return this.database.rows(newestWhere(test, limit), [arenaId, branch, before]);
  }

  find(arenaId: number, id: number): Promise<ListedRun> {
    return this.database.row(newestWhere('id = $2', 1), [arenaId, id]);
  }

  sumSpend(id: number): Promise<RunSpendRow> {
    return this.database.row(
      `SELECT coalesce(sum(cost) FILTER (WHERE state <> 'reused'), 0) AS "knownCost",
              count(*) FILTER (WHERE state <> 'reused')::int AS paid,
              count(*) FILTER (WHERE state <> 'reused' AND cost IS NULL)::int AS unpriced,
              count(*) FILTER (WHERE state = 'reused')::int AS reused
         FROM spend WHERE run_id = $1`,
      [id],
    );
  }

  countRows(id: number): Promise<RunRecord['counts']> {
    const count = (table: string) => `(SELECT count(*)::int FROM run_${table} WHERE run_id = $1) AS ${table}`;
    return this.database.row(`SELECT ${['cases', 'responses', 'votes'].map(count).join()}`, [id]);
  }

  findGate(id: number): Promise<Pick<RunRecord, 'gate' | 'gateOptions'>> {
    return this.database.row(
      `SELECT result -> 'gate' AS gate, manifest #> '{gateRequest,query}' AS "gateOptions" FROM runs WHERE id = $1`,
      [id],
    );
  }
}
