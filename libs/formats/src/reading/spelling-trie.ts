/** The state after a byte that no known text has there. Nothing leads out of it. */
export const UNKNOWN = 0;
export const START = 1;

/** Fits 16 bits. With a power of two, the rows of the table would compete for the same places in the cache. */
export const MOST_STATES = 65_000;

/** Recognises known texts byte by byte, so that a cell needs no string, no hash and no comparison. */
export class SpellingTrie {
  /** A row for each byte. Memory that is never written costs nothing. */
  private readonly steps = new Uint16Array(256 * MOST_STATES);
  private size = START + 1;

  next(state: number, byte: number): number {
    return this.steps[byte * MOST_STATES + state]!;
  }

  /** The state that this text leads to and no other does, or `UNKNOWN` if there is no room for it. */
  add(text: string): number {
    let state = START;
    for (const byte of Buffer.from(text)) {
      if (this.next(state, byte) === UNKNOWN && this.size === MOST_STATES) return UNKNOWN;
      state = this.steps[byte * MOST_STATES + state] ||= this.size++;
    }
    return state;
  }
}
