// Rule 2: evidence against the candidate is never averaged away.
import type { GateQuery } from '@tiebreak/contracts';
import { type SampledGain, sampleIn, strongSamples } from '../cascade/strong-sample';
import { gainsIfVoted, holm, recordsBy } from '../improvement/breakdowns';
import { type CaseGain, type CaseRecord, sharesOf, weighCases } from '../improvement/case-gains';
import { correctedNet } from '../improvement/corrected-net';
import {
  around,
  boundsOf,
  type MeanEstimate,
  paddedEstimate,
  pValueOfLoss,
} from '../improvement/fixed-interval';
import { type Bounds, byCaseAlone, meanOf, ONE_SIDE } from '../improvement/interval-method';
import type { Pairing } from '../improvement/pairing';
import type { VoteTable } from '../table/vote-table';
import { byName } from '../wording';
import type { WorstCase } from './missing-evidence';

/** A share of the evidence that can fail the gate by itself. Its interval takes the raters as given. */
export interface Part extends Bounds {
  kind: 'category' | 'track' | 'humans' | 'corrected' | 'judge' | 'other-cases';
  /** Empty for the cases without a category. */
  name: string;
  /** Of a category or track: whose verdicts these are, if not those of the net. */
  by?: string;
  net: number;
  cases: number;
  /** One-sided, for a loss, after one Holm correction over all the parts. */
  pValue: number;
  /** Clearly worse, with an interval that is not within the margin. */
  flagged: boolean;
}

/** Verdicts on the other basis have their own scale, and so their own `margin`. */
type Label = Pick<Part, 'kind' | 'name' | 'by'> & { margin?: number };
type EstimatedPart = Label & Pick<Part, 'net' | 'cases'> & { estimate: MeanEstimate };

/** Verdicts that are not in the net: by the other kind of voter, or on the other basis. */
interface Beside {
  label: Label;
  records: CaseRecord[];
}

function measured(label: Label, gains: CaseGain[]): EstimatedPart[] {
  if (gains.length === 0) return [];
  return [
    { ...label, net: meanOf(gains), cases: gains.length, estimate: paddedEstimate(byCaseAlone(gains)) },
  ];
}

const judgedIn = (records: CaseRecord[] = []) => records.filter(({ opinion }) => opinion).length;

export function splitsOf({ cases, categories }: VoteTable, { failOnCategory = true }: GateQuery) {
  const tracks = { kind: 'track' as const, column: cases.hidden, names: ['public', 'hidden'] };
  return failOnCategory
    ? [{ kind: 'category' as const, column: cases.category, names: categories }, tracks]
    : [tracks];
}

/**
 * Failures are known on every case, so they can show a loss that too small a sample hides: one that remains if
 * all the unjudged cases are wins. Where none was judged, a pass must also hold with those as ties.
 */
function clearestLoss(label: Label, records: CaseRecord[], isWorstCase: boolean): EstimatedPart[] {
  const assumed = sharesOf(isWorstCase && judgedIn(records) === 0 ? 0 : 1);
  const filled = records.map((record) =>
    record.sound > 0 ? { ...record, opinion: record.opinion ?? assumed } : record,
  );
  return [records, ...(records.some(({ forfeit }) => forfeit) ? [filled] : [])]
    .flatMap((reading) => measured(label, weighCases(reading)))
    .sort((x, y) => pValueOfLoss(x.estimate) - pValueOfLoss(y.estimate))
    .slice(0, 1);
}

function partsByCase(
  { pairing, query }: PartSources,
  records: CaseRecord[],
  beside: Beside[],
  isWorstCase: boolean,
) {
  return splitsOf(pairing.table, query).flatMap(({ kind, column, names }) => {
    const own = recordsBy(column, records);
    const others = beside.map(({ label, records }) => ({ label, parts: recordsBy(column, records) }));
    // A part that is the whole has been tested as such.
    if (new Set([own, ...others.map(({ parts }) => parts)].flatMap((parts) => [...parts.keys()])).size < 2)
      return [];
    return [
      ...[...own].flatMap(([key, some]) => clearestLoss({ kind, name: names[key]! }, some, isWorstCase)),
      // Each further part makes the test stricter for all, so the other kind of voter speaks only where it has seen more.
      ...others.flatMap(({ label: { name: by, margin }, parts }) =>
        [...parts]
          .filter(([key, some]) => judgedIn(some) > (margin === undefined ? judgedIn(own.get(key)) : 0))
          .flatMap(([key, some]) => measured({ kind, name: names[key]!, by, margin }, weighCases(some))),
      ),
    ];
  });
}

