import { type DriftRequest, InputError, type JudgeDrift, type JudgeEntry } from '@tiebreak/contracts';
import { counted } from '@tiebreak/stats';
import { matchesGlob, suggest } from '@tiebreak/text';
import { loadConfig, type LoadedConfig } from '../config/load-config';
import type { ApiClient } from '../connection/api-client';
import { withApi } from '../connection/with-api';
import { EXIT } from '../exit-status';
import { attendInquiry } from '../running/attend-inquiry';
import { interruptible } from '../running/interruption';
import { describeDriftCheck } from '../terminal/drift-text';
import { printReport, wrap } from '../terminal/layout';
import { printNotice } from '../terminal/output';
import { describeEstimate, describeFailures } from '../terminal/sweep-text';

export interface DriftFlags extends Partial<
  Pick<DriftRequest, 'sample' | 'maxCalls' | 'maxCost' | 'maxFailureRate'>
> {
  config?: string;
  arena?: string;
  judge?: string[];
  dryRun?: boolean;
  wait?: boolean;
  json?: boolean;
}

const STATUS: Record<JudgeDrift['outcome'], number> = {
  steady: EXIT.done,
  drifted: EXIT.drifted,
  unchecked: EXIT.undecided,
  unfinished: EXIT.unfinished,
};

const STILL_RUNNING = { code: 'unfinished', message: 'The check has not ended.' };

/** Each takes the config's rubric along, since the arena keeps its own. */
function judgesOf({ setup: { judges = [], rubric } }: LoadedConfig): JudgeEntry[] {
  const withRubric = <Model extends Pick<JudgeEntry, 'rubric'>>(model: Model): Model => ({
    ...model,
    rubric: model.rubric ?? { ...rubric!, checks: [] },
  });
  return judges.map((judge) => {
    const { cascade } = judge;
    if (cascade) return { ...judge, cascade: [withRubric(cascade[0]), withRubric(cascade[1])] };
    return judge.rule ? judge : withRubric(judge);
  });
}

function chosen(judges: JudgeEntry[], wanted: string[] | undefined): JudgeEntry[] {
  const known = judges.map(({ name }) => name);
  const unknown = wanted?.find((glob) => !known.some((name) => matchesGlob(glob, name)));
  if (unknown !== undefined)
    throw new InputError('unknown-judge', `There is no judge "${unknown}". ${suggest(unknown, known)}`);
  return judges.filter(({ name }) => wanted?.some((glob) => matchesGlob(glob, name)) ?? true);
}

async function requestOf(api: ApiClient, arena: string, loaded: LoadedConfig | undefined, flags: DriftFlags) {
  const all = loaded
    ? judgesOf(loaded)
    : (await api.getSetup({ arena })).judges.map(({ settings }) => settings);
  const judges = chosen(all, flags.judge);
  const limits = loaded?.config.sweep;
  return {
    judges: loaded || flags.judge ? judges : undefined,
    sample: flags.sample,
    maxCalls: flags.maxCalls ?? limits?.maxCalls,
    maxCost: flags.maxCost ?? limits?.maxCost,
    maxFailureRate: flags.maxFailureRate ?? limits?.maxFailureRate,
    // A remote server has keys of its own.
    keys:
      api.local && !flags.dryRun
        ? loaded?.readKeys(
            judges.map(({ name }) => name),
            ['judges'],
          )
        : undefined,
  };
}

export async function checkDrift(flags: DriftFlags): Promise<void> {
  const loaded = flags.config === undefined ? undefined : loadConfig(flags.config);
  const arena = loaded?.config.arena ?? flags.arena;
  if (arena === undefined)
    throw new InputError('bad-source', 'Say whose judges to check, with --config or --arena.');
  await withApi(async (api) => {
    const body = await requestOf(api, arena, loaded, flags);
    if (flags.dryRun) {
      const calls = await api.estimateDriftCheck({ arena, body });
      const heading = `A check would take ${counted(calls.toMake, 'call')}. This dry run made none, and stored nothing.`;
      return printReport({ arena, calls }, () => describeEstimate(calls, heading), calls.warnings, flags);
    }
    const started = await api.startDriftCheck({ arena, body: { ...body, attended: true } });
    const run = started.runId;
    if (started.outcome !== 'running')
      printNotice(
        `The server has finished the check of ${new Date(started.startedAt).toLocaleString('en-US')}.`,
      );
    const { sweeps, result } = await interruptible((signal) =>
      attendInquiry(api, { arena, run }, body.keys, signal, flags.wait),
    );
    for (const note of sweeps.flatMap(describeFailures)) printNotice(wrap(`warning: ${note}`, '  '));
    const check = (await api.listDriftChecks({ arena, query: { run } }))[0]!;
    // After --no-wait the run goes on, and the next command fetches its result, even if it has one by now.
    const left = result?.unfinished?.code === 'awaiting-batches' ? result.unfinished : null;
    const outcome = left || check.outcome === 'running' ? 'unfinished' : check.outcome;
    const judges = left ? [] : check.judges;
    const stopped = judges.find((judge) => judge.outcome === 'unfinished')?.reason;
    const unfinished = outcome === 'unfinished' ? (stopped ?? result?.unfinished ?? STILL_RUNNING) : null;
    const report = { arena, ...check, outcome, judges, unfinished } as const;
    printReport(report, () => describeDriftCheck(report), [], flags);
    if (unfinished) printNotice(wrap(`Unfinished: ${unfinished.message} The same command resumes it.`));
    process.exitCode = STATUS[outcome];
  });
}
