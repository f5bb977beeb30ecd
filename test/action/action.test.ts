import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../kit/sample-arena';
import { serve } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { createWorkspace, type Workspace } from '../kit/workspace';
import { action, startJob } from './action-runner';
import { startGitHub, USERS } from './loopback-github';

let github: Awaited<ReturnType<typeof startGitHub>>;
let workspace: Workspace;
beforeEach(async () => {
  [github, workspace] = await Promise.all([startGitHub(), createWorkspace('none')]);
});
afterEach(() => Promise.all([github.close(), workspace.close()]));

const job = (runId: number, matrix?: object) =>
  startJob({
    folder: workspace.folder,
    env: { ...workspace.env, GITHUB_API_URL: github.url },
    runId,
    matrix,
  });
const bodies = () => github.comments.map(({ body }) => body);
const PAIR = { baseline: 'old', candidate: 'new' };

let summaries = 0;
/** In place of the steps up to the gate's, for the tests of what follows. */
const says = (text: string) => ({
  'Withdraw the last result': {},
  Gate: { summary: join(workspace.folder, workspace.write(`summary-${++summaries}.md`, text)) },
});

test('the step ends as the gate does, and its one comment follows, with a link to the run', async () => {
  const home = await createWorkspace(CHEAPER_STORE);
  try {
    const server = await serve(home);
    Object.assign(workspace.env, { TIEBREAK_URL: server.url, TIEBREAK_TOKEN: server.token });
    const candidate = '-new $(touch ran) "x"';
    const checks = [{ type: 'contains', value: 'ok' }];
    const answers = (contestant: string, response: string) =>
      range(15).map((id) => ({ case: id, contestant, response }));
    workspace.writeLines(
      'evals/cases.jsonl',
      range(15).map((id) => ({ case: id, prompt: `Say ok ${id}.`, checks })),
    );
    const config = { arena: 'a (b)', cases: 'cases.jsonl', responses: 'responses.jsonl' };
    workspace.write(
      'evals/tiebreak.yaml',
      JSON.stringify({ ...config, judges: [{ name: 'tests', rule: 'checks' }] }),
    );
    function push(runId: number, response: string) {
      workspace.writeLines('evals/responses.jsonl', [
        ...answers('old', 'ok'),
        ...answers(candidate, response),
      ]);
      const args = `--junit 'my $HOME;.xml'`;
      return job(runId)({ baseline: 'old', candidate, args, 'working-directory': 'evals' });
    }

    const failed = await push(1, 'wrong');
    expect(failed).toMatchObject({ status: 1, outcome: 'fail', uses: [] });
    expect(bodies()).toEqual([expect.stringContaining(failed.summary.trim())]);
    expect(await push(2, 'ok')).toMatchObject({ status: 0, outcome: 'pass' });
    expect(bodies()).toEqual([expect.stringMatching(/Commit sha-2.*### Gate passed/s)]);
    expect(bodies()[0]).toContain(`(${server.url}/arenas/a%20%28b%29/runs/2)`);
    expect(['my $HOME;.xml', 'ran'].map((name) => existsSync(join(workspace.folder, 'evals', name)))).toEqual(
      [true, false],
    );
  } finally {
    await home.close();
  }
});

test('no input stands in the text of a script, and the gate does not get the token', () => {
  const { steps } = action.runs;
  expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  expect(JSON.stringify(steps.find(({ id }) => id === 'gate'))).not.toContain('token');
});

test('no pass outlasts a gate that gives no result, a failed installation or a killed job', async () => {
  const endings: [object, Record<string, object>, number, string][] = [
    [{ config: 'missing.yaml' }, {}, 2, 'gave no result'],
    [{ args: '--help' }, {}, 2, 'gave no result'],
    [{}, { 'Install Tiebreak': null }, 1, 'gave no result'],
    [{}, { Gate: null, Comment: null }, 1, 'no result yet'],
  ];
  await job(1)({ ...PAIR, name: 'main' }, says('Gate passed'));
  const [passed] = bodies();
  for (const [inputs, steps, status, text] of endings) {
    github.comments[0].body = passed;
    expect(await job(2)({ ...PAIR, name: 'main', ...inputs }, steps)).toMatchObject({
      status,
      outcome: 'error',
    });
    expect(bodies()).toEqual([expect.stringContaining(text)]);
  }
});

test('two gates in a job and one in a matrix each keep their own, though their versions change', async () => {
  for (const runId of [1, 2]) {
    const use = job(runId);
    await use({ baseline: 'old', candidate: `a-${runId}` }, says(`a${runId}`));
    await use({ baseline: 'old', candidate: `b-${runId}` }, says(`b${runId}`));
    await job(runId, { suite: 'c' })(PAIR, says(`c${runId}`));
  }
  expect(bodies().map((body) => body.slice(-2))).toEqual(['a2', 'b2', 'c2']);
});

test('two calls of a reusable workflow each keep their own, also when one is run again', async () => {
  const call = (runId: number, candidate: string, text: string) =>
    job(runId)({ baseline: 'old', candidate }, says(text));
  await call(1, 'a', 'a1');
  await call(1, 'b', 'b1');
  workspace.env.GITHUB_RUN_ATTEMPT = '2';
  await call(1, 'b', 'b2');
  expect(bodies().map((body) => body.slice(-2))).toEqual(['a1', 'b2']);
  await call(2, 'b', 'b3');
  expect(bodies().map((body) => body.slice(-2))).toEqual(['b3']);
});

test.each(['workflow', 'personal'])(
  'with the %s token, it finds its comment on a later page, and touches no other',
  async (token) => {
    await job(2)({ ...PAIR, token }, says('first'));
    const { body } = github.comments.pop();
    for (const index of range(200)) github.add(`Remark ${index}`, USERS.other);
    github.add(body, USERS.other);
    github.add(`> ${body}`, USERS[token]);
    const others = bodies();
    // Twice, as after two runs that ended together.
    github.add(body, USERS[token]);
    github.add(body, USERS[token]);
    await job(3)({ ...PAIR, token }, says('third'));
    await job(1)({ ...PAIR, token }, says('from an older commit'));
    expect(bodies()).toEqual([...others, expect.stringMatching(/third$/)]);
  },
);

test('a summary that is too long is cut, and a fault after a write makes no second comment', async () => {
  github.failsOnce = true;
  await job(1)(PAIR, says('A line of the summary.\n'.repeat(4000)));
  expect(bodies()).toEqual([expect.stringMatching(/A line of the summary\.\n\nThe rest is in/)]);
});

test("a fork's read-only token is a warning", async () => {
  github.readOnly = true;
  const { status, log } = await job(1)(PAIR, says('Gate passed'));
  expect([status, bodies()]).toEqual([0, []]);
  expect(log).toMatch(/^::warning::.*pull-requests: write/);
});

test('the store is saved after a failed gate, and never restored over one that is there', async () => {
  const inputs = { ...PAIR, comment: 'false' };
  const path = join(workspace.folder, '.tiebreak/postgres');
  const [, saved] = (await job(1)(inputs, { Gate: null })).uses;
  expect(saved).toMatchObject({ uses: expect.stringContaining('save'), path });

  const use = job(2);
  const [restored] = (await use(inputs, says(''))).uses;
  expect(restored).toMatchObject({ uses: expect.stringContaining('restore'), path });
  expect(saved.key.startsWith(restored['restore-keys'])).toBe(true);
  mkdirSync(path, { recursive: true });
  const { uses } = await use({ ...inputs, candidate: 'other' }, says(''));
  expect(uses).toEqual([{ ...saved, key: expect.not.stringContaining(restored.key) }]);
  expect(bodies()).toEqual([]);
});
