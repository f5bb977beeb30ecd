// V8's flags for the processes of a test run. By default it optimises code, and collects garbage, sooner than pays here.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Later versions of Node lack this flag. */
const optimiseAfter = (budget: number) =>
  process.version.startsWith('v20.') ? [`--interrupt-budget=${budget}`] : [];

/** Each test file loads its code anew, so what a worker has optimised serves one file only. */
export const JEST_WORKER_FLAGS = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
  '--initial-old-space-size=1000',
  '--max-inlined-bytecode-size-cumulative=300',
  ...optimiseAfter(1_500_000),
];

const SHORT_LIVED_FLAGS = [
  '--wasm-tiering-budget=1000000000',
  '--wasm-lazy-validation',
  '--min-semi-space-size=16',
  '--initial-old-space-size=300',
  ...optimiseAfter(4_000_000),
];

/**
 * For a command or server, which lives as long as a test. These save about a third of its processor time.
 * Node refuses a snapshot that was built under other flags, such as NODE_OPTIONS may add.
 */
export function commandFlags(scratch: string, env: NodeJS.ProcessEnv = {}) {
  if (env.NODE_OPTIONS) return SHORT_LIVED_FLAGS;
  return [...SHORT_LIVED_FLAGS, `--snapshot-blob=${join(scratch, 'node.snapshot')}`];
}

/** Node's own modules come compiled, but for the default flags only. A snapshot of an empty script has them for ours. */
export function buildCommandSnapshot(scratch: string) {
  const script = join(scratch, 'empty.js');
  writeFileSync(script, '');
  execFileSync(process.execPath, [...commandFlags(scratch), '--build-snapshot', script], { env: {} });
}