function verdictsBeside({ pairing, other }: PartSources, read: WorstCase, isWorstCase: boolean): Beside[] {
  const all = pairing.over('all');
  // Beyond an early stop, an unanswered case is not missing: it was never wanted.
  const humans = all.records({
    hasVoter: all.electorate.isHuman,
    missingAsLost: isWorstCase && !pairing.progress,
  });
  const beside: Beside[] = [{ label: { kind: 'humans', name: 'the humans' }, records: humans }];
  const { electorate } = pairing.over('ended');
  if (electorate.summary.kind === 'human')
    beside.push({ label: { kind: 'other-cases', name: 'the judges' }, records: read(electorate.isJudge) });
  if (!other) return beside;

  const { margin, basis } = other;
  const [byJudges, byHumans] = [other.electorate.isJudge, other.electorate.isHuman].map((hasVoter) =>
    other.records({ hasVoter }),
  );
  const name =
    basis === 'direct' ? "the humans' direct verdicts" : "the humans' verdicts against common opponents";
  if (basis === 'direct')
    beside.push({ label: { kind: 'other-cases', name: 'the direct verdicts', margin }, records: byJudges! });
  if (basis === 'direct' || judgedIn(byHumans) > judgedIn(humans))
    beside.push({ label: { kind: 'humans', name, margin }, records: byHumans! });
  return beside;
}

function partsByVoter(pairing: Pairing, read: WorstCase, [humans, ...others]: Beside[]): EstimatedPart[] {
  const { table, selection, electorate } = pairing.over('ended');
  const { kind } = electorate.summary;
  const judges = [...table.voters.keys()].filter(electorate.isJudge);
  const byJudge = (judges.length === 1 && kind === 'judge' ? [] : judges).flatMap((judge) => {
    const records = read((voter) => voter === judge, table.voters[judge]);
    return measured({ kind: 'judge', name: selection.scope.voterNames[judge]! }, gainsIfVoted(records));
  });
  const asGiven = humans!.records.map((record) => ({ ...record, votes: undefined }));
  const corrected = kind === 'judge' && correctedNet(read(), asGiven);
  // Where the net is the humans' own and takes them as given too, their part would only repeat it.
  const isNet = kind === 'human' && !humans!.records.some(({ votes }) => votes);
  return [
    ...byJudge,
    ...[...(isNet ? [] : [humans!]), ...others.filter(({ label }) => label.margin !== undefined)].flatMap(
      ({ label, records }) => measured(label, gainsIfVoted(records)),
    ),
    ...(corrected
      ? [{ kind: 'corrected' as const, name: 'the corrected figure', ...corrected.figure, ...corrected }]
      : []),
  ];
}

/** None if the strong judge has all of the part's battles, which are then tested as they are. */
function sampled(label: Label, gains: SampledGain[]): EstimatedPart[] {
  const sample = sampleIn(gains);
  if (sample.length === 0 || !gains.some(({ isUnchecked }) => isUnchecked)) return [];
  const cases = new Set(sample.map((gain) => gain.case)).size;
  return [{ ...label, net: meanOf(sample), cases, estimate: paddedEstimate(sample) }];
}

/** A cascade's cheap judge may be wrong on just one kind of case, too seldom over all to be overruled. */
function partsByStrongJudge({ pairing, query }: PartSources, byVoter: EstimatedPart[]): EstimatedPart[] {
  return [...strongSamples(pairing.over('ended'))].flatMap(([cascade, gains]) => {
    const by = `the strong judge of ${cascade}`;
    const byCase = splitsOf(pairing.table, query).flatMap(({ kind, column, names }) => {
      const parts = [...recordsBy(column, gains)];
      return parts.length < 2
        ? []
        : parts.flatMap(([key, some]) => sampled({ kind, name: names[key]!, by }, some));
    });
    // A lone judge is no part, since its verdicts are the net.
    const isPart = byVoter.some(({ kind, name }) => kind === 'judge' && name === cascade);
    return [...byCase, ...(isPart ? sampled({ kind: 'judge', name: `${cascade}/strong` }, gains) : [])];
  });
}

export interface PartSources {
  pairing: Pairing;
  /** The pair on the basis that does not give the net, if there can be one. */
  other: Pairing | undefined;
  query: GateQuery;
}

/** On all the cases whose work has ended: as they are, or with a `worstCase`, as it reads them. */
export function partsOf(sources: PartSources, worstCase?: WorstCase): Part[] {
  const { pairing } = sources;
  const read: WorstCase = worstCase ?? ((hasVoter) => pairing.over('ended').records({ hasVoter }));
  const records = read();
  const beside = verdictsBeside(sources, read, worstCase !== undefined);
  const { counted = [], ended = [] } = pairing.progress ?? {};
  const byVoter = partsByVoter(pairing, read, beside);
  const all = [
    ...partsByCase(sources, records, beside, worstCase !== undefined),
    ...byVoter,
    ...partsByStrongJudge(sources, byVoter),
    ...measured(
      { kind: 'other-cases', name: 'all the judged cases' },
      ended.length > counted.length ? weighCases(records) : [],
    ),
  ];
  const pValues = holm(all.map(({ estimate }) => pValueOfLoss(estimate)));
  return all
    .map(({ kind, name, by, net, cases, estimate, margin = pairing.margin }: EstimatedPart, i) => {
      const bounds = around(net, boundsOf(estimate));
      const flagged = pValues[i]! < ONE_SIDE && bounds.low < -margin;
      return { kind, name, by, net, ...bounds, cases, pValue: pValues[i]!, flagged };
    })
    .sort((x, y) => byName(x.kind, y.kind) || byName(x.name, y.name));
}
