import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase, describeOnPostgres, queryPostgres } from '../../../../test/kit/stores';
import { until } from '../../../../test/kit/until';
import { AdvisoryLocks } from './advisory-locks';

const OTHER_CONNECTIONS =
  'FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()';

describeOnPostgres('advisory locks', () => {
  let url, mine, theirs;
  beforeEach(async () => {
    url = await createDatabase();
    [mine, theirs] = [1, 2].map(() => new AdvisoryLocks({ connectionString: url }));
  });
  afterEach(() => [mine, theirs].forEach((locks) => locks.close()));

  const connections = () => queryPostgres(url, `SELECT pid ${OTHER_CONNECTIONS}`);
  const heldLocks = () =>
    queryPostgres(
      url,
      `SELECT FROM pg_locks WHERE locktype = 'advisory' AND pid IN (SELECT pid ${OTHER_CONNECTIONS})`,
    );

  test('keep a second process waiting until the work has ended, even in an error', async () => {
    const steps = [];
    let waiting;
    const failing = mine.hold('a', async () => {
      waiting = theirs.hold('a', async () => steps.push('second'));
      await until('it has asked in vain', async () => {
        const refused = await queryPostgres(url, `SELECT ${OTHER_CONNECTIONS} AND query = 'ROLLBACK'`);
        return refused.length > 0;
      });
      steps.push('first');
      throw new Error('The work failed.');
    });
    await expect(failing).rejects.toThrow('The work failed.');
    await waiting;
    expect([steps, await heldLocks()]).toEqual([['first', 'second'], []]);
  });

  test('share one connection when they come one after another', async () => {
    const first = await mine.hold('a', connections);
    expect(first).toHaveLength(1);
    expect(await mine.hold('b', connections)).toEqual(first);
  });

  test('have no limit on how many are held at once', async () => {
    const nest = (depth) => (depth ? mine.hold(`lock ${depth}`, () => nest(depth - 1)) : heldLocks());
    expect(await nest(12)).toHaveLength(12);
  });

  test('go on after the server has ended a busy and an idle connection', async () => {
    await mine.hold('a', async () => {
      await mine.hold('b', async () => undefined);
      await queryPostgres(url, `SELECT pg_terminate_backend(pid) ${OTHER_CONNECTIONS}`);
      await until('both have ended', async () => (await connections()).length === 0);
    });
    expect(await mine.hold('a', heldLocks)).toHaveLength(1);
  });

  test("outlast a server's limit on idle transactions, also on a connection that is used again", async () => {
    const limited = new AdvisoryLocks({ connectionString: url, idle_in_transaction_session_timeout: 500 });
    try {
      await limited.hold('a', async () => undefined);
      expect(await limited.hold('a', () => sleep(700).then(heldLocks))).toHaveLength(1);
    } finally {
      limited.close();
    }
  });
});
