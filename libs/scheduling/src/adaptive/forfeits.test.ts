import { forfeitVerdicts } from './forfeits';

const cases = Array.from({ length: 100 }, (_, id) => String(id));
const pair = ['ash', 'birch'] as const;

/** Birch answers the first so many cases, and two judges have seen some of those. */
function scores(answered: number, judged: number) {
  const outcomesOf = (count: number) => new Map(cases.map((key, id) => [key, new Map([[1, id < count]])]));
  const outcomes = new Map([
    ['ash', outcomesOf(100)],
    ['birch', outcomesOf(answered)],
  ]);
  const verdicts = cases.slice(0, judged).flatMap((key) => Array(2).fill({ case: key, pair, score: 0 }));
  return forfeitVerdicts({ pairs: [pair], cases, outcomes, verdicts, seed: 1 }).map(({ score }) => score);
}

test.each([
  [40, 0, 0],
  [40, 10, 2 * 15],
  [40, 40, 2 * 60],
  [0, 0, 100],
  [100, 10, 0],
])('with %i of 100 cases answered and %i judged, the rival wins %i verdicts', (answered, judged, wins) => {
  expect(scores(answered, judged)).toEqual(Array(wins).fill(1));
});
