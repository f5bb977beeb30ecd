import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import {
  type ArenaStatus,
  InputError,
  type Lane,
  type RaterRubric,
  type ReportSettings,
  type StudySettings,
  studySettingsSchema,
} from '@tiebreak/contracts';
import { Store } from '@tiebreak/database';
import { Repository } from 'typeorm';
import { lastPublicationBesideEvents } from '../arenas/history/imports.repository';
import { Database } from '../platform/store/database';
import { idleTimeoutOf, KEYED_SETTINGS } from '../platform/store/keyed-settings';
import { type LaneDraw, StudyEntity } from './study.entity';

/** A study, with what it needs to know of its arena. */
export interface ArenaStudy extends StudyEntity {
  status: ArenaStatus;
  rubric: RaterRubric;
  selfNaming: NonNullable<ReportSettings['selfNaming']>;
  dataVersion: number;
  lastImport: string | null;
  lastResponse: number | null;
  lastSweep: number | null;
}

const FIND = `SELECT a.id AS "arenaId", s.seed, s.settings, s.draws, a.status, a.rubric,
    a.data_version AS "dataVersion", coalesce(a.settings ->> 'selfNaming', 'mask') AS "selfNaming",
    ${lastPublicationBesideEvents('a.id')} AS "lastImport",
    (SELECT max(id) FROM responses WHERE arena_id = a.id) AS "lastResponse",
    (SELECT max(id) FROM sweeps WHERE arena_id = a.id) AS "lastSweep"
  FROM arenas a JOIN studies s ON s.arena_id = a.id`;

// Closing an arena and publishing an import lock its row for update. So no vote is stored after the one, or on a
// text that the other has replaced. The study comes first, or servers that wait for it would together hold the arena
// without a break.
const LOCK = 'FOR NO KEY UPDATE OF s FOR KEY SHARE OF a';

/** Whoever changes an arena's assignments, or what its queue wants, locks its study first. */
@Injectable()
export class StudiesRepository {
  constructor(
    @InjectRepository(StudyEntity) private readonly studies: Repository<StudyEntity>,
    private readonly database: Database,
    private readonly store: Store,
  ) {}

  find(arena: string): Promise<ArenaStudy> {
    return this.findOrCreate(arena, `${FIND} WHERE a.name = $1`, [arena]);
  }

  /** Finds and locks the study, at the start of a transaction that stores answers or leases battles. */
  lockForVoting(arena: string): Promise<ArenaStudy> {
    // The settings come too late for this statement. The limit keeps its estimate below the cost at which JIT starts.
    const sql = `${FIND}, (SELECT ${KEYED_SETTINGS}) applied WHERE a.name = $1 LIMIT 1 ${LOCK}`;
    return this.findOrCreate(arena, sql, [arena, idleTimeoutOf(this.store)]);
  }

  async lock(arenaId: number): Promise<void> {
    await this.database.rows(`${FIND} WHERE a.id = $1 ${LOCK}`, [arenaId]);
  }

  async saveSettings(arenaId: number, settings: StudySettings): Promise<void> {
    await this.studies.update({ arenaId }, { settings });
  }

  async saveDraw(arenaId: number, lane: Lane, draw: LaneDraw): Promise<void> {
    const values = [arenaId, { [lane]: draw }];
    await this.database.change('UPDATE studies SET draws = draws || $2 WHERE arena_id = $1', values);
  }

  /** Unless another server has drawn on another basis since. */
  async updateDraw(arenaId: number, lane: Lane, basis: string, fields: Partial<LaneDraw>): Promise<void> {
    await this.database.change(
      `UPDATE studies SET draws = jsonb_set(draws, ARRAY[$2::text], (draws -> $2::text) || $4::jsonb)
        WHERE arena_id = $1 AND draws -> $2::text ->> 'basis' = $3`,
      [arenaId, lane, basis, JSON.stringify(fields)],
    );
  }

  /** An arena has a study from the first time that anyone asks for it. */
  private async findOrCreate(arena: string, sql: string, values: unknown[]): Promise<ArenaStudy> {
    const find = async () => (await this.database.prepared<ArenaStudy>(sql, values))[0];
    const study = (await find()) ?? (await this.create(arena).then(find));
    // Unlike other lookups, this suggests no other arena's name, since a rater reads the message.
    if (!study) throw new InputError('unknown-arena', `There is no arena "${arena}".`);
    return study;
  }

  private async create(arena: string): Promise<void> {
    await this.database.rows(
      `INSERT INTO studies (arena_id, seed, settings, draws)
       SELECT id, $2, $3, '{}' FROM arenas WHERE name = $1 AND status <> 'draft' ON CONFLICT DO NOTHING`,
      [arena, randomInt(2 ** 31), studySettingsSchema.parse({})],
    );
  }
}
