import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type Route, routes } from '@tiebreak/contracts/api';
import { sourceCodes } from './source-codes';

test('the generated pages are as "npm run docs" writes them', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/write-docs.mjs', '--check'], {
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test('docs/api.md lists every public route once, and no internal one', () => {
  const [, listed] = readFileSync('docs/api.md', 'utf8').split('\n## Routes\n');
  const rows = listed.matchAll(/^\| `[A-Z]+ .*`(\w+)` +\|$/gm);
  const wanted = Object.entries<Route>(routes).filter(([, { internal }]) => !internal);
  expect([...rows].map(([, name]) => name).sort()).toEqual(wanted.map(([name]) => name).sort());
});

test('docs/errors.md has one line, with a cause and a cure, for each code of the source', () => {
  const rows = readFileSync('docs/errors.md', 'utf8').matchAll(/^\| `([^`]+)` +\| \S.* \| \S.* \|$/gm);
  const onPage = [...rows].map(([, code]) => code!);
  const inSource = sourceCodes();
  expect({
    notOnThePage: [...inSource].filter((code) => !onPage.includes(code)),
    notInTheSource: onPage.filter((code) => !inSource.has(code)),
    listedTwice: onPage.filter((code, index) => onPage.indexOf(code) !== index),
  }).toEqual({ notOnThePage: [], notInTheSource: [], listedTwice: [] });
});
