import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type LoopbackProvider, startProvider } from '../kit/loopback-provider';
import { PGBOUNCER, startPgBouncer } from '../kit/pgbouncer';
import { serverUser, startPostgres } from '../kit/postgres-server';
import { likesKiwi, sampleArena } from '../kit/sample-arena';
import { serve } from '../kit/serve';
import { createDatabase, describeOnPostgres, queryPostgres } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { votingOf, exportedVotes, importRows, orchard } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';

describeOnPostgres('a managed PostgreSQL', () => {
  let workspace: Workspace;
  let provider: LoopbackProvider;
  beforeEach(async () => {
    workspace = await createWorkspace('none', { TIEBREAK_DATABASE_URL: await createDatabase() });
    provider = await startProvider();
    provider.script = likesKiwi;
  });
  afterEach(() => Promise.all([workspace.close(), provider.close()]));

  async function refusalAt(url: string) {
    workspace.env.TIEBREAK_DATABASE_URL = url;
    return (await workspace.exits(2, 'rank', '--arena', 'none')).stderr;
  }
  const OPENED = /^error: There is no arena "none"/;

  test('with a private authority is refused with the cure, which works', async () => {
    const folder = join(process.env.TEST_SCRATCH, `postgres-${randomUUID()}`);
    const server = await startPostgres(folder);
    try {
      const url = `${server.url}/postgres`;
      expect(await refusalAt(`${url}?sslmode=require`)).toMatch(
        /^error: .*does not support SSL.*sslmode=disable/,
      );

      const certify = (name: string, ...more: string[]) => {
        const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' ');
        const names = ['-subj', `/CN=${name}`, '-keyout', `${name}.key`, '-out', `${name}.crt`];
        execFileSync('openssl', [...request, ...names, ...more], {
          cwd: join(folder, 'data'),
          stdio: 'pipe',
        });
      };
      certify('authority');
      certify('server', '-CA', 'authority.crt', '-CAkey', 'authority.key');
      if (serverUser) chownSync(join(folder, 'data/server.key'), serverUser.uid, serverUser.gid);
      await queryPostgres(url, 'ALTER SYSTEM SET ssl = on');
      server.restart();

      const authority = `sslrootcert=${join(folder, 'data/authority.crt')}`;
      expect(await refusalAt(`${url}?sslmode=require`)).toMatch(/^error: .*authority.*sslrootcert=/);
      expect(await refusalAt(`${url}?sslmode=require&${authority}.gone`)).toMatch(/ENOENT.*Check the files/);
      expect(await refusalAt(`${url}?sslmode=require&${authority}`)).toMatch(
        /^error: .*host name in the certificate.*uselibpqcompat=true&sslmode=verify-ca/,
      );
      expect(await refusalAt(`${url}?uselibpqcompat=true&sslmode=verify-ca&${authority}`)).toMatch(OPENED);
    } finally {
      server.stop();
    }
  });

  test('tells a role that does not own the database which grants it needs', async () => {
    const owner = workspace.env.TIEBREAK_DATABASE_URL;
    const role = `role_${randomUUID().slice(0, 8)}`;
    await queryPostgres(owner, `CREATE ROLE ${role} LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC`);
    const cure =
      /GRANT CREATE ON DATABASE <database> TO <role>; GRANT USAGE, CREATE ON SCHEMA public TO <role>/;
    expect(await refusalAt(owner.replace('postgres@', `${role}@`))).toMatch(cure);

    // The queue of jobs has a schema of its own, which the first sweep makes.
    await queryPostgres(owner, `GRANT USAGE, CREATE ON SCHEMA public TO ${role}`);
    const arena = sampleArena(workspace, provider);
    expect((await arena.run(4)).stderr).toMatch(cure);
    await queryPostgres(owner, `GRANT CREATE ON DATABASE ${new URL(owner).pathname.slice(1)} TO ${role}`);
    expect((await arena.run()).rank.counts.votes).toBe(10);
  });

  (PGBOUNCER ? test : test.skip)('works through PgBouncer in transaction mode', async () => {
    const pooler = await startPgBouncer(workspace.env.TIEBREAK_DATABASE_URL);
    try {
      workspace.env.TIEBREAK_DATABASE_URL = pooler.url;
      const file = workspace.write('votes.csv', 'model_a,model_b,winner\nash,birch,tie\n');
      const importing = () => workspace.exits(0, 'import', '--arena', 'a', file);
      const [server] = await Promise.all([serve(workspace), importing(), importing()]);
      expect(await exportedVotes(server, 'a')).toHaveLength(1);

      await importRows(server, 'study', orchard(6));
      const raters = await Promise.all(['Ann', 'Bo', 'Cy'].map((name) => server.join(name)));
      const [judged, backup, ...seen] = await Promise.all([
        sampleArena(workspace, provider).run(),
        transfersWith(() => server)
          .call('backup')
          .then((response) => response.arrayBuffer()),
        ...raters.map((rater) => votingOf(rater, 'study').vote()),
      ]);
      expect(judged.rank.counts.votes).toBe(10);
      expect(String(gunzipSync(backup))).toMatch(/\["end",\d+\]\n$/);
      expect(seen.flat().length).toBeGreaterThanOrEqual(6);
      expect(await exportedVotes(server, 'study')).toHaveLength(seen.flat().length);
      expect(server.output.stderr).not.toMatch(/fault/i);
    } finally {
      await pooler.stop();
    }
  });
});
