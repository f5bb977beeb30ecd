// An edit of a candidate that has not been tried yet. It is kept in the browser, so that a reload loses none of it.
import type { CandidateSetup, Judge, NewCandidates, Rubric } from '@tiebreak/contracts';
import { useState } from 'react';

export interface RubricDraft {
  /** The id of the candidate that it began as. */
  from: string;
  basedOn: string | undefined;
  name: string;
  settings: Judge;
  rubric: Rubric;
}

export function draftOf(start: CandidateSetup, all: CandidateSetup[]): RubricDraft | undefined {
  const { id, origin, settings, rubric } = start;
  if (!settings || !rubric) return undefined;
  const basedOn = origin === 'tried' ? (start.basedOn ?? undefined) : settings.name;
  const stem = `${basedOn ?? settings.name.replace(/ try \d+$/, '')} try`;
  let number = 1;
  while (all.some((one) => one.settings?.name === `${stem} ${number}`)) number++;
  return { from: id, basedOn, name: `${stem} ${number}`, settings, rubric };
}

/** A price that was given for one model says nothing of another, nor of the same one at another address. */
export function priceOf(model: string, { provider, baseUrl }: Judge, all: CandidateSetup[]): Judge['price'] {
  const isSame = (one: Judge) => one.model === model && one.provider === provider && one.baseUrl === baseUrl;
  return all.find(({ settings }) => settings?.price && isSame(settings))?.settings?.price;
}

export function toRequest({ name, basedOn, settings, rubric }: RubricDraft): NewCandidates {
  const guidelines = rubric.guidelines.filter((line) => line.trim());
  return { judges: [{ ...settings, name, rubric: { ...rubric, guidelines, checks: [] } }], basedOn };
}

/** What can change its answers. */
export function differs(draft: RubricDraft, start: RubricDraft | undefined): boolean {
  const decisive = (one: RubricDraft) => {
    const { model, rubric } = toRequest(one).judges[0]!;
    return JSON.stringify([model, rubric!.question, rubric!.guidelines, rubric!.prompt]);
  };
  return !start || decisive(draft) !== decisive(start);
}

function read(key: string): RubricDraft | undefined {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? 'null') as RubricDraft | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function useStoredDraft(arena: string) {
  const key = `tiebreak-rubric-draft:${arena}`;
  const [draft, setDraft] = useState(() => read(key));
  function keep(next: RubricDraft | undefined): void {
    setDraft(next);
    try {
      if (next) localStorage.setItem(key, JSON.stringify(next));
      else localStorage.removeItem(key);
    } catch {
      // Where storage is full or forbidden, the draft lasts as long as the page.
    }
  }
  return [draft, keep] as const;
}
