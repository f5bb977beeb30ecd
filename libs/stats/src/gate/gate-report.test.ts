import fc from 'fast-check';
import { sequentialMethod } from '../improvement/confidence-sequence';
import { compareReport, gateReport } from '../index';
import { range, response, tableOf, times, widthOf } from '../votes.testing';
import { PAIR, votesOf } from './gate.testing';

const gate = (record, query = {}, facts = {}, more = {}) =>
  gateReport(tableOf(votesOf(record), facts), { ...PAIR, ...query }, more);
const inOrder = (planned, finished = planned) => ({
  sequences: [{ pair: ['v2', 'v1'], cases: range(planned).map(String), finished }],
});

test.each([
  ['++-'.repeat(30), 'pass', 'pass'],
  ['+--'.repeat(30), 'fail', 'fail'],
  ['+-='.repeat(30), 'undecided', 'undecided'],
  ['+-' + '='.repeat(200), 'pass', 'fail'],
  ['-' + '-'.repeat(14) + '='.repeat(900), 'pass', 'fail'],
])('the two requirements (%#)', (record, notWorse, better) => {
  expect([gate(record).gate, gate(record, { require: 'better' }).gate]).toEqual([notWorse, better]);
});

test.each([
  ['not-worse', 'pass'],
  ['better', 'fail'],
])('the smallest margin that an undecided %s gate states does settle it', (require, outcome) => {
  const record = '+-='.repeat(30);
  const { smallestMargin } = gate(record, { require });
  expect(gate(record, { require, margin: smallestMargin }).gate).toBe(outcome);
  expect(gate(record, { require, margin: smallestMargin - 0.001 }).gate).toBe('undecided');
});

test('leniency covers doubt, but not a failure, lost evidence or no evidence', () => {
  const lenient = (record) => gate(record, { onUndecided: 'pass' }).gate;
  expect(['+-', '-'.repeat(20), '+-!'].map(lenient)).toEqual(['pass', 'fail', 'undecided']);
  expect(gate('', { onUndecided: 'pass' }, { contestants: [{ name: 'v1' }, { name: 'v2' }] }).gate).toBe(
    'undecided',
  );
  expect(gate('+-', { onUndecided: 'fail' })).toMatchObject({
    gate: 'fail',
    checks: [{ outcome: 'undecided' }],
  });
});

test('identical responses pass not-worse by rule, and one that differs ends that', () => {
  const votes = votesOf('===', { responseA: 'same', responseB: 'same' });
  const report = gateReport(tableOf(votes), PAIR);
  expect(report).toMatchObject({ gate: 'pass', reason: 'The responses are identical on every case.' });
  expect(gateReport(tableOf(votes), { ...PAIR, require: 'better' }).gate).toBe('undecided');
  expect(gateReport(tableOf(votes.with(0, { ...votes[0], responseB: 'other' })), PAIR).gate).toBe(
    'undecided',
  );
  expect(gate('===').gate).toBe('undecided');
});

test.each([
  [{ maxCostIncrease: 0.1 }, 'pass'],
  [{ maxCostIncrease: 0.09 }, 'fail'],
  [{ maxResponseCost: 0.03 }, 'fail'],
  [{ maxLatencyIncrease: 1, maxLatencyMs: 200 }, 'pass'],
  [{ maxLatencyMs: 199 }, 'fail'],
  [{ failOnCategory: true }, 'undecided'],
])('with %j a better candidate gets %s', (limits, outcome) => {
  const responses = range(20).flatMap((id) => [
    response(id, 'v1', { cost: 0.03, latencyMs: 100 }),
    response(id, 'v2', { cost: 0.033, latencyMs: 200 }),
  ]);
  expect(gate('+'.repeat(20), limits, { responses }).gate).toBe(outcome);
});

