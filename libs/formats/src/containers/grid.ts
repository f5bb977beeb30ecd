import { isBlank, text } from '../reading/cell-values';
import type { Cells } from '../reading/columns';
import type { FileReading } from '../reading/file-reading';
import type { HeaderTest, Table } from './table';

/** How far down a header is looked for. */
const HEAD_ROWS = 50;

export function titlesOf(cells: Cells): string[] {
  return cells.map((cell) => text(cell, { decimalComma: false, mendedTexts: 0 }).trim());
}

const filledCount = (cells: Cells) => cells.filter((cell) => !isBlank(cell)).length;

/** The first row that a format can read. Failing that, the first of the widest, to be named in the error. */
export function findHeader(
  rows: Cells[],
  isHeader: HeaderTest,
): { index: number; known: boolean; width: number } {
  const head = rows.slice(0, HEAD_ROWS);
  const widths = head.map(filledCount);
  const known = head.findIndex((cells) => isHeader(titlesOf(cells)));
  const index = known >= 0 ? known : widths.indexOf(Math.max(...widths));
  return { index, known: known >= 0, width: widths[index] ?? 0 };
}

/** The rows of a CSV file or a sheet, less its title, its empty rows and repeats of its header. */
export class Grid {
  private header: string[] | undefined;
  private rows: Cells[] = [];
  private lines: number[] = [];

  constructor(
    private rowsAboveHeader: number,
    private readonly file: FileReading,
  ) {}

  get width(): number {
    return this.header?.length ?? 0;
  }

  add(cells: Cells, line: number): void {
    const { header } = this;
    if (header === undefined) return this.addToHead(cells);
    if (isBlank(cells[0]) && cells.every(isBlank)) return;
    if (cells[0] === header[0] && header.every((title, index) => title === cells[index])) return;
    if (cells.length > header.length && !cells.slice(header.length).every(isBlank)) {
      return this.reject(
        cells,
        line,
        `the row has ${cells.length} cells and the header ${header.length}. Put quotes around text that holds the separator.`,
      );
    }
    this.rows.push(cells);
    this.lines.push(line);
  }

  reject(cells: Cells, line: number, message: string): void {
    const fields = cells.map((cell, index) => [this.header?.[index] ?? `column ${index + 1}`, cell] as const);
    this.file.reject(line, message, Object.fromEntries(fields));
  }

  take(): Table[] {
    const { header, rows, lines } = this;
    this.rows = [];
    this.lines = [];
    return header?.some(Boolean) ? [{ header, rows, lines }] : [];
  }

  private addToHead(cells: Cells): void {
    if (this.rowsAboveHeader-- <= 0) this.header = titlesOf(cells);
    else if (filledCount(cells) > 0) this.file.assumptions.add('The text above the header is a title.');
  }
}
