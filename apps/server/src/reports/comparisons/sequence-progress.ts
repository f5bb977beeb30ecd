// How far the judging of a pair has come in the order of cases that a gate drew for it.
import type { CaseEvidence } from '@tiebreak/contracts';
import { type CaseGroups, keepGroupsTogether } from '@tiebreak/scheduling';
import type { Sequence } from '@tiebreak/stats';
import type { SequenceEntity } from './sequence.entity';

export type SortedPair = Pick<SequenceEntity, 'first' | 'second'>;
export type ImportedPlace = NonNullable<CaseEvidence['sequences']>[number] & { key: string };

export interface StoredSequence extends Pick<SequenceEntity, 'first' | 'second' | 'cases' | 'afterSweep'> {
  /** The cases that were finished where the order came from: in another arena, or before its run. */
  endedElsewhere: string[];
}

export interface JudgingSweep {
  id: number;
  finished: boolean;
  pairs: string[][];
  /** The judges' revisions. */
  panel: string;
  cases: string[];
  /** The contestants whose responses were replaced since, and lost their votes with them. */
  replaced: string[];
}

export function sortedPair(names: string[]): SortedPair {
  const [first, second] = names.toSorted() as [string, string];
  return { first, second };
}

export function importedSequence(places: ImportedPlace[]): StoredSequence {
  // A case whose row was removed from the file ends the part of the order that counts.
  const ended = places.filter(({ ended, place }, at) => ended && place === (places[at - 1]?.place ?? -1) + 1);
  return {
    ...sortedPair(places[0]!.pair),
    cases: places.map(({ key }) => key),
    afterSweep: 0,
    endedElsewhere: ended.map(({ key }) => key),
  };
}

/**
 * A case is finished once a sweep that held it has run to its end, under the judges that the pair had last. No sweep
 * will judge a case that is `gone`, so it leaves the order. It would otherwise hold up all those after it.
 */
export function progressOf(
  stored: StoredSequence,
  sweeps: JudgingSweep[],
  groups: CaseGroups,
  gone: ReadonlySet<string>,
): Sequence {
  const { first, second, afterSweep, endedElsewhere } = stored;
  const own = sweeps.filter(({ pairs }) =>
    pairs.some((pair) => pair.includes(first) && pair.includes(second)),
  );
  const ended = own.filter(
    ({ finished, panel, replaced }) =>
      finished && panel === own.at(-1)!.panel && !replaced.includes(first) && !replaced.includes(second),
  );
  const added = ended.filter(({ id }) => id > afterSweep).flatMap((sweep) => sweep.cases);
  const cases = keepGroupsTogether(stored.cases, added, groups).filter((name) => !gone.has(name));
  const done = new Set([...endedElsewhere, ...ended.flatMap((sweep) => sweep.cases)]);
  const gap = cases.findIndex((name) => !done.has(name));
  const finished = gap < 0 ? cases.length : gap;
  return {
    pair: [first, second],
    cases,
    finished,
    ahead: cases.slice(finished).filter((name) => done.has(name)),
  };
}