describe('a sequential run', () => {
  const better = { require: 'better' };

  test('needs six wins in a row, since 1.95⁶ is the first power above 40', () => {
    expect(gate('+'.repeat(6), better, {}, inOrder(6))).toMatchObject({ gate: 'pass', cases: 6 });
    expect(gate('+'.repeat(5), better, {}, inOrder(5)).gate).toBe('undecided');
  });

  test('keeps its first decision and its net, whatever was judged ahead', () => {
    const record = '-'.repeat(20) + '+'.repeat(200);
    const [early, late] = [20, 220].map((finished) => gate(record, {}, {}, inOrder(220, finished)));
    expect(early).toMatchObject({ gate: 'fail', net: -1, sequential: { judged: 20, planned: 220 } });
    expect(late).toMatchObject({ gate: 'fail', cases: early.cases, high: early.high });
  });

  test('does not keep a pass against the cases that were judged later', () => {
    const record = '+'.repeat(20) + '-'.repeat(200);
    expect(gate(record, {}, {}, inOrder(220, 20)).gate).toBe('pass');
    expect(gate(record, {}, {}, inOrder(220)).reason).toContain('clearly worse by all the judged cases');
  });

  test('does not count the quick replies beyond its finished cases', () => {
    const report = gate('+-'.repeat(5) + '+'.repeat(50), { onUndecided: 'pass' }, {}, inOrder(100, 10));
    expect(report).toMatchObject({
      gate: 'undecided',
      cases: 10,
      unfinished: { code: 'sequence-unfinished' },
    });
  });

  test('goes on until an early failure is rare enough, and does no harm as a loss', () => {
    const record = '!' + '+'.repeat(99);
    expect(gate(record, better, {}, inOrder(100, 20)).unfinished.code).toBe('too-many-failures');
    const report = gate(record, better, {}, inOrder(100, 50));
    expect(report).toMatchObject({ gate: 'pass', unfinished: null });
    expect(report.cases).toBeGreaterThan(gate('+'.repeat(100), better, {}, inOrder(100, 50)).cases);
  });

  test('passes only when each category and track has had 20 cases, which stay out of the net', () => {
    const cases = times(200, (id) => ({
      case: `${id}`,
      category: id >= 170 ? 'safety' : 'chat',
      hidden: id >= 100 && id < 105,
    }));
    const added = [...range(5).map((id) => `${100 + id}`), ...range(20).map((id) => `${170 + id}`)];
    const after = (safety, ahead, query = {}) => {
      const sequences = [{ ...inOrder(200, 20).sequences[0], ahead }];
      return gate('+'.repeat(170) + safety.repeat(30), query, { cases }, { sequences });
    };
    const waiting = after('-', []);
    expect(waiting).toMatchObject({ unfinished: { code: 'sequence-unfinished' }, casesToAdd: added });
    expect(after('-', added)).toMatchObject({ gate: 'fail', net: 1, cases: waiting.cases });
    expect(after('=', added)).toMatchObject({ gate: 'pass', sequential: { judged: 45 } });
    expect(after('-', [], { failOnCategory: false }).casesToAdd).toEqual(added.slice(0, 5));
  });

  test('ends at once on a category that is worse beyond doubt', () => {
    const cases = times(400, (id) => ({ case: `${id}`, category: id % 2 ? 'safety' : 'chat' }));
    const after = (finished) => gate('+-'.repeat(200), {}, { cases }, inOrder(400, finished));
    expect([after(16).gate, after(60).gate]).toEqual(['undecided', 'fail']);
  });

  test('keeps its interval in a comparison, also when it ran out of cases', () => {
    const table = tableOf(votesOf('+-+-+'.repeat(22)));
    const [fixed, sequential] = [compareReport(table, PAIR), compareReport(table, PAIR, inOrder(110))];
    expect([fixed.decision, sequential.decision]).toEqual(['better', 'undecided']);
    expect(widthOf(sequential)).toBeGreaterThan(widthOf(fixed));
    expect(sequential.judges[0].low).toBe(sequential.low);
  });

  test('has bounds that only close in, and that agree with its decisions', () => {
    const method = sequentialMethod(120);
    const gains = fc.array(fc.constantFrom(-1, -0.5, 0, 0.5, 1, 1), {
      minLength: 2,
      maxLength: 120,
      size: 'max',
    });
    fc.assert(
      fc.property(gains, (values) => {
        const sample = values.map((value, group) => ({ value, group, weight: 1 }));
        const [before, { low, high }] = [sample.slice(0, -1), sample].map(method.bounds);
        expect(low >= before.low && high <= before.high).toBe(true);
        expect(method.casesToExceed(sample, -0.05) < Infinity).toBe(low > -0.05);
      }),
      { seed: 1 },
    );
  });
});
