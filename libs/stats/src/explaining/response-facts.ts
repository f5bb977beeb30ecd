// What is known of the two sides' responses, without their texts. A case has a fact if any of its trials does.
import { isBroken } from '../gate/response-checks';
import { answersOf } from '../improvement/answers';
import { HIDDEN_CHECK, shownNames } from '../improvement/check-regressions';
import type { Pairing } from '../improvement/pairing';
import { FLAG, hasFailed, type TableResponse } from '../table/vote-table';
import { byName, counted } from '../wording';
import { fact, type FactSet, placesWith, quartersOf } from './features';

const SIDES = ['The baseline', 'The candidate'] as const;

/** For each case of the sample, one side's responses. */
type Responses = TableResponse[][];

const placesWhere = (all: Responses, test: (response: TableResponse) => boolean) =>
  all.flatMap((own, place) => (own.some(test) ? place : []));

function statusFacts(side: string, all: Responses, stoppedShort: (place: number) => boolean): FactSet[] {
  const known = [...all.keys()];
  const failed = known.filter((place) => all[place]!.some(hasFailed) || stoppedShort(place));
  const refused = placesWhere(all, ({ status }) => status === 'refused');
  return [
    { kind: 'failure', known, facts: [fact(`${side} failed to answer`, failed)] },
    { kind: 'refusal', known, facts: [fact(`${side} refused`, refused)] },
  ];
}

/** Each check is tested among the cases on which it ran. Where checks decide verdicts, only which one failed is news. */
function checkFacts(
  side: string,
  all: Responses,
  shownName: (check: string) => string,
  decidesVerdicts: boolean,
): FactSet[] {
  const checks = new Map<string, { ran: Set<number>; failed: Set<number> }>();
  const any = `${side} fails a check`;
  all.forEach((own, place) => {
    for (const { name, score } of own.flatMap((response) => response.checks ?? [])) {
      if (score === null) continue;
      const named = shownName(name) === HIDDEN_CHECK ? [] : [`${side} fails the check "${name}"`];
      for (const label of decidesVerdicts ? named : [...named, any]) {
        if (!checks.has(label)) checks.set(label, { ran: new Set(), failed: new Set() });
        checks.get(label)!.ran.add(place);
        if (isBroken({ score })) checks.get(label)!.failed.add(place);
      }
    }
  });
  // Of two facts with the same cases the first is shown, and a check's name says more.
  return [...checks]
    .sort(([x], [y]) => Number(x === any) - Number(y === any) || byName(x, y))
    .map(([label, { ran, failed }]) => ({
      kind: 'check',
      known: [...ran],
      facts: [fact(label, [...failed])],
      decidesVerdicts,
    }));
}

/** `secret` marks the cases whose own checks must not be named. */
export function responseFacts(pairing: Pairing, indexes: number[], secret: Uint8Array): FactSet[] {
  const { table, battles, selection, electorate } = pairing;
  const checksVote = selection.attempts.voter.some(
    (voter) => table.voters[voter]!.rule === 'checks' && electorate.counts(voter),
  );
  const answers = answersOf(pairing);
  const shownName = shownNames({ ...table, cases: { ...table.cases, hidden: secret } });
  return ([1, 0] as const).flatMap((side) => {
    const all = indexes.map((index) => answers.get(index)?.[side] ?? []);
    const stoppedShort = (place: number) => (battles.get(indexes[place]!)?.[side ? 'lost' : 'won'] ?? 0) > 0;
    return [
      ...statusFacts(SIDES[side], all, stoppedShort),
      ...checkFacts(SIDES[side], all, shownName, checksVote),
    ];
  });
}

/** For each case of the sample, the mean length of what was voted on. */
function lengthsOf({ table, selection }: Pairing, contestant: number, indexes: number[]) {
  const { votes, styles, cases } = table;
  const [sums, counts] = [new Float64Array(cases.hidden.length), new Int32Array(cases.hidden.length)];
  for (const row of selection.rows) {
    const [isFirst, isSecond] = [votes.first[row] === contestant, votes.second[row] === contestant];
    const style = isFirst ? votes.firstStyle[row]! : isSecond ? votes.secondStyle[row]! : 0;
    if (style === 0 || votes.flags[row]! & FLAG.failedResponse) continue;
    sums[votes.case[row]!]! += styles[style]!;
    counts[votes.case[row]!]!++;
  }
  return indexes.map((index) => (counts[index] ? Math.round(sums[index]! / counts[index]) : undefined));
}

export const lengthWords = (what: string) => ({
  low: `${what} is short`,
  high: `${what} is long`,
  format: (length: number) => counted(length, 'character'),
});

const DIFFERENCES: [words: string, test: (candidate: number, baseline: number) => boolean][] = [
  ['under half as long as', (candidate, baseline) => 2 * candidate < baseline],
  ['shorter than', (candidate, baseline) => candidate < baseline],
  ['longer than', (candidate, baseline) => candidate > baseline],
  ['over twice as long as', (candidate, baseline) => candidate > 2 * baseline],
  // The opposites of two above, and so no further tests. They let a finding name the few cases that differ.
  ['at most as long as', (candidate, baseline) => candidate <= baseline],
  ['at least as long as', (candidate, baseline) => candidate >= baseline],
];

export function lengthFacts(pairing: Pairing, indexes: number[]): FactSet[] {
  const old = lengthsOf(pairing, pairing.baseline, indexes);
  const fresh = lengthsOf(pairing, pairing.candidate, indexes);
  const known = placesWith(fresh).filter((place) => old[place] !== undefined);
  const facts = DIFFERENCES.map(([words, test]) =>
    fact(
      `The candidate's response is ${words} the baseline's`,
      known.filter((place) => test(fresh[place]!, old[place]!)),
    ),
  );
  return [
    { kind: 'length', known, facts, isScale: true },
    quartersOf('length', fresh, lengthWords("The candidate's response")),
    quartersOf('length', old, lengthWords("The baseline's response")),
  ];
}
