// What each verdict says of the candidate against the baseline, case by case.
import { mean } from '../numeric/descriptive';
import type { TableResponse } from '../table/vote-table';
import type { Selection } from '../verdicts/selection';
import { forEachRun, isForfeit, verdictsWhere } from '../verdicts/verdicts';
import type { Both } from './answers';
import { ASSUMED_LOSS, type Shares, sharesOf } from './case-gains';
import type { Pair } from './pairing';

export interface GainSource extends Pair {
  selection: Selection;
  /** Whether the verdict at this place of the selection's attempts counts. */
  hasVerdict: (index: number) => boolean;
  /** Count each failed vote as the candidate's loss, in place of leaving it out. */
  missingAsLost: boolean;
}

interface Result {
  /** For the one of our two that played, or for the candidate if both did. */
  score: number;
  missing: number;
  player: number;
  opponent: number;
  voter: number;
  turn: number;
  trial: number;
}

function resultsByCase({ selection, hasVerdict, missingAsLost, baseline, candidate }: GainSource) {
  const { table, rows, attempts } = selection;
  const { votes } = table;
  const cast = verdictsWhere(attempts, (i) => !isForfeit(table, attempts, i) && hasVerdict(i));
  const cases = new Map<number, Result[]>();
  forEachRun(cast.case, (from, to) => {
    const results: Result[] = [];
    for (let i = from; i < to; i++) {
      const [a, b, own] = [cast.a[i]!, cast.b[i]!, rows.subarray(cast.from[i], cast.to[i])];
      const player = a === candidate || b === candidate ? candidate : baseline;
      const failed = own.reduce((count, row) => count + Number(Number.isNaN(votes.score[row])), 0);
      const missing = missingAsLost ? failed / own.length : 0;
      if (failed === own.length && !missingAsLost) continue;
      const given = failed === own.length ? 0 : player === a ? cast.score[i]! : 1 - cast.score[i]!;
      results.push({
        score: (1 - missing) * given + missing * Number(player === baseline),
        missing,
        player,
        opponent: a + b - player,
        voter: cast.voter[i]!,
        turn: votes.turn[own[0]!]!,
        trial: votes.trial[own[0]!]!,
      });
    }
    cases.set(cast.case[from]!, results);
  });
  return cases;
}

const mapValues = <From, To>(map: Map<number, From>, change: (value: From, key: number) => To) =>
  new Map([...map].map(([key, value]) => [key, change(value, key)]));

/** From verdicts on the two against each other. */
export function directGains(source: GainSource): Map<number, Shares[]> {
  return mapValues(resultsByCase(source), (results) =>
    results.map(({ score, missing }) => sharesOf(2 * score - 1, missing)),
  );
}

/**
 * From the two's verdicts against the same opponent, on the same case, turn and trial, by the same voter. A side
 * that `forfeits` scores 0 where its response failed.
 */
export function commonOpponentGains(
  source: GainSource,
  answers: Map<number, Both<TableResponse[]>>,
  forfeits: Both<boolean>,
): Map<number, Shares[]> {
  const players = [source.baseline, source.candidate];
  return mapValues(resultsByCase(source), (results, index) => {
    const hasFailed = (side: number, { trial, turn }: Result) =>
      answers.get(index)?.[side]!.some((response) => response.trial === trial && response.turns < turn);
    const meetings = new Map<string, Result[]>();
    for (const result of results) {
      const key = [result.opponent, result.turn, result.trial, result.voter].join();
      meetings.set(key, [...(meetings.get(key) ?? []), result]);
    }
    const gains = [...meetings.values()].flatMap((meeting) => {
      const [old, fresh] = players.map((player, side) => {
        // Only anonymous rows give a side more than one score.
        const scores = meeting.filter((result) => result.player === player).map(({ score }) => score);
        return scores.length === 0 && forfeits[side] && hasFailed(side, meeting[0]!) ? 0 : mean(scores);
      });
      const missing = Math.max(...meeting.map((result) => result.missing));
      return Number.isNaN(fresh! - old!) ? [] : sharesOf(fresh! - old!, missing);
    });
    const isOneSided = results.every(({ player }) => player === results[0]!.player);
    const isLost = gains.length === 0 && isOneSided && !results.every((result) => hasFailed(0, result));
    return isLost && source.missingAsLost ? [ASSUMED_LOSS] : gains;
  });
}
