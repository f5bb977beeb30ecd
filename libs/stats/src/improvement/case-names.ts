import { textAt } from '../table/id-index';
import type { VoteTable } from '../table/vote-table';

/** As reports show it. A case without an id goes by its prompt, which a hidden one must not give away. */
export function caseName({ cases }: VoteTable, index: number): string {
  if (cases.hidden[index] && cases.namedByPrompt.has(index)) return '(hidden case)';
  return textAt(cases.names, index) || '(unnamed)';
}

/** In the same order, without those that the table does not know. */
export function caseIndexes({ cases }: VoteTable, names: readonly string[]): number[] {
  const indexes = new Map(Array.from(cases.hidden, (_, index) => [textAt(cases.names, index), index]));
  return names.flatMap((name) => indexes.get(name) ?? []);
}
