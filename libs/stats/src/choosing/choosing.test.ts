import { rankReport } from '../index';
import { codesOf, named, range, response, tableOf, times, wins } from '../votes.testing';

const record = (winner, loser, won, lost, more = {}) => [
  ...times(won, wins(winner, loser, more)),
  ...times(lost, wins(loser, winner, more)),
];

describe('the composite index', () => {
  const votes = [
    ...record('ash', 'birch', 16, 4, { category: 'billing' }),
    ...record('ash', 'birch', 5, 15, { category: 'returns' }),
  ];
  const settings = { weights: { categories: { billing: 3, returns: 2 } } };

  test('is the weighted mean of the win rates, and says which weight decides the leader', () => {
    const { rows, weights, leaderChanges } = rankReport(tableOf(votes, { settings })).composite;
    expect(weights.map(({ weight }) => weight)).toEqual([0.6, 0.4]);
    expect(rows[0]).toMatchObject({ contestant: 'ash', index: expect.closeTo(58, 6) });
    expect(rows[0].subScores.map(({ score }) => score)).toEqual([
      expect.closeTo(80, 6),
      expect.closeTo(25, 6),
    ]);
    expect(leaderChanges).toEqual([
      { category: 'billing', factor: 0.5, leader: 'birch' },
      { category: 'returns', factor: 2, leader: 'birch' },
    ]);
  });

  test('is null for whoever lacks a category, unless that counts as 0', () => {
    const table = tableOf([...votes, ...record('cedar', 'ash', 1, 1, { category: 'billing' })], { settings });
    const report = rankReport(table);
    expect(report.composite.rows.at(-1)).toMatchObject({ contestant: 'cedar', index: null, low: null });
    expect(codesOf(report)).toContain('partial-category');
    expect(named(rankReport(table, { missingCategory: 'zero' }).composite.rows).cedar.index).toBeCloseTo(
      0.6 * 65,
      6,
    );
  });

  test.each([
    ['biling=1', 'Did you mean "billing"?'],
    ['billing=-1', 'is not a weight'],
    ['billing', 'is not a weight'],
    ['billing=0', 'Every weight is 0'],
  ])('refuses the weight %s', (weight, message) => {
    expect(() => rankReport(tableOf(votes), { categoryWeight: [weight] })).toThrow(message);
  });
});

describe('value', () => {
  const votes = [...record('ash', 'birch', 3, 1), ...record('birch', 'cedar', 3, 1)];
  const statuses = ['ok', 'refused', 'error', 'error', 'timeout'];
  const responses = range(5).flatMap((id) => [
    response(id, 'ash', { cost: 0.03, latencyMs: 100 * (id + 1), outputTokens: 10 * id }),
    response(id, 'birch', { cost: 0.01, latencyMs: 100 }),
    response(id, 'cedar', { cost: 0.02, status: statuses[id] }),
  ]);
  const table = tableOf(votes, { responses, settings: { failedResponses: 'exclude' } });

  test('gives means, percentiles, three separate rates and the frontier', () => {
    const { ash, birch, cedar } = named(rankReport(table).value.rows);
    expect(ash).toMatchObject({
      outputTokens: 20,
      inputTokens: null,
      latencyP50: 300,
      latencyP95: 480,
      frontier: true,
      score: null,
    });
    expect(birch.frontier).toBe(true);
    expect([ash, birch, cedar].map(({ latencyFrontier }) => latencyFrontier)).toEqual([true, true, null]);
    const quick = responses.map((row) => (row.contestant === 'ash' ? { ...row, latencyMs: 50 } : row));
    const outrun = named(rankReport(tableOf(votes, { responses: quick })).value.rows).birch;
    expect(outrun).toMatchObject({ frontier: true, latencyFrontier: false });
    expect(cedar).toMatchObject({ refusalRate: 0.2, errorRate: 0.4, timeoutRate: 0.2, frontier: false });
  });

  test('scales each aspect before weighing, and never takes an unknown figure for 0', () => {
    const scores = (...valueWeight) =>
      rankReport(table, { valueWeight }).value.rows.map(({ score }) => score);
    expect(scores('quality=1', 'cost=1')).toEqual([0.5, 0.75, 0.25].map((score) => expect.closeTo(score, 6)));
    expect(scores('latency=1')).toEqual([0, 1, null]);
    expect(() => scores('price=1')).toThrow('Choose from quality, cost, latency.');
  });
});
