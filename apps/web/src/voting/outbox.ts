import type { Answer } from '@tiebreak/contracts';

/** An answer, or with none the taking back of one. */
export interface Letter {
  ticket: string;
  answer: Answer | null;
}

/** An answer, or the taking back of one, that the server did not accept. */
export interface Refusal {
  code: string;
  undo: boolean;
}

/**
 * What the server has not yet acknowledged. It outlives the page, and has a key for each ticket, so that tabs
 * cannot overwrite each other's votes. Only the last word on a ticket is kept, and sending it twice is harmless.
 */
export class Outbox {
  private readonly prefix: string;
  private readonly refusedPrefix: string;

  constructor(voter: string, arena: string) {
    this.prefix = `tiebreak.outbox.${JSON.stringify([voter, arena])}.`;
    this.refusedPrefix = `tiebreak.refused.${JSON.stringify([voter, arena])}.`;
  }

  get letters(): Letter[] {
    return keysWith(this.prefix).map((key) => JSON.parse(localStorage.getItem(key)!) as Letter);
  }

  get refusals(): Refusal[] {
    return keysWith(this.refusedPrefix).map((key) => JSON.parse(localStorage.getItem(key)!) as Refusal);
  }

  noteRefusal({ ticket, answer }: Letter, code: string): void {
    const refusal: Refusal = { code, undo: answer === null };
    localStorage.setItem(this.refusedPrefix + ticket, JSON.stringify(refusal));
  }

  forgetRefusals(): void {
    for (const key of keysWith(this.refusedPrefix)) localStorage.removeItem(key);
  }

  put(letter: Letter): void {
    localStorage.setItem(this.prefix + letter.ticket, JSON.stringify(letter));
  }

  /** Unless the rater has changed their mind while it was under way. */
  remove(letter: Letter): void {
    const key = this.prefix + letter.ticket;
    if (localStorage.getItem(key) === JSON.stringify(letter)) localStorage.removeItem(key);
  }
}

const keysWith = (prefix: string) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));
