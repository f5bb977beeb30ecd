import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { createServer, get, type IncomingMessage, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { range } from '../kit/sample-arena';
import { serve, type Server } from '../kit/serve';
import { describeOnBothStores } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { until } from '../kit/until';
import { createWorkspace, type Workspace } from '../kit/workspace';

let workspace: Workspace;
let server: Server;
afterEach(() => workspace.close());

const { call, fill } = transfersWith(() => server);
const headers = () => ({
  authorization: `Bearer ${server.token}`,
  'content-type': 'application/octet-stream',
});
const vote = { model_a: 'ash', model_b: 'birch', winner: 'tie' };

test('an upload that a kill cut off is cleared by the next start, but not one under way', async () => {
  workspace = await createWorkspace();
  const temporary = (workspace.env.TMPDIR = join(workspace.folder, 'tmp'));
  mkdirSync(temporary);
  server = await serve(workspace);
  request(`${server.url}/api/arenas/a/uploads?name=file`, { method: 'POST', headers: headers() })
    .on('error', () => undefined)
    .write('model_a,');
  const name = await until('the upload is on the disk', () => readdirSync(temporary)[0]);
  await fill('b', [vote]);
  await until('the finished upload is removed', () => readdirSync(temporary).length < 2);
  expect(readdirSync(temporary)).toEqual([name]);

  await server.stop('SIGKILL');
  const spilled = workspace.write('.tiebreak/postgres/base/pgsql_tmp/pgsql_tmp42.7', 'of a backup');
  await workspace.exits(0, 'rank', '--arena', 'b');
  expect(readdirSync(temporary)).toEqual([]);
  expect(existsSync(join(workspace.folder, spilled))).toBe(false);
});

test('Ctrl-C leaves no part of a download, and what a kill left goes with the next', async () => {
  let stalls = true;
  const slow = createServer((_, response) => response[stalls ? 'write' : 'end']('begun')).listen(
    0,
    '127.0.0.1',
  );
  await once(slow, 'listening');
  workspace = await createWorkspace('none', {
    TIEBREAK_URL: `http://127.0.0.1:${(slow.address() as AddressInfo).port}`,
  });
  const written = () => readdirSync(workspace.folder);
  const sizeOf = (name: string) => statSync(join(workspace.folder, name), { throwIfNoEntry: false })?.size;

  async function interrupt(signal: NodeJS.Signals, ...command: string[]) {
    const { stop, child } = workspace.start(...command);
    await until('it has begun to write', () => written().some(sizeOf));
    const { stderr } = await stop(signal);
    expect([child.signalCode, stderr]).toEqual([signal, '']);
  }
  try {
    await interrupt('SIGINT', 'export', 'votes', '--arena', 'a', '--out', 'votes.csv');
    expect(written()).toEqual([]);
    await interrupt('SIGKILL', 'backup', '--out', 'monday.gz');
    stalls = false;
    await workspace.exits(0, 'backup', '--out', 'tuesday.gz');
    expect(written()).toEqual(['tuesday.gz']);
  } finally {
    slow.close();
  }
});

describeOnBothStores('downloads', (store) => {
  test('that stall hold nobody up, and a cancelled one is no fault', async () => {
    workspace = await createWorkspace(store);
    server = await serve(workspace);
    // More than the sockets' buffers take.
    await fill(
      'a',
      range(6).map((id) => ({ case: `c${id}`, prompt: randomBytes(1_000_000).toString('base64') })),
    );
    const stall = async (path: string) =>
      (
        await once(get(`${server.url}/api/${path}`, { headers: headers() }), 'response')
      )[0] as IncomingMessage;
    const backups = range(store === 'postgres' ? 10 : 2).map(() => stall('backup'));
    const stalled = await Promise.all([...backups, stall('arenas/a/exports/cases?format=jsonl')]);

    expect((await call('health/ready')).status).toBe(200);
    await fill('b', [vote]);
    const late = gunzipSync(Buffer.concat(await stalled.shift().toArray())).toString();
    expect(late).toMatch(/\["end",\d+\]\n$/);

    for (const response of stalled) response.destroy();
    await workspace.exits(0, 'backup', '--out', 'whole.gz');
    const { status, stderr } = await server.stop('SIGTERM');
    expect(status).toBe(0);
    expect(stderr).not.toMatch(/fault|error/i);
  });
});
