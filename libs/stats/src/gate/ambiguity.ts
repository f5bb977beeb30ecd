// Rule 4: nothing ambiguous decides.
import type { GateQuery } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import type { Pairing } from '../improvement/pairing';
import type { VoteTable } from '../table/vote-table';
import { mixedRevisions } from '../verdicts/electorate';
import { listed } from '../wording';

/** Without letter case, spaces and joiners. Between two digits a joiner matters: 1.1 is not 11. */
const spellingOf = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s\p{Pd}_.]+/gu, '.')
    .replace(/(?<!\d)\.|\.(?!\d)/g, '');

export const lookAlike = (x: string, y: string) => spellingOf(x) === spellingOf(y);

/** Votes under a second spelling would be silently left out. */
export function refuseSecondSpellings(
  { contestants }: VoteTable,
  { baseline, candidate, apart = [] }: GateQuery,
): void {
  const known = [baseline, candidate, ...apart];
  for (const name of [baseline, candidate]) {
    const twin = contestants.find((other) => !known.includes(other.name) && lookAlike(other.name, name));
    if (!twin) continue;
    throw new InputError(
      'similar-names',
      `"${twin.name}" looks like another spelling of "${name}", and its votes would not count. If they are the same, spell them alike. If not, say so with --apart "${twin.name}".`,
    );
  }
}

export function refuseMixedRevisions({ selection, electorate }: Pairing, { allRevisions }: GateQuery): void {
  const mixed = allRevisions ? [] : mixedRevisions(selection, electorate.isJudge);
  if (mixed.length === 0) return;
  throw new InputError(
    'mixed-revisions',
    `The votes hold several revisions of one judge, and do not say which is current: ${listed(mixed)}. Choose one with --voter, such as --voter "${mixed.at(-1)}".`,
  );
}
