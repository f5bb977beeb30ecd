import { type GateQuery, type GateRunQuery, InputError } from '@tiebreak/contracts';
import { asksForEveryCase, isWorthStoppingEarly } from '@tiebreak/scheduling';
import { counted, lookAlike, pairNames, plannedMargin } from '@tiebreak/stats';
import type { LoadedConfig } from '../config/load-config';
import type { ApiClient } from '../connection/api-client';
import { UnfinishedError } from '../connection/unfinished-error';
import { attendRun, type EndedRun } from '../running/attend-run';
import { dryRunOf } from '../running/dry-run';
import { importConfig, type ImportedConfig } from '../running/import-config';
import type { RunEstimate } from '../running/run-report';
import { describeRunStart, isNotInConfig } from '../terminal/import-text';
import { printNotice } from '../terminal/output';
import { describeFailures } from '../terminal/sweep-text';
import { findingsOnRun } from './gate-findings';
import type { ConfigGateResult, GateEstimate } from './gate-result';
import type { JudgingOptions } from './judging-options';

/** What a dry run finds, and what to make of it. */
export interface GatePlan {
  estimate: GateEstimate;
  advice: string;
}

function planOf(
  { groupSizes = [] }: ImportedConfig,
  dryRun: RunEstimate,
  query: GateQuery,
  fixed: boolean,
): GatePlan {
  const plan = plannedMargin(groupSizes, query);
  const cases = groupSizes.reduce((sum, size) => sum + size, 0);
  const groups = groupSizes.length;
  const smallestMargin = fixed ? plan.fixed : plan.sequential;
  const margin = plan.margin === 'auto' ? smallestMargin : plan.margin;
  const mayUseCascade = dryRun.calls.savings.options.some(
    ({ saving, saves }) => saving === 'cascade' && saves,
  );
  const advice = [
    `The smallest margin that ${counted(cases, 'case')}${groups < cases ? ` in ${counted(groups, 'group')}` : ''} can be expected to settle is ${smallestMargin}`,
    fixed ? '.' : `, or ${plan.fixed} with --fixed. An early stop would save some of the calls.`,
    !fixed &&
      mayUseCascade &&
      ' A cascade widens the interval, so a gate takes more cases with it, and may save far less than is shown.',
    query.controls !== false &&
      ' If the candidate passes without being better, each model judge gets 20 more calls, which test the judge.',
    smallestMargin > margin &&
      ` At a margin of ${margin}, two equally good versions will often end undecided: add cases, use --margin auto, or choose --on-undecided.`,
  ];
  return {
    estimate: { ...dryRun, cases, groups, margin, smallestMargin },
    advice: advice.filter(Boolean).join(''),
  };
}

function resultOf(
  arena: string,
  { branch, warnings: ofImport }: ImportedConfig,
  { id, gate, saved, savings, unfinished, sweeps, calls, commands, localWarnings }: EndedRun,
): ConfigGateResult {
  if (!gate) throw new UnfinishedError(unfinished!.message);
  const failures = sweeps.flatMap(describeFailures).map((message) => ({ code: 'failed-calls', message }));
  const warnings = [
    ...gate.warnings,
    ...ofImport.filter(isNotInConfig),
    ...failures,
    ...sweeps.flatMap((sweep) => sweep.warnings),
  ];
  return {
    ...gate,
    warnings,
    arena,
    runId: id,
    branch: branch ?? null,
    calls,
    commands,
    saved,
    savings,
    localWarnings,
  };
}

/** Checks the config before any store is opened. What it returns does the work. */
export function gateOnConfig(loaded: LoadedConfig, options: JudgingOptions, query: GateQuery) {
  const { config } = loaded;
  if (config.judges.length === 0) {
    const cure = `Add one, or gate on the stored votes with --arena.`;
    throw new InputError('no-judges', `${loaded.name} names no judge. ${cure}`);
  }
  const sweep = {
    contestants: pairNames(query),
    cases: config.onlyCases,
    options: { ...config.sweep, pairs: 'all' as const, baseline: undefined },
  };

  // Contestants that a config lists side by side are meant to be two.
  const listed = config.contestants.map(({ name }) => name);
  const alike = listed.filter((name) => sweep.contestants.some((own) => lookAlike(name, own)));
  const gate: GateRunQuery = { ...query, fixed: options.fixed, apart: [...(query.apart ?? []), ...alike] };

  return async (api: ApiClient, signal: AbortSignal): Promise<ConfigGateResult | GatePlan> => {
    const imported = await importConfig(api, loaded, { ...options, sweep, gate });
    const { estimate, groupSizes = [] } = imported;
    // The gate's own report tells what is not in the config.
    for (const warning of imported.warnings)
      if (estimate || !isNotInConfig(warning)) printNotice(`warning: ${warning.message}`);
    if (estimate) {
      const runsCommands = loaded.locals.some(({ name }) => sweep.contestants.includes(name));
      const fixed = asksForEveryCase(gate) || !isWorthStoppingEarly(groupSizes, estimate, runsCommands);
      return planOf(imported, await dryRunOf(loaded, imported, estimate), query, fixed);
    }
    printNotice(describeRunStart(imported));
    const result = resultOf(config.arena, imported, await attendRun(api, loaded, imported, signal));
    return { ...result, ...(await findingsOnRun(api, result, query)) };
  };
}
