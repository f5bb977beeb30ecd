// Runs a sample's config as `tiebreak run` does, but through the API, which takes no new process.
import type { sampleArena } from './sample-arena';
import type { Server } from './serve';
import { until } from './until';
import { caseOf, importRows } from './voting';

type Sample = Pick<ReturnType<typeof sampleArena>, 'rows' | 'settings'>;

interface Flags {
  sample?: number;
  replace?: boolean;
  /** False leaves a run that only waits for batches to the server. */
  wait?: boolean;
  /** The code of the reason for which the run must end unfinished. Without one, it must finish. */
  stopsFor?: string;
}

/** Well within the silence after which a server gives a run up. */
const ATTEND_MS = 4000;

const caseRow = ({ case: key, prompt, context, ...labels }) => ({
  ...caseOf(key, prompt, { context }),
  ...labels,
});
const responseRow = ({ response, ...labels }) => ({ ...labels, content: response });

/** For samples with plain texts and no local command. It reads `rows` and `settings` as they are now. */
export function apiRuns(suite: { server: Server }) {
  async function call(path: string, body?: object) {
    const answer = await suite.server.api(path, body);
    if (answer.status >= 300) throw new Error(`${path}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  function send({ rows, settings }: Sample, { sample, replace }: Flags, dryRun?: boolean) {
    const { arena, rubric, contestants = [], judges, sweep, failedResponses, selfNaming } = settings as never;
    const header = {
      setup: { rubric, contestants, judges, settings: { failedResponses, selfNaming } },
      sweep: { options: sweep, sample },
      run: { local: { contestants: [], checks: [] } },
      replace,
      dryRun,
    };
    const responses = settings.responses ? rows.responses.map(responseRow) : [];
    return importRows(suite.server, arena, { cases: rows.cases.map(caseRow), responses }, header);
  }

  async function follow(arena: string, runId: number, wait: boolean) {
    const advance = (body: object) => call(`arenas/${arena}/runs/${runId}/advance`, body);
    let run = await advance({});
    while (run.step) {
      const { sweep, number } = run.step;
      if (sweep) {
        await until('the sweep stops', async () => {
          const { status, working, awaitsBatches } = await call(`arenas/${arena}/sweeps/${sweep.id}`);
          return (status !== 'running' && !working) || (awaitsBatches && !wait);
        });
      }
      run = await advance({ done: number, detach: !wait });
    }
    return run;
  }

  async function runByApi(sample: Sample, flags: Flags = {}) {
    const { arena, runId } = await send(sample, flags);
    const attend = () => void call(`arenas/${arena}/runs/${runId}/attendance`, {}).catch(() => undefined);
    const attending = setInterval(attend, ATTEND_MS);
    const { calls, sweeps, result } = await follow(arena, runId, flags.wait ?? true).finally(() =>
      clearInterval(attending),
    );
    if (result.unfinished?.code !== flags.stopsFor)
      throw new Error(`The run ended with ${JSON.stringify(result.unfinished)}, not ${flags.stopsFor}.`);
    return {
      runId,
      calls,
      savings: result.savings,
      callers: sweeps.flatMap(({ callers }) => callers),
      warnings: sweeps.flatMap(({ warnings }) => warnings),
      goal: sweeps.at(-1)?.goal,
      /** A report on this run's own rows. */
      report: (name: string) => call(`arenas/${arena}/reports/${name}?run=${runId}`),
    };
  }

  /** The `calls` of a dry run. */
  const estimate = async (sample: Sample, flags: Flags = {}) => (await send(sample, flags, true)).estimate;

  return { runByApi, estimate };
}
