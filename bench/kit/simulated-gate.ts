// Verdicts on one pair whose true net is known, and gates on them.
import type { GateQuery, VoteRow } from '@tiebreak/contracts';
import { gateReport, type GateReport, type VoteTable, VoteTableBuilder } from '@tiebreak/stats';

export const PAIR = { baseline: 'old', candidate: 'new', regressions: 0 };
export const TIES = 0.3;

/** For a uniform `draw`, a verdict whose gain has the mean `net`. */
export function verdictOn(
  id: number,
  draw: number,
  net: number,
  more: Partial<VoteRow> = {},
  ties = TIES,
): VoteRow {
  const winner = draw < ties ? 'tie' : draw < (1 + ties + net) / 2 ? 'model_b' : 'model_a';
  return {
    case: `${id}`,
    winner,
    modelA: 'old',
    modelB: 'new',
    turn: 1,
    trial: 1,
    voter: 'owl',
    kind: 'judge',
    ...more,
  };
}

export const tableOf = (votes: VoteRow[]) => new VoteTableBuilder().addRows({ votes }).build();

/** As on a config: it judges up to its answer, and then the cases that its categories still need. */
export function earlyStop(table: VoteTable, cases: string[], query: Partial<GateQuery> = {}): GateReport {
  const after = (finished: number, ahead: string[] = []) =>
    gateReport(
      table,
      { ...PAIR, ...query },
      { sequences: [{ pair: ['old', 'new'], cases, finished, ahead }] },
    );
  const { counted } = after(cases.length).sequential!;
  const stopped = after(counted);
  return stopped.casesToAdd.length > 0 ? after(counted, stopped.casesToAdd) : stopped;
}

export const range = (length: number) => Array.from({ length }, (_, index) => index);
export const shareOf = (runs: boolean[]) => runs.filter(Boolean).length / runs.length;
