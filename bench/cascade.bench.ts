// Whether a cascade's intervals and gates hold for its strong judge's own value. All judges are simulated.
import { CASCADE_DEFAULTS, type GateQuery, type VoteRow } from '@tiebreak/contracts';
import { gateReport, type GateReport, rankReport } from '@tiebreak/stats';
import type { Benchmark, BenchFigure } from './kit/benchmark';
import { cascadeGate, firstAnswer } from './kit/cascade-gate';
import { categorisedBattles, type Category, stoppedEarly } from './kit/categorised-cascade';
import { seededRandom } from './kit/random';
import {
  simulatedBattles,
  simulatedCascade,
  type SimulatedJudges,
  voteOn,
  votesAfterSweep,
} from './kit/simulated-cascade';
import { earlyStop, PAIR, range, shareOf, tableOf } from './kit/simulated-gate';

const CASES = 805;
const BETTER: Partial<GateQuery> = { require: 'better' };
/** The share of verdicts that are no tie, and so can be reversed. */
const DECISIVE = 0.7;
/** At the margin, so that every pass is false. */
const WORSE = -0.05;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const unmarked = (votes: VoteRow[]) => votes.map(({ cascadeStep, ...vote }) => vote);

function worlds(runs: number, seed: number, cases: number, judges: SimulatedJudges) {
  const { uniform } = seededRandom(seed);
  return range(runs).map(() => simulatedBattles(cases, judges, uniform));
}

function* falsePasses(runs: number): Generator<BenchFigure> {
  for (const [seed, favours] of [0.03, 0.1, 0.18].entries()) {
    const all = worlds(runs, seed + 1, CASES, { net: WORSE, favours });
    const who = `Cheap judge wrong on ${100 * favours}% for a worse version`;
    const passes = (read: (battles: (typeof all)[0]) => string) =>
      shareOf(all.map((battles) => read(battles) === 'pass'));
    const fixed = (votes: VoteRow[]) => gateReport(tableOf(votes), PAIR).checks[0]!.outcome;
    yield {
      what: `${who}: early stop passes`,
      value: passes((battles) => cascadeGate(battles, {}).outcome),
      atMost: 0.025,
    };
    yield {
      what: `${who}: --fixed passes`,
      value: passes((battles) => fixed(votesAfterSweep(battles))),
      atMost: 0.025,
    };
    yield {
      what: `${who}: the same, audit ignored`,
      value: passes((battles) => fixed(unmarked(votesAfterSweep(battles)))),
    };
  }
}

const others = (judges: Partial<SimulatedJudges> = {}): Category[] =>
  ['a', 'b', 'c'].map((name) => ({ name, cases: 90, net: 0.4, ...judges }));
const withSmall = (judges: SimulatedJudges) => [...others(), { name: 'small', cases: 30, ...judges }];
/** As a share of the runs, since each takes several reports. */
const WHOLE_GATES = 0.4;
const NOISY = { slips: 0.07 / DECISIVE };

/** The candidate is better on 270 cases. The cheap judge may hide a loss on the other 30. */
function* smallCategory(runs: number): Generator<BenchFigure> {
  const kinds: [string, Category[], Partial<BenchFigure>][] = [
    ['-100%, called wins', withSmall({ net: -1, ties: 0, favours: 1 }), { atMost: 0.025 }],
    ['-60%, 6 in 10 losses called wins', withSmall({ net: -0.6, favours: 0.39 }), {}],
    ['-60%, losses called ties', withSmall({ net: -0.6, overlooks: 0.65 }), {}],
    ['0%, 7% reversed everywhere', [...others(NOISY), { name: 'small', cases: 30, net: 0, ...NOISY }], {}],
  ];
  for (const [kind, categories, target] of kinds) {
    const { uniform } = seededRandom(31);
    const all = range(Math.ceil(WHOLE_GATES * runs)).map(() => categorisedBattles(categories, uniform));
    const passes = (reportOn: (battles: (typeof all)[0]) => GateReport) =>
      shareOf(all.map((battles) => reportOn(battles).gate === 'pass'));
    const alone = (battles: (typeof all)[0]) =>
      tableOf(battles.map((battle) => voteOn(battle, battle.strong)));
    yield { what: `A category of 30 at ${kind}: early stop passes`, value: passes(stoppedEarly), ...target };
    yield {
      what: '  the strong judge alone',
      value: passes((battles) =>
        earlyStop(
          alone(battles),
          battles.map((battle) => battle.case),
        ),
      ),
    };
    yield {
      what: '  --fixed passes',
      value: passes((battles) => gateReport(tableOf(votesAfterSweep(battles)), PAIR)),
      ...target,
    };
    yield { what: '  the strong judge alone', value: passes((battles) => gateReport(alone(battles), PAIR)) };
  }
}

