import type { ExplainQuery } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import { explainQueryOf } from '@tiebreak/contracts/explain-query';
import { LIMITS } from '@tiebreak/contracts/limits';
import { compareReport, explainReport, explainSample, justifiedLosses } from '@tiebreak/stats';
import type { LoadedConfig } from '../config/load-config';
import { EXIT } from '../exit-status';
import type { ReasonsOrder } from '../explaining/ask-reasons';
import { FileTexts } from '../explaining/file-texts';
import { findingLinks, serverAddress } from '../explaining/finding-links';
import { checkWritable, writeOutput } from '../output-file';
import { pairOfFiles } from '../pair-texts';
import { type SourceFlags, sourceOf } from '../report-source';
import { type ExplainResult, explainTables, explainText } from '../terminal/explain-text';
import { printReport } from '../terminal/layout';
import { tablesAsMarkdown } from '../terminal/markdown';

export interface ExplainFlags extends SourceFlags, ExplainQuery {
  with?: string;
  config?: string;
  dryRun?: boolean;
  maxCalls?: number;
  maxCost?: number;
  markdown?: string;
}

function checkReasonFlags(files: string[], flags: ExplainFlags): void {
  const { with: judge, config, dryRun, maxCalls, maxCost } = flags;
  if (judge === undefined && (dryRun ?? maxCalls ?? maxCost) !== undefined)
    throw new InputError(
      'bad-usage',
      '--dry-run, --max-calls and --max-cost are about calls to a model, so they need --with JUDGE.',
    );
  if (judge !== undefined && files.length > 0 && config === undefined) {
    const message = `Files do not say how to call "${judge}". Add --config with a config that has this judge.`;
    throw new InputError('bad-usage', message);
  }
}

/** Finds a wrong name before any file is read. */
async function configOf({ config, with: judge }: ExplainFlags): Promise<LoadedConfig | undefined> {
  if (config === undefined) return undefined;
  const loaded = (await import('../config/load-config.js')).loadConfig(config);
  if (judge !== undefined) (await import('../explaining/ask-reasons.js')).judgeIn(loaded, judge);
  return loaded;
}

type Order = Omit<ReasonsOrder, 'arena' | 'query'> | undefined;

async function explainFiles(files: string[], flags: ExplainFlags, order: Order): Promise<ExplainResult> {
  const query = explainQueryOf(flags);
  const texts = new FileTexts(query);
  const { table, facts } = await pairOfFiles(files, flags, texts);
  const sample = explainSample(table, query, facts);
  const report = explainReport(sample, texts.of(sample, query.turn));
  if (!order) return report;
  const losses = justifiedLosses(
    compareReport(table, { ...query, regressions: LIMITS.listedRegressions }, facts),
  );
  const { withApi } = await import('../connection/with-api.js');
  const { askReasons } = await import('../explaining/ask-reasons.js');
  const { arena } = order.loaded!.config;
  return { ...report, ...(await withApi((api) => askReasons(api, { ...order, arena, query, losses }))) };
}

async function explainArena(arena: string, query: ExplainQuery, order: Order): Promise<ExplainResult> {
  const { withApi } = await import('../connection/with-api.js');
  if (!order) return withApi((api) => api.explain({ arena, query }), 'report');
  const { askReasons } = await import('../explaining/ask-reasons.js');
  return withApi(async (api) => ({
    ...(await api.explain({ arena, query })),
    ...(await askReasons(api, { ...order, arena, query })),
  }));
}

export async function explain(files: string[], flags: ExplainFlags): Promise<void> {
  const { with: judge, dryRun, maxCalls, maxCost, markdown } = flags;
  checkReasonFlags(files, flags);
  if (markdown !== undefined) checkWritable(markdown);
  const loaded = await configOf(flags);
  const ofConfig = files.length === 0 ? loaded?.config.arena : undefined;
  const { arena } = sourceOf(files, { ...flags, arena: flags.arena ?? ofConfig });
  const query = explainQueryOf(flags);
  const linkOf = findingLinks(serverAddress(), arena === undefined ? undefined : { arena, query });
  const order = judge === undefined ? undefined : { judge, loaded, dryRun, maxCalls, maxCost };
  const result = await (arena === undefined
    ? explainFiles(files, flags, order)
    : explainArena(arena, query, order));

  const unfinished = result.reasons?.unfinished ?? null;
  const resumes = unfinished && {
    ...unfinished,
    message: `${unfinished.message} The same command resumes it.`,
  };
  printReport(
    order ? { ...result, unfinished } : result,
    () => explainText(result, linkOf),
    [...result.warnings, ...(resumes ? [resumes] : [])],
    flags,
  );
  if (markdown !== undefined) writeOutput(markdown, tablesAsMarkdown(explainTables(result)));
  if (unfinished) process.exitCode = EXIT.unfinished;
}
