import type { RowBatch } from '@tiebreak/contracts/records';
import type { Cells, Columns, Names } from '../reading/columns';
import type { VoteLayout } from '../reading/familiar-rows';
import type { FileReading } from '../reading/file-reading';

/** Adds what one row holds to the batch, or refuses the row. */
export interface RowReader {
  (cells: Cells, line: number, batch: RowBatch): void;
  /** Set if each row is one vote, whose cells other than its case and contestants are likely to repeat. */
  layout?: VoteLayout;
}

export interface Format {
  /** As `--format` takes it. */
  name: string;
  title: string;
  /** The columns by which it is recognised. */
  needs: Names[];
  /** Columns that rule it out. */
  without?: string[];
  reader(columns: Columns, file: FileReading): RowReader | Promise<RowReader>;
}
