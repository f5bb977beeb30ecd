import { type AgreementTally, tallyOf } from '../agreement/label-agreement';
import type { OrderBias } from '../agreement/order-bias';
import { CaseSums, type Estimate } from '../numeric/case-sums';
import { labelOf } from '../verdicts/verdicts';
import { type CandidateVote, labelOfVotes, type SettledBattle } from './calibration-data';

/** One candidate's votes on each of the compared battles. */
export type VotesByBattle = CandidateVote[][];

export interface CandidateScores extends OrderBias {
  /** How often its verdict is the settled label. Battles on which it failed are left out. */
  agreement: AgreementTally;
  /** Battles on which a vote of it failed. */
  failed: number;
  /** In dollars, with what its failures cost. Null if a price is unknown, or with no verdict. */
  costPer1000Verdicts: number | null;
}

const hasVerdict = (votes: CandidateVote[]) => labelOfVotes(votes) !== null;

const agrees = (battle: SettledBattle, votes: CandidateVote[]) =>
  Number(labelOfVotes(votes) === battle.label);

function orderBiasOf(battles: SettledBattle[], votes: VotesByBattle): OrderBias {
  const [consistent, firstWon] = [new CaseSums(2), new CaseSums(2)];
  let tied = 0;
  battles.forEach(({ source }, at) => {
    const shown = votes[at]!.filter(({ score, first }) => score !== null && first !== null);
    const orders = [0, 1].map((side) => shown.filter(({ first }) => first === side));
    const hasBoth = orders.every(({ length }) => length > 0);
    if (hasBoth) consistent.add(source, [Number(labelOfVotes(orders[0]!) === labelOfVotes(orders[1]!)), 1]);
    for (const { score, first } of shown.filter(({ isOrderFair }) => hasBoth || isOrderFair)) {
      const label = labelOf(first === 0 ? score! : 1 - score!);
      if (label === 0) tied++;
      else firstWon.add(source, [Number(label > 0), 1]);
    }
  });
  const [won = 0, decided = 0] = firstWon.totals;
  return {
    orderConsistency: consistent.cases > 0 ? tallyOf(consistent, 0, 1) : null,
    shownFirst: decided + tied > 0 ? { won, lost: decided - won, tied, ...firstWon.share(0, 1) } : null,
  };
}

export function scoreCandidate(battles: SettledBattle[], votes: VotesByBattle): CandidateScores {
  const sums = new CaseSums(2);
  battles.forEach((battle, at) => {
    if (hasVerdict(votes[at]!)) sums.add(battle.source, [agrees(battle, votes[at]!), 1]);
  });
  const failed = votes.filter((own) => !hasVerdict(own)).length;
  const all = votes.flat();
  const isPriced = failed < battles.length && all.every(({ score, cost }) => score === null || cost !== null);
  const spent = all.reduce((sum, { cost }) => sum + (cost ?? 0), 0);
  return {
    agreement: tallyOf(sums, 0, 1),
    failed,
    ...orderBiasOf(battles, votes),
    costPer1000Verdicts: isPriced ? (1000 * spent) / (battles.length - failed) : null,
  };
}

/** The agreement of `own` less that of `other`, on the battles that `counts`. Null without any. */
function differenceWhere(
  battles: SettledBattle[],
  own: VotesByBattle,
  other: VotesByBattle,
  counts: (at: number) => boolean,
  tail?: number,
): Estimate | null {
  const sums = new CaseSums(2);
  battles.forEach((battle, at) => {
    if (counts(at)) sums.add(battle.source, [agrees(battle, own[at]!) - agrees(battle, other[at]!), 1]);
  });
  return sums.estimate((totals) => totals[0]! / totals[1]!, [-1, 1], tail);
}

/** On the battles where both have a verdict. Each bound misses with the chance `tail`. */
export const pairedDifference = (
  battles: SettledBattle[],
  own: VotesByBattle,
  other: VotesByBattle,
  tail?: number,
) => differenceWhere(battles, own, other, (at) => hasVerdict(own[at]!) && hasVerdict(other[at]!), tail);

export interface CandidateStanding {
  /** Its agreement less the best one's. The intervals of all candidates hold at once. Null for the best. */
  difference: Estimate | null;
  clearlyBehind: boolean;
  /** It is not clearly behind on its verdicts, but would be if it had missed wherever it failed. */
  failedTooOften: boolean;
}

/** No figure has a failure in it, and neither of the two gains by its own. */
export function standingBeside(
  battles: SettledBattle[],
  own: VotesByBattle,
  best: VotesByBattle,
  tail: number,
): CandidateStanding {
  const isBelow = (estimate: Estimate | null) => (estimate?.high ?? 0) < 0;
  /** As if the other one had missed wherever it failed. */
  const isBelowOn = (votes: VotesByBattle) =>
    isBelow(differenceWhere(battles, own, best, (at) => hasVerdict(votes[at]!), tail));
  const difference = pairedDifference(battles, own, best, tail);
  const clearlyBehind = isBelow(difference) && isBelowOn(own);
  const hasFailed = !own.every(hasVerdict);
  const failedTooOften = !clearlyBehind && hasFailed && (difference === null || isBelowOn(best));
  return { difference, clearlyBehind, failedTooOften };
}

/** Any candidate might have come out best, and any other last, so the 5% is shared among all ordered pairs. */
export const tailAmong = (candidates: number) => 0.05 / Math.max(2, candidates * (candidates - 1));
