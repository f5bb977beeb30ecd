// What the xlsx reader does not tell: which sheets are hidden or are charts, and which cells are merged or errors.
import { posix } from 'node:path';
import { strFromU8, type Unzipped } from 'fflate';
import { Parser } from 'saxen';
import { isBlank } from '../../reading/cell-values';
import type { ErrorCell } from '../../reading/columns';

type Attributes = Record<string, string | undefined>;

export interface Sheet {
  name: string;
  hidden: boolean;
  xml: Uint8Array | undefined;
}

const withoutPrefix = (name: string) => name.slice(name.indexOf(':') + 1);

function parseXml(
  xml: string,
  onTag: (name: string, attributes: () => Attributes) => void,
  onText: (text: string) => void = () => undefined,
): void {
  const parser = new Parser();
  parser.on('openTag', (name, attributes, decode) =>
    onTag(withoutPrefix(name), () =>
      Object.fromEntries(
        Object.entries(attributes()).map(([key, value]) => [withoutPrefix(key), decode(value)]),
      ),
    ),
  );
  parser.on('text', onText);
  parser.parse(xml);
}

function tagsIn(part: Uint8Array | undefined, wanted: string): Attributes[] {
  if (!part) throw new Error('it has no list of sheets');
  const found: Attributes[] = [];
  parseXml(strFromU8(part), (name, attributes) => name === wanted && found.push(attributes()));
  return found;
}

/** The sheets that have cells, as a chart on its own tab has not. */
export function worksheetsOf(parts: Unzipped): Sheet[] {
  const relations = tagsIn(parts['xl/_rels/workbook.xml.rels'], 'Relationship');
  return tagsIn(parts['xl/workbook.xml'], 'sheet').flatMap(({ name = '', state = 'visible', id }) => {
    const { Type: type, Target: target = '' } = relations.find(({ Id }) => Id === id) ?? {};
    if (!type?.endsWith('/worksheet')) return [];
    return { name, hidden: state !== 'visible', xml: parts[posix.resolve('/xl', target).slice(1)] };
  });
}

/** `B3` is row 2 and column 1. */
function placeOf(address = ''): { row: number; column: number } {
  const [, letters = '', row = ''] = /([A-Z]+)\$?(\d+)/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row) - 1, column: column - 1 };
}

/** Puts back the errors that were read as empty, and fills a cell that is merged downwards into its rows. */
export function completeCells(rows: unknown[][], { xml: bytes }: Sheet): void {
  const xml = bytes ? strFromU8(bytes) : '';
  if (!/mergeCell|\st=["']e["']/.test(xml)) return;
  const merged: string[] = [];
  let error: ErrorCell | undefined;
  let inValue = false;
  parseXml(
    xml,
    (name, attributes) => {
      inValue = name === 'v';
      if (name === 'mergeCell') merged.push(attributes().ref ?? '');
      if (name !== 'c') return;
      const { t: type, r: address } = attributes();
      error = type === 'e' ? { spreadsheetError: '#VALUE!' } : undefined;
      if (!error) return;
      const { row, column } = placeOf(address);
      while (rows.length <= row) rows.push([]);
      if (rows[row]) rows[row][column] = error;
    },
    (text) => {
      if (error && inValue && text.trim()) error.spreadsheetError = text.trim();
    },
  );

  // A row with nothing of its own only makes the one above it taller, and filling it would double that vote.
  const hasOwnCells = rows.map((cells) => !cells.every(isBlank));
  for (const range of merged) {
    const [from, to = from] = range.split(':').map((address) => placeOf(address));
    const value = rows[from!.row]?.[from!.column];
    for (let row = from!.row + 1; row <= to!.row && row < rows.length; row++)
      if (hasOwnCells[row]) rows[row]![from!.column] = value;
  }
}
