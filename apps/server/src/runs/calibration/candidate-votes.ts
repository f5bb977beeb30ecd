// Which stored votes are a candidate's. It may have some in the arena, and others from any number of inquiries.
import type { Judge, Rubric } from '@tiebreak/contracts';
import { type BattleName, candidateId, type CandidateVote, scoreOf } from '@tiebreak/stats';
import type { ListedJudgeVote } from './battle-votes.repository';
import type { CalibrationRun } from './candidates.repository';
import { identityOf, type RosterEntry } from './roster';

const isUsable = ({ winner }: ListedJudgeVote) => winner !== 'error';
const slotsOf = (judge: Judge | null) => 2 * (judge?.repeats ?? 1);

/** For each run that has asked this judge under any name, the name that it had there. */
export function namesInRuns(
  { settings }: RosterEntry,
  rubric: Rubric,
  runs: CalibrationRun[],
): Map<number, string[]> {
  const identity = settings && identityOf(settings, rubric);
  const names = runs.map(({ id, judges, rubric: ofRun }) => {
    const same = judges.filter((judge) => identityOf(judge, ofRun) === identity);
    return [id, same.map(({ name }) => name)] as const;
  });
  return new Map(names.filter(([, same]) => same.length > 0));
}

/** One for each order and repeat: the first that is usable, or else the first. */
function merge(votes: ListedJudgeVote[], { settings }: RosterEntry): ListedJudgeVote[] {
  const settled = votes.filter(({ settledBy }) => settledBy !== null);
  if (settled.length > 0) return [settled.find(isUsable) ?? settled[0]!];
  const bySlot = new Map<string, ListedJudgeVote>();
  for (const vote of votes) {
    const slot = `${vote.repeat} ${vote.modelA}`;
    const known = bySlot.get(slot);
    if (!known || (!isUsable(known) && isUsable(vote))) bySlot.set(slot, vote);
  }
  // An inquiry that was stopped between the two orders has not judged the battle yet.
  const isCutShort = votes.every(({ runId }) => runId !== null) && bySlot.size < slotsOf(settings);
  return isCutShort ? [] : [...bySlot.keys()].sort().map((slot) => bySlot.get(slot)!);
}

/** By the battle's place. The arena's own votes come first in `votes`, and then the latest inquiry's. */
export function votesOf(
  entry: RosterEntry,
  names: Map<number, string[]>,
  votes: ListedJudgeVote[],
): Map<number, ListedJudgeVote[]> {
  const { id, settings } = entry;
  const isOwn = ({ runId, voter, revision, repeat, settledBy }: ListedJudgeVote) => {
    if (runId !== null) return names.get(runId)?.includes(voter!) && repeat < (settings?.repeats ?? 1);
    // What the checks decided in a model's place says nothing about the model.
    const byChecks = settledBy === 'checks' && settings?.provider !== undefined;
    return candidateId(voter!, revision) === id && !byChecks;
  };
  const byBattle = new Map<number, ListedJudgeVote[]>();
  for (const vote of votes.filter(isOwn))
    byBattle.set(vote.battle, [...(byBattle.get(vote.battle) ?? []), vote]);
  const merged = [...byBattle].map(([battle, own]) => [battle, merge(own, entry)] as const);
  return new Map(merged.filter(([, own]) => own.length > 0));
}

/** Asking again would add nothing. */
export function isComplete(settings: Judge, votes: ListedJudgeVote[] = []): boolean {
  const usable = votes.filter(isUsable);
  const needed = settings.rule || usable.some(({ settledBy }) => settledBy !== null) ? 1 : slotsOf(settings);
  return usable.length >= needed;
}

/** For the first of the battle's pair. Null for a failure. */
export function scoreFor(
  { pair }: BattleName,
  vote: Pick<ListedJudgeVote, 'modelA' | 'winner' | 'preference'>,
): number | null {
  const score = scoreOf({ winner: vote.winner, preference: vote.preference ?? undefined });
  return Number.isNaN(score) ? null : vote.modelA === pair[0] ? score : 1 - score;
}

export function toCandidateVote(battle: BattleName, vote: ListedJudgeVote): CandidateVote {
  return {
    score: scoreFor(battle, vote),
    first: vote.orderKnown === false ? null : vote.modelA === battle.pair[0] ? 0 : 1,
    isOrderFair: vote.orderKnown === true,
    cost: vote.settledBy === null ? vote.cost : 0,
    isOfCascade: vote.isOfCascade,
  };
}
