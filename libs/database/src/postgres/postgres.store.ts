import type { ClientBase } from 'pg';
import type { DataSource } from 'typeorm';
import { createDataSource, type Entities } from '../data-source';
import { migrate } from '../migrate';
import { avoidPreparedStatements } from '../prepared-query';
import { Queues } from '../queues';
import { Store } from '../store';
import { AdvisoryLocks } from './advisory-locks';
import { cannotConnect } from './connection-errors';

const CONNECT_MS = 30_000;

export class PostgresStore extends Store {
  readonly embedded = false;
  // A server that goes away may come back.
  readonly failed = new AbortController().signal;
  private readonly queues = new Queues();

  private constructor(
    readonly dataSource: DataSource,
    private readonly locks: AdvisoryLocks,
  ) {
    super();
  }

  static async open(given: string, entities: Entities): Promise<PostgresStore> {
    const url = withPlainSslMode(given);
    const dataSource = await connect(url, entities).catch((error: Error) => {
      throw cannotConnect(error);
    });
    const locks = new AdvisoryLocks({ connectionString: url, connectionTimeoutMillis: CONNECT_MS });
    return migrate(new PostgresStore(dataSource, locks));
  }

  // Within a process they queue, so that each name takes one connection however many wait.
  withLock<T>(name: string, work: () => Promise<T>): Promise<T> {
    return this.queues.run(name, () => this.locks.hold(name, work));
  }

  // Autovacuum does the rest, but may take a minute to notice that the planner's figures are out of date.
  async maintain(...tables: string[]): Promise<void> {
    if (tables.length > 0) await this.dataSource.query(`ANALYZE (SKIP_LOCKED) ${tables.join()}`);
  }

  async close(): Promise<void> {
    this.locks.close();
    if (this.dataSource.isInitialized) await this.dataSource.destroy();
  }
}

/** The driver checks the certificate under each of these modes, and prints a long warning unless told that we mean it. */
function withPlainSslMode(url: string): string {
  if (/[?&]uselibpqcompat=true/.test(url)) return url;
  return url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/, 'verify-full');
}

async function connect(url: string, entities: Entities): Promise<DataSource> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('it is not a postgres:// address');
  const pool = { poolSize: 10, connectTimeoutMS: CONNECT_MS, extra: { onConnect } };
  const dataSource = createDataSource(entities, { url, ...pool });

  async function onConnect(client: ClientBase): Promise<void> {
    if (await isBehindPooler(client)) return avoidPreparedStatements(dataSource);
    // PostgreSQL overestimates small tables that it has never analysed. It may then spend 200 ms compiling a statement
    // that runs in one, on every vote. Behind a pooler, the setting would reach other clients.
    await client.query('SET jit = off');
  }
  return dataSource.initialize();
}

/** A pooler greets its client with a process id of its own making. */
async function isBehindPooler(client: ClientBase): Promise<boolean> {
  const { rows } = await client.query<{ id: number }>('SELECT pg_backend_pid() AS id');
  return rows[0]!.id !== (client as { processID?: number }).processID;
}
