import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Controls1798531000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE control_votes (
        arena_id integer NOT NULL REFERENCES arenas ON DELETE CASCADE,
        judge text COLLATE "C" NOT NULL,
        revision text COLLATE "C" NOT NULL,
        baseline text COLLATE "C" NOT NULL,
        case_key text COLLATE "C" NOT NULL,
        own_first boolean NOT NULL,
        other_case_key text COLLATE "C" NOT NULL,
        pair_hash text COLLATE "C" NOT NULL,
        winner text,
        failure text,
        planned_at timestamptz NOT NULL,
        PRIMARY KEY (arena_id, judge, revision, baseline, case_key, own_first)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE control_votes');
  }
}
