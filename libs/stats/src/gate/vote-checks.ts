import { type CaseGain, weighCases } from '../improvement/case-gains';
import type { Comparison } from '../improvement/comparison';
import type { Pairing } from '../improvement/pairing';
import { formatPercent } from '../wording';
import {
  type Certifiers,
  decide,
  type GateCheck,
  type GateOutcome,
  type GateRules,
  withheld,
} from './gate-rule';
import { type Losses, worstCaseOf } from './missing-evidence';
import { netCheck, noVerdictCheck } from './net-check';
import { describeParts, partChecks } from './part-checks';
import { type Part, partsOf } from './parts';

/**
 * The gains on which a pass must hold too: with all that is missing as losses, and the same from the voters that
 * can tell, if there are any. These can withhold a pass, and never fail a gate.
 */
export function stricterGains(
  pairing: Pairing,
  rules: GateRules,
): { assumed: CaseGain[]; certified?: CaseGain[] } {
  const { hasVoter } = rules.certifiers;
  const worstCase = worstCaseOf(pairing, rules);
  const hasCertifier = pairing.records({ hasVoter }).some(({ opinion }) => opinion);
  return {
    assumed: weighCases(worstCase()),
    ...(hasCertifier && { certified: weighCases(worstCase(hasVoter)) }),
  };
}

/** `assumed` and `assumedParts` are with all that is missing counted as the candidate's losses. */
function missingEvidenceCheck(
  outcome: GateOutcome,
  assumed: GateOutcome,
  parts: Part[],
  assumedParts: Part[],
  { failureRate }: Losses,
): GateCheck[] {
  const name = 'missing-evidence';
  if (outcome === 'fail' || parts.some(({ flagged }) => flagged)) return [];
  const share = failureRate > 0 ? formatPercent(failureRate) : 'part';
  const premise = `If the ${share} of the evidence that is missing counts as the candidate's losses,`;
  const flagged = assumedParts.filter((part) => part.flagged);
  if (flagged.length > 0)
    return [withheld(name, `${premise} it is clearly worse ${describeParts(flagged)}.`)];
  if (assumed === 'fail') return [withheld(name, `${premise} the gate fails.`)];
  if (outcome !== 'pass' || failureRate === 0) return [];
  return [
    {
      name,
      outcome: assumed,
      message: `${premise} the net ${assumed === 'pass' ? 'still passes' : 'no longer passes'}.`,
    },
  ];
}

/** `certified` is the outcome from the voters that can tell, if there are any. */
function certificationCheck(
  outcome: GateOutcome,
  certified: GateOutcome | undefined,
  { doubt }: Certifiers,
): GateCheck[] {
  const name = 'voters-can-tell';
  if (doubt === null || outcome === 'fail') return [];
  const premise = `A voter that cannot tell the two apart certifies nothing: ${doubt}.`;
  if (!certified) return [withheld(name, `${premise} There is no other voter.`)];
  if (certified === 'fail') return [withheld(name, `${premise} By the other voters, the gate fails.`)];
  const rest =
    certified === 'pass' ? 'The other voters are enough for a pass.' : 'The other voters do not give a pass.';
  return [{ name, outcome: certified, message: `${premise} ${rest}` }];
}

interface Votes {
  pairing: Pairing;
  other: Pairing | undefined;
  comparison: Comparison;
  parts: Part[];
  losses: Losses;
}

/** Every check that rests on the votes, with the net improvement first. */
export function voteChecks(
  { pairing, other, comparison, parts, losses }: Votes,
  rules: GateRules,
): GateCheck[] {
  const { query, requirement, certifiers } = rules;
  const outcomeOf = (gains: CaseGain[]) => decide(gains, pairing, rules).outcome;
  const outcome = outcomeOf(pairing.gains);
  const { assumed, certified } = stricterGains(pairing, rules);
  const assumedParts = partsOf({ pairing, other, query }, worstCaseOf(pairing.over('ended'), rules));
  const hasNet = comparison.net !== null;
  return [
    hasNet ? netCheck(comparison, requirement, outcome) : noVerdictCheck(pairing, query),
    ...partChecks(parts, comparison),
    // With no verdict the pass is withheld anyway, and these figures would read as a measured loss.
    ...(hasNet ? missingEvidenceCheck(outcome, outcomeOf(assumed), parts, assumedParts, losses) : []),
    ...certificationCheck(outcome, certified && outcomeOf(certified), certifiers),
  ];
}
