import { randomBytes } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { InputError } from '@tiebreak/contracts/errors';

/** For a file that may hold hidden cases. */
export const OWNER_ONLY = 0o600;

export type Write = (chunks: Iterable<string> | AsyncIterable<Uint8Array>) => Promise<void>;

/** A bad `--out` is refused before the work. The file appears only once it is whole, so a failure leaves an earlier one as it was. */
export async function writeWholeFile<Result>(
  out: string,
  work: (write: Write) => Promise<Result>,
  mode?: number,
): Promise<Result> {
  const partial = `${out}.${randomBytes(4).toString('hex')}.part`;
  const unwritable = (error: NodeJS.ErrnoException): never => {
    if (!error.syscall) throw error;
    throw new InputError(
      'unwritable-file',
      `Cannot write ${out} (${error.code}). Check its folder, and choose another --out if need be.`,
    );
  };
  // Always a new file, since one that is there would keep its own permissions.
  const file = await open(partial, 'wx', mode).catch(unwritable);
  try {
    const result = await work((chunks) =>
      pipeline(chunks, file.createWriteStream({ flush: true })).catch(unwritable),
    );
    await rename(partial, out).catch(unwritable);
    return result;
  } finally {
    await file.close();
    await rm(partial, { force: true });
  }
}
