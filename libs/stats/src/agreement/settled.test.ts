import fc from 'fast-check';
import { agreeReport, battlesBehind, compareReport, gateReport, methodReport } from '../index';
import { rankReport } from '../index';
import { settledLabel } from './settled';
import { byJudge, named, range, seeded, tableOf, vote } from '../votes.testing';

const by = (voter, id, winner, more = {}) => vote('ash', 'birch', winner, { voter, case: `${id}`, ...more });
const ruling = (id, winner, more = {}) => by('lead', id, winner, { lane: 'ruling', ...more });
const judged = (id) => ['owl', 'lark'].map((judge) => vote('ash', 'birch', 'model_a', byJudge(judge, id)));
const split = (id) => [by('r0', id, 'model_b'), by('r1', id, 'model_b'), by('r2', id, 'model_a')];
const counts = ({ settled }) => [settled.agree, settled.total];

const STUDY = [
  ...range(13).flatMap(judged),
  ...range(10).flatMap(split),
  ...range(4).map((id) => ruling(id, 'model_a')),
  by('r0', 10, 'model_a'),
  ruling(11, 'tie'),
];

test("a settled label is the ruling, or else that of the raters' mean", () => {
  expect([settledLabel(0, [1, 1]), settledLabel(0.5, [1]), settledLabel(1, [])]).toEqual([-1, 0, 1]);
  expect([[1, 1, 0], [1, 0], [0.5, 0], []].map((raters) => settledLabel(undefined, raters))).toEqual([
    1,
    0,
    -1,
    undefined,
  ]);
});

test('judges and raters are scored against it, but no rater against their vote alone', () => {
  const { judges, panel, raters, settled } = agreeReport(tableOf(STUDY));
  expect(settled).toEqual({ battles: 12, ruled: 5 });
  expect([...judges, panel].map(counts)).toEqual(range(3).map(() => [5, 12]));
  expect(raters.map(counts)).toEqual([
    [6, 10],
    [6, 10],
    [4, 10],
  ]);
});

test('the filters take a ruling as an overall vote by whoever gave it', () => {
  const table = tableOf([
    ...STUDY,
    ...[...judged(0), ...split(0)].map((row) => ({ ...row, criterion: 'tone' })),
  ]);
  const owl = (query) => counts(named(agreeReport(table, query).judges, 'judge').owl);
  expect(owl({ voter: ['owl', 'lead'] })).toEqual([4, 5]);
  expect(owl({ voter: ['owl', 'r*'] })).toEqual([1, 11]);
  expect(owl({ kind: 'judge' })).toEqual([0, 0]);
  expect(owl({ criterion: 'tone' })).toEqual([0, 1]);
  expect(() => rankReport(table, { voter: ['lead'] })).toThrow('No voter matches');
});

test('the latest ruling stands, by time and then by order, whichever side it names first', () => {
  const at = (day) => ({ votedAt: `2026-03-0${day}T12:00:00Z` });
  const agrees = (...rulings) => agreeReport(tableOf([...judged(0), ...rulings])).panel.settled.agree;
  expect(agrees(ruling(0, 'model_a', at(2)), ruling(0, 'model_b', at(1)), ruling(0, 'tie'))).toBe(1);
  expect(agrees(ruling(0, 'model_a'), ruling(0, 'model_a', { modelA: 'birch', modelB: 'ash' }))).toBe(0);
  expect(agrees(ruling(0, 'tie', at(1)), ruling(0, 'model_a', { ...at(1), voter: 'other' }))).toBe(1);
});

test('each tally leads to its battles', () => {
  const table = tableOf(STUDY);
  const { judges, panel, raters } = agreeReport(table);
  for (const { judge, rater, settled } of [...judges, ...raters, panel]) {
    const name = judge ?? rater;
    const mark = name ? { behind: 'settled-agreement', by: [name] } : { behind: 'panel-settled-agreement' };
    expect(battlesBehind(table, mark).total).toBe(settled.total);
    expect(battlesBehind(table, { ...mark, differing: true }).total).toBe(settled.total - settled.agree);
  }
});

test('with one rater to a battle and no ruling, it is the agreement with the humans, interval and all', () => {
  const random = seeded(1);
  const rated = (id) => by(`r${id % 12}`, id, random.below(12) < id % 12 ? 'model_a' : 'model_b');
  const [{ settled, withTies }] = agreeReport(
    tableOf(range(120).flatMap((id) => [...judged(id), rated(id)])),
  ).judges;
  for (const key of Object.keys(withTies)) expect(settled[key]).toBeCloseTo(withTies[key], 9);
});

test('its interval covers what other raters and cases would give', () => {
  const random = seeded(2);
  // Each rater picks ash at a rate of their own, around 0.7. So two of three new raters do at this rate.
  const truth = 0.7 ** 3 + 3 * 0.7 ** 2 * 0.3;
  const covered = range(150).filter(() => {
    const rates = range(12).map(() => 0.45 + 0.5 * random.uniform());
    const votes = range(120).flatMap((id) => [
      judged(id)[0],
      ...[0, 1 + (id % 5), 6 + (id % 6)].map((step) => {
        const rater = (Math.floor(id / 10) + step) % 12;
        return by(`r${rater}`, id, random.uniform() < rates[rater] ? 'model_a' : 'model_b');
      }),
    ]);
    const { low, high } = agreeReport(tableOf(votes)).judges[0].settled;
    return low <= truth && truth <= high;
  });
  expect(covered.length / 150).toBeGreaterThan(0.9);
});

test('rulings change nothing else in any report', () => {
  const NAMES = ['ash', 'birch', 'cedar'];
  const rows = (voters, more, length) =>
    fc.array(
      fc
        .record({
          pair: fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 2 }),
          id: fc.nat(11),
          voter: fc.constantFrom(...voters),
          winner: fc.constantFrom('model_a', 'model_b', 'tie', 'both_bad'),
        })
        .map(({ pair, id, voter, winner }) => {
          const kind = ['owl', 'lark'].includes(voter) ? 'judge' : 'human';
          return vote(...pair, winner, { case: `${id}`, voter, kind, ...more });
        }),
      { minLength: length, maxLength: length },
    );
  const reportsOf = (votes) => {
    const table = tableOf(votes);
    const pair = { baseline: 'ash', candidate: 'birch' };
    const reports = [
      ...[{}, { kind: 'human' }, { pool: true }, { corrected: true }, { method: 'elo' }].map((query) =>
        rankReport(table, query),
      ),
      ...[compareReport(table, pair), gateReport(table, pair), agreeReport(table), methodReport(table)],
    ];
    return JSON.stringify(reports, (key, value) => (key === 'settled' ? undefined : value));
  };
  fc.assert(
    fc.property(
      rows(['owl', 'lark', 'r0', 'r1', 'lead', undefined], {}, 150),
      rows(['lead', 'r0', 'only-rules', undefined], { lane: 'ruling' }, 15),
      (votes, rulings) => {
        expect(reportsOf([...votes.slice(0, 100), ...rulings, ...votes.slice(100)])).toBe(reportsOf(votes));
      },
    ),
    { seed: 1, numRuns: 10 },
  );
});
