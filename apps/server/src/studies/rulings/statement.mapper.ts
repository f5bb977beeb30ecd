import type { Choice, Opinion, Ruling, Statement } from '@tiebreak/contracts';
import { swapRuleNote } from '@tiebreak/judging';
import type { StatedVote } from './reviewed-battles.repository';
import type { StoredRuling } from './rulings.repository';

/** How one battle is shown. */
export interface Blinding {
  /** The contestant who stands as A. */
  first: string;
  maskNote: (note: string) => string;
  /** True of a voter who is named after a contestant, as a model that also judges is. */
  revealsContestant: (voter: string) => boolean;
}

export function choiceOf({ winner, modelA }: StatedVote, first: string): Choice {
  if (winner !== 'model_a' && winner !== 'model_b') return winner === 'both_bad' ? winner : 'tie';
  return (winner === 'model_a') === (modelA === first) ? 'A' : 'B';
}

/**
 * In a file whose first side is always the baseline, the order would tell who that is. So it is given only for a
 * note, and only if the vote states that it was shown so, or its voter has left a note in the other order too.
 */
function noteOrderOf(vote: StatedVote, first: string, onBattle: StatedVote[]): Statement['noteOrder'] {
  const isMirror = ({ voter, kind, modelA, justification }: StatedVote) =>
    voter !== null &&
    voter === vote.voter &&
    kind === vote.kind &&
    modelA !== vote.modelA &&
    Boolean(justification);
  if (!(vote.orderKnown ?? onBattle.some(isMirror))) return 'unknown';
  return vote.modelA === first ? 'same' : 'swapped';
}

/**
 * A rule takes the two contestants in a fixed order, so a mark on its note would tell who is who. Its note is
 * written again for the sides as they are shown. Undefined if that cannot be done, whichever side is first.
 */
function ruleNoteOf({ settledBy, justification, modelA }: StatedVote, first: string): string | undefined {
  if (settledBy === null || !justification) return undefined;
  if (settledBy === 'identical') return justification;
  const swapped = swapRuleNote(justification);
  return swapped && (modelA === first ? justification : swapped);
}

function toStatement(
  vote: StatedVote,
  { first, maskNote }: Blinding,
  voter: string | null,
  onBattle: StatedVote[] = [],
): Statement {
  const choice = choiceOf(vote, first);
  const ruleNote = ruleNoteOf(vote, first);
  if (ruleNote) return { voter, choice, note: maskNote(ruleNote), noteOrder: 'same' };
  const note = vote.justification ? maskNote(vote.justification) : null;
  const noteOrder = note === null ? null : noteOrderOf(vote, first, onBattle);
  return { voter, choice, note, noteOrder };
}

export function toOpinions(votes: StatedVote[], blinding: Blinding): Opinion[] {
  const masked = { human: [] as string[], judge: [] as string[] };
  function shownName({ voter, kind }: StatedVote): string | null {
    if (voter === null || !blinding.revealsContestant(voter)) return voter;
    if (!masked[kind].includes(voter)) masked[kind].push(voter);
    return `${kind === 'human' ? 'Rater' : 'Judge'} ${masked[kind].indexOf(voter) + 1}`;
  }
  return votes.map((vote) => ({ ...toStatement(vote, blinding, shownName(vote), votes), kind: vote.kind }));
}

export function toRuling(stored: StoredRuling | undefined, blinding: Blinding): Ruling | null {
  if (!stored) return null;
  const { id, voter, votedAt } = stored;
  const shown = voter !== null && blinding.revealsContestant(voter) ? null : voter;
  return { ...toStatement(stored, blinding, shown), id, at: votedAt?.toISOString() ?? null };
}
