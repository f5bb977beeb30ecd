import type { Cells } from '../../reading/columns';

export interface PackedFile {
  container: 'Parquet' | 'xlsx';
  /** The file's path, or its bytes. */
  source: string | Uint8Array;
}

/** Consecutive rows of a Parquet file, or of one sheet. */
export interface Page {
  /** Parquet's column names. A sheet has its header among its rows. */
  header?: string[];
  sheet?: string;
  firstRow: number;
  rows: Cells[];
  /** How much of the file has been read. */
  share: number;
}

/** `working` announces a step, by the bytes that it will unpack. `hidden` names sheets that are left out. */
export type Report = { page: Page } | { working: number } | { tooLarge: string } | { hidden: string[] };

/** Each report is answered with the columns that are known to be of no use. */
export type Reports = AsyncGenerator<Report, void, string[]>;

export const PAGE_ROWS = 2000;
