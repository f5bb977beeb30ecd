import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { withLongNumbersAsText } from '../reading/exact-json';
import { schemaOf } from './parquet-schema';
import { type Row, type TableSource, flatCells } from './table-source';

/** A row group is held in memory to be written, and again to be read. */
const GROUP = { rows: 50_000, characters: 8_000_000 };

export async function* writeParquet({ columns, pages }: TableSource): AsyncGenerator<Uint8Array> {
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({ writer: bytes, schema: schemaOf(columns), statistics: false });
  let group: Row[] = [];
  let characters = 0;

  /** The writer goes on counting its offset in the file, and reuses its buffer. */
  function drain(): Uint8Array {
    const written = bytes.getBytes().slice();
    bytes.index = 0;
    return written;
  }

  async function writeGroup(): Promise<Uint8Array> {
    const columnData = columns.map(({ name }, index) => ({ name, data: group.map((cells) => cells[index]) }));
    await writer.write({ columnData, rowGroupSize: GROUP.rows });
    [group, characters] = [[], 0];
    return drain();
  }

  for await (const rows of pages) {
    for (const row of rows) {
      const cells = flatCells(row);
      group.push(
        cells.map((cell, at) => (columns[at]!.type === 'messages' ? withLongNumbersAsText(row[at]) : cell)),
      );
      for (const cell of cells) if (typeof cell === 'string') characters += cell.length;
      if (group.length >= GROUP.rows || characters >= GROUP.characters) yield await writeGroup();
    }
  }
  if (group.length > 0) yield await writeGroup();
  await writer.finish();
  yield drain();
}