/** The net is at the margin, and the candidate wins just where the audit's chance is highest. */
function* unequalChances(runs: number): Generator<BenchFigure> {
  const small = range(8).map((at) => ({ name: `small ${at}`, cases: 25, net: 0.4 }));
  const large = { name: 'large', cases: 600, net: -0.2, favours: 0.1 };
  const { uniform } = seededRandom(41);
  const gates = range(runs).map(() => cascadeGate(categorisedBattles([...small, large], uniform), {}));
  const value = shareOf(gates.map(({ outcome }) => outcome === 'pass'));
  yield { what: 'Better in 8 small categories, worse over all: the net passes early', value, atMost: 0.025 };
}

function* coverage(runs: number): Generator<BenchFigure> {
  for (const cases of [100, CASES]) {
    const nets = worlds(runs, cases, cases, { net: 0, favours: 0.1 }).map((battles) =>
      gateReport(tableOf(votesAfterSweep(battles)), PAIR),
    );
    const value = shareOf(nets.map(({ low, high }) => low! <= 0 && high! >= 0));
    yield { what: `Wrong on 10%, ${cases} cases: the net's interval covers`, value, atLeast: 0.95 };
  }
  const { uniform } = seededRandom(7);
  const names = ['a', 'b', 'c', 'd'];
  const pairs = names.flatMap((x, at) => names.slice(at + 1).map((y): [string, string] => [x, y]));
  const leads = range(runs).map(() => {
    const battles = pairs.flatMap((pair, at) =>
      simulatedBattles(200, { net: 0, favours: at === 0 ? 0.3 : 0 }, uniform, pair),
    );
    return rankReport(tableOf(votesAfterSweep(battles)), { anchor: 'a' }).ratings.find(
      ({ contestant }) => contestant === 'b',
    )!;
  });
  const value = shareOf(leads.map(({ low, high }) => low! <= 1000 && high! >= 1000));
  yield { what: 'Wrong on 30% of one pair of six: their gap in rating is covered', value, atLeast: 0.95 };
}

function* power(runs: number): Generator<BenchFigure> {
  const alone = worlds(runs, 11, CASES, { net: 0.2 }).map((battles) =>
    firstAnswer(
      battles.map((battle) => voteOn(battle, battle.strong)),
      CASES,
      BETTER,
    ),
  );
  yield {
    what: 'True +0.2, strong judge alone: battles to confirm it',
    value: mean(alone.map(({ cases }) => cases)),
  };
  const kinds = {
    'no errors': {},
    '3% reversed': { slips: 0.03 / DECISIVE },
    '7% reversed': { slips: 0.07 / DECISIVE },
  };
  for (const [kind, errors] of Object.entries(kinds)) {
    const gates = worlds(runs, 11, CASES, { net: 0.2, ...errors }).map((battles) =>
      cascadeGate(battles, BETTER),
    );
    yield {
      what: `True +0.2, cascade with ${kind}: confirmed`,
      value: shareOf(gates.map(({ outcome }) => outcome === 'pass')),
    };
    yield { what: '  battles for the cheap judge', value: mean(gates.map(({ cases }) => cases)) };
    yield {
      what: '  battles for the strong judge',
      value: mean(gates.map(({ strongBattles }) => strongBattles)),
    };
  }
}

function* overruling(runs: number): Generator<BenchFigure> {
  const kinds = {
    '7% reversed': { slips: 0.07 / DECISIVE },
    "a winner in half of the strong judge's ties": { strongNoise: 0.5 },
    '40% reversed': { slips: 0.4 / DECISIVE },
  };
  for (const [kind, errors] of Object.entries(kinds)) {
    for (const maxOverruled of [0.1, CASCADE_DEFAULTS.maxOverruled, 0.3]) {
      const all = worlds(runs, 21, 100, { net: 0, ...errors });
      const value = shareOf(
        all.map(
          (battles) => !!simulatedCascade(battles, false, { ...CASCADE_DEFAULTS, maxOverruled }).overruled,
        ),
      );
      yield { what: `Overruled at ${maxOverruled}: ${kind}`, value };
    }
  }
}

export const run: Benchmark = function* ({ options }) {
  const runs = Number(options.runs) || 500;
  for (const part of [smallCategory, unequalChances, falsePasses, coverage, power, overruling])
    yield* part(runs);
};
