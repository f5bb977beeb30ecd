import type { ColumnWriter } from './column-writer';
import { addForfeits, type Answers, pairKey } from './forfeits';
import { styleOfTurn, turnsReached } from './response-measures';
import { type CaseFacts, FLAG, hasFailed, type TableResponse, type Voter } from './vote-table';

export type GivenResponse = Omit<TableResponse, 'turns'> & { turns?: number };
type FactsOf = (caseIndex: number) => CaseFacts | undefined;

/** A failed response may be superseded; a good one may not, though a later row may add to what is known of it. */
function merged(earlier: GivenResponse | undefined, later: GivenResponse): GivenResponse {
  if (!earlier) return later;
  if (hasFailed(earlier) === hasFailed(later)) return { ...later, ...earlier };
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
  const answers: Answers = new Map();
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
  return [...answers.values()].flatMap((ofCase) => [...ofCase.values()]);
}

/** A vote on a turn shows that both sides answered it, though we may not have been given those texts. */
function countVotedTurns({ votes, size }: ColumnWriter, answers: Answers): void {
  for (let row = 0; row < size; row++) {
    const turn = votes.turn[row]!;
    if (turn === 1 || Number.isNaN(votes.score[row])) continue;
    for (const side of [votes.first[row]!, votes.second[row]!]) {
      const response = answers.get(votes.case[row]!)?.get(pairKey(votes.trial[row]!, side));
      if (response && !hasFailed(response)) response.turns = Math.max(response.turns, turn);
    }
  }
}

function markVotes(writer: ColumnWriter, answers: Answers, factsOf: FactsOf): void {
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
