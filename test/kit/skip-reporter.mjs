/** Says aloud what was skipped and why. With FAIL_ON_SKIP set, a skipped test fails the run. */
export default class SkipReporter {
  onRunComplete(_contexts, { numPassedTests, numFailedTests, numPendingTests, numRuntimeErrorTestSuites }) {
    this.skipped = numPendingTests;
    if (numPendingTests > 0 && !process.env.TEST_POSTGRES) {
      console.warn('SKIPPED: the tests on PostgreSQL. Install its server (apt-get install postgresql).');
    }
    if (numPendingTests > 0 && !process.env.TEST_CHROMIUM) {
      console.warn('SKIPPED: the tests in a browser. Install Chromium, or set CHROMIUM_PATH.');
    }
    if (!process.env.SLOW_TESTS) console.warn('NOT RUN: the files *.slow.test.ts. Set SLOW_TESTS=1.');
    console.log(
      `${numPassedTests} passed, ${numFailedTests + numRuntimeErrorTestSuites} failed, ${numPendingTests} skipped`,
    );
  }

  getLastError() {
    return process.env.FAIL_ON_SKIP && this.skipped > 0 ? new Error('Some tests were skipped.') : undefined;
  }
}
