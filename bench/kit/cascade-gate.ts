import { CASCADE_DEFAULTS, type GateQuery, type VoteRow } from '@tiebreak/contracts';
import { gateReport, VoteTableBuilder } from '@tiebreak/stats';
import { type SimulatedBattle, simulatedCascade } from './simulated-cascade';
import { PAIR } from './simulated-gate';

/** The first answer of the stopping rule on these votes, which are on the first of so many cases. */
export function firstAnswer(votes: VoteRow[], planned: number, query: Partial<GateQuery>) {
  if (votes.length === 0) return { outcome: 'undecided', cases: 0 };
  const cases = Array.from({ length: planned }, (_, id) => `${id}`);
  const builder = new VoteTableBuilder().addRows({ votes });
  for (const id of cases) builder.addCase({ case: id });
  const sequences = [{ pair: ['old', 'new'] as [string, string], cases, finished: votes.length }];
  const { checks, sequential } = gateReport(builder.build(), { ...PAIR, ...query }, { sequences });
  return { outcome: checks[0]!.outcome, cases: sequential!.counted };
}

/** A gate that may stop early, with a cascade as its judge. */
export function cascadeGate(battles: SimulatedBattle[], query: Partial<GateQuery>, terms = CASCADE_DEFAULTS) {
  const { votes, overruled } = simulatedCascade(battles, true, terms);
  const answer = firstAnswer(votes, battles.length, query);
  if (answer.outcome !== 'undecided' || !overruled) {
    const strong = votes.slice(0, answer.cases).filter(({ cascadeStep }) => cascadeStep!.route !== 'agreed');
    return { ...answer, strongBattles: strong.length, isOverruled: false };
  }
  const { outcome, cases } = firstAnswer(overruled.votes, battles.length, query);
  const judged = Math.max(cases, overruled.after);
  return { outcome, cases: judged, strongBattles: judged, isOverruled: true };
}
