import { fingerprint } from '@tiebreak/judging';
import { ArenasRepository } from '../../apps/server/src/arenas/arenas.repository';
import { CheckRunner } from '../../apps/server/src/arenas/checks/check-runner';
import { LIVE } from '../../apps/server/src/arenas/records/record-source';
import { Database } from '../../apps/server/src/platform/store/database';
import { FindingsRepository } from '../../apps/server/src/reports/checks/findings.repository';
import { FindingsService } from '../../apps/server/src/reports/checks/findings.service';
import { apiRuns } from '../kit/api-runs';
import { httpError } from '../kit/loopback-provider';
import { byName } from '../kit/sample-arena';
import { storeContext } from '../kit/store-context';
import { describeOnPostgres } from '../kit/stores';
import { cheapSweepSuite } from '../kit/sweep-suite';

const suite = cheapSweepSuite();
const { runByApi } = apiRuns(suite);
const judges = [{ name: 'tests', rule: 'checks' }];
const program = (name: string, body: string) => [
  process.execPath,
  suite.workspace.write(name, `const input = JSON.parse(require('fs').readFileSync(0, 'utf8'));\n${body}`),
];

test('a command check that cannot run has no score and fails the vote, until it is mended', async () => {
  const checks = [{ name: 'builds', command: [process.execPath, 'later.cjs'] }];
  const { run } = suite.arena({ cases: 2, judges, config: { checks } });
  const broken = await run(4);
  expect(broken.stderr).toMatch(/"builds" could not run.*"later.cjs" was not found/);
  expect(broken.rank.counts.verdicts).toBe(0);
  expect(broken.checks[0]).toMatchObject({ run: 0, couldNotRun: 2, passRate: null });

  program('later.cjs', `if (!input.response.includes('kiwi')) throw new Error('No kiwi.');`);
  const mended = await run();
  expect(byName(mended.rank.ratings).birch).toMatchObject({ winRate: 1, verdicts: 2 });
  expect(byName(mended.checks).ash).toMatchObject({ passed: 0, run: 2, couldNotRun: 0, passRate: 0 });
});

test('votes go with the command that they rest on, also for one that cannot start', async () => {
  const checks = [{ name: 'builds', command: program('fine.cjs', '') }];
  const { run, write } = suite.arena({ cases: 2, judges, config: { checks } });
  expect((await run()).rank.counts.verdicts).toBe(2);
  write({ checks: [{ name: 'builds', command: ['./no-such-check'] }] });
  const { rank, stderr } = await run(4);
  expect([rank.counts.verdicts, stderr]).toEqual([0, expect.stringContaining('Cannot start')]);
});

test('"required" reaches the results, with no command run again and no new revision', async () => {
  const command = program('once.cjs', `require('fs').appendFileSync('once', '.');`);
  const config = (required?: boolean) => ({
    checks: [{ name: 'builds', command, required }],
    rubric: { name: 'fruit', checks: [{ type: 'contains', value: 'kiwi', required }] },
  });
  const { run, write } = suite.arena({ cases: 1, judges, config: config() });
  for (const required of [undefined, true, false]) {
    write(config(required));
    const { checks, rank } = await run();
    expect(checks.map((rate) => rate.required)).toEqual(Array(4).fill(required === true));
    expect(rank.counts.verdicts).toBe(1);
  }
  expect(suite.workspace.read('once')).toBe('..');
});

test("a lone contestant's pass rates are printed, without the values of hidden cases", async () => {
  const rubric = { name: 'fruit', checks: [{ name: 'first', type: 'contains', value: 'number 0' }] };
  const { rows, write, arena } = suite.arena({
    cases: 4,
    contestants: ['ash'],
    judges: [],
    config: { rubric },
  });
  Object.assign(rows.cases[0], { hidden: true, checks: [{ type: 'contains', value: 'quince' }] });
  Object.assign(rows.cases[1], { checks: [{ type: 'contains', value: 'plum', required: true }] });
  const { stdout, stderr } = await suite.workspace.exits(0, 'run', write());
  expect(stdout).toMatch(/ash +first +1 of 4 +25%\nash +contains "plum" \(required\) +1 of 1 +100%/);
  expect(stdout).toMatch(/checks of hidden cases +0 of 1/);
  const { body } = await suite.server.api(`arenas/${arena}/reports/checks`);
  expect(body).toHaveLength(3);
  expect(stdout + stderr + JSON.stringify(body)).not.toContain('quince');
});

test('a pattern out of time has no score, and the other checks keep theirs', async () => {
  const checks = [
    { type: 'regex', value: '(a+)+$' },
    { type: 'contains', value: 'a' },
  ];
  const config = { rubric: { name: 'slow', checks } };
  const sample = suite.arena({ cases: 1, contestants: ['ash'], judges: [], config });
  const { rows } = sample;
  rows.responses[0].response = `${'a'.repeat(60)}!`;
  expect(await (await runByApi(sample)).report('checks')).toMatchObject([
    { run: 0, couldNotRun: 1 },
    { run: 1, passed: 1 },
  ]);
});

