import type { GateQuery, Warning } from '@tiebreak/contracts';
import type { Finding } from '../explaining/findings';
import { areIdentical } from '../improvement/answers';
import { allowanceOf } from '../improvement/best-of-many';
import { withFlag } from '../improvement/breakdowns';
import { caseName } from '../improvement/case-names';
import type { BrokenCheck } from '../improvement/check-regressions';
import { namedPair } from '../improvement/compare-report';
import { type Comparison, comparisonOf } from '../improvement/comparison';
import { summaryOf } from '../improvement/comparison-summary';
import { type PairFacts, pairingOf, type PairingOptions } from '../improvement/pairing';
import { withoutHiddenText } from '../improvement/regressions';
import type { VoteTable } from '../table/vote-table';
import { isWide } from '../verdicts/changed-battles';
import { refuseMixedRevisions, refuseSecondSpellings } from './ambiguity';
import { certifiersOf, controlsCheck } from './certification';
import { casesToAdd, stopOf, whySequenceGoesOn } from './early-stop';
import type { GateCheck, GateOutcome, GateRules, Requirement } from './gate-rule';
import { limitChecks } from './limits';
import { baselineWarnings, type Losses, lossesOf, whyTooMuchIsLost } from './missing-evidence';
import { describeAutoMargin, IDENTICAL, settlingMargin } from './net-check';
import { partAuditCheck, uncategorisedCheck, unseenPartsCheck } from './part-checks';
import { type Part, partsOf } from './parts';
import { responseChecks } from './response-checks';
import { skippedControlsCheck, skippedResponsesCheck, underTerms } from './run-terms';
import { voteChecks } from './vote-checks';

export interface GateReport extends Comparison, Losses {
  /** After `onUndecided`. Always undecided while the work is `unfinished`. */
  gate: GateOutcome;
  reason: string;
  require: Requirement;
  /** The net improvement first. Their outcomes are those of the evidence, whatever `onUndecided` says. */
  checks: GateCheck[];
  parts: Part[];
  /** The checks on responses that fail the gate. */
  brokenChecks: BrokenCheck[];
  /** If the net improvement is undecided, the smallest margin that would decide it. */
  smallestMargin: number | null;
  /** Why the evidence is not fit to decide on. */
  unfinished: Warning | null;
  /** What an early stop must still judge before it may pass. */
  casesToAdd: string[];
  /** It would pass without being better, which takes judges that can tell good from bad. */
  needsControls: boolean;
  /**
   * Those of `explain`, which the command line and the API add to a decided gate. Null if it is unfinished, or they
   * could not be made. A run does not store them, since they quote cases that may be hidden or deleted later.
   */
  findings?: Finding[] | null;
}

/** So clear that it may end a run at any look. Fifty looks add at most half a point to the false fails. */
const BEYOND_DOUBT = 0.0001;

/** Parts are otherwise tested once, when the net has its answer. More judged cases would not change the humans'. */
const failsAtAnyTime = ({ kind, flagged, pValue }: Part) =>
  flagged && (kind === 'humans' || pValue < BEYOND_DOUBT);

function conclusionOf(checks: GateCheck[], onUndecided: GateQuery['onUndecided']) {
  const deciding = (['fail', 'undecided', 'pass'] as const).find((outcome) =>
    checks.some((check) => check.outcome === outcome),
  )!;
  const own = deciding === 'pass' ? checks.slice(0, 1) : checks.filter(({ outcome }) => outcome === deciding);
  const reason = own.map(({ message }) => message).join(' ');
  const isWithheld = onUndecided === 'pass' && checks.some(({ withheld }) => withheld);
  if (deciding !== 'undecided' || !onUndecided || isWithheld) return { gate: deciding, reason };
  return { gate: onUndecided, reason: `${reason} An undecided gate was set to ${onUndecided}.` };
}

/** The comparison as a gate shows it: a category has regressed exactly if it fails the gate. */
function shownComparison(
  comparison: Comparison,
  parts: Part[],
  query: GateQuery,
  isOpen: boolean,
): Comparison {
  const byName = new Map(
    parts.filter(({ kind, by }) => kind === 'category' && !by).map((part) => [part.name, part]),
  );
  const categories = comparison.categories.map((row) => {
    const part = byName.get(row.name);
    return part ? withFlag(row, part.flagged, part.pValue) : row;
  });
  // Advice to add cases would only confuse beside a gate that has its answer.
  const advice = isOpen ? {} : { casesNeeded: null, needsRaters: false };
  const summary = [
    summaryOf({ ...comparison, categories, ...advice }),
    ...describeAutoMargin(comparison, query),
  ].join(' ');
  const { regressions } = comparison;
  return {
    ...comparison,
    summary,
    categories,
    regressions: query.includeHidden ? regressions : regressions.map(withoutHiddenText),
  };
}

