import { mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runProgram } from './run-program';
import { whyNotRun } from './unrun-check';

const SCRIPTS = {
  'typo.cjs': 'if (true {',
  'typo.mjs': 'import fs from "node:fs"; if (true {',
  'typo.py': 'if True\n  pass',
  'typo.sh': 'if true; then\n fii\n)',
  'imports.cjs': 'require("not-installed")',
  'imports.mjs': 'import "not-installed"',
  'imports.py': 'import not_installed',
  'parses.cjs': 'JSON.parse("Sure!")',
  'compiles.cjs': 'new RegExp("(")',
  'evals.cjs': 'eval("require(\'invented\')")',
  'execs.py': 'exec("if True")',
  'execs-import.py': 'exec("import invented")',
  'opens.py': 'open("answer.txt")',
  'opens.sh': 'cat answer.txt',
};
const folder = mkdtempSync(join(tmpdir(), 'tiebreak-checks-'));
beforeAll(() => {
  for (const [name, text] of Object.entries(SCRIPTS)) {
    writeFileSync(join(folder, name), `${text}\n`);
    utimesSync(join(folder, name), 1, 1);
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

async function diagnose(command: string[]) {
  const result = await runProgram(command, { folder, input: {}, timeoutSeconds: 30 });
  expect(result.status).not.toBe(0);
  return whyNotRun(command, folder, result);
}

test.each([
  [['sh', '-c', 'no-such-program'], '127'],
  [['sh', '-c', './opens.sh'], '126'],
  [['node', 'nosuch.js'], 'was not found'],
  [['node', '--no-warnings', 'checks/nosuch'], 'was not found'],
  [['python3', 'nosuch.py'], 'was not found'],
  [['python3', '-m', 'nosuch'], 'was not found'],
  [['sh', 'nosuch.sh'], /not found/],
  [['sh', '-c', 'cd . && node nosuch.js'], 'was not found'],
  [['node', 'typo.cjs'], 'syntax error'],
  [['node', 'typo.mjs'], 'syntax error'],
  [['python3', 'typo.py'], 'syntax error'],
  [['sh', 'typo.sh'], 'syntax error'],
  [['bash', 'typo.sh'], 'syntax error'],
  [['node', 'imports.cjs'], 'not installed'],
  [['node', 'imports.mjs'], 'not installed'],
  [['python3', 'imports.py'], 'not installed'],
])('%j could not run', async (command, why) => {
  expect(await diagnose(command)).toMatch(why);
});

test.each([
  [['node', '-e', 'process.exit(1)']],
  [['grep', '-q', 'nosuch.js']],
  [['node', 'parses.cjs']],
  [['node', 'compiles.cjs']],
  [['node', 'evals.cjs']],
  [['python3', 'execs.py']],
  [['python3', 'execs-import.py']],
  [['python3', 'opens.py']],
  [['sh', 'opens.sh']],
  [['sh', '-c', 'echo "if True" > answer.py; python3 answer.py']],
])('%j ran, and the response failed it', async (command) => {
  expect(await diagnose(command)).toBeUndefined();
});
