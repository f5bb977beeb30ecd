// Jest's own VM is where users call the package, so most of these call it right here.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { pathToFileURL } from 'node:url';
import { assertPassed, createClient, describeGate, gate, run } from 'tiebreak';
import { gateOn, range } from '../kit/sample-arena';
import { serveCommands } from '../kit/serve';
import { describeOnPostgres } from '../kit/stores';
import { until } from '../kit/until';
import { createWorkspace, type Workspace } from '../kit/workspace';

const cases = range(30).map((n) => ({
  case: n,
  prompt: 'Double it. ${NOT_A_VARIABLE}',
  vars: { n },
  checks: [{ type: 'number', value: 2 * n }],
}));
const judges = [{ name: 'tests', rule: 'checks' as const }];
const responses = range(30).map((n) => ({ case: n, contestant: 'old', response: String(2 * n) }));
const pair = { baseline: 'old', candidate: 'new' };
const times = (factor: number) => jest.fn(({ vars }) => String(factor * vars.n));

describeOnPostgres('on a server', () => {
  let workspace: Workspace;
  let server: Awaited<ReturnType<typeof serveCommands>>;
  const { env } = process;
  beforeAll(async () => {
    workspace = await createWorkspace('postgres');
    server = await serveCommands(workspace);
    process.env = { ...workspace.env };
  });
  afterAll(() => {
    process.env = env;
    return workspace.close();
  });

  test('rows give what files give, and the result is what --json prints', async () => {
    const files = {
      cases: workspace.writeLines('cases.jsonl', cases),
      responses: workspace.writeLines('old.jsonl', responses),
    };
    const added = range(30).map((n) => ({ id: n, text: String(n), contestant: 'new' }));
    const map = { case: 'id', response: 'text' };
    const config = {
      arena: 'files',
      judges,
      cases: files.cases,
      responses: [files.responses, { path: workspace.writeLines('new.jsonl', added), map }],
    };
    const path = workspace.write('tiebreak.yaml', JSON.stringify(config));
    const [printed, returned] = await Promise.all([
      workspace.exits(1, ...gateOn(path, 'old', 'new'), '--fixed', '--json'),
      gate(
        { arena: 'rows', judges, cases, responses: [{ rows: responses }, { rows: added, map }] },
        { ...pair, fixed: true },
      ),
    ]);
    expect(returned).toStrictEqual({ ...JSON.parse(printed.stdout), arena: 'rows', runId: returned.runId });
    expect(() => assertPassed(returned)).toThrow(
      /^Gate failed\. [^]*Regressed cases, worst first:\n {2}\d+: [−-]100/,
    );

    const client = createClient({ url: server.url, token: server.token });
    expect((await client.rank({ arena: 'rows' })).ratings[0].contestant).toBe('old');
    expect(client).not.toHaveProperty('advanceRun');
    await expect(client.rank({ arena: 'none' })).rejects.toMatchObject({ name: 'ApiError', status: 404 });
  });

  test('a function is called on every run unless it has a version, and a change is never refused', async () => {
    const runWith = async (factor: number, version: string) => {
      const [old, fresh] = [times(factor), times(2)];
      const contestants = [
        { name: 'old', respond: old, version },
        { name: 'new', respond: fresh },
      ];
      const { checks } = await run({ arena: 'versions', cases: cases.slice(1, 4), contestants, judges });
      return [
        old.mock.calls.length,
        fresh.mock.calls.length,
        checks.find(({ contestant }) => contestant === 'old').passRate,
      ];
    };
    expect(await runWith(2, 'one')).toEqual([3, 3, 1]);
    expect(await runWith(3, 'one')).toEqual([0, 3, 1]);
    expect(await runWith(3, 'two')).toEqual([3, 3, 0]);
  });

  test("an aborted gate is unfinished, and the next takes none of its function's responses", async () => {
    const stop = new AbortController();
    const signals: AbortSignal[] = [];
    const config = (respond) => ({
      arena: 'aborted',
      cases,
      responses,
      judges,
      contestants: [{ name: 'new', respond }],
    });
    const stopping = ({ vars }, { signal }) =>
      signals.push(signal) < 10 ? String(2 * vars.n) : new Promise(() => stop.abort());
    const aborted = await gate(config(stopping), { ...pair, signal: stop.signal });
    expect(aborted).toMatchObject({ gate: 'undecided', unfinished: { code: 'interrupted' } });
    expect(signals.at(-1).aborted).toBe(true);

    const throwing = jest.fn(({ vars }) => (vars.n % 2 ? vars.missing.field : '0'));
    const next = await gate(config(throwing), { ...pair, fixed: true });
    expect([next.gate, throwing.mock.calls.length]).toEqual(['fail', 30]);
    expect(describeGate(next)).toMatch(/The function of "new" failed on the case "\d+"\. It threw TypeError/);
  });

  test.each<[object, object, string, string]>([
    [{}, { margn: 0.1 }, 'bad-options', 'options.margn: unknown key. Did you mean "margin"?'],
    [
      { contestants: [{ name: 'new', respnd: () => '' }] },
      {},
      'bad-config',
      'config.contestants[0].respnd: unknown key',
    ],
    [{ cases: [] }, {}, 'bad-config', 'expected at least one row'],
    [{ cases: [cases[0], { case: 1 }] }, {}, 'bad-rows', 'cases, row 2: '],
  ])('bad input is an error with a code: %#', async (config, options, code, message) => {
    await expect(
      gate({ arena: 'bad', cases, judges, ...config }, { ...pair, ...options }),
    ).rejects.toMatchObject({
      name: 'TiebreakError',
      code,
      exitStatus: 2,
      message: expect.stringContaining(message),
    });
  });
});

test('two gates at once on one data folder and arena print nothing, and leave nothing behind', async () => {
  const workspace = await createWorkspace();
  const script = `
    import { gate } from ${JSON.stringify(pathToFileURL(resolve('dist/apps/cli/src/package/index.js')))};
    const state = () => JSON.stringify([process.env, process.eventNames(), process.exitCode]);
    const before = state();
    const results = await Promise.all([2, 3].map((factor) => {
      const contestants = [{ name: 'new', respond: ({ vars }) => factor * vars.n, concurrency: 30 }];
      return gate({ ...${JSON.stringify({ arena: 'a', cases, responses, judges })}, contestants }, ${JSON.stringify(pair)});
    }));
    console.log(...results.map((result) => result.gate), state() === before);`;
  try {
    const { folder, env } = workspace;
    const output = await promisify(execFile)(process.execPath, [workspace.write('check.mjs', script)], {
      cwd: folder,
      env,
    });
    expect(output).toEqual({ stdout: 'pass fail true\n', stderr: '' });
    await until('the store is closed', () => !existsSync(join(folder, '.tiebreak/server.json')));
  } finally {
    await workspace.close();
  }
});
