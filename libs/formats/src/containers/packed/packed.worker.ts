import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { PackedFile } from './packed-messages';

async function main({ container, source }: PackedFile): Promise<void> {
  const reports =
    container === 'Parquet'
      ? (await import('./parquet-pages.js')).parquetPages(source)
      : (await import('./xlsx-pages.js')).xlsxPages(source);
  for (let step = await reports.next(); !step.done;) {
    parentPort!.postMessage(step.value);
    const [unusedColumns] = (await once(parentPort!, 'message')) as [string[]];
    step = await reports.next(unusedColumns);
  }
}

void main(workerData as PackedFile);
