import { Injectable } from '@nestjs/common';
import { sweepsIn } from '../../arenas/names/present-names';
import { LIVE } from '../../arenas/records/record-source';
import { Database } from '../../platform/store/database';
import { OPTIONS_WITH_WHOLE_BUDGET } from '../../reports/fitting/whole-budget';
import type { SweepSpec } from './sweep-spec';

@Injectable()
export class PresentSpecsRepository {
  constructor(private readonly database: Database) {}

  /** For asking for the same work again: under the arena's present names, without deleted cases, and with a whole budget. */
  async load(sweepId: number): Promise<SweepSpec> {
    const sql = `SELECT jsonb_set(spec, '{options}', ${OPTIONS_WITH_WHOLE_BUDGET}) AS spec
                   FROM ${sweepsIn(LIVE)} WHERE id = $1`;
    return (await this.database.row<{ spec: SweepSpec }>(sql, [sweepId])).spec;
  }
}
