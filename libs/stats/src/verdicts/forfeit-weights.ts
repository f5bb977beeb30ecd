import { pairKey } from '../table/forfeits';
import type { Selection } from './selection';
import { isForfeit, type Verdicts, verdictsWhere } from './verdicts';

const soundBattles = new WeakMap<Selection, Map<number, number>>();

/** For each pair with a forfeit, the battles that both sides answered, judged or not. */
function countSoundBattles({ table, scope, turn, attempts }: Selection): Map<number, number> {
  const turnsBy = table.contestants.map(() => new Map<number, number>());
  for (const response of table.responses) {
    if (scope.hasCase(response.case))
      turnsBy[response.contestant]!.set(pairKey(response.case, response.trial), response.turns);
  }
  const [answered, asked] = [new Map<number, number>(), new Map<number, number>()];
  attempts.battle.forEach((battle, i) => {
    const [a, b] = [attempts.a[i]!, attempts.b[i]!];
    const pair = pairKey(a, b);
    if (!isForfeit(table, attempts, i)) {
      if (battle !== attempts.battle[i - 1]) asked.set(pair, (asked.get(pair) ?? 0) + 1);
    } else if (!answered.has(pair)) {
      let battles = 0;
      for (const [trial, turns] of turnsBy[a]!) {
        const shared = Math.min(turns, turnsBy[b]!.get(trial) ?? 0);
        battles += turn === undefined ? shared : Number(shared >= turn);
      }
      answered.set(pair, battles);
    }
  });
  // Votes may be on responses that we were not given.
  return new Map([...answered].map(([pair, battles]) => [pair, Math.max(battles, asked.get(pair) ?? 0)]));
}

/**
 * Every failure is known, while voters may have seen only a sample of a pair's other battles, or each of them
 * several times. So a forfeit counts for as many verdicts as those battles have on average.
 */
export function weighForfeits(selection: Selection, verdicts: Verdicts): Verdicts {
  const { table, excluded } = selection;
  if (excluded.failedResponses.battles === 0 || excluded.failedResponses.rule !== 'lose') return verdicts;
  if (!soundBattles.has(selection)) soundBattles.set(selection, countSoundBattles(selection));
  const battles = soundBattles.get(selection)!;
  const pairOf = (i: number) => pairKey(verdicts.a[i]!, verdicts.b[i]!);
  const given = new Map<number, number>();
  for (let i = 0; i < verdicts.score.length; i++) {
    if (!isForfeit(table, verdicts, i)) given.set(pairOf(i), (given.get(pairOf(i)) ?? 0) + 1);
  }
  const countsFor = verdicts.score.map((_, i) => {
    const sound = isForfeit(table, verdicts, i) ? battles.get(pairOf(i))! : 0;
    return sound === 0 ? 1 : (given.get(pairOf(i)) ?? 0) / sound;
  });
  return verdictsWhere({ ...verdicts, countsFor }, (i) => countsFor[i]! > 0);
}
