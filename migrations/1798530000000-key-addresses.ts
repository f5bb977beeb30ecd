import type { MigrationInterface, QueryRunner } from 'typeorm';

const OWN_ADDRESSES = { openai: 'https://api.openai.com/v1', anthropic: 'https://api.anthropic.com' };

interface StoredEndpoint {
  provider: keyof typeof OWN_ADDRESSES;
  baseUrl: string | null;
  variable: string;
}

/** Records where keys may go, and by which link each session and arena came. */
export class KeyAddresses1798530000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE key_addresses (
        variable text COLLATE "C" NOT NULL,
        address text COLLATE "C" NOT NULL,
        from_environment boolean NOT NULL DEFAULT false,
        PRIMARY KEY (variable, address)
      );

      ALTER TABLE users ADD lasting_arenas text[];
      UPDATE users SET lasting_arenas = arenas;
      ALTER TABLE invites ADD accepted_by integer REFERENCES users ON DELETE CASCADE;
      ALTER TABLE credentials ADD serve_link_id integer REFERENCES invites ON DELETE CASCADE;
    `);
    await listEarlierServeLinks(runner);
    await pairStoredEndpoints(runner);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM invites WHERE kind = 'serve';
      ALTER TABLE credentials DROP serve_link_id;
      ALTER TABLE invites DROP accepted_by;
      ALTER TABLE users DROP lasting_arenas;
      DROP TABLE key_addresses;
    `);
  }
}

/** Nothing says which session came from which link, so they are listed, and revoked, as one. */
async function listEarlierServeLinks(runner: QueryRunner): Promise<void> {
  await runner.query(`
    WITH listed AS (
      INSERT INTO invites (token_hash, kind, role, name, user_id, joined, expires_at)
      SELECT 'earlier links', 'serve', 'admin', 'All from before the upgrade', u.id,
             count(*) FILTER (WHERE c.kind = 'session'),
             coalesce(max(c.expires_at) FILTER (WHERE c.kind = 'link'), now())
        FROM users u JOIN credentials c ON c.user_id = u.id WHERE u.founder GROUP BY u.id
      RETURNING id, user_id
    )
    UPDATE credentials c SET serve_link_id = listed.id FROM listed WHERE c.user_id = listed.user_id`);
}

async function pairStoredEndpoints(runner: QueryRunner): Promise<void> {
  const endpoints = (await runner.query(`
    SELECT DISTINCT settings->>'provider' AS provider, settings->>'baseUrl' AS "baseUrl",
           settings->>'apiKeyEnv' AS variable
      FROM (SELECT settings FROM judges WHERE current UNION ALL SELECT settings FROM contestants) AS stored
     WHERE settings->>'provider' IS NOT NULL AND settings->>'apiKeyEnv' IS NOT NULL`)) as StoredEndpoint[];
  for (const { provider, baseUrl, variable } of endpoints) {
    const address = new URL(baseUrl ?? OWN_ADDRESSES[provider]).href.replace(/\/+$/, '');
    await runner.query('INSERT INTO key_addresses VALUES ($1, $2) ON CONFLICT DO NOTHING', [
      variable,
      address,
    ]);
  }
}
