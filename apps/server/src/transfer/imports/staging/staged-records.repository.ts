import { Injectable } from '@nestjs/common';
import { InputError } from '@tiebreak/contracts';
import { type ArenaRecord, CURRENT } from '../../../arenas/records/arena-record.entity';
import { CaseEntity } from '../../../arenas/records/case.entity';
import { EvidenceEntity } from '../../../arenas/records/evidence.entity';
import { ResponseEntity } from '../../../arenas/records/response.entity';
import { VoteEntity } from '../../../arenas/records/vote.entity';
import { Database } from '../../../platform/store/database';
import { isDuplicateKey } from '../../../platform/store/duplicate-key';
import type { RecordTable } from '../../history/records/record-head';

const ROWS_IN_A_STATEMENT = 10_000;

const ENTITIES = {
  evidence: EvidenceEntity,
  votes: VoteEntity,
  responses: ResponseEntity,
  cases: CaseEntity,
};

interface Replacement<Table extends RecordTable> {
  owner: { importId: number };
  supersededIds: number[];
  added: Partial<InstanceType<(typeof ENTITIES)[Table]>>[];
}

/** Writes the records of an unpublished import, in any of their tables. */
@Injectable()
export class StagedRecordsRepository {
  constructor(private readonly database: Database) {}

  /** Nothing is acknowledged before the commit that publishes, and that one flushes all before it. */
  async commitWithoutFlush(): Promise<void> {
    await this.database.rows('SET LOCAL synchronous_commit = off');
  }

  async write<Table extends RecordTable>(table: Table, batch: Replacement<Table>): Promise<void> {
    await this.supersede(table, batch.supersededIds, batch.owner.importId);
    await this.database.insertRows<ArenaRecord>(ENTITIES[table], batch.added).catch((error: unknown) => {
      if (table === 'votes' || !isDuplicateKey(error)) throw error;
      const finding = `Some of these ${table} arrived from elsewhere at the same moment, such as by an event.`;
      throw new InputError('arena-busy', `${finding} Nothing was stored. Try again.`);
    });
  }

  /** Gives how many were still current. */
  async supersede(table: RecordTable, ids: number[], importId: number): Promise<number> {
    const sql = `UPDATE ${table} SET replaced_by = $2 WHERE id = ANY($1) AND ${CURRENT}`;
    let count = 0;
    for (let at = 0; at < ids.length; at += ROWS_IN_A_STATEMENT)
      count += await this.database.change(sql, [ids.slice(at, at + ROWS_IN_A_STATEMENT), importId]);
    return count;
  }

  /** If the planner took a growing arena for small, each batch would read all the rows before it. */
  async analyseKeys(): Promise<void> {
    const keys = 'arena_id, case_key, replaced_by, retracted_at';
    await this.database.rows(
      `ANALYZE (SKIP_LOCKED) cases (${keys}, prompt_hash), responses (${keys}, contestant), evidence (${keys})`,
    );
  }
}
