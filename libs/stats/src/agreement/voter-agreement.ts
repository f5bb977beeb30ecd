import { isOnPanel } from '../table/yardstick';
import { verdictsByVoter } from '../verdicts/electorate';
import type { Selection } from '../verdicts/selection';
import { labelOf, type Verdicts } from '../verdicts/verdicts';
import { byName } from '../wording';
import { forEachBattle, settledForRaters } from './battles';
import {
  type Agreement,
  type AgreementTally,
  CrossAgreement,
  given,
  InnerAgreement,
  type LabelCounts,
  only,
  without,
} from './label-agreement';
import { type OrderBias, OrderTally } from './order-bias';
import { SettledTally } from './settled';

/** One rater against the other humans. */
export interface RaterReport extends Agreement, OrderBias {
  rater: string;
  verdicts: number;
  /** Against the settled labels of the battles that have a ruling or another rater. */
  settled: AgreementTally;
}

export interface PairAgreement extends Agreement {
  voters: [string, string];
}

/** The pairs grow with the square of the voters, so only the busiest are paired. */
export const MOST_PAIRED = 100;

/** The humans among themselves, the judges among themselves, each rater, and each pair of named voters. */
export function voterAgreement(selection: Selection, verdicts: Verdicts) {
  const { voters } = selection.table;
  const names = selection.scope.voterNames;
  const cast = verdictsByVoter(selection, verdicts);
  const named = [...voters.keys()]
    .filter((i) => cast[i]! > 0 && !voters[i]!.anonymous)
    .sort((x, y) => cast[y]! - cast[x]! || byName(names[x]!, names[y]!));
  const paired = named.slice(0, MOST_PAIRED).sort((x, y) => byName(names[x]!, names[y]!));
  const columns = new Map(paired.map((voter, column) => [voter, column]));
  const pairs = new Map<number, CrossAgreement>();
  const raters = new Map(
    named
      .filter((i) => voters[i]!.kind === 'human')
      .map((i) => [
        i,
        { others: new CrossAgreement(), settled: new SettledTally(), order: new OrderTally() },
      ]),
  );
  const [humans, judges] = [new InnerAgreement(), new InnerAgreement()];
  const settledBattles = { battles: 0, ruled: 0 };

  forEachBattle(selection, verdicts, (battle) => {
    const judgeLabels: LabelCounts = [0, 0, 0];
    const earlier: { column: number; labels: LabelCounts }[] = [];
    const settled = settledForRaters(battle);
    if (battle.settled) settledBattles.battles++;
    if (battle.settled?.isRuled) settledBattles.ruled++;
    for (let i = battle.from; i < battle.to; i++) {
      const voter = verdicts.voter[i]!;
      const label = labelOf(verdicts.score[i]!);
      const labels = only(label);
      if (isOnPanel(voters[voter]!)) judgeLabels[label + 1]!++;
      const rater = raters.get(voter);
      rater?.others.add(battle, labels, {
        counts: without(battle.humans.counts, label),
        raters: battle.humans.raters.filter((other) => other.rater !== voter),
      });
      if (settled) rater?.settled.add(battle, settled, label, voter);
      rater?.order.add(selection, verdicts, i);
      const column = columns.get(voter);
      if (column === undefined) continue;
      for (const other of earlier) {
        const key = Math.min(column, other.column) * MOST_PAIRED + Math.max(column, other.column);
        if (!pairs.has(key)) pairs.set(key, new CrossAgreement());
        const [x, y] = column < other.column ? [labels, other.labels] : [other.labels, labels];
        pairs.get(key)!.add(battle, x, given(y));
      }
      earlier.push({ column, labels });
    }
    humans.add(battle, battle.humans);
    judges.add(battle, given(judgeLabels));
  });

  const nameAt = (column: number) => names[paired[column]!]!;
  return {
    humans: humans.result(),
    amongJudges: judges.result(),
    settled: settledBattles,
    raters: [...raters].map(([i, { others, settled, order }]): RaterReport => ({
      rater: names[i]!,
      verdicts: cast[i]!,
      ...others.result(),
      settled: settled.result(),
      ...order.result(),
    })),
    pairs: [...pairs]
      .sort(([x], [y]) => x - y)
      .map(([key, pair]): PairAgreement => ({
        voters: [nameAt(Math.floor(key / MOST_PAIRED)), nameAt(key % MOST_PAIRED)],
        ...pair.result(),
      })),
    unpaired: named.length - paired.length,
  };
}
