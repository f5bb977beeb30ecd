// Three measurements, or the one that --only names: burst, latency or capacity.
// --before=PATH is the main.js of an earlier build to compare the burst with.
import type { BenchContext, Benchmark, BenchFigure } from './kit/benchmark';
import { withJudgeServer } from './kit/judge-server';
import { quickestOf, TIEBREAK } from './kit/measure';
import { voteAtPace, voteWithoutPause } from './kit/simulated-raters';
import { type BenchStore, benchStores } from './kit/stores';
import { type VotingServer, withVotingServer } from './kit/voting-server';

const RATERS = { embedded: 50, postgres: 200 };
const [FEW, MANY] = [10_000, 1_000_000];
const P95_MS = 150;
/** Each step has a quarter more raters than the one before. */
const CAPACITY_STEPS = [80, 100, 125, 160, 200, 250, 320, 400, 500, 640, 800];

const percentile = (sorted: number[], share: number) => sorted[Math.floor(share * sorted.length)]!;

/** 50 raters cast 600 votes as fast as a new server takes them. */
async function burst(
  store: BenchStore,
  { folder, rounds, options: { before } }: BenchContext,
): Promise<BenchFigure[]> {
  const timing = (program: readonly string[]) => () =>
    withVotingServer(program, store, folder, async (server) => {
      const seconds = await voteWithoutPause(await server.raters(50), 12);
      if ((await server.countRatersVotes()) !== 600) throw new Error('A vote was lost or doubled.');
      return { seconds };
    });
  const earlier = typeof before === 'string' ? [timing([process.execPath, before])] : [];
  const [ours, theirs] = await quickestOf(rounds, timing(TIEBREAK), ...earlier);
  return [
    { what: `${store.name}, 50 raters: 600 votes without a pause`, value: ours.seconds, unit: 's' },
    ...(theirs
      ? [{ what: '  over the time of the earlier build', value: ours.seconds / theirs.seconds }]
      : []),
  ];
}

type VoteWhileBusy = (raters: number, seconds: number) => Promise<number[]>;

/** Raters vote at a steady pace, while a sweep runs and a leaderboard is open. */
async function paced(
  store: BenchStore,
  folder: string,
  measure: (vote: VoteWhileBusy, server: VotingServer) => Promise<BenchFigure[]>,
): Promise<BenchFigure[]> {
  const { result } = await withJudgeServer({ latencyMs: 1000, uneven: true }, (judgeUrl) =>
    withVotingServer(TIEBREAK, store, folder, async (server) => {
      await server.importVotes(FEW);
      let acknowledged = 0;
      const figures = await measure(async (count, seconds) => {
        const raters = await server.raters(count);
        const times = await server.whileBusy(judgeUrl, () => voteAtPace(raters, seconds));
        acknowledged += times.length;
        return times;
      }, server);
      const astray = Math.abs((await server.countRatersVotes()) - acknowledged);
      return [...figures, { what: `  votes lost or doubled, of ${acknowledged}`, value: astray, atMost: 0 }];
    }),
  );
  return result;
}

/** With few votes stored, and then with --stored. Each for a minute, or --seconds. */
function latency(store: BenchStore, { folder, options }: BenchContext): Promise<BenchFigure[]> {
  return paced(store, folder, async (vote, server) => {
    const figures: BenchFigure[] = [];
    for (const stored of [FEW, Number(options.stored ?? MANY)]) {
      if (stored > FEW) await server.importVotes(stored - FEW);
      const times = await vote(RATERS[store.name], Number(options.seconds ?? 60));
      figures.push({
        what: `${store.name}, ${RATERS[store.name]} raters, ${stored.toLocaleString('en-US')} stored: p95 of vote and next pair`,
        value: percentile(times, 0.95),
        unit: 'ms',
        atMost: P95_MS,
        note: `median ${percentile(times, 0.5).toFixed(0)} ms`,
      });
    }
    const [few, many] = figures.map(({ value }) => value!);
    return [...figures, { what: '  with many stored over few', value: many! / few!, atMost: 2 }];
  });
}

/** More and more raters, for ten seconds or --seconds each, until the p95 is missed. */
function capacity(store: BenchStore, { folder, options }: BenchContext): Promise<BenchFigure[]> {
  return paced(store, folder, async (vote) => {
    let most: number | null = null;
    const notes: string[] = [];
    // The first votes run on code that is not yet compiled.
    await vote(50, 6);
    for (const raters of CAPACITY_STEPS) {
      const p95 = percentile(await vote(raters, Number(options.seconds ?? 10)), 0.95);
      notes.push(`${raters}: ${p95.toFixed(0)} ms`);
      if (p95 > P95_MS) break;
      most = raters;
    }
    return [
      {
        what: `${store.name}: the most raters with a p95 under ${P95_MS} ms`,
        value: most,
        note: notes.join(', '),
      },
    ];
  });
}

export const run: Benchmark = async function* (context) {
  const { folder, options } = context;
  for await (const store of benchStores(folder, options)) {
    for (const [name, measure] of Object.entries({ burst, latency, capacity }))
      if ((options.only ?? name) === name) yield* await measure(store, context);
  }
};
