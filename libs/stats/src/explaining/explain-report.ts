import type { Warning } from '@tiebreak/contracts';
import { weightedMean } from '../improvement/interval-method';
import type { Basis } from '../improvement/pairing';
import type { VoterSummary } from '../verdicts/electorate';
import type { Counts } from '../verdicts/evidence';
import { counted, formatCount, formatSignedPercent } from '../wording';
import type { ExplainSample } from './explain-sample';
import { featureSetsOf, type TextsByCase } from './feature-sets';
import { type Finding, findingsOf } from './findings';
import { screen, type Tried } from './screening';

export interface ExplainReport {
  summary: string;
  baseline: string;
  candidate: string;
  basis: Basis;
  /** On all the `cases`. Null if there are none. */
  net: number | null;
  cases: number;
  groups: number;
  /** Strongest first, but for checks that a judge votes by, and at most ten. They are associations. */
  findings: Finding[];
  /** How many distinct features were tested. */
  tried: Tried;
  /** The cases in which words were looked for, and the hidden ones, in which they never are. */
  texts: { searched: number; hidden: number };
  voters: VoterSummary;
  counts: Counts;
  warnings: Warning[];
}

function summaryOf(report: Omit<ExplainReport, 'summary'>): string {
  const { baseline, candidate, net, cases, findings, tried } = report;
  if (net === null) return `No case compares ${candidate} with ${baseline}, so there is nothing to explain.`;
  const result = `${candidate} has a net of ${formatSignedPercent(net)} against ${baseline} on ${counted(cases, 'case')}.`;
  const total = tried.facts + tried.words;
  if (total === 0) return `${result} No feature sets enough of them apart to be tested.`;
  const among = `Of ${counted(total, 'feature')} tried`;
  if (findings.length === 0) return `${result} ${among}, none stands out from chance.`;
  const hurting = findings.filter(({ effect }) => effect === 'hurts').length;
  const parts = (
    [
      [hurting, 'worse'],
      [findings.length - hurting, 'better'],
    ] as const
  )
    .filter(([count]) => count > 0)
    .map(([count, result]) => `${formatCount(count)} ${count === 1 ? 'goes' : 'go'} with a ${result} result`);
  return `${result} ${among}, ${parts.join(' and ')}.`;
}

function textWarnings(cases: number, { searched, hidden }: ExplainReport['texts']): Warning[] {
  const unread = cases - hidden - searched;
  const message = `No words were tried on ${counted(unread, 'public case')}, whose prompts and responses were not at hand.`;
  return unread > 0 ? [{ code: 'texts-missing', message }] : [];
}

/** What the cases on which a candidate does worse, or better, have in common. */
export function explainReport(sample: ExplainSample, texts: TextsByCase): ExplainReport {
  const { baseline, candidate, basis, cases, voters, counts } = sample;
  const { leads, tried } = screen(cases, featureSetsOf(sample, texts));
  const keys = cases.flatMap(({ key }) => key ?? []);
  const hasText = (key: string) => Object.values(texts.get(key) ?? {}).some((text) => text !== undefined);
  const read = { searched: keys.filter(hasText).length, hidden: cases.length - keys.length };
  const report = {
    baseline,
    candidate,
    basis,
    net: cases.length > 0 ? weightedMean(cases, ({ gain }) => gain) : null,
    cases: cases.length,
    groups: new Set(cases.map(({ group }) => group)).size,
    findings: findingsOf(leads, cases),
    tried,
    texts: read,
    voters,
    counts,
    warnings: [...sample.warnings, ...textWarnings(cases.length, read)],
  };
  return { summary: summaryOf(report), ...report };
}
