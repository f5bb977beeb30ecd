import type { MigrationInterface, QueryRunner } from 'typeorm';

export class KeyAddresses1798530000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE key_addresses (
        variable text COLLATE "C" NOT NULL,
        address text COLLATE "C" NOT NULL,
        PRIMARY KEY (variable, address)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE key_addresses');
  }
}
