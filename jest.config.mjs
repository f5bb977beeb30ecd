import { availableParallelism } from 'node:os';

const swc = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

export default {
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: process.env.SLOW_TESTS ? [] : ['\\.slow\\.test\\.ts$'],
  // Most of these tests wait for other processes, so one worker for each core would leave cores idle.
  maxWorkers: availableParallelism() + 1,
  testTimeout: 240_000,
  // Jest finds any other global through a proxy, which doubles the time of a simulation.
  sandboxInjectedGlobals: ['Array', 'Float64Array', 'JSON', 'Math', 'Number', 'Object', 'String'],
  globalSetup: '<rootDir>/test/kit/global-setup.ts',
  globalTeardown: '<rootDir>/test/kit/global-teardown.ts',
  reporters: ['default', '<rootDir>/test/kit/skip-reporter.mjs'],
  transform: { '\\.(ts|js)$': ['@swc/jest', swc] },
  // These packages ship only as ES modules.
  transformIgnorePatterns: [
    '/node_modules/(?!(hyparquet[^/]*|@nestjs|p-queue|p-timeout|markdown-table|micromark[^/]*|(md|un)(ast|ist)-util-[^/]*|devlop|[^/]*character-(entities|reference))/)',
    '<rootDir>/dist/',
  ],
  moduleNameMapper: {
    '^(\\.{1,2}/.+)\\.js$': '$1',
    '^@tiebreak/(contracts|stats)/(.+)$': '<rootDir>/libs/$1/src/$2',
    '^@tiebreak/database/early-start$': '<rootDir>/libs/database/src/embedded/early-start',
    '^@tiebreak/server$': '<rootDir>/apps/server/src',
    '^@tiebreak/(.+)$': '<rootDir>/libs/$1/src',
  },
};
