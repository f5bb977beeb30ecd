import { readTables } from '../containers/container-choice';
import { FileReading } from './file-reading';

/** The rows of a table below its header, whatever they hold. */
export async function countRows(path: string): Promise<number> {
  let count = 0;
  for await (const tables of readTables(path, new FileReading(path, {}), () => true))
    for (const { rows } of tables) count += rows.length;
  return count;
}
