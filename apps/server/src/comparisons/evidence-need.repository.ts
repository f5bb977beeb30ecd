import type { EntityManager } from 'typeorm';
import { IS_ANSWER } from '../arenas/response.mapper';

export interface EvidenceNeed {
  /** A gate could find something in the arena beside its votes and cases. */
  possible: boolean;
  /** An earlier export may have told of a failure that is mended now, and only newer evidence takes that back. */
  always: boolean;
}

export async function loadEvidenceNeed(manager: EntityManager, arenaId: number): Promise<EvidenceNeed> {
  const has = (table: string, test = 'true') =>
    `EXISTS (SELECT FROM ${table} WHERE arena_id = $1 AND ${test})`;
  const [need] = await manager.query<[EvidenceNeed]>(
    `SELECT ${has('responses')} OR ${has('evidence')} OR ${has('sequences')} AS possible,
            ${has('responses', `NOT ${IS_ANSWER}`)} OR ${has('live_evidence')} AS always`,
    [arenaId],
  );
  return need;
}
