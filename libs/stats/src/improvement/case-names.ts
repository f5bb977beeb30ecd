import { textAt } from '../table/id-index';
import type { CaseColumns, VoteTable } from '../table/vote-table';

/** As reports show it. A case without an id goes by its prompt, which a hidden one must not give away. */
export function caseName({ cases }: VoteTable, index: number): string {
  if (cases.hidden[index] && cases.namedByPrompt.has(index)) return '(hidden case)';
  return textAt(cases.names, index) || '(unnamed)';
}

/** One gate looks its cases up many times. */
const indexesByName = new WeakMap<CaseColumns, Map<string, number>>();

/** In the same order, without those that the table does not know. */
export function caseIndexes({ cases }: VoteTable, names: readonly string[]): number[] {
  if (!indexesByName.has(cases))
    indexesByName.set(
      cases,
      new Map(Array.from(cases.hidden, (_, index) => [textAt(cases.names, index), index])),
    );
  const indexes = indexesByName.get(cases)!;
  return names.map((name) => indexes.get(name)).filter((index) => index !== undefined);
}
