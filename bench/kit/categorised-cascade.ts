// Whole gates on cases with categories, where a cheap judge may be wrong in just one.
import { CASCADE_DEFAULTS, type VoteRow } from '@tiebreak/contracts';
import { roundSize } from '@tiebreak/scheduling';
import { gateReport, type GateReport, VoteTableBuilder } from '@tiebreak/stats';
import { cascadeGate } from './cascade-gate';
import {
  type SimulatedBattle,
  simulatedBattles,
  simulatedCascade,
  type SimulatedJudges,
  SMALLEST_ROUND,
} from './simulated-cascade';
import { PAIR } from './simulated-gate';

export interface Category extends SimulatedJudges {
  name: string;
  cases: number;
}

/** In a random order, as a gate takes them. */
export function categorisedBattles(categories: Category[], uniform: () => number): SimulatedBattle[] {
  return categories
    .flatMap(({ name, cases, ...judges }) =>
      simulatedBattles(cases, judges, uniform).map((battle) => ({ battle, name, place: uniform() })),
    )
    .sort((x, y) => x.place - y.place)
    .map(({ battle, name }, id) => ({ ...battle, case: `${id}`, category: name }));
}

function reportAfter(battles: SimulatedBattle[], votes: VoteRow[], finished: number, ahead: string[] = []) {
  const builder = new VoteTableBuilder().addRows({ votes });
  for (const { case: id, category } of battles) builder.addCase({ case: id, category });
  const cases = battles.map((battle) => battle.case);
  return gateReport(builder.build(), PAIR, { sequences: [{ pair: ['old', 'new'], cases, finished, ahead }] });
}

/** As on a config: rounds until the net has its answer, and then one for the cases that the categories still need. */
export function stoppedEarly(battles: SimulatedBattle[], terms = CASCADE_DEFAULTS): GateReport {
  const answer = cascadeGate(battles, {}, terms);
  let done = 0;
  while (done < answer.cases) done = Math.min(battles.length, done + roundSize(done, SMALLEST_ROUND));

  const withAdded = (added: string[]) => {
    const isAdded = (battle: SimulatedBattle) => Number(added.includes(battle.case));
    const rest = battles.slice(done).sort((x, y) => isAdded(y) - isAdded(x));
    const sizeOfRound = (before: number) =>
      before < done ? roundSize(before, SMALLEST_ROUND) : (before === done && added.length) || rest.length;
    const { votes, overruled } = simulatedCascade(
      [...battles.slice(0, done), ...rest],
      true,
      terms,
      sizeOfRound,
    );
    const judged = done + added.length;
    const given = overruled && overruled.after <= judged ? overruled.votes : votes;
    return reportAfter(battles, given.slice(0, judged), done, added);
  };
  const report = withAdded([]);
  return report.casesToAdd.length > 0 ? withAdded(report.casesToAdd) : report;
}
