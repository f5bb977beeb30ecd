import { appendFileSync, chmodSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '@tiebreak/contracts/errors';

function attempt(path: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      'unwritable-file',
      `Cannot write ${path} (${code}). Name a file that you may write to.`,
    );
  }
}

/** Leaves no empty file behind, and changes none that is there. */
export function checkWritable(path: string): void {
  const existed = existsSync(path);
  attempt(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, '');
    if (!existed) rmSync(path);
  });
}

/** A file that is there gets the `mode` too, before it gets the text. A device such as /dev/stdout keeps its own. */
export function writeOutput(path: string, text: string, mode?: number): void {
  attempt(path, () => {
    if (mode !== undefined && statSync(path, { throwIfNoEntry: false })?.isFile()) chmodSync(path, mode);
    writeFileSync(path, text, { mode });
  });
}
