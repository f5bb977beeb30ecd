// Intervals on data that the results themselves have chosen: a best variant, an early stop, an adaptive sweep.
import { compareReport, type Interval, rankReport, VoteTableBuilder } from '@tiebreak/stats';
import { seededRandom } from './random';
import { earlyStop, PAIR, range, tableOf, verdictOn } from './simulated-gate';
import { adaptiveSweep, createWorld, type World } from './simulated-sweep';

/** For each kind of interval, whether each of those in one run holds the truth. */
export type Hits = Record<string, boolean[]>;

const POINTS = 400 / Math.LN10;

export const holds = ({ low, high }: Interval, truth: number) =>
  low === null || (low <= truth && truth <= high!);

export function bestOfEqualVariants(seed: number, variants: number, cases: number): Hits {
  const { uniform } = seededRandom(seed);
  const votes = range(variants).map((variant) =>
    range(cases).map((id) => verdictOn(id, uniform(), 0, { modelB: `try-${variant}` })),
  );
  const leads = votes.map((own) =>
    own.reduce((lead, { winner }) => lead + Number(winner === 'model_b') - Number(winner === 'model_a'), 0),
  );
  const candidate = `try-${leads.indexOf(Math.max(...leads))}`;
  return {
    "The winner's selection interval": [
      holds(compareReport(tableOf(votes.flat()), { ...PAIR, candidate }).selection!, 0),
    ],
  };
}

export function afterEarlyStop(seed: number, net: number): Hits {
  const { uniform } = seededRandom(seed);
  const votes = range(805).flatMap((id) => {
    const draw = uniform();
    const ofCase = { category: id % 10 ? 'most' : 'few' };
    const byHuman = verdictOn(id, uniform() < 0.7 ? draw : uniform(), net, {
      kind: 'human',
      voter: undefined,
    });
    return [verdictOn(id, draw, net, ofCase), ...(id % 3 ? [] : [byHuman])];
  });
  const report = earlyStop(tableOf(votes), range(805).map(String), { require: 'better' });
  const [few, most] = report.categories.map((category) => holds(category, net));
  return {
    Net: [holds(report, net)],
    'Net in a category with a tenth of the cases': [few!],
    'Net in one with nine tenths': [most!],
    "The humans' net": [holds(report.humans!, net)],
    'Corrected net': [holds(report.corrected!, net)],
  };
}

export function afterAdaptiveSweep(world: World, goal: 'best' | 'ranking', budget: number): Hits {
  const builder = new VoteTableBuilder().addJudge({ name: 'owl', adaptive: true });
  for (const { case: id, pair, score } of adaptiveSweep(world, goal, budget).verdicts)
    builder.addVote(
      verdictOn(Number(id), 0, 0, {
        modelA: pair[0],
        modelB: pair[1],
        winner: score ? 'model_a' : 'model_b',
      }),
    );
  const table = builder.build();
  const strengthOf = (name: string) => POINTS * world.strengths[Number(name)]!;
  const mean = world.contestants.reduce((sum, name) => sum + strengthOf(name), 0) / world.contestants.length;
  const { ratings } = rankReport(table);
  const own = ratings.map((row) => holds(row, 1000 + strengthOf(row.contestant) - mean));
  const anchor = ratings[0]!.contestant;
  const rivals = rankReport(table, { anchor }).ratings.filter(({ contestant }) => contestant !== anchor);
  const gaps = rivals.map((row) => holds(row, 1000 + strengthOf(row.contestant) - strengthOf(anchor)));
  return {
    "The leader's gap to each rival": gaps,
    'Its gap to the runner-up': gaps.slice(0, 1),
    "The leader's rating": own.slice(0, 1),
    'Every rating': own,
  };
}

export function jointSpreads(seed: number, size: number): Hits {
  const { contestants, cases, judge } = createWorld(seed, 40, new Array<number>(size).fill(0));
  const votes = cases.flatMap((id) =>
    contestants.flatMap((modelA, i) =>
      contestants.slice(i + 1).map((modelB) => {
        const { score } = judge({ case: id, pair: [modelA, modelB] });
        return verdictOn(Number(id), 0, 0, { modelA, modelB, winner: score ? 'model_a' : 'model_b' });
      }),
    ),
  );
  const { ratings } = rankReport(tableOf(votes), { joint: true });
  return {
    'All the joint rank spreads at once': [
      ratings.every((row) => row.bestRank === 1 && row.worstRank === size),
    ],
  };
}
