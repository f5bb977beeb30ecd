import { LIMITS } from '@tiebreak/contracts/limits';
import { gather, indexesWhere, mapColumns } from '../numeric/counting-sort';
import { FLAG, type VoteTable } from '../table/vote-table';

/** One entry for each voter's merged votes on one battle, sorted by case and within it by battle. */
export interface Verdicts {
  case: Int32Array;
  /** Equal for the verdicts on one battle. */
  battle: Int32Array;
  /** The battle's contestants; `a` has the lower index. */
  a: Uint16Array;
  b: Uint16Array;
  voter: Int32Array;
  /** For `a`. NaN if every vote failed. */
  score: Float64Array;
  /** The verdict's votes are the table's rows at these places of the sorted rows, earliest first. */
  from: Int32Array;
  to: Int32Array;
  /** How many verdicts each counts for. Only forfeits differ from 1, and without any this is absent. */
  countsFor?: Float64Array;
}

const SHORT_RUN = 24;

/** Sorts each case's rows by battle and voter, in place. */
function sortWithinCases({ votes }: VoteTable, rows: Int32Array): void {
  const { first, second, turn, trial, voter } = votes;
  const pairs = new Int32Array(first.length);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i]!;
    pairs[row] =
      Math.min(first[row]!, second[row]!) * LIMITS.contestants + Math.max(first[row]!, second[row]!);
  }
  const order = (x: number, y: number) =>
    pairs[x]! - pairs[y]! || turn[x]! - turn[y]! || trial[x]! - trial[y]! || voter[x]! - voter[y]! || x - y;
  for (let from = 0, to = 0; from < rows.length; from = to) {
    const caseIndex = votes.case[rows[from]!];
    while (to < rows.length && votes.case[rows[to]!] === caseIndex) to++;
    if (to - from > SHORT_RUN) rows.subarray(from, to).sort(order);
    else {
      for (let i = from + 1; i < to; i++) {
        const row = rows[i]!;
        let j = i;
        for (; j > from && order(rows[j - 1]!, row) > 0; j--) rows[j] = rows[j - 1]!;
        rows[j] = row;
      }
    }
  }
}

/** Takes rows of the table in rising order, and leaves them in the order of the verdicts. */
export function mergeVotes(table: VoteTable, rows: Int32Array): Verdicts {
  sortWithinCases(table, rows);
  const { votes, voters } = table;
  const { length } = rows;
  const out: Verdicts = {
    case: new Int32Array(length),
    battle: new Int32Array(length),
    a: new Uint16Array(length),
    b: new Uint16Array(length),
    voter: new Int32Array(length),
    score: new Float64Array(length),
    from: new Int32Array(length),
    to: new Int32Array(length),
  };
  let size = 0;
  let battle = -1;
  let total = 0;
  let answered = 0;
  for (let place = 0; place < length; place++) {
    const row = rows[place]!;
    const a = Math.min(votes.first[row]!, votes.second[row]!);
    const b = Math.max(votes.first[row]!, votes.second[row]!);
    const voter = votes.voter[row]!;
    const sameBattle =
      place > 0 &&
      out.case[size - 1] === votes.case[row] &&
      out.a[size - 1] === a &&
      out.b[size - 1] === b &&
      votes.turn[rows[place - 1]!] === votes.turn[row] &&
      votes.trial[rows[place - 1]!] === votes.trial[row];
    if (!sameBattle) battle++;
    if (!sameBattle || out.voter[size - 1] !== voter || voters[voter]!.anonymous) {
      out.case[size] = votes.case[row]!;
      out.battle[size] = battle;
      out.a[size] = a;
      out.b[size] = b;
      out.voter[size] = voter;
      out.from[size++] = place;
      total = answered = 0;
    }
    const score = votes.score[row]!;
    if (!Number.isNaN(score)) {
      total += votes.first[row] === a ? score : 1 - score;
      answered++;
    }
    out.score[size - 1] = total / answered;
    out.to[size - 1] = place + 1;
  }
  return mapColumns(out, (column) => column.subarray(0, size) as typeof column);
}

export function verdictsWhere(verdicts: Verdicts, test: (index: number) => boolean): Verdicts {
  const { length } = verdicts.score;
  let passing = 0;
  while (passing < length && test(passing)) passing++;
  if (passing === length) return verdicts;
  const kept = indexesWhere(length, test);
  return mapColumns(verdicts, (column) => gather(column, kept));
}

/** Visits each run of equal keys, such as one battle's verdicts. */
export function forEachRun(keys: Int32Array, visit: (from: number, to: number) => void): void {
  for (let from = 0, to = 0; from < keys.length; from = to) {
    while (to < keys.length && keys[to] === keys[from]) to++;
    visit(from, to);
  }
}

export function countRuns(keys: Int32Array): number {
  let runs = 0;
  for (let i = 0; i < keys.length; i++) if (i === 0 || keys[i] !== keys[i - 1]) runs++;
  return runs;
}

/** 1 if `a` is better, -1 if `b` is, 0 for a tie. Soft scores that cancel leave a little rounding. */
export function labelOf(score: number): -1 | 0 | 1 {
  return Math.abs(score - 0.5) < 1e-9 ? 0 : score > 0.5 ? 1 : -1;
}

/** Whether a verdict is the loss of a failed response, and so nobody's opinion. */
export const isForfeit = ({ voters }: VoteTable, { voter }: Verdicts, index: number) =>
  voters[voter[index]!]!.standIn === true;
