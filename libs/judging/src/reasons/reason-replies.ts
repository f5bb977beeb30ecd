import { type JustifiedLoss, type ReasonsReport, storableText } from '@tiebreak/contracts';
import { withoutThinking } from '@tiebreak/contracts/thinking';
import { embeddedObjects } from '../embedded-json';
import { MOST_REASONS } from './reason-requests';

const LABEL_CHARACTERS = 160;
/** The number that says no reason fits. */
const NO_REASON = 0;

/** A reason's number from 1, `NO_REASON`, or null where the model gave nothing usable. */
export type ReasonNumber = number | null;

function listIn(reply: string, field: string): unknown[] | undefined {
  const lists = embeddedObjects(withoutThinking(reply)).map(({ value }) => value[field]);
  return lists.findLast((list) => Array.isArray(list)) as unknown[] | undefined;
}

/** Undefined if the reply is unreadable. An empty list says that no reason recurs. */
export function readReasons(reply: string): string[] | undefined {
  const list = listIn(reply, 'reasons');
  if (!list?.every((item) => typeof item === 'string')) return undefined;
  const labels = list.map((text) =>
    [...storableText(text).replace(/\s+/g, ' ').trim()].slice(0, LABEL_CHARACTERS).join(''),
  );
  return [...new Set(labels)].filter(Boolean).slice(0, MOST_REASONS);
}

const wholeNumber = (value: unknown) =>
  (typeof value === 'number' || typeof value === 'string') && /^\d+$/.test(String(value))
    ? Number(value)
    : null;

/** One for each case of the chunk, or undefined if the reply is unreadable. Cases that it invents are passed over. */
export function readAssignments(reply: string, cases: number, reasons: number): ReasonNumber[] | undefined {
  const list = listIn(reply, 'assignments') as ({ case?: unknown; reason?: unknown } | null)[] | undefined;
  if (!list) return undefined;
  return Array.from({ length: cases }, (_, place) => {
    const own = list.filter((item) => wholeNumber(item?.case) === place + 1);
    const [reason = null, ...rivals] = new Set(own.map((item) => wholeNumber(item!.reason)));
    return reason === null || reason > reasons || rivals.length > 0 ? null : reason;
  });
}

/** `assignments` has one for each loss. A reason that got no case is left out. */
export function countReasons(losses: JustifiedLoss[], labels: string[], assignments: ReasonNumber[]) {
  const casesWith = (wanted: ReasonNumber) =>
    losses.flatMap((loss, place) => (assignments[place] === wanted ? loss.case : []));
  const reasons: ReasonsReport['reasons'] = labels
    .map((label, place) => ({ label, cases: casesWith(place + 1) }))
    .map(({ label, cases }) => ({ label, count: cases.length, cases }))
    .filter(({ count }) => count > 0)
    .sort((x, y) => y.count - x.count);
  const [other, unassigned] = [casesWith(NO_REASON).length, casesWith(null).length];
  return { reasons, assigned: losses.length - other - unassigned, other, unassigned };
}
