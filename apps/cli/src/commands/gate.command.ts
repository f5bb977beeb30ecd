import type { GateQuery } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import { comparisonWithPseudonyms, gateReport } from '@tiebreak/stats';
import { EXIT } from '../exit-status';
import { FileTexts } from '../explaining/file-texts';
import type { ExplainedArena } from '../explaining/finding-links';
import { explainedArena, findingsOnFiles } from '../gating/gate-findings';
import type { GateResult } from '../gating/gate-result';
import { printGate } from '../gating/gate-text';
import { prepareOutputs, type OutputFlags } from '../gating/gate-outputs';
import { type JudgingOptions, takeJudgingOptions } from '../gating/judging-options';
import { pairOfFiles } from '../pair-texts';
import { reportOn, type SourceFlags } from '../report-source';

export type GateFlags = SourceFlags & GateQuery & OutputFlags & JudgingOptions & { config?: string };

const STATUS = { pass: EXIT.done, fail: EXIT.gateFailed, undecided: EXIT.undecided };

type Decided = GateResult & { explained?: ExplainedArena };

async function decide(files: string[], flags: GateFlags): Promise<Decided | undefined> {
  const { judging, rest } = takeJudgingOptions(flags);
  const { config, markdown, junit, json, ...query } = rest;
  if (config !== undefined && files.length === 0) {
    const { gateOnConfigFile } = await import('../gating/gate-on-config-file.js');
    const outputs = [markdown, junit].filter((path) => path !== undefined);
    return gateOnConfigFile(config, { ...judging, outputs, json }, query);
  }
  if (config !== undefined || (files.length === 0 && flags.arena === undefined)) {
    throw new InputError(
      'bad-source',
      'Name one source: files, an arena with --arena, or a config with --config.',
    );
  }
  const { wait, branch, ...given } = judging;
  if (wait === false || branch || Object.values(given).some((value) => value !== undefined)) {
    throw new InputError(
      'bad-source',
      '--fixed, --dry-run, --max-calls, --max-cost, --no-wait, --branch, --regenerate, --replace, --prune and --keep-human-votes are about judging, so they need --config.',
    );
  }
  async function ofFiles(): Promise<Decided> {
    const texts = new FileTexts(query);
    const { table, facts } = await pairOfFiles(files, query, texts);
    const report = gateReport(table, query, facts);
    return { ...report, ...(await findingsOnFiles(report, table, texts, query)) };
  }
  return reportOn(files, query, ofFiles, async (api, request) => {
    const report = await api.gate(request);
    const isLinked = markdown !== undefined && report.findings?.length;
    return isLinked
      ? { ...report, explained: await explainedArena(api, request.arena, request.query) }
      : report;
  });
}

export async function gate(files: string[], flags: GateFlags): Promise<void> {
  const writeOutputs = prepareOutputs(flags);
  const decided = await decide(files, flags);
  if (!decided) return;
  const { explained, ...result } = decided;
  // Logs are passed on. The JSON is for a program, which may need to know who voted.
  printGate(flags.json ? result : comparisonWithPseudonyms(result), flags);
  await writeOutputs(result, explained);
  process.exitCode = result.unfinished ? EXIT.unfinished : STATUS[result.gate];
}
