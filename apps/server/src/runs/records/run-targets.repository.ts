import { Injectable } from '@nestjs/common';
import { lastPublicationOf } from '../../arenas/history/imports.repository';
import { Database } from '../../platform/store/database';
import type { RunTarget } from './run-target';

@Injectable()
export class RunTargetsRepository {
  constructor(private readonly database: Database) {}

  async load(runId: number): Promise<RunTarget> {
    const [target] = await this.database.prepared<RunTarget>(
      `SELECT runs.id, runs.arena_id AS "arenaId", import_id AS "importId", runs.actor_id AS "actorId", commands,
              change_id AS "changeId", branch IS NULL AND undone_by IS NULL AS "isShown",
              ended_at IS NOT NULL AND NOT abandoned AS "hasEnded",
              ${lastPublicationOf('runs.arena_id')} AS "lastPublication"
         FROM runs JOIN imports ON imports.id = import_id LEFT JOIN changes ON changes.id = change_id
        WHERE runs.id = $1`,
      [runId],
    );
    return target!;
  }

  async markChanged(runId: number): Promise<void> {
    await this.database.prepared('UPDATE runs SET data_version = data_version + 1 WHERE id = $1', [runId]);
  }
}
