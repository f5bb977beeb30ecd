import { Database } from '../../apps/server/src/platform/store/database';
import { storeContext } from '../kit/store-context';
import { createDatabase, describeOnPostgres, queryPostgres } from '../kit/stores';
import { createWorkspace, type Workspace } from '../kit/workspace';

describeOnPostgres('a store on PostgreSQL', () => {
  let workspace: Workspace;
  afterEach(() => workspace.close());

  test('is migrated safely by three processes at once, which import one file once', async () => {
    workspace = await createWorkspace('none', { TIEBREAK_DATABASE_URL: await createDatabase() });
    const file = workspace.write('votes.csv', 'model_a,model_b,winner\nash,birch,tie\nash,birch,tie\n');
    const results = await Promise.all([1, 2, 3].map(() => workspace.json('import', '--arena', 'a', file)));
    expect(results.map(({ votes }) => votes.added).sort()).toEqual([0, 0, 2]);
  });

  test('has JIT compilation turned off on every connection', async () => {
    workspace = await createWorkspace('postgres');
    const context = await storeContext(workspace, []);
    const ask = () => context.get(Database).row("SELECT current_setting('jit') AS jit, pg_sleep(0.05)");
    const rows = await Promise.all([ask(), ask(), ask()]).finally(() => context.close());
    expect(rows).toMatchObject(Array(3).fill({ jit: 'off' }));
  });

  test('is refused if it is newer than the code', async () => {
    workspace = await createWorkspace('postgres');
    await queryPostgres(
      workspace.env.TIEBREAK_DATABASE_URL,
      "INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Future9999999999999')",
    );
    expect((await workspace.exits(2, 'rank', '--arena', 'none')).stderr).toMatch(
      /Future9999999999999.*Upgrade Tiebreak/,
    );
  });

  test('that is not there gets a message without the password', async () => {
    workspace = await createWorkspace('none');
    workspace.env.TIEBREAK_DATABASE_URL = `${process.env.TEST_POSTGRES.replace('@', ':hunter2@')}/missing`;
    const { stderr } = await workspace.exits(2, 'rank', '--arena', 'a');
    expect(stderr).toMatch(/TIEBREAK_DATABASE_URL: database "missing" does not exist/);
    expect(stderr).not.toContain('hunter2');
  });
});
