// --before=PATH is the main.js of an earlier build to compare with.
import { join } from 'node:path';
import type { Benchmark } from './kit/benchmark';
import { writeVotesCsv } from './kit/generated-votes';
import { measureProcess, medianOf, quickestOf, TIEBREAK } from './kit/measure';

const ROUNDS = 7;

/** Each build gets a store of its own, since the newer may migrate it. */
async function rankOnArena(command: string[], file: string, dataFolder: string) {
  const env = { PATH: process.env.PATH, TIEBREAK_DATA_DIR: dataFolder };
  await measureProcess([...command, 'import', file, '--arena', 'small'], { env });
  return () => measureProcess([...command, 'rank', '--arena', 'small'], { env });
}

export const run: Benchmark = async function* ({ folder, options: { before } }) {
  const file = await writeVotesCsv(join(folder, 'votes.csv'), { votes: 1000, contestants: 10, cases: 100 });
  const [bare, version, rank] = await quickestOf(
    ROUNDS,
    () => measureProcess([process.execPath, '-e', '0']),
    () => measureProcess([...TIEBREAK, '--version']),
    () => measureProcess([...TIEBREAK, 'rank', file]),
  );
  yield {
    what: '--version, beyond node -e 0',
    value: version.seconds - bare.seconds,
    unit: 's',
    atMost: 0.3,
  };
  yield {
    what: 'rank on 1,000 votes, beyond node -e 0',
    value: rank.seconds - bare.seconds,
    unit: 's',
    atMost: 0.3,
  };

  const [ours, earlier] = await medianOf(
    ROUNDS,
    await rankOnArena(TIEBREAK, file, join(folder, 'ours')),
    typeof before === 'string'
      ? await rankOnArena([process.execPath, before], file, join(folder, 'earlier'))
      : undefined,
  );
  yield { what: 'rank --arena on 1,000 votes, embedded', value: ours.seconds, unit: 's' };
  yield { what: '  CPU time', value: ours.cpuSeconds, unit: 's' };
  if (!earlier) return;
  yield { what: "  time over the earlier build's", value: ours.seconds / earlier.seconds };
  yield { what: '  the same in CPU time', value: ours.cpuSeconds / earlier.cpuSeconds };
};
