import type { MarkQuery } from '@tiebreak/contracts';
import { createContext, use } from 'react';
import type { View, ViewChanges } from './view';

/** Each address carries the view. A frozen report has none: the arena has moved on, or is out of reach. */
export interface Links {
  /** Exactly the battles behind a figure. */
  battles: (mark: MarkQuery) => string | undefined;
  /** A path within the arena, if the reader may open it. */
  page: (path: string) => string | undefined;
  /** This page, with these changes to its view. */
  changed: (changes: ViewChanges) => string | undefined;
}

const nowhere = () => undefined;

export const LinksContext = createContext<Links>({ battles: nowhere, page: nowhere, changed: nowhere });

/** The view, for charts that offer a choice. It is the address of a live page, and the state of a frozen one. */
export const ViewContext = createContext<{ view: View; change: (changes: ViewChanges) => void }>({
  view: {},
  change: nowhere,
});

export const useView = () => use(ViewContext);

export const useLinks = () => use(LinksContext);

export function searchOf(query: object): string {
  const entries = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, String(one)]),
  );
  return entries.length > 0 ? `?${new URLSearchParams(entries).toString()}` : '';
}
