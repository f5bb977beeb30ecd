import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { gateOn, range } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { transfersWith } from '../kit/transfers';
import { configRunner } from './config-runner';

const PAIR = { baseline: 'ash', candidate: 'birch' };

const suite = cheapSweepSuite();
const { runSample } = configRunner(() => suite.server);
const { fill } = transfersWith(() => suite.server);

/** A shell script for a candidate, which prints a file that its command does not name, and counts its starts. */
function project(cases: number, candidate: object = {}, more: object = {}) {
  const { workspace, server } = suite;
  const arena = `arena-${randomUUID().slice(0, 8)}`;
  const write = (name: string, text: string) => workspace.write(`${arena}/${name}`, text);
  const lines = (name: string, row: (id: number) => object) =>
    workspace.writeLines(`${arena}/${name}`, range(cases).map(row));
  lines('cases.jsonl', (id) => ({
    case: id,
    prompt: `Say yes, ${id}.`,
    checks: [{ type: 'contains', value: 'yes' }],
  }));
  lines('old.jsonl', (id) => ({ case: id, contestant: 'old', response: `Well, ${id % 3 ? 'no' : 'yes'}.` }));
  write('agent.sh', `echo >> ../${arena}.starts; cat reply.txt`);
  write('reply.txt', 'Oh yes.');
  workspace.write(`${arena}.starts`, '');
  const contestants = [{ name: 'new', command: ['sh', 'agent.sh'], concurrency: 4, ...candidate }];
  const judges = [{ name: 'tests', rule: 'checks' }];
  const config = { arena, cases: 'cases.jsonl', responses: 'old.jsonl', contestants, judges, ...more };
  const path = write('tiebreak.yaml', JSON.stringify(config));

  /** Gives its JSON, and how often it started the command. */
  async function tiebreak(status: number, ...args: string[]) {
    workspace.write(`${arena}.starts`, '');
    const { stdout, stderr } = await workspace.exits(status, ...args, '--json');
    return { ...JSON.parse(stdout || '{}'), stderr, starts: workspace.read(`${arena}.starts`).length };
  }
  return {
    arena,
    write,
    git: (...args: string[]) =>
      execFileSync('git', args, { cwd: `${workspace.folder}/${arena}`, stdio: 'ignore' }),
    run: (status: number, ...flags: string[]) => tiebreak(status, 'run', path, ...flags),
    gate: (status: number, ...flags: string[]) => tiebreak(status, ...gateOn(path, 'old', 'new'), ...flags),
    read: async (route: string) => (await server.api(`arenas/${arena}/${route}`)).body,
  };
}

test("a gate makes its candidate's responses anew, and raters' votes stay with the texts that they judged", async () => {
  // More than a first round, so that a gate could stop early.
  const { arena, write, gate, read } = project(21);
  const first = await gate(0, '--fixed');
  const vote = { case: 1, model_a: 'new', model_b: 'old', winner: 'model_a', voter: 'rater-1' };
  await fill(arena, [vote]);
  const humanVotes = async (run = '') =>
    (await read(`reports/rank?kind=human${run && `&run=${run}`}`)).counts.votes;

  const repeat = await gate(0);
  expect(repeat).toMatchObject({ starts: 21, cases: 21, sequential: null, net: first.net, low: first.low });
  expect([await humanVotes(), await humanVotes(repeat.runId)]).toEqual([1, 1]);

  write('reply.txt', 'Never.');
  const broken = await gate(1, '--fixed');
  expect([await humanVotes(), await humanVotes(broken.runId), await humanVotes(repeat.runId)]).toEqual([
    0, 0, 1,
  ]);
  expect((await read('reports/compare?baseline=old&candidate=new')).net).toBe(broken.net);
});

test('a gate that stops early leaves no response of the earlier program in the arena', async () => {
  const { write, run, gate, read } = project(24);
  write('reply.txt', 'Never.');
  await run(0);
  write('reply.txt', 'Oh yes.');
  const { starts } = await gate(0);
  expect(starts).toBeLessThan(24);
  expect((await read('setup')).contestants.find(({ settings }) => settings.name === 'new').responses).toBe(
    starts,
  );

  // The early look was at other responses, so it does not widen this interval.
  write('reply.txt', 'Why, yes.');
  expect(await gate(0, '--fixed')).toMatchObject({ starts: 24, cases: 24, sequential: null });
});

