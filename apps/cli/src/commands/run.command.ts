import type { Config } from '@tiebreak/contracts';
import { describeSavings, newestSteps, nextSteps } from '@tiebreak/stats';
import { loadConfig } from '../config/load-config';
import { withApi } from '../connection/with-api';
import { EXIT } from '../exit-status';
import type { RunOptions } from '../running/import-config';
import { interruptible } from '../running/interruption';
import { runConfig } from '../running/run-config';
import type { RunReport } from '../running/run-report';
import { printAgree } from '../terminal/agree-text';
import { describePassRates } from '../terminal/checks-text';
import { printCompare } from '../terminal/compare-text';
import { printReport, wrap } from '../terminal/layout';
import { printJson, printNotice, printResult } from '../terminal/output';
import { printRank } from '../terminal/rank-text';
import { describeDryRun, describeLocalResponses } from '../terminal/run-text';
import { describeNextSteps } from '../terminal/step-commands';
import { describeCalls, describeGoal } from '../terminal/sweep-text';

export interface RunFlags extends RunOptions {
  sample?: number;
  json?: boolean;
}

const STRICTER_RULE = 'The rule for stopping is stricter than the ranking below, which has a clear leader.';

export async function run(path: string, flags: RunFlags): Promise<void> {
  const loaded = loadConfig(path);
  await withApi(async (api) => {
    const report = await interruptible((signal) => runConfig(api, loaded, flags, signal));
    if (!('runId' in report))
      return printReport(report, () => describeDryRun(report), report.calls.warnings, flags);
    if (flags.json) printJson(report);
    else printRun(report, path, loaded.config, flags);
    if (report.unfinished) {
      printNotice(wrap(`Unfinished: ${report.unfinished.message} The same command resumes it.`));
      process.exitCode = EXIT.unfinished;
    }
  });
}

function printRun(report: RunReport, path: string, config: Config, flags: RunFlags): void {
  const { arena, runId, branch, calls, commands, savings, goal, rank, agree, compare, checks } = report;
  const options = { warned: new Set(report.warnings.map(({ message }) => message)) };
  const heading = (title: string) => printResult(`\n${title}\n${'─'.repeat(title.length)}`);
  const summary = [
    describeLocalResponses(commands),
    describeCalls(calls),
    savings && describeSavings(savings, calls.cost),
    describeGoal({ goal, options: config.sweep }),
    // The ranking would seem to contradict that.
    config.sweep.pairs === 'best' &&
      goal?.settled === false &&
      rank.ratings[0]?.worstRank === 1 &&
      STRICTER_RULE,
  ];
  printResult(wrap(summary.filter(Boolean).join(' ')));
  // The few votes so far would only mislead.
  if (report.unfinished?.code === 'awaiting-batches') return;
  if (rank.counts.verdicts > 0) {
    heading('Ranking');
    printRank(rank, options);
    heading('Agreement');
    printAgree(agree, options);
  }
  if (rank.counts.verdicts > 0 && compare.steps.length > 0) {
    heading('Net improvement');
    printCompare(compare, options);
  }
  if (checks.length > 0) {
    heading('Checks');
    printResult(describePassRates(checks));
  }
  heading('Next');
  const facts = {
    unfinished: report.unfinished?.code,
    sampled: flags.sample !== undefined,
    hasJudges: config.judges.length > 0,
  };
  const steps = nextSteps({ rank, agree, comparisons: newestSteps(compare), run: facts });
  const place = { arena, config: path, runId, branch: branch ?? undefined };
  printResult(describeNextSteps(steps, place, compare.steps.at(-1)));
}
