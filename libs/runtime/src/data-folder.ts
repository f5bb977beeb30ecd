// Who holds the embedded store's folder, and how to reach them.
import { closeSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync, renameSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { InputError } from '@tiebreak/contracts/errors';

export interface Holder {
  url: string;
  token: string;
  /** False for a server inside a command, which ends when its commands have. */
  lasting: boolean;
}

export interface FolderLock {
  folder: string;
  announce(holder: Holder): void;
  release(): void;
}

const holderFile = (folder: string) => join(folder, 'server.json');

/**
 * Null if a live process holds the folder. The operating system keeps the lock, so it ends with its
 * process however that dies, and is never taken from one that is merely slow or stopped.
 */
export function lockFolder(folder: string): FolderLock | null {
  // Loaded only here, since it is a native addon. Its version 1.6 crashes Node 20.
  const { tryLock } = createRequire(__filename)('fs-native-extensions') as {
    tryLock: (descriptor: number) => boolean;
  };
  const descriptor = openLockFile(folder);
  if (!tryLock(descriptor)) {
    closeSync(descriptor);
    return null;
  }
  const file = holderFile(folder);
  rmSync(file, { force: true });
  return {
    folder,
    announce(holder) {
      // A file that was left behind would keep its own mode.
      rmSync(`${file}.new`, { force: true });
      writeFileSync(`${file}.new`, JSON.stringify(holder), { mode: 0o600 });
      renameSync(`${file}.new`, file);
    },
    release() {
      rmSync(file, { force: true });
      closeSync(descriptor);
    },
  };
}

/** Undefined while the holder is starting or ending. */
export function readHolder(folder: string): Holder | undefined {
  try {
    return JSON.parse(readFileSync(holderFile(folder), 'utf8')) as Holder;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw unusable(folder, error);
  }
}

function openLockFile(folder: string): number {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, 'lock'), 'a', 0o600);
  } catch (error) {
    throw unusable(folder, error);
  }
}

function unusable(folder: string, error: unknown): InputError {
  return new InputError(
    'data-folder-unusable',
    `Cannot use the data folder ${folder}: ${(error as Error).message}. Set TIEBREAK_DATA_DIR to a folder of your own.`,
  );
}
