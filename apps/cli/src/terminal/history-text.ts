import type { Change, History, UndoResult } from '@tiebreak/contracts';
import { joinBlocks, wrap } from './layout';
import { shellWord } from './step-commands';

export function describeHistory({ changes, next }: History): string {
  if (changes.length === 0) return 'There are no changes.';
  const width = String(changes[0]!.id).length;
  return joinBlocks(
    changes.map((change) => describeChange(change, width)).join('\n'),
    next !== null && `For earlier changes, add --before ${next}.`,
  );
}

function describeChange({ id, summary, who, at, undoneBy }: Change, width: number): string {
  const indent = ' '.repeat(width + 2);
  const time = `${at.slice(0, 10)} ${at.slice(11, 16)} UTC`;
  const facts = [time, who, undoneBy !== null && `undone by change ${undoneBy}`].filter(Boolean);
  return `${String(id).padStart(width)}  ${facts.join(', ')}\n${indent}${wrap(summary, indent)}`;
}

export const undoCommand = (arena: string) => `tiebreak undo --arena ${shellWord(arena)}`;

export function describeUndo({ arena, change, notes }: UndoResult): string {
  const reversal = `To reverse this: ${undoCommand(arena)} ${change.id}`;
  return [wrap(change.summary), ...notes.map((note) => wrap(note)), reversal].join('\n');
}
