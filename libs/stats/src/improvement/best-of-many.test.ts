import { compareReport, gateReport } from '../index';
import { byJudge, codesOf, range, tableOf, times, vote } from '../votes.testing';

const PAIR = { baseline: 'base', candidate: 'try-0' };
const tried = (variant, wins, { from = 0, cases = 100, ...more } = {}) =>
  times(cases, (id) =>
    vote(`try-${variant}`, 'base', id < wins ? 'model_a' : 'model_b', byJudge('owl', from + id, more)),
  );
const field = (size, more) =>
  range(size).flatMap((variant) => (variant === 0 ? tried(0, 62) : tried(variant, 50, more)));
const compare = (votes, query = {}, facts = {}) =>
  compareReport(tableOf(votes, facts), { ...PAIR, ...query });

test('one of 20 keeps its plain interval, but its decision and headline allow for the others', () => {
  const [alone, report] = [compare(field(1)), compare(field(20))];
  expect(alone).toMatchObject({ decision: 'better', selection: null });
  expect(report).toMatchObject({
    low: alone.low,
    decision: 'undecided',
    selection: { candidates: 20, decision: 'undecided' },
  });
  expect(report.summary).toMatch(/^The data cannot tell.*as one of 20 candidates/);
  expect(codesOf(report)).toEqual(['best-of-many']);
  expect(compare(field(20), { candidate: 'try-7' }).selection.candidates).toBe(20);
});

test('the user may state their number', () => {
  expect(compare(field(20), { candidates: 1 })).toMatchObject({ decision: 'better', selection: null });
  expect(compare(field(1), { candidates: 20 }).selection).toEqual(compare(field(20)).selection);
});

test.each([
  ['there are only two', field(2), {}],
  ['the others were tried on other cases', field(20, { from: 60 }), {}],
  ['the others were tried by the yardstick alone', field(20, { voter: 'longer' }), {}],
  ['only this one replaces the baseline', field(20), { contestants: [{ name: 'try-0', previous: 'base' }] }],
])('nothing is allowed for if %s', (_, votes, facts) => {
  expect(compare(votes, {}, facts).selection).toBeNull();
});

test('a gate allows for it under "better", and not on a config', () => {
  const outcome = (query, facts) => gateReport(tableOf(field(20)), { ...PAIR, ...query }, facts).gate;
  const scope = { cases: range(100).map(String), judges: ['owl'] };
  const better = { require: 'better' };
  expect([outcome(better), outcome({}), outcome(better, { scope })]).toEqual(['undecided', 'pass', 'pass']);
});

describe('a hidden track', () => {
  const hidden = (variant, wins) => tried(variant, wins, { from: 100, hidden: true });

  test('on which only this one was tried decides by itself', () => {
    const [confirmed, refuted] = [62, 50].map((wins) => compare([...field(20), ...hidden(0, wins)]));
    expect(confirmed.selection).toMatchObject({
      on: 'hidden',
      decision: 'better',
      low: confirmed.tracks.hidden.low,
    });
    expect(confirmed.summary).toMatch(/^try-0 is better than base: net \+24% .* on 100 hidden cases/);
    expect(refuted.decision).toBe('undecided');
    expect(gateReport(tableOf([...field(20), ...hidden(0, 62)]), { ...PAIR, require: 'better' }).gate).toBe(
      'pass',
    );
  });

  test('on which all were tried comes first, but is no fresh evidence', () => {
    const report = compare([...field(20), ...range(20).flatMap((variant) => hidden(variant, 50))]);
    expect(report.selection.on).toBe('all');
    expect(report.summary).toMatch(/on 100 hidden cases\. In all/);
  });
});
