import { Injectable } from '@nestjs/common';
import type { Settler } from '@tiebreak/contracts';
import { CURRENT } from '../../../arenas/records/arena-record.entity';
import { Database } from '../../../platform/store/database';
import type { ResponseKey, StagedImport } from './staged-import';
import type { RecordTable } from '../../history/records/record-head';

const RESPONSE_KEYS = '(SELECT * FROM unnest($3::text[], $4::text[], $5::int[]))';
const SIDES = ['model_a', 'model_b'];

const asColumns = (keys: ResponseKey[]) =>
  (['caseKey', 'contestant', 'trial'] as const).map((field) => keys.map((key) => key[field]));

/** A test in SQL, and the lists that it takes from `$3` on. It matches nothing if the first list is empty. */
type Match = [sql: string, ...lists: unknown[][]];

/** Finds the ids of the current records that an import outdates. Those that it brought itself never are. */
@Injectable()
export class OutdatedRecordsRepository {
  constructor(private readonly database: Database) {}

  findResponses(staged: StagedImport): Promise<number[]> {
    const { cases, contestants } = staged.replaced;
    return this.find(staged, 'responses', [
      ['case_key = ANY($3)', [...cases]],
      ['contestant = ANY($3)', [...contestants]],
    ]);
  }

  findVotesOnReplacedTexts(staged: StagedImport): Promise<number[]> {
    const { cases, contestants, responses } = staged.replaced;
    return this.find(staged, 'votes', [
      ['case_key = ANY($3)', [...cases]],
      ['model_a = ANY($3) OR model_b = ANY($3)', [...contestants]],
      ...votesOn(responses),
    ]);
  }

  /** The votes of a rule whose checks or scores have changed. */
  findVotesOfRules(staged: StagedImport): Promise<number[]> {
    const { cases, checks, score } = staged.rescored;
    return this.find(staged, 'votes', [
      ["case_key = ANY($3) AND settled_by = 'checks'", [...cases]],
      ...votesOn(checks, 'checks'),
      ...votesOn(score, 'score'),
    ]);
  }

  /** What an export has told of a response does not hold for another text. */
  findEvidenceOnReplacedTexts(staged: StagedImport): Promise<number[]> {
    const { cases, contestants, responses } = staged.replaced;
    return this.find(staged, 'evidence', [
      ['contestant IS NOT NULL AND case_key = ANY($3)', [...cases]],
      ['contestant = ANY($3)', [...contestants]],
      [`(case_key, contestant, trial) IN ${RESPONSE_KEYS}`, ...asColumns(responses)],
    ]);
  }

  /** An order of cases, or a fact about the arena, is replaced as a whole. */
  findRestatedEvidence(staged: StagedImport): Promise<number[]> {
    const sql = 'subject = ANY($3) AND case_key NOT IN (SELECT unnest($4::text[]))';
    const matches = [...staged.sharedEvidence].map(([subject, cases]): Match => [sql, [subject], [...cases]]);
    return this.find(staged, 'evidence', matches);
  }

  private async find({ arenaId, importIds }: StagedImport, table: RecordTable, matches: Match[]) {
    const found: number[][] = [];
    for (const [sql, ...lists] of matches) {
      if (lists[0]!.length === 0) continue;
      const { ids } = await this.database.row<{ ids: number[] | null }>(
        `SELECT json_agg(id) AS ids FROM ${table}
          WHERE arena_id = $1 AND ${CURRENT} AND (import_id IS NULL OR import_id <> ALL($2)) AND (${sql})`,
        [arenaId, importIds, ...lists],
      );
      found.push(ids ?? []);
    }
    return found.flat();
  }
}

function votesOn(responses: ResponseKey[], rule?: Settler): Match[] {
  const byRule = rule ? ` AND settled_by = '${rule}'` : '';
  return SIDES.map((side) => [
    `(case_key, ${side}, trial) IN ${RESPONSE_KEYS}${byRule}`,
    ...asColumns(responses),
  ]);
}
