import { setTimeout as sleep } from 'node:timers/promises';
import { Pool, type PoolClient, type PoolConfig } from 'pg';

const RETRY_MS = 50;

/** A managed server may end long transactions, and the lock with them. The second came with PostgreSQL 17. */
const NO_TIMEOUTS = `SELECT set_config(name, '0', true)
  FROM unnest(ARRAY['idle_in_transaction_session_timeout', 'transaction_timeout']) AS name
 WHERE current_setting(name, true) IS NOT NULL`;

const ignore = () => undefined;

/**
 * Locks between processes. They have a pool of their own, with no limit, so that those who wait cannot starve the
 * holder. A lock belongs to a transaction, and nobody waits inside one, since a pooler lends its connections by the
 * transaction.
 */
export class AdvisoryLocks {
  private readonly pool: Pool;

  constructor(connection: PoolConfig) {
    this.pool = new Pool({ ...connection, max: Infinity });
    // If the server goes away, the work's own queries report it.
    this.pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  }

  async hold<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect();
    try {
      while (!(await tryLock(client, name))) await sleep(RETRY_MS);
      return await work();
    } finally {
      // Given an error, the pool closes the connection, which may still have the lock.
      await client.query('ROLLBACK').then(
        () => client.release(),
        (error: Error) => client.release(error),
      );
    }
  }

  /** Does not wait for work that holds a lock. Its connection closes when it ends. */
  close(): void {
    if (!this.pool.ending) void this.pool.end();
  }
}

async function tryLock(client: PoolClient, name: string): Promise<boolean> {
  await client.query('BEGIN ISOLATION LEVEL READ COMMITTED');
  const { rows } = await client.query<{ taken: boolean }>(
    'SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0)) AS taken',
    [`tiebreak:${name}`],
  );
  const { taken } = rows[0]!;
  await client.query(taken ? NO_TIMEOUTS : 'ROLLBACK');
  return taken;
}
