import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { InputError } from '@tiebreak/contracts/errors';
import type * as DotEnv from 'dotenv';

/** The variables in a folder's `.env`, if it has one. */
export function readDotEnv(folder: string): Record<string, string> {
  const path = resolve(folder, '.env');
  // Python users give that name to a virtual environment's folder.
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true) return {};
  const refuse = (why: string) => new InputError('unreadable-file', `Cannot read ${path}: ${why}.`);
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw refuse((error as Error).message);
  }
  // PowerShell writes UTF-16, in which no variable would be found.
  if (text.includes('\0')) throw refuse('it is not UTF-8. Save it as UTF-8');
  // Loaded only here, so that start-up stays quick.
  return (createRequire(__filename)('dotenv') as typeof DotEnv).parse(text);
}
