// Finds what the suites need: a scratch folder, PostgreSQL and Chromium.
import { chmodSync, existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildCommandSnapshot, JEST_WORKER_FLAGS } from './node-flags';
import { findProgram, startPostgres } from './postgres-server';

const MEMORY = '/dev/shm';
/** Autovacuum would go on visiting the database of every test that has ended. */
const THROWAWAY_SETTINGS = '-c fsync=off -c full_page_writes=off -c autovacuum=off';

/** Stores flush every commit, which on a slow disk takes longer than the tests' own work. */
function scratchRoot() {
  if (process.env.TMPDIR || !existsSync(MEMORY)) return tmpdir();
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > 6 * 2 ** 30 ? MEMORY : tmpdir();
}

export default async function globalSetup() {
  const scratch = mkdtempSync(join(scratchRoot(), 'tiebreak-tests-'));
  // PostgreSQL does not run as root, so its user must be able to get in.
  chmodSync(scratch, 0o755);
  const postgres = await startPostgres(join(scratch, 'postgres'), THROWAWAY_SETTINGS);
  globalThis.tearDown = () => {
    postgres?.stop();
    rmSync(scratch, { recursive: true, force: true });
  };

  const chromium =
    process.env.CHROMIUM_PATH ??
    findProgram(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']);
  // Jest's workers inherit these.
  process.execArgv.push(...JEST_WORKER_FLAGS);
  process.env.TEST_SCRATCH = scratch;
  process.env.TEST_POSTGRES = postgres?.url ?? '';
  process.env.TEST_CHROMIUM = chromium ?? '';
  buildCommandSnapshot(scratch);
}
