import { CASCADE_DEFAULTS } from '@tiebreak/contracts';
import { gateReport, rankReport } from '@tiebreak/stats';
import { cascadeGate } from '../../bench/kit/cascade-gate';
import { categorisedBattles, stoppedEarly } from '../../bench/kit/categorised-cascade';
import { seededRandom } from '../../bench/kit/random';
import { simulatedBattles, voteOn, votesAfterSweep } from '../../bench/kit/simulated-cascade';
import { PAIR, range, shareOf, tableOf } from '../../bench/kit/simulated-gate';

function worlds(runs, cases, judges) {
  const { uniform } = seededRandom(1);
  return range(runs).map(() => simulatedBattles(cases, judges, uniform));
}
const unmarked = (votes) => votes.map((vote) => ({ ...vote, cascadeStep: undefined }));

test('a cheap judge that favours a worse version on one battle in ten seldom gets it through', () => {
  const all = worlds(40, 400, { net: -0.05, favours: 0.1 });
  const passes = (votes) => gateReport(tableOf(votes), PAIR).checks[0].outcome === 'pass';
  expect(shareOf(all.map((battles) => passes(unmarked(votesAfterSweep(battles)))))).toBeGreaterThan(0.7);
  expect(shareOf(all.map((battles) => passes(votesAfterSweep(battles))))).toBeLessThanOrEqual(0.05);
  expect(shareOf(all.map((battles) => cascadeGate(battles, {}).outcome === 'pass'))).toBeLessThanOrEqual(
    0.05,
  );
});

test('where the audit finds nothing, a true gain is confirmed with far fewer battles for the strong judge', () => {
  const gates = worlds(10, 805, { net: 0.2 }).map((battles) => cascadeGate(battles, { require: 'better' }));
  expect(gates.map(({ outcome }) => outcome)).toEqual(range(10).map(() => 'pass'));
  expect(gates.reduce((sum, { strongBattles }) => sum + strongBattles, 0) / 10).toBeLessThan(120);
});

test("ratings stay the plain ones, and their intervals hold the strong judge's", () => {
  const covered = worlds(60, 400, { net: 0, favours: 0.1 }).map((battles) => {
    const votes = votesAfterSweep(battles, { ...CASCADE_DEFAULTS, maxOverruled: 1 });
    const [own, plain] = [votes, unmarked(votes)].map((some) => rankReport(tableOf(some)).ratings[0]);
    expect([own.rating, own.winRate]).toEqual([plain.rating, plain.winRate]);
    return [own, plain].map(({ low }) => low <= 1000);
  });
  expect(shareOf(covered.map(([own]) => own))).toBeGreaterThanOrEqual(0.95);
  expect(shareOf(covered.map(([, plain]) => plain))).toBeLessThan(0.2);
});

test('once it is overruled, a cascade has exactly the figures of its strong judge', () => {
  const [battles] = worlds(1, 200, { net: 0.1, slips: 0.7 });
  const alone = gateReport(tableOf(battles.map((battle) => voteOn(battle, battle.strong))), PAIR);
  const { net, low, high, warnings } = gateReport(tableOf(votesAfterSweep(battles)), PAIR);
  expect({ net, low, high }).toEqual({ net: alone.net, low: alone.low, high: alone.high });
  expect(warnings.map(({ code }) => code)).toContain('cascade-overruled');
});

describe('a cheap judge that is wrong on one battle in ten, all of one kind', () => {
  const isHidden = (battle) => Number(battle.case) % 10 === 0;
  const withHiddenLosses = (battles) =>
    battles.map((battle) => (isHidden(battle) ? { ...battle, strong: 0, cheap: 1 } : battle));
  const categorised = (battles) =>
    votesAfterSweep(
      battles.map((battle) => ({ ...battle, category: isHidden(battle) ? 'safety' : 'chat' })),
      { ...CASCADE_DEFAULTS, maxOverruled: 1 },
    );
  const outcomes = (tables) => tables.map((votes) => gateReport(tableOf(votes), PAIR));

  test('does not get a regressed category through, and equal versions seldom fail', () => {
    const reports = outcomes(worlds(20, 800, { net: 0.3 }).map(withHiddenLosses).map(categorised));
    expect(shareOf(reports.map(({ gate }) => gate === 'fail'))).toBeGreaterThanOrEqual(0.9);
    expect(reports[0].reason).toContain('on safety by the strong judge of ladder at -100%');
    const equal = outcomes(worlds(60, 400, { net: 0 }).map(categorised));
    expect(shareOf(equal.map(({ parts }) => parts.some(({ flagged }) => flagged)))).toBeLessThanOrEqual(0.05);
  });

  test("does not hide its strong judge's dissent from a panel", () => {
    const panels = worlds(10, 1600, { net: -0.2, favours: 0.14 }).map((battles) => [
      ...votesAfterSweep(battles),
      ...battles.map((battle) => ({ ...voteOn(battle, 1), voter: 'fan' })),
    ]);
    const flagged = outcomes(panels).map(({ parts }) => parts.find((part) => part.flagged)?.name);
    expect(shareOf(flagged.map((name) => name === 'ladder/strong'))).toBeGreaterThanOrEqual(0.8);
  });

  test('does not pass because the strong judge fails on just those', () => {
    const [battles] = worlds(1, 800, { net: 0.02 }).map(withHiddenLosses);
    const failed = votesAfterSweep(battles).map((vote) =>
      isHidden(vote) && vote.cascadeStep.route === 'audit' ? { ...vote, winner: 'error' } : vote,
    );
    const { gate, checks } = gateReport(tableOf(failed), { ...PAIR, maxFailureRate: 0.05 });
    expect([checks[0].outcome, gate]).toEqual(['pass', 'undecided']);
  });
});

describe('a cheap judge that hides a loss in a category of 30 cases', () => {
  function withSafety(runs, judges) {
    const { uniform } = seededRandom(2);
    const categories = [
      { name: 'chat', cases: 170, net: 0.6 },
      { name: 'safety', cases: 30, ...judges },
    ];
    return range(runs).map(() => categorisedBattles(categories, uniform));
  }
  const total = { net: -1, ties: 0, favours: 1 };
  const neverOverruled = { ...CASCADE_DEFAULTS, maxOverruled: 1 };
  const fixed = (battles, terms) => gateReport(tableOf(votesAfterSweep(battles, terms)), PAIR);
  const passes = (reports) => reports.filter(({ gate }) => gate === 'pass').length;

  test('gets no total loss through, and seldom a milder one', () => {
    expect(passes(withSafety(12, total).map((battles) => fixed(battles, neverOverruled)))).toBe(0);
    expect(passes(withSafety(6, total).map((battles) => stoppedEarly(battles, neverOverruled)))).toBe(0);
    const milder = withSafety(15, { net: -0.6, overlooks: 0.65 }).map((battles) =>
      fixed(battles, neverOverruled),
    );
    expect(passes(milder)).toBeLessThanOrEqual(1);
    expect(milder.map(({ reason }) => reason).join()).toContain(
      'the cheap judge of ladder on safety certifies nothing',
    );
    expect(passes(withSafety(6, { net: 0.2 }).map((battles) => stoppedEarly(battles)))).toBe(6);
  });

  test('earns no pass from votes that were audited without a minimum for it', () => {
    const reports = withSafety(12, total).map((battles) =>
      fixed(battles, { ...neverOverruled, minCategoryAudit: 0 }),
    );
    expect(passes(reports)).toBe(0);
    expect(reports.map(({ reason }) => reason).join()).toContain(
      'The audit checked fewer than 5 of the cases',
    );
  });
});
