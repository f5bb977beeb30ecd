import { counted, listed } from '@tiebreak/stats/wording';
import type { NewChange } from '../../arenas/history/changes.repository';
import type { SetupDifference } from '../../arenas/history/setup-difference';
import { effectsInWords, type ImportEffects } from './effects/import-effects';
import type { StagedImport } from './staging/staged-import';

export type ChangeDescription = Omit<NewChange, 'arenaId' | 'actorId'>;

/** Null if the setup is as it was. */
export function describeEdit({ before, after, parts }: SetupDifference): ChangeDescription | null {
  if (parts.length === 0) return null;
  const onlyAdds = Object.values(before).every((part) => Array.isArray(part) && part.length === 0);
  return { kind: 'setup', summary: `${onlyAdds ? 'Added' : 'Changed'} ${listed(parts)}.`, before, after };
}

/** Null if the import changed nothing. */
export function describeImport(
  staged: StagedImport,
  { before, after, parts }: SetupDifference,
  effects: ImportEffects,
  excludedRaters: string[],
): ChangeDescription | null {
  const records = recordsInWords(staged, excludedRaters);
  const source = listed(staged.files.map(({ name }) => name));
  const clauses = effectsInWords(effects);
  if (records.length > 0)
    clauses.unshift(
      `imported ${listed(records)} from ${source}${parts.length > 0 ? `, with ${listed(parts)}` : ''}`,
    );
  else if (parts.length > 0) clauses.unshift(`changed ${listed(parts)}`);
  if (clauses.length === 0) return null;

  const sentence = clauses.join('; ');
  return {
    kind: records.length > 0 ? 'import' : effects.retiring ? 'retire' : 'setup',
    summary: `${sentence[0]!.toUpperCase()}${sentence.slice(1)}.`,
    before,
    after: excludedRaters.length > 0 ? { ...after, excludedRaters } : after,
  };
}

function recordsInWords({ counts, changedEvidence }: StagedImport, excludedRaters: string[]): string[] {
  const records = Object.entries({
    case: counts.cases,
    response: counts.responses,
    vote: counts.votes,
  }).flatMap(([noun, { added, updated, replaced }]) =>
    added + updated + replaced > 0 ? counted(added + updated + replaced, noun) : [],
  );
  if (records.length === 0 && changedEvidence) records.push("a gate's evidence");
  if (excludedRaters.length > 0) records.push(`the exclusion of ${counted(excludedRaters.length, 'rater')}`);
  return records;
}
