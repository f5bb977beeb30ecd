/** State 0 follows a byte that no known text has there, and nothing leads out of it. */
export const START = 1;

/** Fits 16 bits. With a power of two, the rows of the table would compete for the same places in the cache. */
const MOST_STATES = 65_000;

/** Recognises known texts byte by byte, so that a cell needs no string, no hash and no comparison. */
export class SpellingTrie<Value> {
  /** A row for each byte. Memory that is never written costs nothing. */
  private readonly steps = new Uint16Array(256 * MOST_STATES);
  /** For each state, the value of the text that ends there. */
  readonly values: (Value | undefined)[] = [undefined, undefined];

  next(state: number, byte: number): number {
    return this.steps[byte * MOST_STATES + state]!;
  }

  /** A text keeps its first value. One for which there is no room stays unknown. */
  add(text: string, value: Value): void {
    if (this.values.length + 3 * text.length > MOST_STATES) return;
    let state = START;
    for (const byte of Buffer.from(text))
      state = this.steps[byte * MOST_STATES + state] ||= this.values.push(undefined) - 1;
    this.values[state] ??= value;
  }
}
