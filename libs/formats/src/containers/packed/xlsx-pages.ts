import { readFile } from 'node:fs/promises';
import { LIMITS } from '@tiebreak/contracts/limits';
import { unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { PAGE_ROWS, type PackedFile, type Reports } from './packed-messages';
import { completeCells, worksheetsOf } from './xlsx-layout';

const isXml = ({ name }: { name: string }) => /\.(xml|rels)$/.test(name);

/** A time is stored as a fraction of a day, in which 14:30 comes out as 14:29:59.999. */
function valueOf(cell: unknown): unknown {
  return cell instanceof Date ? new Date(Math.round(cell.getTime() / 1000) * 1000) : (cell ?? '');
}

export async function* xlsxPages(source: PackedFile['source']): Reports {
  const packed = typeof source === 'string' ? await readFile(source) : source;
  let size = 0;
  unzipSync(packed, {
    filter(part) {
      if (isXml(part)) size += part.originalSize;
      return false;
    },
  });
  yield size > LIMITS.inMemoryBytes ? { tooLarge: 'unpacked, this workbook' } : { working: size };

  // The xlsx reader would unpack without bound. This cuts each part to the size that it declared.
  const parts = unzipSync(packed, { filter: isXml });
  const worksheets = worksheetsOf(parts);
  const visible = worksheets.filter(({ hidden }) => !hidden);
  const hidden = worksheets.filter(({ hidden }) => hidden).map(({ name }) => name);
  if (hidden.length > 0) {
    yield { hidden };
    yield { working: size };
  }
  const stored = zipSync(parts, { level: 0 });
  // The reader's types do not list `sheets`.
  const options = { trim: false, sheets: visible.map(({ name }) => name) };
  const sheets = await readXlsxFile(Buffer.from(stored.buffer, stored.byteOffset, stored.length), options);
  for (const [index, { sheet, data }] of sheets.entries()) {
    yield { working: size };
    completeCells(data, visible[index]!);
    for (let start = 0; start < data.length; start += PAGE_ROWS) {
      const rows = data.slice(start, start + PAGE_ROWS).map((cells) => Array.from(cells, valueOf));
      const share = (start + rows.length) / data.length;
      yield { page: { sheet: sheets.length > 1 ? sheet : undefined, firstRow: start + 1, rows, share } };
    }
  }
}