test('with sources, responses are made once for each state of those files, also from a branch to the main line', async () => {
  const { write, run, gate } = project(15, { sources: ['*.txt'] });
  expect((await gate(0, '--branch', 'pr-1')).starts).toBe(15);
  expect((await gate(0)).starts).toBe(0);
  write('reply.txt', 'Never.');
  expect((await run(2)).stderr).toContain('--regenerate new');
  expect((await run(2, '--regenerate', 'old')).stderr).toContain('Only a "command"');
  const { starts, checks } = await run(0, '--regenerate', 'new');
  expect([starts, checks.find(({ contestant }) => contestant === 'new').passed]).toEqual([15, 0]);
});

test('an unfinished gate is resumed only on the same commit and working tree', async () => {
  const judges = [{ name: 'owl', ...suite.provider.endpoint() }];
  const { write, git, gate } = project(2, {}, { judges, sweep: { maxCalls: 0 } });
  git('init');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Begin');
  expect([(await gate(4)).starts, (await gate(4)).starts]).toEqual([2, 0]);
  write('reply.txt', 'Never.');
  expect((await gate(4)).starts).toBe(2);
});

describe('a gate', () => {
  async function gate(sample: ReturnType<typeof suite.arena>, fixed: boolean, branch?: string) {
    const { calls, gate: report } = await runSample(sample, { gate: { ...PAIR, fixed }, branch });
    return { made: calls.made, report };
  }

  test('that is repeated gives the same report for nothing, whether it stopped early or not', async () => {
    const early = suite.arena({ cases: 30 });
    const first = await gate(early, false, 'pr-1');
    expect(first.report.cases).toBeLessThan(30);
    early.write({ sweep: { seed: 2 } });
    expect(await gate(early, false, 'pr-1')).toEqual({ made: 0, report: first.report });
    // Having looked early, it cannot get the narrower interval on the same votes.
    expect((await gate(early, true, 'pr-1')).report.sequential).not.toBeNull();

    const fixed = suite.arena({ cases: 21 });
    const whole = await gate(fixed, true);
    expect(whole.report).toMatchObject({ cases: 21, sequential: null });
    expect(await gate(fixed, false)).toEqual({ made: 0, report: whole.report });
  });

  test('runs a check that only its branch has', async () => {
    const sample = suite.arena({ cases: 4 });
    Object.assign(sample.rows.cases[3], { checks: [{ type: 'contains', value: 'plum', required: true }] });
    const { report } = await gate(sample, false, 'pr-2');
    expect([report.gate, report.brokenChecks.length]).toEqual(['fail', 1]);
  });

  test("is on a pull request's branch by default", async () => {
    const { arena, path } = suite.arena({ cases: 12 });
    const branchOf = async (...flags: string[]) =>
      (await suite.workspace.json(...gateOn(path), ...flags)).branch;
    const variables = {
      GITLAB_CI: 'true',
      CI_MERGE_REQUEST_IID: '7',
      CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: 'tone',
    };
    Object.assign(suite.workspace.env, variables);
    const votes = async () => (await suite.server.api(`arenas/${arena}/reports/rank`)).body.counts.votes;
    try {
      expect([await branchOf(), await votes()]).toEqual([expect.stringContaining('tone'), 0]);
      expect([await branchOf('--no-branch'), await votes()]).toEqual([null, 24]);
    } finally {
      for (const name of Object.keys(variables)) delete suite.workspace.env[name];
    }
  });
});

test('a retired case that a gate never judged does not hold up the cases after it', async () => {
  const { workspace, server } = suite;
  const { arena, path } = suite.arena({ cases: 60 });
  const spent = await workspace.exits(4, ...gateOn(path), '--max-calls', '3', '--json');
  expect(JSON.parse(spent.stdout)).toMatchObject({
    calls: { made: 3 },
    unfinished: { code: 'budget-spent' },
  });
  const cases = (await server.api(`arenas/${arena}/exports/cases?format=json`)).body;
  for (const { case: name } of cases.slice(0, 20))
    await server.api(`arenas/${arena}/retirements`, { kind: 'case', name });
  await server.api(`arenas/${arena}/sweeps`, {});
  await suite.untilSweep(arena, 'finished');
  const { body } = await server.api(`arenas/${arena}/reports/compare?baseline=ash&candidate=birch`);
  expect(body.sequential).toEqual({ counted: 40, judged: 40, planned: 40 });
});