/** A comparison, and whether it lets the candidate through. */
export function gateReport(table: VoteTable, query: GateQuery, facts: PairFacts = {}): GateReport {
  const terms = facts.terms ?? table.terms;
  if (!terms) return gateOnVotes(table, query, facts);
  const report = gateOnVotes(table, ...underTerms(terms, query, facts));
  const { unfinished } = terms;
  return unfinished ? { ...report, gate: 'undecided', reason: unfinished.message, unfinished } : report;
}

function gateOnVotes(table: VoteTable, query: GateQuery, facts: PairFacts): GateReport {
  const { require: requirement = 'not-worse', onUndecided } = query;
  const pair = namedPair(table, query);
  const pairingWith = (options: PairingOptions) =>
    pairingOf(table, query, pair, facts, { ...options, forGate: true });
  const uncut = pairingWith({});
  const [ended, all] = [uncut.over('ended'), uncut.over('all')];
  refuseSecondSpellings(table, query);
  refuseMixedRevisions(all, query);

  const controls =
    query.controls === false ? [] : controlsCheck(ended, [...table.controls, ...(facts.controls ?? [])]);
  const rules: GateRules = {
    query,
    facts,
    requirement,
    certifiers: certifiersOf(ended),
    allowance: allowanceOf(uncut, query, facts),
  };
  const stopAfter = stopOf(uncut, rules, controls);
  // What was judged ahead stays out of the net, so that it does not depend on how far that went.
  const pairing = stopAfter ? pairingWith({ stopAfter }) : uncut;
  const comparison = comparisonOf(pairing, query, facts);
  const losses = lossesOf(ended, rules);
  const otherBasis = pairing.basis === 'direct' ? 'common-opponents' : 'direct';
  const other =
    facts.scope || pairing.progress || table.contestants.length < 3
      ? undefined
      : pairingWith({ basis: otherBasis });
  const parts = partsOf({ pairing, other, query });
  const { brokenChecks, checks: onResponses } = responseChecks(all, query);

  const isIdentical = requirement === 'not-worse' && losses.failureRate === 0 && areIdentical(all);
  const checks = [
    ...(isIdentical ? [IDENTICAL] : voteChecks({ pairing, other, comparison, parts, losses }, rules)),
    ...uncategorisedCheck(comparison, query),
    ...(isIdentical ? [] : unseenPartsCheck(ended, query)),
    ...partAuditCheck(ended, query),
    ...onResponses,
    ...limitChecks(ended, comparison.changes, query),
  ];
  const wouldPass = conclusionOf(checks, onUndecided).gate === 'pass';
  const restsOnTies = wouldPass && !isIdentical && comparison.decision !== 'better';
  if (wouldPass) checks.push(...skippedResponsesCheck(query, facts));
  if (restsOnTies && query.controls !== false)
    checks.push(...(controls.length > 0 ? controls : skippedControlsCheck(ended, facts)));

  const failed = checks.filter(({ outcome }) => outcome === 'fail');
  const toAdd = stopAfter && failed.length === 0 && !isIdentical ? casesToAdd(pairing, query) : [];
  const hasAnswer =
    stopAfter !== undefined ||
    isIdentical ||
    brokenChecks.some(({ required }) => required) ||
    parts.some(failsAtAnyTime);
  const unfinished =
    whyTooMuchIsLost(losses, query, comparison.cascades) ?? whySequenceGoesOn(pairing, hasAnswer, toAdd);
  const smallestMargin = checks[0]!.outcome === 'undecided' ? settlingMargin(comparison, requirement) : null;
  return {
    ...(unfinished ? { gate: 'undecided', reason: unfinished.message } : conclusionOf(checks, onUndecided)),
    ...shownComparison(comparison, parts, query, smallestMargin !== null && failed.length === 0),
    warnings: [...comparison.warnings, ...baselineWarnings(losses, query)],
    require: requirement,
    checks,
    // A withheld figure is still tested, since evidence against the candidate is never dropped.
    parts: parts.filter(
      ({ kind, flagged }) => kind !== 'corrected' || flagged || !isWide(comparison.sampleGap),
    ),
    brokenChecks,
    smallestMargin,
    ...losses,
    unfinished,
    casesToAdd: toAdd.map((index) => caseName(table, index)),
    needsControls: restsOnTies && query.controls !== false && !unfinished,
  };
}
