import { byJudge, range, vote } from '../votes.testing';
import { answers, byRaters, gate, votesOf } from './gate.testing';

const TIES = '='.repeat(150);
const alwaysFirst = (more = {}) =>
  range(150).flatMap((id) =>
    [
      ['v1', 'v2'],
      ['v2', 'v1'],
    ].map(([a, b]) => vote(a, b, 'model_a', byJudge('parrot', id, more))),
  );

describe('from stored votes', () => {
  test.each([
    ['picks one position in both orders', alwaysFirst(), 'shown first in 100%'],
    [
      'picks one position in an order that we drew',
      range(150).map((id) =>
        vote(...(id % 2 ? ['v1', 'v2'] : ['v2', 'v1']), 'model_b', byJudge('owl', id, { orderKnown: true })),
      ),
      'shown second',
    ],
    ['has no name and picks one position', alwaysFirst({ voter: undefined }), 'shown first in 100%'],
    ['finds both bad', votesOf('x'.repeat(140) + '='.repeat(10)), 'both responses bad in 93%'],
    ['is a crowd that finds both bad', votesOf('x'.repeat(150), byRaters(50)), 'raters found both'],
    [
      'finds both bad wherever they differ',
      [...votesOf('x'.repeat(50)), ...votesOf(' '.repeat(50) + TIES, { settledBy: 'identical' })],
      'bad in 100%',
    ],
  ])('a voter that %s certifies nothing', (_, votes, why) => {
    const report = gate(votes, { margin: 0.3, onUndecided: 'pass' });
    expect([report.gate, report.reason]).toEqual(['undecided', expect.stringContaining(why)]);
  });

  test("a file's sorted sides are no position", () => {
    expect(gate(votesOf('+'.repeat(150))).gate).toBe('pass');
  });

  test('its ties do not narrow the interval of the others, and do not block their pass', () => {
    const noisy = votesOf('+-'.repeat(75));
    expect(gate([...alwaysFirst(), ...noisy], { margin: 0.1 })).toMatchObject({
      gate: 'undecided',
      checks: { 0: { outcome: 'pass' } },
    });
    expect(gate([...alwaysFirst(), ...votesOf(TIES)]).gate).toBe('pass');
    expect(gate([...alwaysFirst(), ...votesOf(TIES, byRaters(5))]).gate).toBe('pass');
  });

  test('it never prevents a fail, and identical responses pass without it', () => {
    expect(gate(votesOf('x'.repeat(180) + '-'.repeat(20))).gate).toBe('fail');
    const same = () => ({ fingerprint: 'same' });
    expect(gate(votesOf('x'.repeat(150)), { responses: answers(150, same, same) }).gate).toBe('pass');
  });

  test('`longer` decides only by name', () => {
    const padded = votesOf('+'.repeat(100), { voter: 'longer' });
    expect(gate(padded, { onUndecided: 'pass' }).reason).toContain('--voter "longer"');
    expect([gate(padded, { voter: ['*'] }).gate, gate(padded, { voter: ['longer'] }).gate]).toEqual([
      'undecided',
      'pass',
    ]);
  });
});

test('responses are identical only on every case and trial, and by every rule', () => {
  const same = () => ({ fingerprint: 'same' });
  const identical = (votes, more = {}) =>
    gate(votes, { responses: answers(20, same, same), ...more }).reason.includes('identical');
  expect(identical([])).toBe(true);
  expect(identical([], { cases: [{ case: 'unanswered' }] })).toBe(false);
  expect(identical(votesOf('-'.repeat(20), { trial: 2 }))).toBe(false);
  expect(identical(votesOf('-'.repeat(20), { revision: 'score' }))).toBe(false);
});

describe('control battles', () => {
  const after = (record, tally, query = {}) => {
    const controls = [{ judge: 'owl', revision: 'r1', baseline: 'v1', battles: 10, failed: 0, ...tally }];
    return gate(votesOf(record, { revision: 'r1' }), { facts: { controls }, ...query });
  };

  test('must go right in 8 before a pass that is not also better', () => {
    expect(after(TIES, { right: 8 })).toMatchObject({ gate: 'pass', needsControls: true });
    expect(after(TIES, { right: 7 })).toMatchObject({ gate: 'undecided', needsControls: true });
    expect(after('+-', { right: 7 }, { onUndecided: 'pass' }).gate).toBe('undecided');
    expect(after('+'.repeat(50), { right: 0 })).toMatchObject({ gate: 'pass', needsControls: false });
    expect(after('-'.repeat(50), { right: 0 }).gate).toBe('fail');
  });

  test('that went wrong let an early stop go on, in case the candidate is better', () => {
    const record = '++-+'.repeat(25);
    const stopAt = (right) => {
      const controls = [{ judge: 'owl', revision: 'r1', baseline: 'v1', battles: 10, failed: 0, right }];
      const sequences = [{ pair: ['v1', 'v2'], cases: range(100).map(String), finished: 100 }];
      const { gate: outcome, decision } = gate(votesOf(record, { revision: 'r1' }), {
        facts: { controls, sequences },
        margin: 0.3,
      });
      return [outcome, decision];
    };
    expect([stopAt(10), stopAt(0)]).toEqual([
      ['pass', 'undecided'],
      ['pass', 'better'],
    ]);
  });

  test('count for the revision that was asked, on any baseline, unless they are turned off', () => {
    expect(after(TIES, { right: 0, baseline: 'v0' }).gate).toBe('undecided');
    expect(after(TIES, { right: 0, revision: 'r0' }).gate).toBe('pass');
    expect(after(TIES, { right: 0 }, { controls: false })).toMatchObject({
      gate: 'pass',
      needsControls: false,
    });
  });
});
