// JSON as programs write it: with numbers that a double would round, and with Python's bare NaN.
import { randomUUID } from 'node:crypto';

/** Carries a number's digits through `JSON.parse` and `JSON.stringify` as a text. No file can hold it. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}([^"]*)"`, 'g');

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const MAYBE_LONG = /[\d.]{16}/;
const QUOTE_OR_ESCAPE = /["\\]/g;
const QUOTE_OR_WORD = /"|[\w.+-]+/g;
const LONGEST_WORD = 1000;

/** A number that is kept as it was written. */
export class LongNumber {
  constructor(private readonly digits: string) {}

  toString(): string {
    return this.digits;
  }

  toJSON(): string {
    return MARK + this.digits;
  }
}

const significantDigits = (written: string) => written.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '');

function isLong(written: string): boolean {
  if (written.length < 16 || !NUMBER.test(written)) return false;
  const value = Number(written);
  if (/^-?\d+$/.test(written)) return !Number.isSafeInteger(value);
  return significantDigits(written) !== significantDigits(String(value));
}

export const exactNumber = (written: string) => (isLong(written) ? new LongNumber(written) : Number(written));

/** NaN is a missing value. Infinity is not, and as a text it is refused wherever a number is needed. */
export const standardWord = (word: string) =>
  word === 'NaN' ? 'null' : word === 'Infinity' || word === '-Infinity' ? `"${word}"` : word;

/** Rewrites the numbers and words that stand outside the strings of a JSON text, which may come in pieces. */
export class BareWords {
  private inString = false;
  private escaped = false;
  private unfinished = '';

  constructor(private readonly replace: (word: string) => string) {}

  rewrite(piece: string, isLast: boolean): string {
    const text = this.unfinished + piece;
    let [rewritten, copied, at] = ['', 0, this.escaped ? 1 : 0];
    this.unfinished = '';
    for (;;) {
      const pattern = this.inString ? QUOTE_OR_ESCAPE : QUOTE_OR_WORD;
      pattern.lastIndex = at;
      const word = pattern.exec(text)?.[0];
      if (word === undefined) break;
      at = pattern.lastIndex;
      if (word === '"') this.inString = !this.inString;
      else if (this.inString) at++;
      else if (at === text.length && !isLast && word.length < LONGEST_WORD) this.unfinished = word;
      else {
        const replacement = this.replace(word);
        if (replacement === word) continue;
        rewritten += text.slice(copied, at - word.length) + replacement;
        copied = at;
      }
    }
    this.escaped = at > text.length;
    return rewritten + text.slice(copied, text.length - this.unfinished.length);
  }
}

const markedWord = (word: string) => (isLong(word) ? `"${MARK}${word}"` : standardWord(word));
const unmarked = (_: string, value: unknown) =>
  typeof value === 'string' && value.startsWith(MARK) ? new LongNumber(value.slice(MARK.length)) : value;

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
    if (!MAYBE_LONG.test(text)) return value;
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    return parseJson(withStandardWords(text, error));
  }
  const marked = new BareWords(markedWord).rewrite(text, true);
  return marked === text ? value : JSON.parse(marked, unmarked);
}

function withStandardWords(text: string, error: unknown): string {
  const standard = new BareWords(standardWord).rewrite(text, true);
  if (standard === text) throw error;
  return standard;
}

export function stringifyJson(value: unknown): string {
  const text = JSON.stringify(value, (_, inner: unknown) =>
    // Parquet's 64-bit integers arrive as BigInt, which JSON does not know.
    typeof inner === 'bigint' ? MARK + String(inner) : inner,
  );
  return withBareNumbers(text);
}

/** Completes what `JSON.stringify` has made of long numbers. */
export const withBareNumbers = (json: string) => (json.includes(MARK) ? json.replace(MARKED, '$1') : json);

/** For a library that takes only plain values. */
export const withLongNumbersAsText = (value: unknown): unknown =>
  JSON.parse(JSON.stringify(value).replaceAll(MARK, ''));
