import { shuffledCases } from '../draw';
import type { Pair } from '../pairs';
import type { MatchupVerdict } from './next-round';

/** For each contestant and case, whether each trial has an answer. False is an error or a timeout. */
export type Outcomes = Map<string, Map<string, Map<number, boolean>>>;

export interface ForfeitState {
  pairs: readonly Pair[];
  cases: readonly string[];
  outcomes: Outcomes;
  verdicts: readonly MatchupVerdict[];
  seed: number;
}

/**
 * The verdicts by which a failed response loses to an answer. Nobody is asked about those, so all are known at once,
 * and against a few judged cases they would weigh too much. A pair gets the same share of them as it has had judged.
 */
export function forfeitVerdicts({ pairs, cases, outcomes, verdicts, seed }: ForfeitState): MatchupVerdict[] {
  const hasFailed = (name: string) =>
    [...(outcomes.get(name)?.values() ?? [])].some((trials) => [...trials.values()].includes(false));
  const failing = new Set([...outcomes.keys()].filter(hasFailed));
  if (failing.size === 0) return [];
  const keyOf = (pair: Pair) => JSON.stringify(pair.toSorted());
  const byPair = new Map(pairs.map((pair) => [keyOf(pair), [] as MatchupVerdict[]]));
  for (const verdict of verdicts) byPair.get(keyOf(verdict.pair))?.push(verdict);
  const order = shuffledCases(cases, seed);
  return pairs
    .filter((pair) => pair.some((name) => failing.has(name)))
    .flatMap((pair) => forfeitsOf(pair, order, outcomes, byPair.get(keyOf(pair))!));
}

function forfeitsOf(
  pair: Pair,
  cases: string[],
  outcomes: Outcomes,
  verdicts: MatchupVerdict[],
): MatchupVerdict[] {
  const trials = cases.flatMap((key) =>
    [...(outcomes.get(pair[0])?.get(key) ?? [])].flatMap(([trial, first]) => {
      const second = outcomes.get(pair[1])?.get(key)?.get(trial);
      return second === undefined ? [] : { case: key, first, second };
    }),
  );
  const judgedCases = new Set(verdicts.map((verdict) => verdict.case));
  const answered = trials.filter(({ first, second }) => first && second);
  const judged = answered.filter((trial) => judgedCases.has(trial.case)).length;
  const lost = trials.filter(({ first, second }) => first !== second);
  const share = answered.length === 0 ? 1 : judged / answered.length;
  // A judged trial has a verdict for each judge and turn.
  const copies = judged === 0 ? 1 : Math.round(verdicts.length / judged);
  return lost
    .slice(0, Math.round(lost.length * share))
    .flatMap((trial) =>
      Array<MatchupVerdict>(copies).fill({ case: trial.case, pair, score: Number(trial.first) }),
    );
}
