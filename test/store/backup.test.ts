import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { holding, startProvider } from '../kit/loopback-provider';
import { likesKiwi, sampleArena } from '../kit/sample-arena';
import { apiOf, serve } from '../kit/serve';
import { CHEAPER_STORE, createDatabase, describeOnBothStores, type StoreKind } from '../kit/stores';
import { until } from '../kit/until';
import { createWorkspace, type Workspace } from '../kit/workspace';

const FIXTURES = resolve('test/fixtures/backups');
const opened: { close(): Promise<unknown> }[] = [];
const track = <Thing extends (typeof opened)[0]>(thing: Thing) => (opened.push(thing), thing);
const open = async (store: StoreKind) => track(await createWorkspace(store));
afterEach(() => Promise.all(opened.splice(0).map((thing) => thing.close())));

const linesOf = (path: string) => gunzipSync(readFileSync(path)).toString().trimEnd().split('\n');

describeOnBothStores('a backup', (store) => {
  const other: StoreKind = store === 'embedded' && process.env.TEST_POSTGRES ? 'postgres' : 'embedded';

  test('made during a sweep restores into the other kind of store, with its users and paid replies', async () => {
    const [source, target] = [await open(store), await open(other)];
    if (other === 'postgres') target.env.TIEBREAK_DATABASE_URL = await createDatabase();
    // Slow, so that votes are stored while the backup is made, and held before the end, however long that takes.
    const { script } = holding((request) => ({ text: likesKiwi(request), delayMs: 200 }), 40);
    const provider = track(await startProvider(script));
    const server = await serve(source);
    Object.assign(source.env, { TIEBREAK_URL: server.url, TIEBREAK_TOKEN: server.token });
    const { path, arena, rows, write } = sampleArena(source, provider, {
      cases: 24,
      judges: [{ concurrency: 2 }],
    });
    rows.responses[0].response = 'Quotes ", slashes \\, a break\nand \u2028 😀';
    write();
    source.start('run', path);
    await until('some votes are stored', () => provider.requests.length > 6);
    await source.exits(0, 'backup', '--out', 'all.gz');
    await server.api(`arenas/${arena}/sweeps/latest/cancel`, {});

    const file = join(source.folder, 'all.gz');
    await target.exits(0, 'restore', file);
    const copy = await serve(target);
    const api = apiOf(copy.url, { authorization: `Bearer ${server.token}` });
    const { body: sweep } = await api(`arenas/${arena}/sweeps/latest`);
    const { body: rank } = await api(`arenas/${arena}/reports/rank`);
    expect(sweep).toMatchObject({ status: 'paused', reason: { code: 'restored' } });
    // Two tables that every step changes together.
    expect(rank.counts.votes).toBe(sweep.calls.done);
    expect(rank.counts.votes).toBeGreaterThan(3);
    for (const table of ['cases', 'responses']) {
      const exported = `arenas/${arena}/exports/${table}?format=json`;
      expect(await api(exported)).toEqual(await server.api(exported));
    }

    provider.script = likesKiwi;
    await api(`arenas/${arena}/sweeps/latest/resume`, {});
    const resumed = await until('the copy finishes the sweep', async () => {
      const { body } = await api(`arenas/${arena}/sweeps/latest`);
      return body.status === 'finished' && body;
    });
    expect(resumed.calls).toMatchObject({ reused: sweep.calls.done, done: 48 });
  });
});

/** The last digits of a fit may differ between machines. */
const closeTo = (report: unknown) =>
  JSON.parse(JSON.stringify(report), (_, value) =>
    typeof value === 'number' ? expect.closeTo(value, 6) : value,
  );

async function expectSameReports(workspace: Workspace, name: string) {
  const { api } = await serve(workspace);
  const expected = JSON.parse(
    readFileSync(join(FIXTURES, name.replace('.jsonl.gz', '.reports.json')), 'utf8'),
  );
  for (const [path, report] of Object.entries(expected))
    expect((await api(path)).body).toMatchObject(closeTo(report));
}

describe('a restore', () => {
  const whole = join(FIXTURES, 'format-1.jsonl.gz');
  const refusal = async (workspace: Workspace, bytes: Uint8Array) =>
    (await workspace.exits(2, 'restore', workspace.write('bad.gz', bytes))).stderr;

  test.each(readdirSync(FIXTURES).filter((name) => name.endsWith('.gz')))(
    'of %s gives the same reports',
    async (name) => {
      const workspace = await open('embedded');
      await workspace.exits(0, 'restore', join(FIXTURES, name));
      await expectSameReports(workspace, name);
    },
  );

  test('refuses a cut-off, damaged or newer backup and a store in use, and changes nothing', async () => {
    const workspace = await open(CHEAPER_STORE);
    const [header, ...lines] = linesOf(whole);
    const zipped = (...text: string[]) => gzipSync(text.join('\n'));
    expect(await refusal(workspace, readFileSync(whole).subarray(0, -4))).toMatch(
      /bad\.gz is cut off.*Nothing was changed/,
    );
    expect(await refusal(workspace, zipped(header, ...lines.slice(0, -1)))).toMatch(/is cut off/);
    expect(await refusal(workspace, zipped(header, lines[0], '{"id": "one"}', ...lines.slice(1)))).toMatch(
      /is damaged/,
    );
    expect(await refusal(workspace, zipped(header.replace('"version":1', '"version":2'), ...lines))).toMatch(
      /newer Tiebreak/,
    );
    expect(await refusal(workspace, Buffer.from('model_a,model_b,winner'))).toMatch(/not a backup/);

    await workspace.exits(0, 'restore', whole);
    expect((await workspace.exits(2, 'restore', whole)).stderr).toMatch(/needs an empty one/);
    await expectSameReports(workspace, 'format-1.jsonl.gz');
  });
});
