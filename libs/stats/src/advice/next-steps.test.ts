import { agreeReport, compareReport, rankReport } from '../index';
import { byJudge, tableOf, times, vote, wins } from '../votes.testing';
import { nextSteps } from './next-steps';

function stepsOf(votes, run?) {
  const table = tableOf(votes);
  const comparisons = [compareReport(table, { baseline: 'old', candidate: 'new' })];
  return nextSteps({ rank: rankReport(table), agree: agreeReport(table), comparisons, run });
}
const codesOf = (votes, run?) => stepsOf(votes, run).map(({ code }) => code);

const close = times(10, (id) =>
  id % 2 ? wins('old', 'new', byJudge('owl', id)) : wins('new', 'old', byJudge('owl', id)),
);
const finished = { unfinished: undefined, sampled: false, hasJudges: true };

test('failures come first, then a regression, the judges and the lead', () => {
  const losses = times(60, (id) =>
    id < 55 ? wins('old', 'new', byJudge('owl', id)) : wins('new', 'old', byJudge('owl', id)),
  );
  expect(stepsOf([...losses, vote('old', 'new', 'error', byJudge('owl', 60))])).toMatchObject([
    { code: 'retry-votes' },
    { code: 'read-regression', baseline: 'old', candidate: 'new' },
    { code: 'check-judges' },
    { code: 'read-lead', leader: 'old', runnerUp: 'new' },
  ]);
});

test('more cases are asked for only once the planned ones are judged', () => {
  expect(codesOf(close, finished)).toEqual(['add-cases', 'check-judges']);
  expect(codesOf(close, { ...finished, sampled: true })).toEqual(['run-again', 'check-judges']);
  expect(codesOf(close, { ...finished, unfinished: 'budget-spent' })).toEqual(['run-again', 'check-judges']);
});

test('with no comparison to decide, a close race for first place asks for more cases', () => {
  const table = tableOf(close);
  const steps = nextSteps({ rank: rankReport(table), agree: agreeReport(table), comparisons: [] });
  expect(steps.map(({ code }) => code)).toEqual(['check-judges', 'add-cases']);
});

test('the yardstick is no judge', () => {
  expect(codesOf(close.map((row) => ({ ...row, voter: 'longer' })))).toContain('add-judge');
});
