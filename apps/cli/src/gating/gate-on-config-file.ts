import type { GateQuery } from '@tiebreak/contracts';
import { loadConfig } from '../config/load-config';
import { withApi } from '../connection/with-api';
import { interruptible } from '../running/interruption';
import { joinBlocks, type PrintOptions, printReport, wrap } from '../terminal/layout';
import { describeDryRun } from '../terminal/run-text';
import { gateOnConfig } from './gate-on-config';
import type { GateResult } from './gate-result';
import type { JudgingOptions } from './judging-options';

/** `gate --config`. Undefined after a dry run, which it prints. */
export function gateOnConfigFile(
  path: string,
  flags: JudgingOptions & PrintOptions,
  query: GateQuery,
): Promise<GateResult | undefined> {
  const work = gateOnConfig(loadConfig(path), flags, query);
  return withApi(async (api) => {
    const result = await interruptible((signal) => work(api, signal));
    if ('runId' in result) return result;
    const { estimate, advice } = result;
    const text = () => joinBlocks(describeDryRun(estimate), wrap(advice));
    return void printReport(estimate, text, estimate.calls.warnings, flags);
  });
}
