export type Codes = Uint8Array | Uint16Array;

export const NO_SERIAL = -1;
const MOST_DIGITS = 7;
const ZERO = 48;

const isDigit = (code: number) => code >= ZERO && code <= ZERO + 9;

/** Most ids are one prefix and a number, such as `q1234`. The first id that ends in a digit sets that prefix. */
export class SerialIds {
  private prefix: Uint16Array | undefined;

  /** A small whole number that no other id has, or `NO_SERIAL` for an id of another form. */
  serialOf(text: Codes, from: number, to: number): number {
    const prefix = this.prefix ?? this.takePrefix(text, from, to);
    if (!prefix) return NO_SERIAL;
    const digits = from + prefix.length;
    if (to <= digits || to > digits + MOST_DIGITS) return NO_SERIAL;
    for (let i = 0; i < prefix.length; i++) if (text[from + i] !== prefix[i]) return NO_SERIAL;
    let serial = 0;
    for (let i = digits; i < to; i++) {
      if (!isDigit(text[i]!)) return NO_SERIAL;
      // Digits count from 1, so that 7 and 007 stay apart.
      serial = serial * 10 + text[i]! - ZERO + 1;
    }
    return serial;
  }

  private takePrefix(text: Codes, from: number, to: number): Uint16Array | undefined {
    let end = to;
    while (end > from && isDigit(text[end - 1]!)) end--;
    if (end < to) this.prefix = Uint16Array.from(text.subarray(from, end));
    return this.prefix;
  }
}
