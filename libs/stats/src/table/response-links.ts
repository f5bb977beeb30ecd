import { joinedChecks } from './carried-evidence';
import type { ColumnWriter } from './column-writer';
import { addForfeits, type ResponsesByCase, pairKey } from './forfeits';
import { showsWork, styleOfTurn, turnsReached, workOf } from './response-measures';
import { type CaseFacts, FLAG, hasFailed, type TableResponse, type Voter } from './vote-table';

export type GivenResponse = Omit<TableResponse, 'turns'> & { turns?: number };
type FactsOf = (caseIndex: number) => CaseFacts | undefined;

/** A failed response may be superseded; a good one may not, though a later row may add to what is known of it. */
function merged(earlier: GivenResponse | undefined, later: GivenResponse): GivenResponse {
  if (!earlier) return later;
  if (hasFailed(earlier) === hasFailed(later)) {
    const checks = earlier.checks && later.checks && joinedChecks(later.checks, earlier.checks);
    return { ...later, ...earlier, ...(checks && { checks }) };
  }
  return { ...(hasFailed(earlier) ? later : earlier), retried: true };
}

/** Gives each vote what is known of its two responses, and returns the responses, each once. */
export function linkResponses(
  writer: ColumnWriter,
  responses: readonly GivenResponse[],
  voters: Voter[],
  factsOf: FactsOf,
): TableResponse[] {
  if (responses.length === 0) return [];
  const answers: ResponsesByCase = new Map();
  for (const given of responses) {
    if (!answers.has(given.case)) answers.set(given.case, new Map());
    const ofCase = answers.get(given.case)!;
    const key = pairKey(given.trial, given.contestant);
    const response = merged(ofCase.get(key), given);
    const { turns = turnsReached(response.measures, factsOf(given.case)) } = response;
    ofCase.set(key, { ...response, turns: hasFailed(response) ? 0 : turns });
  }
  countVotedTurns(writer, answers);
  addForfeits(writer, answers, voters);
  markVotes(writer, answers, factsOf);
  const linked = [...answers.values()].flatMap((ofCase) => [...ofCase.values()]);
  addWork(linked, factsOf);
  return linked;
}

/** A contestant that never shows its work may still have done some, so its counts are unknown and not 0. */
function addWork(responses: TableResponse[], factsOf: FactsOf): void {
  const answers = responses.filter((response) => response.measures && !hasFailed(response));
  const agents = new Set<number>();
  for (const { contestant, measures, case: index } of answers)
    if (!agents.has(contestant) && showsWork(measures!, factsOf(index))) agents.add(contestant);
  for (const answer of answers)
    if (agents.has(answer.contestant)) answer.work = workOf(answer.measures!, factsOf(answer.case));
}

/** A vote on a turn shows that both sides answered it, though we may not have been given those texts. */
function countVotedTurns({ votes, size }: ColumnWriter, answers: ResponsesByCase): void {
  for (let row = 0; row < size; row++) {
    const turn = votes.turn[row]!;
    if (turn === 1 || Number.isNaN(votes.score[row])) continue;
    for (const side of [votes.first[row]!, votes.second[row]!]) {
      const response = answers.get(votes.case[row]!)?.get(pairKey(votes.trial[row]!, side));
      if (response && !hasFailed(response)) response.turns = Math.max(response.turns, turn);
    }
  }
}

function markVotes(writer: ColumnWriter, answers: ResponsesByCase, factsOf: FactsOf): void {
  const { votes } = writer;
  const stylePlaces = new Map<TableResponse, number[]>();
  const styleOf = (response: TableResponse | undefined, turn: number) => {
    if (!response?.measures) return 0;
    if (!stylePlaces.has(response)) stylePlaces.set(response, []);
    return (stylePlaces.get(response)![turn] ??= writer.addStyle(
      styleOfTurn(response.measures, turn, factsOf(response.case)),
    ));
  };
  for (let row = 0; row < writer.size; row++) {
    const ofCase = answers.get(votes.case[row]!);
    if (!ofCase) continue;
    const first = ofCase.get(pairKey(votes.trial[row]!, votes.first[row]!));
    const second = ofCase.get(pairKey(votes.trial[row]!, votes.second[row]!));
    votes.firstStyle[row] = styleOf(first, votes.turn[row]!) || votes.firstStyle[row]!;
    votes.secondStyle[row] = styleOf(second, votes.turn[row]!) || votes.secondStyle[row]!;
    if (first?.selfNaming || second?.selfNaming) votes.flags[row]! |= FLAG.selfNaming;
    const isForfeit = (votes.flags[row]! & FLAG.forfeit) !== 0;
    if (isForfeit || first?.turns === 0 || second?.turns === 0) votes.flags[row]! |= FLAG.failedResponse;
    // Equal styles, so that style control cannot explain an error away as a short answer.
    if (isForfeit) votes.firstStyle[row] = votes.secondStyle[row]!;
  }
}
