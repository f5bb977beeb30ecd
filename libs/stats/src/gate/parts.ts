// Rule 2: evidence against the candidate is never averaged away.
import type { GateQuery } from '@tiebreak/contracts';
import { gainsBy, gainsIfVoted, holm } from '../improvement/breakdowns';
import { type CaseGain, type CaseRecord, weighCases } from '../improvement/case-gains';
import { type Comparison, humanRecords } from '../improvement/comparison';
import { correctedNet } from '../improvement/corrected-net';
import {
  around,
  boundsOf,
  type MeanEstimate,
  paddedEstimate,
  pValueOfLoss,
} from '../improvement/fixed-interval';
import { type Bounds, meanOf, ONE_SIDE } from '../improvement/interval-method';
import { describeNet } from '../improvement/net-improvement';
import { DEFAULT_MARGIN, type Pairing } from '../improvement/pairing';
import { byName, counted, listed } from '../wording';
import type { GateCheck } from './gate-rule';
import type { WorstCase } from './missing-evidence';

/** A share of the evidence that can fail the gate by itself. Its interval is an ordinary one, clustered by case. */
export interface Part extends Bounds {
  kind: 'category' | 'track' | 'humans' | 'corrected' | 'judge' | 'other-cases';
  /** Empty for the cases without a category. */
  name: string;
  net: number;
  cases: number;
  /** One-sided, for a loss, after one Holm correction over all the parts. */
  pValue: number;
  /** Clearly worse, with an interval that is not within the margin. */
  flagged: boolean;
}

interface Measured extends Pick<Part, 'kind' | 'name' | 'net' | 'cases'> {
  estimate: MeanEstimate;
  margin?: number;
}

const measured = (kind: Part['kind'], name: string, gains: CaseGain[]): Measured[] =>
  gains.length > 0
    ? [{ kind, name, net: meanOf(gains), cases: gains.length, estimate: paddedEstimate(gains) }]
    : [];

function partsByCase(
  { table }: Pairing,
  records: CaseRecord[],
  { failOnCategory = true }: GateQuery,
): Measured[] {
  const split = (kind: Part['kind'], column: ArrayLike<number>, names: readonly string[]) => {
    const parts = [...gainsBy(column, records)];
    // A part that is the whole has been tested as the net improvement.
    return parts.length < 2 ? [] : parts.flatMap(([key, gains]) => measured(kind, names[key]!, gains));
  };
  return [
    ...(failOnCategory ? split('category', table.cases.category, table.categories) : []),
    ...split('track', table.cases.hidden, ['public', 'hidden']),
  ];
}

function partsByVoter(pairing: Pairing, read: WorstCase, missingAsLost: boolean): Measured[] {
  const { table, selection, electorate } = pairing.over('ended');
  const judges = [...table.voters.keys()].filter(electorate.isJudge);
  const isWhole = judges.length === 1 && electorate.summary.kind === 'judge';
  const byJudge = (isWhole ? [] : judges).flatMap((judge) => {
    const records = read((voter) => voter === judge, table.voters[judge]);
    return measured('judge', selection.scope.voterNames[judge]!, gainsIfVoted(records));
  });
  // Beyond an early stop, an unanswered case is not missing: it was never wanted.
  const humans = humanRecords(pairing, { missingAsLost: missingAsLost && !pairing.progress });
  const corrected = electorate.summary.kind === 'judge' && correctedNet(read(), humans);
  return [
    ...byJudge,
    ...measured('humans', 'the humans', gainsIfVoted(humans)),
    ...(corrected
      ? [{ kind: 'corrected' as const, name: 'the corrected figure', ...corrected.figure, ...corrected }]
      : []),
  ];
}

export interface PartSources {
  pairing: Pairing;
  /** The direct verdicts, if those against common opponents give the net. */
  direct: Pairing | undefined;
  query: GateQuery;
}

/** On all the cases whose work has ended: as they are, or with a `worstCase`, as it reads them. */
export function partsOf({ pairing, direct, query }: PartSources, worstCase?: WorstCase): Part[] {
  const ended = pairing.over('ended');
  const read: WorstCase = worstCase ?? ((hasVoter) => ended.records({ hasVoter }));
  const records = read();
  const { counted = [], ended: judged = [] } = pairing.progress ?? {};
  const all = [
    ...partsByCase(ended, records, query),
    ...partsByVoter(pairing, read, worstCase !== undefined),
    ...measured(
      'other-cases',
      'all the judged cases',
      judged.length > counted.length ? weighCases(records) : [],
    ),
    ...measured('other-cases', 'the direct verdicts', direct?.gains ?? []).map((part) => ({
      ...part,
      margin: direct?.margin ?? DEFAULT_MARGIN.direct,
    })),
  ];
  const pValues = holm(all.map(({ estimate }) => pValueOfLoss(estimate)));
  return all
    .map(({ kind, name, net, cases, estimate, margin = pairing.margin }: Measured, i) => {
      const bounds = around(net, boundsOf(estimate));
      const flagged = pValues[i]! < ONE_SIDE && bounds.low < -margin;
      return { kind, name, net, ...bounds, cases, pValue: pValues[i]!, flagged };
    })
    .sort((x, y) => byName(x.kind, y.kind) || byName(x.name, y.name));
}

function titleOf({ kind, name }: Part): string {
  if (kind === 'category') return name ? `on ${name}` : 'on the cases without a category';
  if (kind === 'track') return `on the ${name} cases`;
  return kind === 'judge' ? `by the judge ${name}` : `by ${name}`;
}

/** "on safety at -100% (95%: …) over 20 cases", worst first. */
export const describeParts = (parts: Part[]) =>
  listed(
    parts
      .toSorted((x, y) => x.high - y.high)
      .map((part) => `${titleOf(part)} at ${describeNet(part)} over ${counted(part.cases, 'case')}`),
  );

const CHECKS: [GateCheck['name'], Part['kind'][], passed: string][] = [
  ['categories', ['category'], 'No category is clearly worse.'],
  ['tracks', ['track'], 'Neither the public nor the hidden cases are clearly worse.'],
  ['humans', ['humans', 'corrected'], 'The humans do not find it clearly worse.'],
  ['judges', ['judge'], 'No single judge finds it clearly worse.'],
  ['other-cases', ['other-cases'], 'The verdicts that are not in the net do not make it clearly worse.'],
];

export function partChecks(parts: Part[], candidate: string): GateCheck[] {
  return CHECKS.flatMap(([name, kinds, passed]): GateCheck[] => {
    const own = parts.filter(({ kind }) => kinds.includes(kind));
    const flagged = own.filter((part) => part.flagged);
    if (flagged.length === 0) return own.length > 0 ? [{ name, outcome: 'pass', message: passed }] : [];
    return [{ name, outcome: 'fail', message: `${candidate} is clearly worse ${describeParts(flagged)}.` }];
  });
}

/** Whoever asks for the categories by name expects there to be some. */
export function uncategorisedCheck({ categories }: Comparison, { failOnCategory }: GateQuery): GateCheck[] {
  const message = 'No compared case has a category.';
  return failOnCategory && categories.length === 0
    ? [{ name: 'categories', outcome: 'undecided', message }]
    : [];
}
