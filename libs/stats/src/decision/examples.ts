// The same rule picks both sides' examples, so that exchanging the baseline and the candidate exchanges the lists.
import { answersOf, sharedTrials } from '../improvement/answers';
import type { CaseGain } from '../improvement/case-gains';
import type { Comparison } from '../improvement/comparison';
import { ROUNDING } from '../improvement/net-improvement';
import type { PairFacts, Pairing } from '../improvement/pairing';
import { type ListedVote, listedVote } from '../improvement/regressions';
import { addToList } from '../lists-by-key';
import { mean, sum } from '../numeric/descriptive';
import { hashOfName } from '../sharing/name-hash';
import { textAt } from '../table/id-index';
import { isForfeit } from '../verdicts/verdicts';
import { byName } from '../wording';
import type { ExampleTexts } from './example-texts';

export const EXAMPLES_EACH = 3;
/** Among so many votes a reason is looked for. */
const MOST_VOTES = 12;

const EXAMPLE_RULE =
  'Each side gets the three public cases that it won most clearly: by the mean of the verdicts, then by their number, then in a fixed random order.';

const INDIRECT = 'The two were not compared with each other: each was compared with other contestants.';

export interface Example {
  case: string;
  category: string | null;
  /** The case has been hidden since the run or the snapshot, so nothing of it is quoted. */
  hidden: boolean;
  /** The case's, from −1 to 1. */
  gain: number;
  /** Of the whole case. */
  verdicts: number;
  /** The case's battle that leans furthest the same way. */
  turn: number;
  trial: number;
  /** In that battle the loser failed, or left out the turn. */
  forfeited: boolean;
  /** A vote for the winner of that battle: one with a reason if there is any, and a judge's before a rater's. */
  votes: ListedVote[];
  /** Null if they are not known, or not for this reader. */
  texts: ExampleTexts | null;
}

export interface Examples {
  rule: string;
  better: Example[];
  worse: Example[];
}

/** For each of these cases, the places of its verdicts. */
function verdictsByCase({ table, evidence: { verdicts } }: Pairing, cases: Set<number>) {
  const places = new Map<number, number[]>();
  verdicts.case.forEach((index, i) => {
    if (cases.has(index) && !isForfeit(table, verdicts, i)) addToList(places, index, i);
  });
  return places;
}

/** `sign` is 1 for the candidate's wins and −1 for the baseline's. */
function clearestCases(pairing: Pairing, sign: number) {
  const { cases } = pairing.table;
  const clarityOf = ({ value }: CaseGain) => Math.round((sign * value) / ROUNDING);
  // A row without an id or a prompt has nothing to show.
  const won = pairing.gains.filter(
    (gain) => sign * gain.value > ROUNDING && !cases.hidden[gain.case] && textAt(cases.names, gain.case),
  );
  const least = Float64Array.from(won, clarityOf).sort().at(-EXAMPLES_EACH) ?? 0;
  const clearest = won.filter((gain) => clarityOf(gain) >= least);
  const places = verdictsByCase(pairing, new Set(clearest.map((gain) => gain.case)));
  return clearest
    .map((gain) => {
      const name = textAt(cases.names, gain.case);
      return {
        gain,
        name,
        clarity: clarityOf(gain),
        draw: hashOfName(name),
        own: places.get(gain.case) ?? [],
      };
    })
    .sort(
      (x, y) =>
        y.clarity - x.clarity || y.own.length - x.own.length || x.draw - y.draw || byName(x.name, y.name),
    )
    .slice(0, EXAMPLES_EACH);
}

/** From −1 to 1: what a score for `first` says for the candidate. The other side may be a common opponent. */
function leanOf({ baseline, candidate }: Pairing, first: number, second: number, score: number): number {
  return (first === candidate || second === baseline ? 1 : -1) * (2 * score - 1);
}

function clearestBattle(pairing: Pairing, places: number[], sign: number) {
  const { table, selection, evidence } = pairing;
  const { a, b, score, from, to } = evidence.verdicts;
  const rowsOf = (i: number) => [...selection.rows.subarray(from[i], to[i])];
  const battles = new Map<number, number[]>();
  for (const i of places) addToList(battles, battleNumber(table.votes, rowsOf(i)[0]!), i);
  const [clearest] = [...battles]
    .map(([number, own]) => {
      const leans = own.map((i) => sign * leanOf(pairing, a[i]!, b[i]!, score[i]!));
      return { number, rows: own.flatMap(rowsOf), lean: mean(leans), weight: sum(leans) };
    })
    .filter(({ lean }) => lean > ROUNDING)
    .sort((x, y) => y.lean - x.lean || y.weight - x.weight || x.number - y.number);
  return clearest?.rows;
}

/** Orders a case's battles by turn, and then by trial. Each is below 2 ** 16. */
const battleNumber = ({ turn, trial }: Pairing['table']['votes'], row: number) =>
  turn[row]! * 2 ** 16 + trial[row]!;

/** The first turn that the winner answered and the loser did not. */
function forfeitedBattle(pairing: Pairing, index: number, sign: number) {
  const [first] = sharedTrials(answersOf(pairing).get(index) ?? [[], []])
    .filter(([old, fresh]) => sign * (fresh.turns - old.turns) > 0)
    .map(([old, fresh]) => ({ turn: Math.min(old.turns, fresh.turns) + 1, trial: old.trial }))
    .sort((x, y) => x.trial - y.trial);
  return first && { ...first, turn: pairing.selection.turn ?? first.turn };
}

function votesForWinner(pairing: Pairing, rows: number[], sign: number, facts: PairFacts): ListedVote[] {
  const { first, second, score } = pairing.table.votes;
  const keyOf = (vote: ListedVote) => JSON.stringify([vote.kind === 'human', vote]);
  return rows
    .filter((row) => sign * leanOf(pairing, first[row]!, second[row]!, score[row]!) > 0)
    .map((row) => listedVote(pairing.table, row, facts))
    .sort((x, y) => byName(keyOf(x), keyOf(y)))
    .slice(0, MOST_VOTES);
}

/** Without texts, and with every vote that may give the reason. `completeExample` finishes each. */
export function examplesOf(pairing: Pairing, basis: Comparison['basis'], facts: PairFacts): Examples {
  const { votes, categories, cases } = pairing.table;
  const side = (sign: number) =>
    clearestCases(pairing, sign).map(({ gain, name, own }): Example => {
      const rows = clearestBattle(pairing, own, sign) ?? [];
      const voted =
        rows[0] === undefined ? undefined : { turn: votes.turn[rows[0]]!, trial: votes.trial[rows[0]]! };
      const forfeit = voted ? undefined : forfeitedBattle(pairing, gain.case, sign);
      return {
        case: name,
        category: categories[cases.category[gain.case]!] || null,
        hidden: false,
        gain: gain.value,
        verdicts: own.length,
        ...(voted ?? forfeit ?? { turn: pairing.selection.turn ?? 1, trial: 1 }),
        forfeited: forfeit !== undefined,
        votes: votesForWinner(pairing, rows, sign, facts),
        texts: null,
      };
    });
  const rule = basis === 'direct' ? EXAMPLE_RULE : `${INDIRECT} ${EXAMPLE_RULE}`;
  return { rule, better: side(1), worse: side(-1) };
}
