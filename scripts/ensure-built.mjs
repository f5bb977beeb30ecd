// Installs and builds what is missing or older than its source, so that a fresh clone needs one command.
import { execSync } from 'node:child_process';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { filesIn } from './source-files.mjs';

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });

// Before `prepare`, npm has installed the build tools, except in a global installation from git.
const installed = process.argv.includes('--installed')
  ? existsSync('node_modules/typescript')
  : changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');
if (!installed)
  run('npm ci --no-global --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');

const stamp = 'dist/.built';
const sources = ['package-lock.json', ...['apps', 'libs', 'migrations', 'bench', 'scripts'].flatMap(filesIn)];
if (sources.some((file) => !file.endsWith('.test.ts') && changedAt(file) > changedAt(stamp))) {
  run('npm run build');
  writeFileSync(stamp, '');
}
