import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import type { ExportQuery } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import {
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportTable,
  HIDDEN_CASES_HEADER,
} from '@tiebreak/contracts/export-names';
import { counted } from '@tiebreak/stats/wording';
import { download } from '../connection/download';
import { printJson, printNotice, printResult } from '../terminal/output';
import { OWNER_ONLY } from '../whole-file';

export interface ExportFlags extends Omit<ExportQuery, 'format'> {
  arena: string;
  out: string;
  json?: boolean;
}

function formatOf(path: string): ExportFormat {
  const format = EXPORT_FORMATS.find((known) => extname(path).toLowerCase() === `.${known}`);
  if (format) return format;
  throw new InputError(
    'bad-extension',
    `--out ${path}: end the name in one of .${EXPORT_FORMATS.join(', .')}.`,
  );
}

const NO_PAIRS =
  'warning: No battle gave a pair. Ties and identical responses give none, and the filters may leave out the rest.';

/** The server streams them, so only the file can tell. Null if it cannot be read back, as a pipe cannot. */
async function countPairs(path: string): Promise<number | null> {
  const file = await stat(path);
  if (!file.isFile()) return null;
  if (file.size === 0) return 0;
  const { countRows } = await import('@tiebreak/formats');
  return countRows(path).catch((error: unknown) => {
    if (error instanceof InputError) return null;
    throw error;
  });
}

export async function exportTable(
  table: ExportTable,
  { arena, out, json, ...options }: ExportFlags,
): Promise<void> {
  const query = { format: formatOf(out), ...options };
  const ifBrokenOff =
    'The export broke off: the server ended, or an import changed the arena. Export it again.';
  const mode = options.includeHidden ? OWNER_ONLY : undefined;
  const headers = await download((api) => api.exportTable({ arena, table, query }), out, {
    ifBrokenOff,
    mode,
  });
  const hiddenCases = Number(headers.get(HIDDEN_CASES_HEADER));
  if (hiddenCases > 0)
    printNotice(`Hidden cases whose texts were left out: ${hiddenCases}. --include-hidden exports them.`);
  const pairs = table === 'preferences' ? await countPairs(out) : undefined;
  if (pairs === 0) printNotice(NO_PAIRS);
  if (json) return printJson({ files: [out], pairs });
  const what = typeof pairs === 'number' ? counted(pairs, 'preference pair') : `the ${table}`;
  const source = options.run === undefined ? `"${arena}"` : `run ${options.run} of "${arena}"`;
  printResult(`Wrote ${what} of ${source} to ${out}.`);
}
