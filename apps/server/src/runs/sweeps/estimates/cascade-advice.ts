// What a cascade would do for a sweep whose judges are plain ones.
import { CASCADE_DEFAULTS, type SweepOptions } from '@tiebreak/contracts';
import {
  expectedShareForParts,
  expectedStrongShare,
  type LabelCount,
  USUAL_INCONSISTENCY,
} from '@tiebreak/scheduling';
import { counted, formatPercent } from '@tiebreak/stats';
import { isMember, type JudgeSpec } from '../sweep-spec';
import { type CallerWork, costOfWork, scaled } from './caller-work';

/** What stored votes say of a cheap judge, in battles. */
export interface CheapRecord {
  /** That it has judged in both orders, and of those, that it judged differently. */
  judged: number;
  inconsistent: number;
  /** Its consistent verdicts that the strong judge has one on too, and how much of them that one overrules. */
  compared: number;
  overruled: number;
}

export type JudgeWork = CallerWork & { caller: JudgeSpec };

/** `works` is the whole sweep with the cascade, unless that would not pay. */
export interface CascadeProposal {
  works?: CallerWork[];
  note: string;
}

/** Of the strong judge's price: what a first judge is assumed to cost, and the most that one of the config may. */
const ASSUMED_PRICE = 0.1;
const HIGHEST_PRICE = 0.5;
const FEWEST_BATTLES = 20;
const ROUNDING = 1e-9;

const costPerCall = ({ plainCost, calls }: CallerWork) => (plainCost ?? 0) / calls;
const nameOf = ({ caller }: CallerWork) => `"${caller.settings.name}"`;

/** The costliest model judge, and a much cheaper one if the sweep has one. */
export function judgesForCascade(works: CallerWork[]): { strong?: JudgeWork; cheap?: JudgeWork } {
  const judges = works
    .filter((work): work is JudgeWork => work.caller.role === 'judge' && !isMember(work.caller))
    .sort((x, y) => costPerCall(y) - costPerCall(x));
  const [strong] = judges;
  const cheap = judges.slice(1).findLast(({ plainCost }) => plainCost !== null);
  const isCheaper = strong && cheap && costPerCall(cheap) < HIGHEST_PRICE * costPerCall(strong);
  return { strong, cheap: isCheaper ? cheap : undefined };
}

export function proposeCascade(
  works: CallerWork[],
  order: SweepOptions['order'],
  record: CheapRecord | undefined,
  labels: LabelCount[],
): CascadeProposal {
  const { strong, cheap } = judgesForCascade(works);
  if (!strong) return { note: 'No model judge has calls to make.' };
  if (cheap && record && record.compared >= FEWEST_BATTLES) {
    const overruled = record.overruled / record.compared;
    if (overruled > CASCADE_DEFAULTS.maxOverruled) {
      return {
        note: `In ${counted(record.compared, 'stored battle')}, ${nameOf(strong)} overrules ${formatPercent(overruled)} of the consistent verdicts of ${nameOf(cheap)}. The audit would hand it every battle.`,
      };
    }
  }

  const isMeasured = record !== undefined && record.judged >= FEWEST_BATTLES;
  const inconsistency = isMeasured ? record.inconsistent / record.judged : USUAL_INCONSISTENCY;
  const battles = strong.calls / ((order === 'both' ? 2 : 1) * (strong.caller.settings.repeats ?? 1));
  const forWhole = expectedStrongShare(CASCADE_DEFAULTS, battles, inconsistency);
  const forParts = inconsistency + expectedShareForParts(CASCADE_DEFAULTS, labels, 1 - inconsistency);
  const share = Math.max(forWhole, forParts);
  // The cheap judge is asked about every battle in both orders.
  const first = cheap
    ? scaled(cheap, (2 * battles * (cheap.caller.settings.repeats ?? 1)) / cheap.calls)
    : scaled(strong, (ASSUMED_PRICE * 2 * battles) / strong.calls);
  const cascade = [first, scaled(strong, share)];
  if (share >= 1 || (costOfWork(cascade) ?? 0) > (costOfWork([strong]) ?? 0)) {
    const { minAudit, minCategoryAudit } = CASCADE_DEFAULTS;
    const minimum = forParts > forWhole + ROUNDING ? `${minCategoryAudit} cases of each category` : minAudit;
    return {
      note: `${nameOf(strong)} would still get ${formatPercent(share)} of the battles, since the audit takes at least ${minimum}.`,
    };
  }

  const who = cheap
    ? `Make ${nameOf(cheap)} and ${nameOf(strong)} one voter, with "cascade".`
    : `Put a cheap judge before ${nameOf(strong)}, with "cascade". This assumes a tenth of the price.`;
  const basis = isMeasured
    ? `In ${counted(record.judged, 'stored battle')}, its two orders disagree on ${formatPercent(inconsistency)}.`
    : `Its two orders are assumed to disagree on ${formatPercent(inconsistency)} of battles.`;
  return {
    works: [...works.filter((work) => work !== strong && work !== cheap), ...cascade],
    note: `${who} ${basis} With the audit, ${nameOf(strong)} gets ${formatPercent(share)}, or all of them if it overrules the cheap judge.`,
  };
}
