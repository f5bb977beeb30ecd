import { existsSync } from 'node:fs';
import { InputError } from '@tiebreak/contracts/errors';
import { lockFolder, remoteServer, storeLocation } from '@tiebreak/runtime';
import { counted } from '@tiebreak/stats';
import { download } from '../connection/download';
import { printJson, printResult } from '../terminal/output';
import { OWNER_ONLY } from '../whole-file';

export async function backup({ out, json }: { out: string; json?: boolean }): Promise<void> {
  const location = storeLocation();
  // In the wrong folder, a backup of a new and empty store would look like a success.
  if (!remoteServer() && 'folder' in location && !existsSync(location.folder)) {
    throw new InputError(
      'no-store',
      `There is no store at ${location.folder}. Run this in its folder, or set TIEBREAK_DATA_DIR.`,
    );
  }
  await download((api) => api.downloadBackup(), out, {
    ifBrokenOff: 'The backup broke off. Make it again.',
    mode: OWNER_ONLY,
  });
  if (json) printJson({ files: [out] });
  else printResult(`Wrote the whole store to ${out}.`);
}

export async function restore(path: string, { json }: { json?: boolean }): Promise<void> {
  if (remoteServer()) {
    throw new InputError(
      'remote-restore',
      'A restore goes straight into a store. Unset TIEBREAK_URL, and set TIEBREAK_DATA_DIR or TIEBREAK_DATABASE_URL.',
    );
  }
  if (!existsSync(path))
    throw new InputError('missing-file', `There is no file ${path}. "tiebreak backup" makes one.`);
  const location = storeLocation();
  const source = 'url' in location ? location : lockFolder(location.folder);
  if (!source)
    throw new InputError(
      'data-folder-held',
      'Another Tiebreak process holds the data folder. Stop it first, or restore elsewhere: set TIEBREAK_DATA_DIR to a new folder, or TIEBREAK_DATABASE_URL to a new database.',
    );
  try {
    const { rows, arenas } = await (await import('@tiebreak/server')).restore(source, path);
    if (json) return printJson({ rows, arenas });
    printResult(
      `Restored ${counted(rows, 'row')}, with ${counted(arenas.length, 'arena')}${arenas.length > 0 ? `: ${arenas.join(', ')}` : ''}.`,
    );
  } finally {
    if ('release' in source) source.release();
  }
}
