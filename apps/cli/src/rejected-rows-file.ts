import { closeSync, openSync, writeSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '@tiebreak/contracts/errors';
import { type RejectedRow, rejectedRowLine } from '@tiebreak/formats';
import { OWNER_ONLY } from './whole-file';

/** The skipped rows of one file, in the working folder. It is made at the first row, and overwrites nothing. */
export class RejectedRowsFile {
  path: string | undefined;
  private descriptor: number | undefined;

  constructor(private readonly source: string) {}

  readonly add = (rejected: RejectedRow): void => {
    writeSync((this.descriptor ??= this.create()), rejectedRowLine(rejected));
  };

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private create(): number {
    const stem = this.source === '-' ? 'stdin' : basename(this.source).replace(/(\.\w+)?(\.gz)?$/, '');
    for (let copy = 1; ; copy++) {
      this.path = `${stem}.rejected${copy > 1 ? `-${copy}` : ''}.jsonl`;
      try {
        return openSync(this.path, 'wx', OWNER_ONLY);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'EEXIST') continue;
        throw new InputError(
          'unwritable-file',
          `Cannot write ${this.path} (${code}). Work in a folder that you may write to.`,
        );
      }
    }
  }
}
