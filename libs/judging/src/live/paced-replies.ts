import { GrowingReply, type LiveSide } from './growing-reply';

/** How often to call `step`. It is the fastest that replies are shown. */
export const STEP_MS = 25;
/** A step adds a word, and one more for so many that are shown already, so that a long reply takes few steps. */
const WORDS_PER_SPEED_UP = 25;
/** After so many steps, a first word is shown although the space after it has not come. */
const STEPS_FOR_FIRST_WORD = 2;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}`;
/** In a script without spaces, two letters count as a word. So does a part of a very long word, such as an address. */
const WORD = new RegExp(String.raw`\s*(?:(?:[${UNSPACED}]\p{M}*){1,2}|[^\s${UNSPACED}]{1,20}\p{M}*|$)`, 'uy');

type Pair<T> = [T, T];
type SideIndex = 0 | 1;

/**
 * Says how much of two growing replies may be shown. Each step adds the same number of words to both, and waits until
 * both have them. So what the steps hold depends on the two final texts alone, and not on which side is faster or on
 * how its text was cut into pieces.
 */
export class PacedReplies {
  private readonly replies: Pair<GrowingReply>;
  private wordsShown = 0;
  /** For each side, where the last whole word that is shown ends, and where the shown text does. */
  private wordEnds: Pair<number> = [0, 0];
  private lengths: Pair<number> = [0, 0];
  private stepsWaited = 0;

  constructor(a: LiveSide, b: LiveSide) {
    this.replies = [new GrowingReply(a), new GrowingReply(b)];
  }

  /** A piece of a reply without thinking, as a streamed call gives it. */
  add(side: SideIndex, piece: string): void {
    this.replies[side].add(piece);
  }

  /** The whole of a reply that succeeded, whether or not any of it was added before. */
  end(side: SideIndex, reply: string): void {
    this.replies[side].end(reply);
    this.replies[side].settle();
  }

  /** Whether both replies are whole and shown. That one of them is must never be told. */
  get isDone(): boolean {
    return this.replies.every(
      ({ hasEnded, settled }, side) => hasEnded && settled.length === this.lengths[side],
    );
  }

  /** What to add to each side now, or undefined if both must wait. */
  step(): Pair<string> | undefined {
    if (this.isDone) return undefined;
    const words = 1 + Math.floor(this.wordsShown / WORDS_PER_SPEED_UP);
    const [a, b] = both((side) => this.endAfter(side, words));
    if (a === undefined || b === undefined) return this.unfinishedFirstWords([a, b]);
    this.wordsShown += words;
    this.wordEnds = [a, b];
    return this.showUpTo([a, b]);
  }

  /** Where so many more words end. Undefined if the side has not settled them yet. */
  private endAfter(side: SideIndex, words: number): number | undefined {
    const reply = this.replies[side];
    const find = () => endOfWords(reply, this.wordEnds[side], words);
    const known = find();
    if (known !== undefined) return known;
    reply.settle();
    return find();
  }

  private unfinishedFirstWords(ends: Pair<number | undefined>): Pair<string> | undefined {
    if (this.wordsShown > 0) return undefined;
    const haveBegun = this.replies.every(({ settled, hasEnded }) => hasEnded || settled.trim() !== '');
    if (!haveBegun || this.stepsWaited++ !== STEPS_FOR_FIRST_WORD) return undefined;
    return this.showUpTo(both((side) => ends[side] ?? this.replies[side].settled.length));
  }

  private showUpTo(ends: Pair<number>): Pair<string> | undefined {
    const added = both((side) => this.replies[side].settled.slice(this.lengths[side], ends[side]));
    this.lengths = ends;
    return added.some(Boolean) ? added : undefined;
  }
}

const both = <T>(make: (side: SideIndex) => T): Pair<T> => [make(0), make(1)];

function endOfWords({ settled, hasEnded }: GrowingReply, from: number, words: number): number | undefined {
  WORD.lastIndex = from;
  for (let count = 0; count < words; count++) WORD.test(settled);
  // A word that reaches the end of the text may still grow.
  return hasEnded || WORD.lastIndex < settled.length ? WORD.lastIndex : undefined;
}
