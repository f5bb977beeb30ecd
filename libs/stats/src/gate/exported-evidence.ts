// Rule 1, for exports: a file of votes carries what else its gate needs.
import type { CaseEvidence, Rule, RunTerms } from '@tiebreak/contracts';
import { numberedCheck } from '@tiebreak/contracts/numbered-check';
import { caseIndexes } from '../improvement/case-names';
import { shownNames } from '../improvement/check-regressions';
import type { PairFacts } from '../improvement/pairing';
import { addToList } from '../lists-by-key';
import { textAt } from '../table/id-index';
import type { TableResponse, VoteTable } from '../table/vote-table';

/** A spreadsheet's cell holds 32,767 characters. */
const MOST_CHARACTERS = 20_000;

export interface ExportedCase {
  case: string;
  category?: string;
  hidden: boolean;
  /** Each goes on a row of its own. */
  evidence: CaseEvidence[];
}

/** Of the items that have one key, the last. */
function lastOfEach<Item>(items: Item[], keyOf: (item: Item) => string[]): Item[] {
  const last = new Map(items.map((item, at) => [JSON.stringify(keyOf(item)), at]));
  return items.filter((item, at) => last.get(JSON.stringify(keyOf(item))) === at);
}

/** Whether the votes alone would tell a gate less than the arena does. */
function needsEvidence(
  { responses, judges, settings }: VoteTable,
  byCase: Map<number, TableResponse[]>,
): boolean {
  const entries = new Set(responses.map(({ contestant, trial }) => `${contestant} ${trial}`)).size;
  const goesByScore = judges.some(({ rule }) => rule === 'score');
  const isUneven = (own: TableResponse[]) =>
    own.length < entries ||
    own.some(({ turns, scored }) => turns !== own[0]!.turns || (goesByScore && scored !== own[0]!.scored));
  return (
    responses.some(({ turns, retried, checks = [] }) => turns === 0 || retried || checks.length > 0) ||
    (settings.selfNaming === 'exclude' && responses.some(({ selfNaming }) => selfNaming)) ||
    [...byCase.values()].some(isUneven)
  );
}

function inCells<Key extends 'responses' | 'sequences' | 'changed'>(
  key: Key,
  items: NonNullable<CaseEvidence[Key]>,
): CaseEvidence[] {
  const cells: unknown[][] = [];
  let room = 0;
  for (const item of items) {
    const size = JSON.stringify(item).length;
    if (size > room) {
      cells.push([]);
      room = MOST_CHARACTERS;
    }
    cells.at(-1)!.push(item);
    room -= size;
  }
  return cells.map((cell) => ({ [key]: cell }));
}

function joined(cells: CaseEvidence[]): CaseEvidence[] {
  const whole = Object.assign({}, ...cells) as CaseEvidence;
  return cells.length > 1 && JSON.stringify(cells).length <= MOST_CHARACTERS ? [whole] : cells;
}

/** Without the cases of its scope, which would not fit in a cell. Each of those is marked by itself. */
function carriedTerms({ maxFailureRate, unfinished, gate }: RunTerms): CaseEvidence['run'] {
  return {
    maxFailureRate,
    unfinished: unfinished && { code: unfinished.code, message: unfinished.message },
    gate: gate && {
      pair: gate.pair,
      apart: gate.apart,
      judges: gate.judges,
      options: gate.options,
      skipped: gate.skipped,
      outcome: gate.outcome,
    },
  };
}

/** Empty where the votes say it all, unless `always`. The table's responses must have their findings. */
export function evidenceToExport(
  table: VoteTable,
  facts: PairFacts,
  includeHidden: boolean,
  always = false,
): ExportedCase[] {
  const { cases, contestants, judges, settings, changedBattles = [] } = table;
  const sequences = lastOfEach([...table.sequences, ...(facts.sequences ?? [])], ({ pair }) =>
    pair.toSorted(),
  );
  const controls = lastOfEach(
    [...table.controls, ...(facts.controls ?? [])],
    ({ judge, revision, baseline }) => [judge, revision, baseline],
  );
  const byCase = new Map<number, TableResponse[]>();
  for (const response of table.responses) addToList(byCase, response.case, response);
  const { terms } = facts;
  const hasFacts = terms !== undefined || sequences.length + controls.length + changedBattles.length > 0;
  if (!always && !hasFacts && !needsEvidence(table, byCase)) return [];

  const changed = new Map<number, NonNullable<CaseEvidence['changed']>>();
  for (const { case: key, ...battle } of changedBattles)
    for (const index of caseIndexes(table, [key])) addToList(changed, index, battle);

  const places = new Map<number, NonNullable<CaseEvidence['sequences']>>();
  for (const { pair, cases: order, finished, ahead = [] } of sequences) {
    const ended = new Set(caseIndexes(table, [...order.slice(0, finished), ...ahead]));
    caseIndexes(table, order).forEach((index, place) =>
      addToList(places, index, { pair, place, ended: ended.has(index) }),
    );
  }
  const shownName = includeHidden ? (name: string) => name : shownNames(table);
  const responsesOf = (own: TableResponse[]) =>
    own.map(
      ({
        contestant,
        trial,
        status,
        turns,
        scored,
        retried,
        selfNaming,
        cost,
        latencyMs,
        fingerprint,
        checks = [],
      }) => ({
        ...{ contestant: contestants[contestant]!.name, trial, status, turns, cost, latencyMs },
        ...(scored && { scored }),
        ...(retried && { retried }),
        ...(selfNaming && { selfNaming }),
        ...(fingerprint !== undefined && {
          text: own.findIndex((other) => other.fingerprint === fingerprint),
        }),
        ...(checks.length > 0 && {
          checks: checks.map(({ name, score, weight, required }, place) => ({
            name: shownName(name) === name ? name : numberedCheck(place),
            score,
            weight,
            required,
          })),
        }),
      }),
    );
  const ruleJudges = judges.flatMap(({ name, rule }) => (rule ? { name, rule: rule as Rule } : []));
  const arena = {
    failedResponses: settings.failedResponses,
    selfNaming: settings.selfNaming,
    ruleJudges,
    controls,
  };

  const gated = new Set(caseIndexes(table, terms?.gate?.cases ?? []));
  const indexes = new Set([...byCase.keys(), ...places.keys(), ...changed.keys(), ...gated]);
  // A run may have only votes, and some case must carry its terms.
  if (terms && indexes.size === 0 && cases.hidden.length > 0) indexes.add(0);

  return [...indexes].map((index, at) => ({
    case: textAt(cases.names, index),
    category: table.categories[cases.category[index]!] || undefined,
    hidden: cases.hidden[index] === 1,
    evidence: joined([
      ...(at === 0 ? [{ arena, ...(terms && { run: carriedTerms(terms) }) }] : []),
      ...(gated.has(index) ? [{ gated: true as const }] : []),
      ...inCells('responses', responsesOf(byCase.get(index) ?? [])),
      ...inCells('sequences', places.get(index) ?? []),
      ...inCells('changed', changed.get(index) ?? []),
    ]),
  }));
}
