import { textAt } from './id-index';
import { FLAG, type UnseenBattle, type VoteTable } from './vote-table';

const OUTSIDE_THE_SAMPLE = FLAG.disputeLane | FLAG.calibrationLane;

/** The same whichever contestant is named first. */
export const unseenBattleKey = ({ case: name, turn, trial, pair }: UnseenBattle) =>
  JSON.stringify([name, turn, trial, pair.toSorted()]);

/** An export lists the battles that raters had not seen. Another file may bring their votes on those. */
export function stillUnseen(listed: UnseenBattle[], table: VoteTable): UnseenBattle[] {
  if (listed.length === 0) return listed;
  const { votes, voters, cases, contestants } = table;
  const listedCases = new Set(listed.map((battle) => battle.case));
  const seen = new Set<string>();
  votes.voter.forEach((voter, row) => {
    const { kind, excluded, standIn } = voters[voter]!;
    if (kind !== 'human' || excluded || standIn) return;
    if (votes.criterion[row] || votes.flags[row]! & OUTSIDE_THE_SAMPLE || Number.isNaN(votes.score[row]))
      return;
    const name = textAt(cases.names, votes.case[row]!);
    if (!listedCases.has(name)) return;
    seen.add(
      unseenBattleKey({
        case: name,
        turn: votes.turn[row]!,
        trial: votes.trial[row]!,
        pair: [contestants[votes.first[row]!]!.name, contestants[votes.second[row]!]!.name],
      }),
    );
  });
  return listed.filter((battle) => !seen.has(unseenBattleKey(battle)));
}
