// --before=PATH is the main.js of an earlier build to compare with.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '@tiebreak/database';
import { lockFolder } from '@tiebreak/runtime';
import type { Benchmark } from './kit/benchmark';
import { type GeneratedField, generateVotes, writeVotesCsv } from './kit/generated-votes';
import { measureCall, measureProcess, TIEBREAK } from './kit/measure';

const BARE_BATCH = 10_000;

const fieldOf = (votes: number): GeneratedField => ({ votes, contestants: 200, cases: votes / 4 });

/** The whole command, on a store that has had its first start. */
async function importInto(store: string, file: string, entry = TIEBREAK[1]!, arena = 'bench') {
  const preload = ['--require', require.resolve('./kit/heap-peak')];
  const { seconds, cpuSeconds, stdout } = await measureProcess(
    [process.execPath, ...preload, entry, 'import', '--arena', arena, file],
    {
      cwd: store,
      env: { PATH: process.env.PATH, TIEBREAK_DATA_DIR: store },
    },
  );
  return { seconds, cpuSeconds, heapMiB: Number(stdout.trim().split('\n').at(-1)) };
}

/** Rows that are already in memory go by `unnest` into a copy of the votes table: no file, no checks, no HTTP. */
async function bareInsert(
  folder: string,
  field: GeneratedField,
  indexes: 'INCLUDING' | 'EXCLUDING',
): Promise<number> {
  const votes = [...generateVotes(field)];
  const lock = lockFolder(folder)!;
  const store = await openStore(lock, []);
  try {
    await store.dataSource.query(
      `DROP TABLE IF EXISTS bare; CREATE TABLE bare (LIKE votes INCLUDING ALL ${indexes} INDEXES)`,
    );
    const { seconds } = await measureCall(async () => {
      for (let at = 0; at < votes.length; at += BARE_BATCH) {
        const batch = votes.slice(at, at + BARE_BATCH);
        await store.dataSource.query(
          `INSERT INTO bare (arena_id, turn, trial, kind, case_key, model_a, model_b, winner)
           SELECT 1, 1, 1, 'human', * FROM unnest($1::text[], $2::text[], $3::text[], $4::text[])`,
          (['case', 'modelA', 'modelB', 'winner'] as const).map((column) =>
            batch.map((vote) => vote[column]),
          ),
        );
      }
    });
    return seconds;
  } finally {
    await store.close();
    lock.release();
  }
}

/** An earlier build cannot open this one's store, so a small import starts one of its own. */
async function importByEarlier(entry: string, folder: string, field: GeneratedField) {
  const store = mkdtempSync(join(folder, 'earlier-'));
  await importInto(store, await writeVotesCsv(join(folder, 'votes.csv'), fieldOf(4)), entry, 'start');
  return importInto(store, await writeVotesCsv(join(folder, 'votes.csv'), field), entry);
}

export const run: Benchmark = async function* ({ folder, options }) {
  const large = fieldOf(Number(options.votes ?? 1_000_000));
  const small = fieldOf(large.votes / 10);
  const template = join(folder, 'template');
  await bareInsert(template, fieldOf(0), 'EXCLUDING');

  async function onFreshStore<Result>(work: (store: string) => Promise<Result>): Promise<Result> {
    const store = join(folder, 'store');
    cpSync(template, store, { recursive: true });
    return work(store).finally(() => rmSync(store, { recursive: true }));
  }
  async function importOf(field: GeneratedField) {
    const file = await writeVotesCsv(join(folder, 'votes.csv'), field);
    return onFreshStore((store) => importInto(store, file));
  }

  const [few, many] = [await importOf(small), await importOf(large)];
  for (const [{ votes }, { seconds, heapMiB }] of [
    [small, few],
    [large, many],
  ] as const) {
    yield {
      what: `import of ${votes.toLocaleString('en')} votes`,
      value: seconds,
      unit: 's',
      note: `${Math.round(heapMiB)} MiB`,
    };
  }
  yield { what: 'time for ten times the votes', value: many.seconds / few.seconds, unit: 'x', atMost: 12 };
  yield {
    what: "memory for ten times the votes, the database's aside",
    value: many.heapMiB / few.heapMiB,
    unit: 'x',
    atMost: 1.5,
  };
  if (typeof options.before === 'string') {
    const earlier = await importByEarlier(options.before, folder, large);
    yield {
      what: 'processor time against the earlier build',
      value: many.cpuSeconds / earlier.cpuSeconds,
      unit: 'x',
      note: `${many.cpuSeconds.toFixed(1)} s against ${earlier.cpuSeconds.toFixed(1)} s`,
    };
  }
  for (const [indexes, what] of [
    ['INCLUDING', 'with'],
    ['EXCLUDING', 'without'],
  ] as const) {
    const bare = await onFreshStore((store) => bareInsert(store, large, indexes));
    yield {
      what: `time against a bare bulk insert ${what} the indexes`,
      value: many.seconds / bare,
      unit: 'x',
      atMost: indexes === 'INCLUDING' ? 5 : undefined,
      note: `${bare.toFixed(1)} s`,
    };
  }
};
