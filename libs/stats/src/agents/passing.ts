// Which responses pass, for the figures of one contestant and of a pair alike.
import { hasFailed, type TableResponse, type VoteTable } from '../table/vote-table';
import type { Selection } from '../verdicts/selection';

/** A sum of weights may miss 1 by a rounding error. */
const ROUNDING = 1e-6;

/** No higher k is reported, however many trials there are. */
const MOST_K = 100;

const isFull = (score: number) => score >= 1 - ROUNDING;

/** Undefined if the response is unscored. */
function gradeOf(response: TableResponse): boolean | undefined {
  const { score, scored, verifiedScore, checks = [] } = response;
  if (hasFailed(response)) return undefined;
  // An agent may report its own score, and what was verified apart from it comes first.
  if (verifiedScore !== undefined && !isFull(verifiedScore)) return false;
  if (checks.some((check) => check.required && check.score !== null && !isFull(check.score))) return false;
  if (score !== undefined) return isFull(score);
  // Exported votes say that there is a score, but not which.
  if (scored || checks.length === 0) return undefined;
  if (checks.some((check) => check.score !== null && !isFull(check.score))) return false;
  return checks.every((check) => check.score !== null) ? true : undefined;
}

export const isGraded = (response: TableResponse) => gradeOf(response) !== undefined;

export const isUnscored = (response: TableResponse) => !hasFailed(response) && !isGraded(response);

export const hasPartialScore = (response: TableResponse) =>
  gradeOf(response) === false && (response.score ?? 0) > 0 && !isFull(response.score!);

/** Undefined if the response is no attempt that counts. */
export function passOf({ excluded }: Selection, response: TableResponse): boolean | undefined {
  if (!hasFailed(response)) return gradeOf(response);
  return excluded.failedResponses.rule === 'lose' ? false : undefined;
}

/** Why nothing can be said to pass. All scores tell the scale, since a filter may leave only the 1s of 1 to 5. */
export function scaleProblem({ responses }: VoteTable): string | null {
  let [least, most] = [Infinity, -Infinity];
  for (const response of responses) {
    if (response.score === undefined || hasFailed(response)) continue;
    [least, most] = [Math.min(least, response.score), Math.max(most, response.score)];
  }
  if (least >= -ROUNDING && most <= 1 + ROUNDING) return null;
  return `There is no pass rate: it needs scores from 0 to 1, and these run from ${least} to ${most}.`;
}

/** The chance that k of these attempts, drawn without replacement, all pass: C(passed, k) / C(attempts, k). */
export function chanceThatAllPass(attempts: readonly boolean[], k: number): number {
  const passed = attempts.filter(Boolean).length;
  if (passed < k) return 0;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= (passed - drawn) / (attempts.length - drawn);
  return chance;
}

/** From 1 to the most attempts that a case has. Empty if that is 1, since pass^1 is the pass rate. */
export function kValues(cases: readonly { attempts: readonly unknown[] }[]): number[] {
  const most = cases.reduce((count, { attempts }) => Math.max(count, attempts.length), 0);
  return most > 1 ? Array.from({ length: Math.min(most, MOST_K) }, (_, i) => i + 1) : [];
}
