/**
 * V8's flags for a process that lives as long as a test. It ends before optimising its code or collecting its garbage
 * would pay, and these save about a third of its processor time.
 */
export const SHORT_LIVED = [
  '--wasm-tiering-budget=1000000000',
  '--wasm-lazy-validation',
  '--min-semi-space-size=16',
  '--initial-old-space-size=300',
  // Later versions of Node lack this flag.
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=4000000'] : []),
];
