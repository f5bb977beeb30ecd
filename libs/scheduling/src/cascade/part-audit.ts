// A gate tests each category and track by itself. So for each pair, each of these parts has its own minimum in the audit.
import { type CascadeTerms, FEWEST_CASES_TO_FAIL } from '@tiebreak/contracts';
import { type Pair, sorted } from '../pairs';
import { auditChance, lowestDraws } from './audit';

export interface CaseLabels {
  category: string | null;
  hidden: boolean;
}

/** So many cases have these labels. */
export type LabelCount = CaseLabels & { cases: number };

export interface LabelledBattle extends CaseLabels {
  case: string;
  pair: Pair;
}

/** Plain JSON, since a sweep keeps it in its state. */
export interface PartAudit {
  /** The number of cases in each part that has a minimum. */
  sizes: Record<string, number>;
  /** By pair and part: the cases that had an audited battle when the round began. */
  audited: Record<string, number>;
  /** By pair and part: the lowest draws of this round's consistent verdicts, one for each case. */
  draws: Record<string, number[]>;
}

const partsOf = ({ category, hidden }: CaseLabels) => [`category ${category ?? ''}`, `track ${hidden}`];
const keyOf = (pair: Pair, part: string) => JSON.stringify([...sorted(...pair), part]);

function totals(counts: (readonly [key: string, count: number])[]): Record<string, number> {
  const all: Record<string, number> = {};
  for (const [key, count] of counts) all[key] = (all[key] ?? 0) + count;
  return all;
}

/** Leaves out a part that is too small to fail a gate, and one that is the whole, which `minAudit` covers. */
export function partSizes(labels: LabelCount[]): PartAudit['sizes'] {
  const whole = labels.reduce((sum, { cases }) => sum + cases, 0);
  const sizes = totals(labels.flatMap((row) => partsOf(row).map((part) => [part, row.cases] as const)));
  return Object.fromEntries(
    Object.entries(sizes).filter(([, size]) => size >= FEWEST_CASES_TO_FAIL && size < whole),
  );
}

export function beginPartAudit(
  sizes: PartAudit['sizes'],
  audited: (LabelCount & { pair: Pair })[],
): PartAudit {
  const counts = audited.flatMap((row) =>
    partsOf(row)
      .filter((part) => part in sizes)
      .map((part) => [keyOf(row.pair, part), row.cases] as const),
  );
  return { sizes, audited: totals(counts), draws: {} };
}

/** The battle's parts that are short of their minimum. */
function shortParts({ minCategoryAudit }: CascadeTerms, audit: PartAudit, battle: LabelledBattle) {
  return partsOf(battle).flatMap((part) => {
    const key = keyOf(battle.pair, part);
    const [size, lacking] = [audit.sizes[part], minCategoryAudit - (audit.audited[key] ?? 0)];
    return size !== undefined && lacking > 0 ? { key, size, lacking } : [];
  });
}

/** Takes in some consistent verdicts. A case counts once, so that the trials of a few cannot fill the minimum. */
export function addDraws(
  terms: CascadeTerms,
  audit: PartAudit,
  battles: (LabelledBattle & { draw: number })[],
): void {
  const lowestOnCase = new Map<string, (typeof battles)[number]>();
  for (const battle of battles) {
    const key = keyOf(battle.pair, battle.case);
    if (battle.draw < (lowestOnCase.get(key)?.draw ?? 1)) lowestOnCase.set(key, battle);
  }
  for (const battle of lowestOnCase.values())
    for (const { key, lacking } of shortParts(terms, audit, battle))
      audit.draws[key] = lowestDraws([...(audit.draws[key] ?? []), battle.draw], lacking);
}

/**
 * The chance of an audit that the battle's parts need, once all the round's draws are in. The highest of several such
 * chances is still an audited battle's true one, since a minimum that leaves the battle out has a chance below its draw.
 */
export function partChance(terms: CascadeTerms, audit: PartAudit, battle: LabelledBattle): number {
  const chances = shortParts(terms, audit, battle).map(({ key, lacking }) =>
    auditChance(terms, lacking, audit.draws[key] ?? []),
  );
  return Math.max(terms.audit, ...chances);
}

/** For an estimate: the share of such battles that the parts' minimums take. */
export function expectedPartShare(terms: CascadeTerms, audit: PartAudit, battle: LabelledBattle): number {
  return Math.max(0, ...shortParts(terms, audit, battle).map(({ size, lacking }) => lacking / size));
}

/** For an estimate: the share of a pair's battles that the minimums take, if no audit has begun. */
export function expectedShareForParts(
  terms: CascadeTerms,
  labels: LabelCount[],
  consistency: number,
): number {
  const sizes = partSizes(labels);
  let [whole, audited] = [0, 0];
  for (const row of labels) {
    const shares = partsOf(row).map((part) => terms.minCategoryAudit / (sizes[part] ?? Infinity));
    audited += row.cases * Math.min(consistency, Math.max(terms.audit * consistency, ...shares));
    whole += row.cases;
  }
  return whole > 0 ? audited / whole : 0;
}
