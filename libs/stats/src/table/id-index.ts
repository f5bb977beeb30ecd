import { emptyLike } from '../numeric/counting-sort';
import { type Codes, NO_SERIAL, SerialIds } from './serial-ids';

/** Texts end to end: number i runs from `ends[i - 1]` to `ends[i]`. */
export interface PackedTexts {
  characters: Uint16Array;
  ends: Int32Array;
}

export function textAt({ characters, ends }: PackedTexts, index: number): string {
  return Array.from(characters.subarray(ends[index - 1] ?? 0, ends[index]), (code) =>
    String.fromCharCode(code),
  ).join('');
}

/** Words in a slot: the id's hash, its number plus one, and where its characters start and end. */
const SLOT = 4;
/** How many entries are fetched from memory at once. */
export const PREFETCHED = 512;

/** By the hash's top bits, so that growing walks both tables in order. */
const firstSlot = (slots: Int32Array, hash: number) =>
  (hash >>> (Math.clz32(slots.length / SLOT) + 1)) * SLOT;
const nextSlot = (slots: Int32Array, at: number) => (at + SLOT) & (slots.length - 1);

function hashOf(text: Codes, from: number, to: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = from; i < to; i++) hash = Math.imul(hash ^ text[i]!, 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
}

function withRoom<Column extends Uint16Array | Int32Array>(column: Column, needed: number): Column {
  if (needed <= column.length) return column;
  const grown = emptyLike(column, 2 * needed);
  grown.set(column);
  return grown;
}

/**
 * Numbers case ids. With half a million of them in a Map, a ranking spent a third of its time waiting for memory
 * and collecting garbage. This table holds no strings, and can fetch the entries of many ids at once.
 */
export class IdIndex {
  size = 0;
  private characters = new Uint16Array(1024);
  private ends = new Int32Array(1024);
  private used = 0;
  private slots = new Int32Array(SLOT * 1024);
  private taken = 0;
  private readonly serials = new SerialIds();
  /** For each serial, its id's number plus one. These ids need no slot. */
  private bySerial = new Int32Array(1024);
  private codes = new Uint16Array(64);
  /** Of the ids that are being looked up. */
  private readonly next = {
    serial: new Int32Array(PREFETCHED),
    hash: new Int32Array(PREFETCHED),
    fetched: new Int32Array(PREFETCHED),
  };

  add(id: string): number {
    const codes = this.codesOf(id);
    this.prepare(0, codes, 0, id.length);
    return this.addPrepared(0, codes, 0, id.length);
  }

  /** The numbers of the ASCII ids at these places of a text. An empty one gets a number apart. */
  addAll(text: Uint8Array, from: Int32Array, to: Int32Array): Int32Array {
    const numbers = new Int32Array(from.length);
    for (let first = 0; first < from.length; first += PREFETCHED) {
      const count = Math.min(PREFETCHED, from.length - first);
      for (let i = 0; i < count; i++) this.prepare(i, text, from[first + i]!, to[first + i]!);
      this.fetchEntries(count);
      for (let i = 0, row = first; i < count; i++, row++) {
        numbers[row] =
          from[row] === to[row] ? this.addApart('') : this.addPrepared(i, text, from[row]!, to[row]!);
      }
    }
    return numbers;
  }

  /** A number that no id will find. */
  addApart(name: string): number {
    return this.append(this.codesOf(name), 0, name.length);
  }

  /** Makes it quicker to add the cases of these rows, of which there are at most `PREFETCHED`. */
  prefetch(rows: readonly { case?: string }[]): void {
    rows.forEach(({ case: id = '' }, i) => this.prepare(i, this.codesOf(id), 0, id.length));
    this.fetchEntries(rows.length);
  }

  finish(): PackedTexts {
    return { characters: this.characters.slice(0, this.used), ends: this.ends.slice(0, this.size) };
  }

  /** Overwritten by the next call. */
  private codesOf(id: string): Uint16Array {
    const codes = (this.codes = withRoom(this.codes, id.length));
    for (let i = 0; i < id.length; i++) codes[i] = id.charCodeAt(i);
    return codes;
  }

  private prepare(place: number, text: Codes, from: number, to: number): void {
    const serial = (this.next.serial[place] = this.serials.serialOf(text, from, to));
    if (serial === NO_SERIAL) this.next.hash[place] = hashOf(text, from, to);
    else this.bySerial = withRoom(this.bySerial, serial + 1);
  }

  /**
   * Brings the entries of the prepared ids into the processor's cache. Reads in a tight loop wait for memory side by
   * side, where adding would wait for each in turn. What they read is stored, or they would be optimised away.
   */
  private fetchEntries(count: number): void {
    const { slots, characters, bySerial } = this;
    const { serial, hash, fetched } = this.next;
    for (let i = 0; i < count; i++)
      fetched[i] = serial[i] === NO_SERIAL ? slots[firstSlot(slots, hash[i]!) + 2]! : bySerial[serial[i]!]!;
    for (let i = 0; i < count; i++) if (serial[i] === NO_SERIAL) fetched[i] = characters[fetched[i]!]!;
  }

  private addPrepared(place: number, text: Codes, from: number, to: number): number {
    const serial = this.next.serial[place]!;
    if (serial === NO_SERIAL) return this.addHashed(this.next.hash[place]!, text, from, to);
    return (this.bySerial[serial] ||= this.append(text, from, to) + 1) - 1;
  }

  private addHashed(hash: number, text: Codes, from: number, to: number): number {
    const { slots } = this;
    let at = firstSlot(slots, hash);
    for (; slots[at + 1] !== 0; at = nextSlot(slots, at)) {
      if (slots[at] === hash && this.holds(at, text, from, to)) return slots[at + 1]! - 1;
    }
    slots[at] = hash;
    slots[at + 2] = this.used;
    slots[at + 1] = this.append(text, from, to) + 1;
    slots[at + 3] = this.used;
    if (++this.taken * SLOT * 2 > slots.length) this.grow();
    return this.size - 1;
  }

  private append(text: Codes, from: number, to: number): number {
    const { used } = this;
    const characters = (this.characters = withRoom(this.characters, used + to - from));
    for (let i = from; i < to; i++) characters[used + i - from] = text[i]!;
    this.ends = withRoom(this.ends, this.size + 1);
    this.ends[this.size] = this.used += to - from;
    return this.size++;
  }

  private holds(at: number, text: Codes, from: number, to: number): boolean {
    const { characters, slots } = this;
    const start = slots[at + 2]!;
    if (slots[at + 3]! - start !== to - from) return false;
    for (let i = from; i < to; i++) if (characters[start + i - from] !== text[i]) return false;
    return true;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * 2));
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 1] === 0) continue;
      let at = firstSlot(slots, old[from]!);
      while (slots[at + 1] !== 0) at = nextSlot(slots, at);
      for (let word = 0; word < SLOT; word++) slots[at + word] = old[from + word]!;
    }
  }
}
