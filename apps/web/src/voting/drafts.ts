import type { Choice } from '@tiebreak/contracts';

/** What a rater has entered for a pair on which they have no answer yet. */
export interface Draft {
  note?: string;
  criteria?: { name: string; choice: Choice }[];
  /** How long the pair was in view before an answer that was taken back. */
  ms?: number;
}

/** Drafts by ticket. They outlive the page. */
export class Drafts {
  private readonly prefix: string;

  constructor(voter: string, arena: string) {
    this.prefix = `tiebreak.draft.${JSON.stringify([voter, arena])}.`;
  }

  get(ticket: string): Draft {
    return JSON.parse(localStorage.getItem(this.prefix + ticket) ?? '{}') as Draft;
  }

  put(ticket: string, draft: Draft): void {
    localStorage.setItem(this.prefix + ticket, JSON.stringify(draft));
  }

  remove(ticket: string): void {
    localStorage.removeItem(this.prefix + ticket);
  }
}
