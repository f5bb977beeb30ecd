/** The number of the empty sequence. */
export const EMPTY = 0;
export const NOT_FOUND = -1;

/** With more sequences than this holds, their examples outgrow the cache, and the general reader is as quick. */
const SLOT_BITS = 14;
const SLOTS = 2 ** SLOT_BITS;
/** Words in a slot: a sequence's number, that of its beginning, and its last item. */
const SLOT = 3;

/** Numbers sequences of whole numbers, item by item. It is quicker than a Map. */
export class SequenceIndex {
  private readonly slots = new Int32Array(SLOTS * SLOT);
  private size = EMPTY + 1;

  /** The number of the sequence that has `item` after those of `beginning`, or `NOT_FOUND`. */
  find(beginning: number, item: number): number {
    return this.slots[this.slotOf(beginning, item)]! || NOT_FOUND;
  }

  /** Like `find`, but a new sequence gets a number while there is room. */
  add(beginning: number, item: number): number {
    const at = this.slotOf(beginning, item);
    if (this.slots[at] === 0 && this.size < SLOTS / 2) this.slots.set([this.size++, beginning, item], at);
    return this.find(beginning, item);
  }

  private slotOf(beginning: number, item: number): number {
    const { slots } = this;
    let slot = Math.imul((beginning << 16) ^ item, 0x9e3779b1) >>> (32 - SLOT_BITS);
    for (; ; slot = (slot + 1) & (SLOTS - 1)) {
      const at = slot * SLOT;
      if (slots[at] === 0 || (slots[at + 1] === beginning && slots[at + 2] === item)) return at;
    }
  }
}
