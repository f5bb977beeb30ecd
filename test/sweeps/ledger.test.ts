import { Spend1798556000000 } from '../../migrations/1798556000000-spend';
import { apiRuns } from '../kit/api-runs';
import { httpError } from '../kit/loopback-provider';
import { byName, likesKiwi } from '../kit/sample-arena';
import { describeOnPostgres, queryPostgres } from '../kit/stores';
import { sweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';
import { importRows, orchard } from '../kit/voting';

// Only PostgreSQL can be read and changed beside its server.
describeOnPostgres("a sweep's rows", () => {
  const suite = sweepSuite('postgres', { oneWorker: true });
  const { runByApi } = apiRuns(suite);
  const query = (sql: string) => queryPostgres(suite.workspace.env.TIEBREAK_DATABASE_URL, sql);
  const soon = { 'retry-after-ms': '1' };

  test('a long ledger is read in pages that lose no line, by months in UTC, and its tables stay short', async () => {
    const arena = 'long';
    await importRows(suite.server, arena, orchard(1));
    // Seven lines share each microsecond, and the last seven begin a month.
    await query(`
      INSERT INTO spend (id, arena_id, role, caller, cost, state, created_at)
      SELECT gen_random_uuid(), arenas.id, 'judge', 'judge-' || line % 20, 0.5, 'billed',
             timestamptz '2026-02-01 00:00Z' - line / 7 * interval '1 microsecond'
        FROM arenas, generate_series(0, 59999) AS line WHERE name = '${arena}'`);
    const { body } = await suite.server.api(`arenas/${arena}/spend`);
    expect(body).toMatchObject({ total: 30_000, calls: 60_000 });
    expect(byName(body.byMonth, 'month')).toMatchObject({
      '2026-02': { calls: 7 },
      '2026-01': { calls: 59_993 },
    });
    expect((await suite.workspace.exits(0, 'spend', '--arena', arena)).stdout).toMatch(
      /^5 more +\$7,500\.00 +15,000$/m,
    );
  });

  test('what a deleted arena cost stays in the total, for an admin of every arena only', async () => {
    const before = (await suite.server.api('spend')).body.total;
    await query(
      `INSERT INTO spend (id, role, caller, cost, state) VALUES (gen_random_uuid(), 'judge', 'owl', 3, 'billed')`,
    );
    const { body } = await suite.server.api('spend');
    expect([body.total - before, body.byArena.find(({ arena }) => arena === null).total]).toEqual([3, 3]);
    await importRows(suite.server, 'unpaid', orchard(1));
    const { api } = await suite.server.join('limited', 'admin', ['unpaid']);
    expect((await api('spend')).body).toMatchObject({ total: 0, byArena: [] });
  });

  test('a sweep goes on after the clock is set back an hour', async () => {
    const faults = [httpError(429, 'Slow down.', undefined, { 'retry-after-ms': '1500' })];
    const sample = suite.arena({ cases: 3 }, (request) => faults.shift() ?? likesKiwi(request));
    const { arena } = sample;
    const running = runByApi(sample);
    await until('the judge waits', async () => {
      const { body } = await suite.server.api(`arenas/${arena}/sweeps/latest`);
      return body.callers?.[0].retries === 1;
    });
    // To the sweep, this is the same as a clock that goes back.
    await query(`
      UPDATE sweeps SET state = jsonb_set(state, '{clock,offset}', '-3600000') WHERE status = 'running';
      UPDATE pgboss.job_common SET start_after = start_after + interval '1 hour'`);
    expect((await running).calls).toMatchObject({ made: 7, done: 6, failed: 0 });
  });

  // Last, since it leaves the table as that migration made it, without what later ones add.
  test('the ledger has what was billed, may have been billed and was reused, and its migration finds the votes', async () => {
    const faults = [httpError(429, 'Slow down.', undefined, soon), { drop: true as const }];
    const sample = suite.arena(
      { cases: 2, judges: [{ price: { input: 0, output: 1e6 } }] },
      (request) => faults.shift() ?? { text: likesKiwi(request), usage: { input: 900, output: 2 } },
    );
    const { arena, write } = sample;
    await runByApi(sample);
    write({ arena: 'copy' });
    await runByApi(sample);

    const ledger = async () =>
      (
        await query(`SELECT name, role, caller, state, count(*)::int AS lines, count(call_id)::int AS calls, sum(cost)
                       FROM spend JOIN arenas ON arenas.id = arena_id
                      WHERE name IN ('${arena}', 'copy') GROUP BY 1, 2, 3, 4 ORDER BY state`)
      ).map(Object.values);
    const billed = [arena, 'judge', 'owl', 'billed', 4, 4, 8];
    const reused = ['copy', 'judge', 'owl', 'reused', 4, 4, 8];
    expect(await ledger()).toEqual([billed, [arena, 'judge', 'owl', 'possibly-billed', 1, 0, null], reused]);

    await new Spend1798556000000().down({ query });
    await new Spend1798556000000().up({ query });
    expect(await ledger()).toEqual([billed, reused]);
  });
});
