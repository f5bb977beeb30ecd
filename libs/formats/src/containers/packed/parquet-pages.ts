import { LIMITS } from '@tiebreak/contracts/limits';
import { asyncBufferFromFile, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { PAGE_ROWS, type PackedFile, type Reports } from './packed-messages';

export async function* parquetPages(source: PackedFile['source']): Reports {
  const file = typeof source === 'string' ? await asyncBufferFromFile(source) : new Uint8Array(source).buffer;
  const metadata = await parquetMetadataAsync(file);
  const header = parquetSchema(metadata).children.map(({ element }) => element.name);
  // The header goes ahead, so that only the columns in use need be unpacked.
  const unused = yield { page: { header, firstRow: 1, rows: [], share: 0 } };
  const wanted = header.filter((title) => !unused.includes(title));
  let done = 0;
  for (const group of metadata.row_groups) {
    const count = Number(group.num_rows);
    const bytes = group.columns
      .filter(({ meta_data: column }) => wanted.includes(column?.path_in_schema[0] ?? ''))
      .reduce((sum, { meta_data: column }) => sum + Number(column!.total_uncompressed_size), 0);
    // Repeated values pack into almost nothing, yet each takes a slot once it is read.
    const size = Math.max(bytes, count * wanted.length * 4);
    yield size > LIMITS.inMemoryBytes ? { tooLarge: 'one of its row groups' } : { working: size };

    const parts = new Map<string, ArrayLike<unknown>[]>(wanted.map((title) => [title, []]));
    await parquetRead({
      file,
      metadata,
      compressors,
      columns: wanted,
      rowStart: done,
      rowEnd: done + count,
      onChunk: ({ columnName, columnData }) => parts.get(columnName)?.push(columnData),
    });
    const columns = header.map((title) => parts.get(title)?.flatMap((piece) => Array.from(piece)));
    if (columns.some((column) => column && column.length !== count))
      throw new Error('a column has too few values');
    for (let start = 0; start < count; start += PAGE_ROWS) {
      const length = Math.min(PAGE_ROWS, count - start);
      const rows = Array.from({ length }, (_, row) => columns.map((column) => column?.[start + row]));
      const share = (done + start + length) / Number(metadata.num_rows);
      yield { page: { header, firstRow: done + start + 1, rows, share } };
    }
    done += count;
  }
}
