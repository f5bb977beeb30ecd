import { InputError } from '@tiebreak/contracts/errors';
import { LIMITS } from '@tiebreak/contracts/limits';
import { formatCount } from '@tiebreak/stats/wording';
import writeXlsxFile from 'write-excel-file/node';
import { type FlatCell, type TableSource, flatCells } from './table-source';

const LONGEST_CELL = 32_767;
/** About what the XML of a cell takes beside its text. */
const CELL_BYTES = 40;

/** XML cannot hold these, or would change them, so xlsx spells them `_x000D_`. Text that looks so is escaped too. */
const UNWRITABLE = /(?![\t\n])[\p{Cc}\uFDD0-\uFDEF\uFFFD-\uFFFF]|_(?=x[\dA-Fa-f]{4})/gu;

const codeOf = (character: string) =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

function escaped(text: string): string {
  // The library looks texts up in a plain object, so it would break the workbook at a word such as "constructor".
  return text.replace(text in Object.prototype ? /^./ : UNWRITABLE, codeOf);
}

function refuse(reason: string): never {
  throw new InputError('too-large-for-xlsx', `${reason} Export to JSON Lines (.jsonl) instead.`);
}

/** A text is stored as a string, which a spreadsheet never runs. The workbook is built in memory. */
export async function* writeXlsx({ columns, pages }: TableSource): AsyncGenerator<Uint8Array> {
  const sheet: FlatCell[][] = [columns.map(({ name }) => escaped(name))];
  let bytes = 0;
  const cellOf = (cell: FlatCell, column: number) => {
    if (cell !== null) bytes += CELL_BYTES;
    if (typeof cell !== 'string') return cell;
    if (cell.length > LONGEST_CELL) {
      const place = `The ${columns[column]?.name} of row ${sheet.length + 1}`;
      refuse(`${place} has ${formatCount(cell.length)} characters, and an xlsx cell holds 32,767.`);
    }
    bytes += Buffer.byteLength(cell);
    return escaped(cell);
  };
  for await (const rows of pages) {
    for (const row of rows) sheet.push(flatCells(row).map(cellOf));
    // Half of what may be read, so that every export can be imported again.
    if (bytes > LIMITS.inMemoryBytes / 2) refuse('This is too much data for one xlsx workbook.');
  }
  yield await writeXlsxFile(sheet, { stickyRowsCount: 1 }).toBuffer();
}
