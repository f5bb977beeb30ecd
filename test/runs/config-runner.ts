// Runs configs as the command line does, but through the API of a running server, which takes no new process.
import type { sampleArena } from '../kit/sample-arena';
import type { Server } from '../kit/serve';
import { transfersWith } from '../kit/transfers';
import { until } from '../kit/until';

export interface TestConfig {
  setup?: object;
  options?: object;
  onlyCases?: string[];
  cases?: object[];
  responses?: object[];
  votes?: object[];
}

export interface TestFlags {
  replace?: boolean;
  dryRun?: boolean;
  branch?: string;
  gate?: { baseline: string; candidate: string; fixed?: boolean; [flag: string]: unknown };
}

export const caseRow = (key: string, prompt: string, more: object = {}, references: string[] = []) => ({
  case: key,
  content: { messages: [{ role: 'user', content: prompt }], followUps: [], references },
  ...more,
});

export const responseRow = (key: string, contestant: string, content: string, more: object = {}) => {
  return { case: key, contestant, trial: 1, status: 'ok', content, ...more };
};

export const voteRow = (key: string, modelA: string, modelB: string, more: object = {}) => {
  return { case: key, modelA, modelB, turn: 1, trial: 1, winner: 'model_a', kind: 'human', ...more };
};

export function configRunner(server: () => Server) {
  const { post, lines } = transfersWith(server);

  async function call(path: string, body?: object, method?: string) {
    const answer = await server().api(path, body, method);
    if (answer.status >= 300) throw new Error(`${path}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  async function send(arena: string, header: object, config: TestConfig) {
    const parts = (['cases', 'responses', 'votes'] as const).flatMap((kind) => {
      const rows = config[kind]?.map((row, index) => ({ ...row, line: index + 1 }));
      return rows ? { file: `${kind}.jsonl`, [kind]: rows } : [];
    });
    const body = [header, ...parts, { end: true }].map((line) => `${JSON.stringify(line)}\n`).join('');
    const last = lines(await (await post(`arenas/${arena}/imports`, body)).text()).at(-1);
    if (!last.result) throw new Error(JSON.stringify(last));
    return last.result;
  }

  /** Stores the config and its run, and does not begin it. */
  function start(arena: string, config: TestConfig, { branch, gate, ...flags }: TestFlags = {}) {
    const { setup, options, onlyCases: cases } = config;
    const gateOptions = { ...options, pairs: 'all', baseline: undefined };
    const sweep = gate
      ? { cases, options: gateOptions, contestants: [gate.baseline, gate.candidate] }
      : { cases, options };
    const run = { branch, gate, local: { contestants: [], checks: [] } };
    return send(arena, { setup, sweep, run, ...flags }, config);
  }

  async function run(arena: string, config: TestConfig, flags?: TestFlags) {
    const { runId, warnings } = await start(arena, config, flags);
    let done: number | undefined;
    const ended = await until('the run has ended', async () => {
      const state = await call(`arenas/${arena}/runs/${runId}/advance`, { done });
      // There is no local command, so a step for them is done at once.
      done = state.step?.number;
      return !state.step && state;
    });
    return { runId, warnings, calls: ended.calls, gate: ended.result.gate };
  }

  /** Runs a sample's cases and responses with its rubric, contestants, judges and sweep. It reads no file. */
  function runSample({ rows, settings }: ReturnType<typeof sampleArena>, flags?: TestFlags) {
    const { arena, rubric, contestants, judges, sweep } = settings as typeof settings &
      Record<string, object>;
    const plain = rows as Record<keyof typeof rows, Record<string, string>[]>;
    const config = {
      setup: { rubric, contestants, judges },
      options: sweep,
      cases: plain.cases.map(({ case: key, prompt, ...more }) => caseRow(key, prompt, more)),
      responses: plain.responses.map(({ case: key, contestant, response, ...more }) =>
        responseRow(key, contestant, response, more),
      ),
    };
    return run(arena, config, flags);
  }

  /** The run's reports, or the arena's. */
  async function reports(arena: string, runId?: number) {
    const report = (name: string) => call(`arenas/${arena}/reports/${name}${runId ? `?run=${runId}` : ''}`);
    return { rank: await report('rank'), compare: await report('compare'), checks: await report('checks') };
  }

  return { call, send, start, run, runSample, reports };
}
