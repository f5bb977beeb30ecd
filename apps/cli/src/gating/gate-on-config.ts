import { type GateQuery, type GateSetting, InputError, type SweepEstimate } from '@tiebreak/contracts';
import { counted, lookAlike, pairNames, plannedMargin } from '@tiebreak/stats';
import { loadConfig } from '../config/load-config';
import { arenaPath } from '../connection/api-client';
import { withApi } from '../connection/with-api';
import { ConfigRun } from '../running/config-run';
import { interruptible } from '../running/interruption';
import { describeImport } from '../terminal/import-text';
import { joinBlocks, printReport, wrap } from '../terminal/layout';
import { printNotice } from '../terminal/output';
import { describeEstimate } from '../terminal/sweep-text';
import { ConfigGate } from './config-gate';
import type { GateResult } from './gate-text';

export interface ConfigFlags {
  config: string;
  fixed?: boolean;
  dryRun?: boolean;
  replace?: boolean;
  json?: boolean;
}

function printPlan(
  arena: string,
  calls: SweepEstimate,
  cases: number,
  query: GateQuery,
  flags: ConfigFlags,
): void {
  const plan = plannedMargin(cases, query);
  const smallestMargin = flags.fixed ? plan.fixed : plan.sequential;
  const advice = [
    `The smallest margin that ${counted(cases, 'case')} can be expected to settle is ${smallestMargin}`,
    flags.fixed ? '.' : `, or ${plan.fixed} with --fixed. An early stop would save some of the calls.`,
    query.controls !== false &&
      ' Before a pass that is not also better, each model judge gets 20 more, as controls.',
    smallestMargin > plan.margin &&
      ` At a margin of ${plan.margin}, two equally good versions will often end undecided: add cases, raise --margin, or choose --on-undecided.`,
  ];
  const text = () => joinBlocks(describeEstimate(calls), wrap(advice.filter(Boolean).join('')));
  printReport({ arena, calls, cases, margin: plan.margin, smallestMargin }, text, calls.warnings, flags);
}

/** Undefined after a dry run. */
export function gateOnConfig(flags: ConfigFlags, query: GateQuery): Promise<GateResult | undefined> {
  const { dryRun, replace } = flags;
  // Whoever names this flag wants each category judged whole.
  const fixed = flags.fixed ?? query.failOnCategory === true;
  const loaded = loadConfig(flags.config);
  const { config } = loaded;
  if (config.judges.length === 0) {
    const cure = `Add one, or gate on the stored votes with --arena.`;
    throw new InputError('no-judges', `${flags.config} names no judge. ${cure}`);
  }
  const sweep = {
    contestants: pairNames(query),
    options: { ...config.sweep, pairs: 'all' as const, baseline: undefined },
  };

  return withApi((api) =>
    interruptible(async (signal) => {
      const run = new ConfigRun(api, loaded, signal);
      const imported = await run.load({ dryRun, replace, sweep });
      for (const { message } of imported.warnings) printNotice(`warning: ${message}`);
      const { estimate, sweep: scope } = imported;
      if (estimate)
        return void printPlan(config.arena, estimate, scope.cases.length, query, { ...flags, fixed });
      printNotice(describeImport(imported));
      const setting = await api.get<GateSetting>(arenaPath(config.arena, '/gate-setting'));
      if (setting.hasHiddenCases && !query.includeHidden) run.withholdProviderMessages();
      const hasRequiredChecks = setting.hasRequiredChecks || config.checks.some(({ required }) => required);
      // Contestants that a config lists side by side are meant to be two.
      const listed = config.contestants.map(({ name }) => name);
      const alike = listed.filter((name) => sweep.contestants.some((own) => lookAlike(name, own)));
      const apart = [...(query.apart ?? []), ...alike];
      const gate = new ConfigGate(api, run, config, {
        scope,
        query: { maxFailureRate: config.sweep.maxFailureRate, ...query, apart },
        needsAllResponses: hasRequiredChecks || query.minPassRate !== undefined,
      });
      return !fixed && (await gate.hasWorkToSave()) ? gate.judgeUntilKnown() : gate.judgeAll();
    }),
  );
}
