import { loadConfig, loadConfigObject } from '../config/load-config';
import { ObjectSource } from '../config/object-source';
import type { ApiClient } from '../connection/api-client';
import { gateOnConfig } from '../gating/gate-on-config';
import { prepareOutputs } from '../gating/gate-outputs';
import { takeJudgingOptions } from '../gating/judging-options';
import { runConfig } from '../running/run-config';
import type { Operation } from './messages';
import { gateCallOptionsSchema, runOptionsSchema } from './options.schema';

type Work = (api: ApiClient, signal: AbortSignal) => Promise<object>;

const load = (config: unknown) =>
  typeof config === 'string' ? loadConfig(config) : loadConfigObject(config);

function runWork(config: unknown, given: ObjectSource): Work {
  const options = given.parse(runOptionsSchema);
  const loaded = load(config);
  return (api, signal) => runConfig(api, loaded, options, signal);
}

function gateWork(config: unknown, given: ObjectSource): Work {
  const options = given.parse(gateCallOptionsSchema);
  const { judging, rest } = takeJudgingOptions(options);
  const { markdown, junit, ...query } = rest;
  const outputs = [markdown, junit].filter((path) => path !== undefined);
  const writeOutputs = prepareOutputs(options);
  const work = gateOnConfig(load(config), { ...judging, outputs }, query);
  return async (api, signal) => {
    const result = await work(api, signal);
    if (!('runId' in result)) return result.estimate;
    await writeOutputs(result);
    return result;
  };
}

/** Checks a call's arguments before any store is opened. What it returns does the work. */
export const workOf = (operation: Operation, config: unknown, options: unknown): Work =>
  ({ run: runWork, gate: gateWork })[operation](config, new ObjectSource('options', options));
