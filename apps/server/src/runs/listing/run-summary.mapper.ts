import type { RunOutcome, RunSummary } from '@tiebreak/contracts';
import { withoutPrivateDetails } from '../../reports/text-access';
import type { ListedRun, RunSpendRow } from './run-list.repository';

function toListedOutcome({ status, unfinished, cases, gate }: RunOutcome): RunSummary['outcome'] {
  const outcome = { status, unfinished: unfinished && withoutPrivateDetails(unfinished), cases };
  if (!gate) return outcome;
  const { baseline, candidate, net, low, high } = gate;
  return { ...outcome, gate: { baseline, candidate, cases: gate.cases, net, low, high } };
}

export function toRunSummary(run: ListedRun, { knownCost, paid, unpriced, reused }: RunSpendRow): RunSummary {
  const { id, branch, git, by, startedAt, endedAt, undone, outcome } = run;
  return {
    id,
    branch,
    git: git && { commit: git.commit, clean: git.changes === null },
    by,
    startedAt: startedAt.toISOString(),
    endedAt: endedAt?.toISOString() ?? null,
    running: endedAt === null,
    undone,
    outcome: outcome && toListedOutcome(outcome),
    cost: unpriced > 0 ? null : knownCost,
    knownCost,
    calls: { paid, unpriced, reused },
  };
}
