import type { OpenBattle } from '../queue/queue.repository';
import type { FinishingPlan } from './finishing-plan';

/** A rater's need for one more battle. */
export interface OpenSlot {
  userId: number;
  voter: string;
  /** A rater who is left out of the statistics takes no battle away from the others. */
  counted: boolean;
  /** How many more battles the rater is to have in common with others. */
  toShare: number;
  votes: number;
}

/** A vote from another lane that now stands for a battle of the audit. */
export interface LaneMove {
  assignmentId: string;
  queuedId: number;
  voter: string;
}

/** What a lane can give out. Each list is in the order of preference. */
export interface Offer {
  open: OpenBattle[];
  /** Battles of other raters, for those who have too few in common. Some may have all their votes. */
  shareable?: OpenBattle[];
  /** Whether one of those may be given out although it has all its votes, or gets them from an earlier slot. */
  extraVotes?: boolean;
  plan?: FinishingPlan;
}

/**
 * Gives each slot the first battle that still wants a vote, and that its rater has not had. A rater who has too few
 * battles in common with others gets one of theirs first. `shared` has the slots that did.
 */
export function allocate<One extends OpenSlot>(
  slots: One[],
  { open, shareable = [], extraVotes, plan }: Offer,
) {
  const battles = new Map(
    [...shareable, ...open].map((one) => [one.queuedId, { ...one, hadBy: new Set(one.hadBy), extra: false }]),
  );
  const newTo = (userId: number, list: OpenBattle[]) =>
    list.map(({ queuedId }) => battles.get(queuedId)!).filter(({ hadBy }) => !hadBy.has(userId));
  const [filled, shared, moves] = [new Map<One, number>(), [] as One[], [] as LaneMove[]];

  function choose({ userId, counted, toShare, votes }: One) {
    const isAllowed = ({ queuedId }: { queuedId: number }) =>
      !counted || (plan?.allows(userId, queuedId) ?? true);
    const wanting = newTo(userId, open).filter(({ free }) => free > 0);
    if (toShare > shared.filter((slot) => slot.userId === userId).length) {
      const others = newTo(userId, shareable);
      // Someone who comes when all is done needs no figure. Extra votes are spread, one to a battle at a time.
      const mayAdd = extraVotes && (votes > 0 || wanting.length > 0);
      const full = mayAdd ? others.filter(({ free, extra }) => free <= 0 && !extra) : [];
      const battle = [...others.filter(({ free }) => free > 0), ...full].find(isAllowed);
      if (battle) return { battle, shares: true };
    }
    const battle = wanting.find(isAllowed) ?? wanting[0];
    return battle && { battle, shares: false };
  }

  for (const slot of slots) {
    const { userId, voter, counted } = slot;
    for (let choice; !filled.has(slot) && (choice = choose(slot));) {
      const { battle, shares } = choice;
      const { queuedId, votedElsewhere } = battle;
      battle.hadBy.add(userId);
      if (shares) shared.push(slot);
      if (counted) {
        battle.extra = battle.free-- <= 0;
        plan?.assign(userId, queuedId);
      }
      const assignmentId = votedElsewhere[userId];
      if (assignmentId === undefined) filled.set(slot, queuedId);
      else moves.push({ assignmentId, queuedId, voter });
    }
  }
  return { filled, shared, moves };
}
