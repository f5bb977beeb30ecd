import { z } from 'zod';
import type { BlindPair } from './blind-pair';
import { flag, list } from './query-fields.schema';
import { type Lane, type Message, type ResponseStatus, VOTER_KINDS } from './records';
import type { VoterKind, Winner } from './records';
import { storableText } from './storable-text';

/** `win` and `loss` are those of the first contestant named. `both_bad` and `failed` need one such vote. */
export const BATTLE_OUTCOMES = ['win', 'loss', 'tie', 'both_bad', 'failed'] as const;

const text = z.string().min(1).max(1000).transform(storableText);
const texts = (most: number) => list.pipe(z.array(text).max(most).optional()).transform((all) => all ?? []);
const ordinal = z.coerce.number().pipe(z.int32().min(0));

/** A place in the order of battles: a case, the contestants as shown, a turn and a trial. */
const cursorSchema = z.tuple([text, text, text, ordinal, ordinal]);
export type BattleCursor = z.infer<typeof cursorSchema>;

export const battleQuerySchema = z
  .strictObject({
    /** Two make a pair. */
    contestant: texts(2),
    category: text.optional(),
    case: text.optional(),
    /** Each of them has voted. Outcomes are then theirs alone. */
    voter: texts(10),
    kind: z.enum(VOTER_KINDS).optional(),
    criterion: text.optional(),
    outcome: z.enum(BATTLE_OUTCOMES).optional(),
    /** Two verdicts differ: of the voters named, or of one named voter and anyone else. */
    disputed: flag,
    /** In case ids, prompts, responses and justifications, in any letter case. */
    q: text.optional(),
    /** The five parts of a page's `next`. */
    after: z.array(z.unknown()).pipe(cursorSchema).optional(),
  })
  .refine(({ outcome, contestant }) => contestant.length > 0 || (outcome !== 'win' && outcome !== 'loss'), {
    error: 'a win or a loss is some contestant’s; choose a contestant',
  });

export const battleKeySchema = z.strictObject({
  case: text,
  contestant: z.tuple([text, text], { error: 'name both contestants' }),
  turn: ordinal.default(1),
  trial: ordinal.default(1),
});

export type BattleQuery = z.infer<typeof battleQuerySchema>;
export type BattleKey = z.infer<typeof battleKeySchema>;

/** How many voters of one kind took each side. `failed` had no usable vote. */
export interface VerdictTally {
  first: number;
  tie: number;
  second: number;
  failed: number;
}

export interface BattleSummary extends BattleKey {
  category: string | null;
  hidden: boolean;
  /** The start of the prompt, if it is known and the reader may see it. */
  prompt: string | null;
  verdicts: Record<VoterKind, VerdictTally>;
}

/** A search that takes long answers early, perhaps with no battle. It is over only when `next` is null. */
export interface BattlePage {
  battles: BattleSummary[];
  next: BattleCursor | null;
}

export interface BattleFilterChoices {
  contestants: string[];
  categories: string[];
  criteria: string[];
  judges: string[];
}

export interface CallUsage {
  inputTokens: number | null;
  outputTokens: number | null;
  cost: number | null;
  latencyMs: number | null;
}

export interface BattleVote {
  id: number;
  /** Shown first, if the order is known. */
  modelA: string;
  modelB: string;
  orderKnown: boolean | null;
  winner: Winner;
  preference: number | null;
  criterion: string | null;
  lane: Lane | null;
  /** For a failure, its message, which only admins get. */
  justification: string | null;
  failure: string | null;
  settledBy: string | null;
  call: (CallUsage & { model: string | null; reply: string | null }) | null;
}

export interface BattleVerdict {
  voter: string | null;
  kind: VoterKind;
  revision: string | null;
  /** Reports leave out both: a judge that has been revised or removed, and an excluded rater. */
  outdated: boolean;
  excluded: boolean;
  /** For the first contestant, from 0 to 1. Null without a usable vote on the whole. */
  score: number | null;
  votes: BattleVote[];
}

export interface BattleSide extends CallUsage {
  status: ResponseStatus;
  score: number | null;
}

export interface Battle extends BattleKey {
  category: string | null;
  group: string | null;
  hidden: boolean;
  /** The case is hidden from this reader, so every text is null. */
  withheld: boolean;
  /** A side whose text is not stored has no messages. For a viewer, neither has one that failed. */
  pair: BlindPair | null;
  sides: (BattleSide | null)[];
  verdicts: BattleVerdict[];
}

/** Prompts are not stored. This one was rendered again, and `matches` if it hashes to the key of the call. */
export interface JudgePrompt {
  messages: Message[];
  matches: boolean;
}
