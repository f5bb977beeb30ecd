import type { ColumnWriter } from './column-writer';
import { FLAG, type TableResponse, type Voter } from './vote-table';

/** The responses to each case, by `pairKey` of trial and contestant. */
export type ResponsesByCase = Map<number, Map<number, TableResponse>>;

export const pairKey = (x: number, y: number) => x * 0x10000 + y;

const NOBODY: Voter = {
  name: '',
  kind: 'human',
  anonymous: true,
  outdated: false,
  excluded: false,
  yardstick: false,
  standIn: true,
};

/** Tells whether two contestants were to meet: they did somewhere, or one of them never got as far as a response. */
function meetingTest({ votes, size }: ColumnWriter, responses: TableResponse[]) {
  const met = new Set<number>();
  for (let row = 0; row < size; row++) met.add(pairKey(votes.first[row]!, votes.second[row]!));
  const hasAnswered = new Set(responses.filter(({ turns }) => turns > 0).map(({ contestant }) => contestant));
  return (loser: number, rival: number) =>
    met.has(pairKey(loser, rival)) || met.has(pairKey(rival, loser)) || !hasAnswered.has(loser);
}

/**
 * Nobody is asked about a turn that one side did not answer. So that it can count as that side's loss, it gets a
 * row of its own, from a stand-in that this adds to `voters`.
 */
export function addForfeits(writer: ColumnWriter, answers: ResponsesByCase, voters: Voter[]): void {
  const byCase = [...answers.values()].map((ofCase) => [...ofCase.values()]);
  const shortOfRivals = byCase.flatMap((responses) => {
    const longest = responses.reduce((most, { turns }) => Math.max(most, turns), 0);
    return responses.filter(({ turns }) => turns < longest);
  });
  if (shortOfRivals.length === 0) return;
  const wereToMeet = meetingTest(writer, byCase.flat());
  const nobody = voters.push(NOBODY) - 1;

  for (const loser of shortOfRivals) {
    for (const rival of answers.get(loser.case)!.values()) {
      if (rival.trial !== loser.trial || !wereToMeet(loser.contestant, rival.contestant)) continue;
      for (let turn = loser.turns + 1; turn <= rival.turns; turn++) {
        const row = writer.addRow();
        const { votes } = writer;
        votes.case[row] = loser.case;
        votes.turn[row] = turn;
        votes.trial[row] = loser.trial;
        votes.first[row] = loser.contestant;
        votes.second[row] = rival.contestant;
        votes.voter[row] = nobody;
        votes.flags[row] = FLAG.forfeit;
      }
    }
  }
}
