import { setFlagsFromString } from 'node:v8';
import type { ImportPart } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import { suggest } from '@tiebreak/text';
import type { ApiClient } from '../connection/api-client';
import { sendImport } from '../connection/send-import';
import { withApi } from '../connection/with-api';
import { type FileFlags, type FileOrRows, readFiles } from '../file-source';
import { undoCommand } from '../terminal/history-text';
import { describeImport } from '../terminal/import-text';
import { printJson, printNotice, printResult } from '../terminal/output';
import { ProgressBar } from '../terminal/progress-bar';
import { NamedFolders } from '../workspace/named-folders';

/** Files that are read sooner than this get no bar. */
const QUIET_MS = 2000;

export interface ImportFlags extends FileFlags {
  arena: string;
  replace?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export async function importFiles(paths: string[], flags: ImportFlags): Promise<void> {
  // Rows only pass through, and by default V8 lets them pile up to several times the memory that is in use.
  setFlagsFromString('--heap-growing-percent=30');
  const { arena, replace, dryRun } = flags;
  const result = await withApi((api) =>
    sendImport(api, arena, { replace, dryRun }, partsOf(paths, flags)).catch(async (error: unknown) => {
      throw await withArenaHint(api, arena, error);
    }),
  );
  for (const { message } of result.warnings) printNotice(`warning: ${message}`);
  if (flags.json) return printJson(result);
  printResult(describeImport(result));
  if (dryRun) printResult('That is what the import would do. This dry run stored nothing.');
  else if (result.archivedVotes + result.cases.replaced + result.responses.replaced > 0)
    printResult(`To take this back: ${undoCommand(arena)}`);
}

/** Responses that are sent to a mistyped arena are refused for lacking their cases, which hides the slip. */
async function withArenaHint(api: ApiClient, arena: string, error: unknown): Promise<unknown> {
  if (!(error instanceof InputError) || !error.message.includes('there is no case')) return error;
  const names = (await api.listArenas().catch(() => [])).map(({ name }) => name);
  if (names.length === 0 || names.includes(arena)) return error;
  const hint = `There is no arena "${arena}" yet, so it has no cases. ${suggest(arena, names)}`;
  return new InputError(error.code, `${error.message}\n${hint}`);
}

export async function* partsOf(paths: readonly string[], flags: FileOrRows): AsyncGenerator<ImportPart> {
  const bar = new ProgressBar('Reading', '%');
  const folders = new NamedFolders();
  const started = Date.now();
  const onProgress = (share: number) => {
    if (Date.now() - started > QUIET_MS) bar.show(Math.floor(100 * share), 100);
  };
  try {
    for await (const { file, opens, ...rows } of readFiles(paths, flags, {
      onProgress,
      folders,
      onRead: () => bar.stop(),
    }))
      yield* folders.withData(opens ? { file, ...rows } : rows);
  } finally {
    bar.stop();
  }
}
