import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '@tiebreak/database';
import { lockFolder } from '@tiebreak/runtime';
import { startProvider } from '../kit/loopback-provider';
import { likesKiwi, sampleArena } from '../kit/sample-arena';
import { serve } from '../kit/serve';
import { until } from '../kit/until';
import { createWorkspace, type Workspace } from '../kit/workspace';

let workspace: Workspace;
afterEach(() => workspace.close());
const inStore = (...path: string[]) => join(workspace.folder, '.tiebreak', ...path);
const vote = (name: string) => workspace.write(`${name}.csv`, `model_a,model_b,winner\nash,${name},tie\n`);

test('a held folder is closed to other users, is never opened twice, not even from a stopped process, and is free at once after a kill', async () => {
  workspace = await createWorkspace();
  for (const folder of [inStore(), inStore('postgres')]) chmodSync(folder, 0o755);
  const server = await serve(workspace);
  expect(statSync(inStore('postgres')).mode & 0o777).toBe(0o700);
  expect(statSync(inStore('server.json')).mode & 0o777).toBe(0o600);
  expect((await workspace.exits(2, 'serve', '--port', '0')).stderr).toContain(
    `already serving this data folder at ${server.url}`,
  );
  await workspace.exits(0, 'import', '--arena', 'a', vote('birch'));

  server.child.kill('SIGSTOP');
  expect(lockFolder(inStore())).toBeNull();
  await server.stop('SIGKILL');
  expect((await workspace.json('rank', '--arena', 'a')).counts.votes).toBe(1);
});

test('commands that start together share one server, which outlasts the command that it is in', async () => {
  workspace = await createWorkspace();
  const provider = await startProvider();
  const gates: Record<string, () => void> = {};
  provider.script = (request) =>
    new Promise((resolve) => (gates[request.model] = () => resolve(likesKiwi(request))));
  const [first, second] = ['first', 'second'].map((model) =>
    sampleArena(workspace, provider, {
      cases: 1,
      judges: [{ model }],
      config: { sweep: { order: 'random' } },
    }),
  );
  try {
    const holder = workspace.start('run', first.path);
    await until('the first run is calling', () => gates.first);
    const running = second.run();
    await Promise.all(
      ['birch', 'cedar'].map((name) => workspace.exits(0, 'import', '--arena', 'a', vote(name))),
    );
    await until('the second run is calling', () => gates.second);
    gates.first();
    await until('the first run has reported', () => holder.output.stdout.includes('Next'));
    expect((await workspace.json('rank', '--arena', 'a')).counts.votes).toBe(2);
    gates.second();
    await running;
    expect((await holder.ended).status).toBe(0);
  } finally {
    await provider.close();
  }
});

test('a kill during the first start leaves a folder that opens, and the starter runs in it with no key', async () => {
  workspace = await createWorkspace('none');
  await workspace.exits(0, 'init');
  expect((await workspace.exits(2, 'init')).stderr).toMatch(/Nothing was written/);
  const command = workspace.start('run');
  // A busy machine may let the moment pass between two looks.
  await until('the store is being made', () =>
    ['postgres.unfinished', 'postgres'].some((name) => existsSync(inStore(name))),
  );
  await command.stop('SIGKILL');
  expect((await workspace.exits(0, 'run')).stdout).toMatch(/Ranking[^]*Agreement[^]*Net improvement[^]*Next/);
});

test("another PGlite's folder is refused and left alone", async () => {
  workspace = await createWorkspace();
  workspace.write('.tiebreak/postgres/PGLITE_VERSION', '0.4.1');
  expect((await workspace.exits(2, 'rank', '--arena', 'a')).stderr).toMatch(
    /written with PGlite 0\.4\.1.*Nothing was changed/,
  );
});

test('every commit is flushed to the disk, and so is the recovery after a crash', async () => {
  workspace = await createWorkspace();
  const flushesOf = (work: string) => {
    const script = `
      const fs = require('node:fs');
      const { fsyncSync } = fs;
      const flushed = [];
      fs.fsyncSync = (descriptor) => (flushed.push(fs.fstatSync(descriptor).ino), fsyncSync(descriptor));
      require('./dist/libs/database/src/embedded/durable-pglite.js').openDurablePglite(process.argv[1]).then(async (database) => {
        ${work}
        fs.writeFileSync(1, JSON.stringify(flushed));
        process.exit();
      });`;
    return JSON.parse(
      execFileSync(process.execPath, ['-e', script, inStore('postgres')], { encoding: 'utf8' }),
    );
  };
  const commits = flushesOf(`
    await database.exec('CREATE TABLE kept (n int)');
    const { rows } = await database.query("SELECT pg_relation_filepath('kept') AS path");
    fs.writeFileSync(process.argv[1] + '/../kept', rows[0].path);
    flushed.length = 0;
    for (let n = 0; n < 10; n++) await database.exec('INSERT INTO kept VALUES (1)');`);
  expect(commits.length).toBeGreaterThanOrEqual(10);

  const table = statSync(inStore('postgres', workspace.read('.tiebreak/kept'))).ino;
  expect(commits).not.toContain(table);
  expect(flushesOf('')).toContain(table);
});

test('maintenance keeps a much rewritten table small, and a rollback leaves nothing', async () => {
  workspace = await createWorkspace();
  const store = await openStore(lockFolder(inStore()), []);
  const { dataSource } = store;
  const size = async () => (await dataSource.query("SELECT pg_relation_size('busy') AS bytes"))[0].bytes;
  try {
    await dataSource.query('CREATE TABLE busy AS SELECT n FROM generate_series(1, 5000) AS n');
    const before = await size();
    for (let round = 0; round < 6; round++) {
      await dataSource.query('UPDATE busy SET n = n + 1');
      await store.maintain();
    }
    expect(await size()).toBeLessThan(2.5 * before);

    const failing = dataSource.transaction((manager) =>
      manager.query('DELETE FROM busy').then(() => manager.query('SELECT 1 / 0')),
    );
    await expect(failing).rejects.toThrow('division by zero');
    expect(await dataSource.query('SELECT count(*) FROM busy')).toEqual([{ count: 5000 }]);
  } finally {
    await store.close();
  }
});
