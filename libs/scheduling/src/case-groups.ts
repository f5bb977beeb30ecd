import { draw, shuffledCases } from './draw';

/** The group of each case that has one. Any other case is a group by itself. */
export type CaseGroups = ReadonlyMap<string, string>;

/** The cases of each group, in the order in which they and their groups first appear. */
export function casesByGroup(cases: readonly string[], groups: CaseGroups): string[][] {
  const all: string[][] = [];
  const named = new Map<string | undefined, string[]>();
  for (const key of cases) {
    const group = groups.get(key);
    const members = named.get(group) ?? [];
    if (members.push(key) > 1) continue;
    all.push(members);
    if (group !== undefined) named.set(group, members);
  }
  return all;
}

/** The groups in a seeded random order, each with the same chance of every place whatever its size. */
export function shuffledGroups(cases: readonly string[], groups: CaseGroups, seed: number): string[][] {
  const placeOf = (key: string) =>
    groups.has(key) ? draw(seed, 'group', groups.get(key)!) : draw(seed, 'case', key);
  return casesByGroup(shuffledCases(cases, seed), groups)
    .map((members) => ({ members, place: placeOf(members[0]!) }))
    .sort((x, y) => x.place - y.place)
    .map(({ members }) => members);
}

/**
 * An order that was drawn before, with each group brought together. A group goes where its first case by name was:
 * the earliest of its places would favour large groups. `added` cases join their group, or get a random place, so
 * that any start of the order is still a random sample of the whole.
 */
export function keepGroupsTogether(
  order: readonly string[],
  added: readonly string[],
  groups: CaseGroups,
): string[] {
  const firstByName = (members: string[]) => members.reduce((x, y) => (y < x ? y : x));
  const placed = new Map(casesByGroup(order, groups).map((members) => [firstByName(members), members]));
  const together = order.flatMap((key) => placed.get(key) ?? []);
  const all = casesByGroup([...new Set([...together, ...added])], groups);
  const placeOf = (members: string[], at: number) =>
    at < placed.size || placed.size === 0
      ? at + 1
      : (placed.size + 1) * draw(0, 'added', firstByName(members));
  return all
    .map((members, at) => ({ members, place: placeOf(members, at) }))
    .sort((x, y) => x.place - y.place)
    .flatMap(({ members }) => members);
}
