import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDotEnv } from './dot-env';

function variablesOf(make: (path: string) => void) {
  const folder = mkdtempSync(join(process.env.TEST_SCRATCH, 'dot-env-'));
  make(join(folder, '.env'));
  return readDotEnv(folder);
}

test('an untidy .env loses no variable', () => {
  const text = '\uFEFFA=1\r\n  \r\nexport B = "two words" # note\n\t\n  # off\nC=3';
  expect(variablesOf((path) => writeFileSync(path, text))).toEqual({ A: '1', B: 'two words', C: '3' });
});

test('UTF-16 is refused, and a folder of that name has no variables', () => {
  expect(() => variablesOf((path) => writeFileSync(path, '\uFEFFA=1', 'utf16le'))).toThrow(
    'Save it as UTF-8',
  );
  expect(variablesOf(mkdirSync)).toEqual({});
});
