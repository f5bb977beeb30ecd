import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { SweepScope, Warning } from '@tiebreak/contracts';
import { Repository } from 'typeorm';
import type { ListedSetup } from '../arenas/setup/stored-setup';
import { Database } from '../platform/store/database';
import { RunEntity } from './run.entity';
import { outcomeOf } from './run.mapper';

export type NewRun = Pick<
  RunEntity,
  | 'arenaId'
  | 'importId'
  | 'actorId'
  | 'branch'
  | 'git'
  | 'local'
  | 'setup'
  | 'commands'
  | 'manifest'
  | 'state'
>;

@Injectable()
export class RunsRepository {
  constructor(
    @InjectRepository(RunEntity) private readonly runs: Repository<RunEntity>,
    private readonly database: Database,
  ) {}

  async add(fields: NewRun): Promise<number> {
    return (await this.runs.save(fields)).id;
  }

  find(arenaId: number, id: number): Promise<RunEntity | null> {
    return this.runs.findOneBy({ arenaId, id });
  }

  async saveProgress({ id, manifest, state, result }: RunEntity): Promise<void> {
    await this.database.change(
      `UPDATE runs SET state = $2, result = $3, outcome = $4, attended_at = now(), abandoned = false,
              ended_at = CASE WHEN $3::json IS NOT NULL THEN now() END
        WHERE id = $1`,
      [
        id,
        JSON.stringify(state),
        result && JSON.stringify(result),
        result && JSON.stringify(outcomeOf(manifest, result)),
      ],
    );
  }

  async saveGate({ id, manifest, state, gateInputs }: RunEntity): Promise<void> {
    await this.database.change('UPDATE runs SET manifest = $2, state = $3, gate_inputs = $4 WHERE id = $1', [
      id,
      JSON.stringify(manifest),
      JSON.stringify(state),
      gateInputs,
    ]);
  }

  /** The oldest first. */
  async listSweepIds(id: number): Promise<number[]> {
    const sweeps = await this.database.rows<{ id: number }>(
      'SELECT id FROM sweeps WHERE run_id = $1 ORDER BY id',
      [id],
    );
    return sweeps.map((sweep) => sweep.id);
  }

  /**
   * The runs that no client takes further, and that no running sweep keeps waiting. A new one is left to the request
   * that starts it, which may have lent keys and may still be listing its rows.
   */
  listDue(): Promise<{ arena: string; id: number }[]> {
    return this.database.rows(
      `SELECT arenas.name AS arena, runs.id FROM runs JOIN arenas ON arenas.id = runs.arena_id
        WHERE (ended_at IS NULL OR abandoned) AND (NOT local OR state ? 'detached')
          AND (state ? 'begun' OR (SELECT published_at FROM imports WHERE id = import_id) < now() - interval '1 minute')
          AND NOT EXISTS (SELECT FROM sweeps WHERE run_id = runs.id AND status = 'running') ORDER BY runs.id`,
    );
  }

  /** A run without a client that is at work on just this, whatever its budget. */
  async findAtSameWork(arenaId: number, setup: ListedSetup, scope: SweepScope): Promise<number | undefined> {
    const work = (json: string) => `(${json} #- '{options,maxCalls}' #- '{options,maxCost}')`;
    const [found] = await this.database.rows<{ id: number }>(
      `SELECT id FROM runs
        WHERE arena_id = $1 AND ended_at IS NULL AND NOT local AND setup = $2
          AND ${work("(manifest -> 'scope')")} @> ${work('$3::jsonb')}
          AND ${work("(manifest -> 'scope')")} <@ ${work('$3::jsonb')}
          AND NOT EXISTS (SELECT FROM sweeps WHERE run_id = runs.id AND status <> 'running')`,
      [arenaId, JSON.stringify(setup), JSON.stringify(scope)],
    );
    return found?.id;
  }

  /** Ends one run that has no result yet or is abandoned, or without an id all of them. */
  async endUnfinished(unfinished: Warning, id?: number, abandoned = false): Promise<void> {
    await this.database.change(
      `UPDATE runs SET result = json_build_object('unfinished', $1::json), ended_at = coalesce(ended_at, now()),
              outcome = jsonb_build_object('status', 'unfinished', 'unfinished', $1::json,
                                           'cases', jsonb_array_length(manifest #> '{scope,cases}')),
              abandoned = $3, data_version = data_version + 1
        WHERE (ended_at IS NULL OR abandoned) AND id = coalesce($2, id)`,
      [JSON.stringify(unfinished), id, abandoned],
    );
  }
}
