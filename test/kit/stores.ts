import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { commandFlags } from './node-flags';
import { until } from './until';

export type StoreKind = 'embedded' | 'postgres';

export const describeOnPostgres = process.env.TEST_POSTGRES ? describe : describe.skip;

/** A test costs a third less on PostgreSQL, whose engine is not WebAssembly. */
export const CHEAPER_STORE: StoreKind = process.env.TEST_POSTGRES ? 'postgres' : 'embedded';

/** For what may differ between the stores: locks, transactions, restarts, and each area's main path. */
export function describeOnBothStores(name: string, body: (store: StoreKind) => void) {
  describe(`${name}, on the embedded store`, () => body('embedded'));
  describeOnPostgres(`${name}, on PostgreSQL`, () => body('postgres'));
}

/** For rules that do not depend on the store. With BOTH_STORES set, they are tried on both all the same. */
export function describeOnOneStore(name: string, body: (store: StoreKind) => void) {
  if (process.env.BOTH_STORES) describeOnBothStores(name, body);
  else describe(name, () => body(CHEAPER_STORE));
}

/** Inside `describeOnBothStores`, the `test` for a rule: it is declared only where `describeOnOneStore` would run it. */
export function testOnOneStore(store: StoreKind) {
  if (store === CHEAPER_STORE || process.env.BOTH_STORES) return test;
  const omit = () => undefined;
  return Object.assign(omit, { each: () => omit }) as unknown as typeof test;
}

/** The variables that lead to a new, empty store. A first start takes seconds, so it is a copy of one. */
export async function createStore(kind: StoreKind, folder: string): Promise<Record<string, string>> {
  if (kind === 'postgres') return { TIEBREAK_DATABASE_URL: await createDatabase(await templateDatabase()) };
  const data = join(folder, '.tiebreak');
  cpSync(await templateFolder(), data, { recursive: true });
  return { TIEBREAK_DATA_DIR: data };
}

/** The address of a new database. By default it has no tables yet. */
export async function createDatabase(template = 'template1') {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await administer(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  return addressOf(name);
}

const addressOf = (database: string) => `${process.env.TEST_POSTGRES}/${database}`;
const administer = (sql: string) => queryPostgres(addressOf('postgres'), sql);

function startOnce(env: Record<string, string>) {
  const flags = commandFlags(process.env.TEST_SCRATCH!);
  execFileSync(process.execPath, [...flags, 'dist/apps/cli/src/main.js', 'keys'], { env });
}

/** The first jest worker to get here prepares it, and the others wait. */
async function prepareOnce(name: string, prepare: () => unknown) {
  const claim = join(process.env.TEST_SCRATCH!, `preparing-${name}`);
  const done = join(claim, 'done');
  const isFirst = mkdirSync(claim, { recursive: true }) !== undefined;
  if (isFirst) {
    await prepare();
    writeFileSync(done, '');
  }
  await until(`another worker has prepared the ${name}`, () => existsSync(done));
}

async function templateFolder() {
  const folder = join(process.env.TEST_SCRATCH!, 'template');
  await prepareOnce('folder', () => {
    startOnce({ TIEBREAK_DATA_DIR: folder });
    // PostgreSQL's own two templates are two thirds of the files, and are never opened.
    for (const database of ['1', '4']) rmSync(join(folder, 'postgres/base', database), { recursive: true });
  });
  return folder;
}

async function templateDatabase() {
  const name = 'migrated';
  await prepareOnce('database', async () => {
    await administer(`CREATE DATABASE ${name}`);
    startOnce({ TIEBREAK_DATABASE_URL: addressOf(name) });
  });
  return name;
}

export async function queryPostgres(url: string, sql: string) {
  const client = new Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
