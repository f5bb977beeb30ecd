import type { Table } from '../containers/table';
import { MAYBE_THOUSANDS, withoutDollars } from './cell-values';
import { Columns } from './columns';
import type { FileReading } from './file-reading';

const NUMBER_COLUMNS = ['score', 'cost', 'latency_ms', 'input_tokens', 'output_tokens'];
const TIME_COLUMNS = ['voted_at', 'tstamp', 'timestamp'];

const ONE_DECIMAL_MARK = /^[+-]?\d*([.,])\d+$/;
const YEAR_LAST = /^(\d\d?)[-/ ](\d\d?)[-/ ]\d{4}/;

/** One way of writing, which some values of a file show and others depend on. */
class Convention<Way> {
  private readonly shown = new Set<Way>();
  private needed = false;
  private used = false;

  /** Null for a value that could be read either way. */
  see(way: Way | null | undefined): void {
    if (way === null) this.needed = true;
    else if (way !== undefined) this.shown.add(way);
  }

  /** Undefined unless the file shows exactly one. */
  way(): Way | undefined {
    if (this.shown.size !== 1) return undefined;
    this.used = true;
    return [...this.shown][0];
  }

  get isOpen(): boolean {
    return this.needed && this.shown.size === 0;
  }

  get isContradicted(): boolean {
    return this.used && this.shown.size > 1;
  }
}

function decimalMarkOf(cell: string): string | null | undefined {
  const written = withoutDollars(cell);
  return MAYBE_THOUSANDS.test(written) ? null : ONE_DECIMAL_MARK.exec(written)?.[1];
}

function firstInDateOf(cell: string): 'day' | 'month' | null | undefined {
  const [, first, second] = YEAR_LAST.exec(cell)?.map(Number) ?? [];
  if (first === undefined || second === undefined || first === second) return undefined;
  return first > 12 ? 'day' : second > 12 ? 'month' : null;
}

/** How a file writes its numbers and dates, learnt from its rows before they are read. */
export class Conventions {
  readonly decimalMark = new Convention<string>();
  readonly firstInDate = new Convention<'day' | 'month'>();
  private readonly columns = new WeakMap<
    Table['header'],
    { columns: Columns; numbers: number[]; times: number[] }
  >();

  constructor(private readonly file: FileReading) {}

  /** Whether a value depends on what only later rows can show. */
  get areOpen(): boolean {
    return this.decimalMark.isOpen || this.firstInDate.isOpen;
  }

  learn({ header, rows, lines }: Table): void {
    const { columns, numbers, times } = this.columnsOf(header);
    if (numbers.length + times.length === 0) return;
    const textOf = (cell: unknown) => (typeof cell === 'string' ? cell.trim() : '');
    for (const cells of rows) {
      for (const at of numbers) this.decimalMark.see(decimalMarkOf(textOf(columns.cellAt(cells, at))));
      for (const at of times) this.firstInDate.see(firstInDateOf(textOf(columns.cellAt(cells, at))));
    }
    if (!this.decimalMark.isContradicted && !this.firstInDate.isContradicted) return;
    const what = this.decimalMark.isContradicted
      ? 'numbers have another decimal mark'
      : 'dates are in another order';
    throw this.file.error(
      'mixed-conventions',
      `from about here on, ${what} than before. Write all alike.`,
      lines[0],
    );
  }

  private columnsOf(header: Table['header']) {
    let found = this.columns.get(header);
    if (!found) {
      const columns = new Columns(header, this.file.options, this.file);
      const present = (indices: number[]) => indices.filter((index) => index >= 0);
      // Beside a vote, such numbers are not read.
      const numbers = columns.has('winner') ? [] : NUMBER_COLUMNS.map((name) => columns.indexOf(name));
      found = { columns, numbers: present(numbers), times: present([columns.indexOf(TIME_COLUMNS)]) };
      this.columns.set(header, found);
    }
    return found;
  }
}