test('a crash shows no secret, and nothing of a hidden case', async () => {
  const secret = 'kept-in-dotenv';
  suite.workspace.write('.env', `GATEWAY=${secret}\n`);
  const command = program('leaks.cjs', `console.error(input.prompt, '${secret}'); process.exit(1);`);
  const config = { contestants: [{ name: 'birch', command }] };
  const { run, rows, write, arena } = suite.arena({ cases: 1, contestants: ['ash'], judges: [], config });
  expect((await run(4)).stderr).toMatch(/Question 0 .* \[masked\]/);
  const stored = JSON.stringify(
    (await suite.server.api(`arenas/${arena}/exports/responses?format=json`)).body,
  );
  expect(stored).toContain('[masked]');
  expect(stored).not.toContain(secret);

  rows.cases[0].hidden = true;
  write();
  const { stderr } = await run(4);
  expect(stderr).toContain('failed on the case "q0"');
  expect(stderr).not.toContain('Question 0');
});

// Only PostgreSQL lets a test read the store beside the server.
describeOnPostgres('the findings on responses', () => {
  let store: Awaited<ReturnType<typeof storeContext>>;
  beforeAll(async () => {
    store = await storeContext(suite.workspace, [
      ArenasRepository,
      CheckRunner,
      FindingsRepository,
      FindingsService,
    ]);
  });
  afterAll(() => store.close());
  const sql = (statement: string) => store.get(Database).rows(statement);

  async function findingsOf(name: string) {
    const arena = await store.get(ArenasRepository).findByName(name);
    const findings = await store.get(FindingsService).load({ ...arena, source: LIVE }, ['birch']);
    return findings.sort((x, y) => x.case.localeCompare(y.case));
  }
  const retried = async (arena: string) => (await findingsOf(arena)).map(({ retried }) => retried ?? false);

  test("remember a command's crash through later checks, until the contestant is replaced", async () => {
    suite.workspace.write('agent.cjs', `require('./app.cjs'); console.log('A kiwi.');`);
    // The command does not name this file, so mending it makes no new version.
    const agent = (body: string) => suite.workspace.write('app.cjs', body);
    agent(`if (JSON.parse(require('fs').readFileSync(0, 'utf8')).case === 'q0') process.exit(1)`);
    const command = [process.execPath, 'agent.cjs'];
    const config = {
      contestants: [{ name: 'birch', command }],
      checks: [{ name: 'builds', command: ['true'] }],
    };
    const { run, write, arena } = suite.arena({ cases: 2, contestants: ['ash'], judges: [], config });
    await run(4);
    agent('');
    await run();
    expect(await retried(arena)).toEqual([true, false]);

    write({ contestants: [{ name: 'birch', command: [...command, 'other'] }] });
    await run(0, '--replace');
    expect(await retried(arena)).toEqual([false, false]);
  });

  test("remember a provider's error", async () => {
    const config = { contestants: [{ name: 'birch', ...suite.provider.endpoint('openai', 'writer') }] };
    const sample = suite.arena({ cases: 2, contestants: ['ash'], judges: [], config }, ({ text }) =>
      text.includes('Question 1') ? httpError(413, 'Too large.') : 'A kiwi.',
    );
    const { arena } = sample;
    await runByApi(sample, { stopsFor: 'too-many-failures' });
    suite.provider.script = () => 'A kiwi.';
    await runByApi(sample);
    expect(await retried(arena)).toEqual([false, true]);
  });

  test('are made again where checks were read otherwise, and so are votes, with no call for an unchanged text', async () => {
    const rubric = { name: 'fruit', checks: [{ type: 'contains', value: 'a kiwi' }] };
    const judges = [{}, { name: 'tests', rule: 'checks' }];
    const sample = suite.arena({ cases: 2, judges, config: { rubric } });
    const { rows, arena } = sample;
    rows.responses[0].response = '<think>Hm.</think>A plum.';
    const { ratings } = await (await runByApi(sample)).report('rank');

    // What a version would have stored that read the check otherwise, and showed the thinking.
    const ofArena = `arena_id = (SELECT id FROM arenas WHERE name = '${arena}')`;
    await sql(`UPDATE votes SET winner = 'tie' WHERE voter = 'tests' AND case_key = 'q1' AND ${ofArena}`);
    await sql(
      `UPDATE calls SET key = 'old' WHERE id IN (SELECT call_id FROM votes WHERE case_key = 'q0' AND ${ofArena})`,
    );
    await sql(`DELETE FROM check_results WHERE ${ofArena}`);
    await sql(`INSERT INTO check_results (arena_id, key, results)
               SELECT arena_id, encode(sha256(convert_to(content_hash || '${fingerprint(rubric.checks)}[]', 'UTF8')), 'hex'),
                      '[{"name": "old", "score": 0, "weight": 1}]' FROM responses WHERE ${ofArena}`);

    expect(await findingsOf(arena)).toMatchObject(Array(2).fill({ checks: [{ score: 1 }] }));
    const second = await runByApi(sample);
    expect(second.calls).toMatchObject({ made: 2, reused: 2, settled: 1 });
    expect((await second.report('rank')).ratings).toEqual(ratings);
    expect((await runByApi(sample)).calls).toMatchObject({ made: 0, settled: 0 });
  });

  test('are made again where an earlier version stored no results', async () => {
    const rubric = { name: 'fruit', checks: [{ type: 'contains', value: 'kiwi', required: true }] };
    const sample = suite.arena({ cases: 1, judges: [], config: { rubric } });
    const { arena } = sample;
    await runByApi(sample);
    await sql("UPDATE check_results SET results = '[]'");
    expect(await findingsOf(arena)).toMatchObject([{ checks: [{ score: 1, required: true }] }]);
  });
});
