import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../kit/serve';
import { transfersWith } from '../kit/transfers';
import { createWorkspace, type Workspace } from '../kit/workspace';

let workspace: Workspace;
afterEach(() => workspace.close());

const CAUSE = /cannot use the disk.*limit on its size \(EFBIG\)/;

/** A vote with about a megabyte that the store cannot compress. */
const heavyVote = (id: number) => ({
  case: `c${id}`,
  prompt: randomBytes(750_000).toString('base64'),
  model_a: 'ash',
  model_b: 'birch',
  winner: 'tie',
});

// The write-ahead log is kept in files of 16 MiB.
test.each([
  ['its log', 15_000],
  ['a table', 17_000],
])(
  'when the store cannot write %s, the server says why and ends, and keeps what it acknowledged; too large an upload is only refused',
  async (_, kiB) => {
    workspace = await createWorkspace();
    workspace.limits.fileKiB = kiB;
    const server = await serve(workspace);
    const { upload } = transfersWith(() => server);
    expect(await upload('a', Buffer.alloc((kiB + 1) * 1024, 'a'))).toEqual([
      { code: 'store-away', message: expect.stringMatching(/temporary files.*EFBIG.*TMPDIR/) },
    ]);

    let acknowledged = 0;
    let last;
    while ((last = (await upload('a', JSON.stringify([heavyVote(acknowledged)]))).at(-1)).result)
      acknowledged++;

    expect(last.error ?? last).toMatchObject({ code: 'store-away', message: expect.stringMatching(CAUSE) });
    const { status, stderr } = await server.ended;
    expect(status).toBe(2);
    expect(stderr.trim().split('\n').slice(-2)).toEqual([expect.stringMatching(CAUSE), 'code: store-failed']);
    expect(stderr).not.toMatch(/fault|\n +at /i);

    workspace.limits.fileKiB = undefined;
    expect(acknowledged).toBeGreaterThan(0);
    expect((await workspace.json('rank', '--arena', 'a')).counts.votes).toBe(acknowledged);
  },
);

test('a first start and an import name the disk, and work once there is room', async () => {
  workspace = await createWorkspace('none');
  const file = workspace.writeLines('votes.jsonl', [1, 2, 3, 4, 5, 6, 7, 8].map(heavyVote));
  const importing = (status: number) => workspace.exits(status, 'import', '--arena', 'a', file);

  workspace.limits.fileKiB = 1000;
  expect((await importing(2)).stderr).toMatch(CAUSE);
  expect(readdirSync(join(workspace.folder, '.tiebreak'))).toEqual(['lock']);

  workspace.limits.fileKiB = undefined;
  await workspace.exits(2, 'rank', '--arena', 'a');
  workspace.limits.fileKiB = 15_000;
  expect((await importing(4)).stderr).toMatch(CAUSE);

  workspace.limits.fileKiB = undefined;
  expect((await workspace.json('import', '--arena', 'a', file)).votes).toMatchObject({ added: 8, known: 0 });
});

test('a damaged store is refused with the cause', async () => {
  workspace = await createWorkspace();
  workspace.write('.tiebreak/postgres/global/pg_control', randomBytes(8192));
  expect((await workspace.exits(2, 'rank', '--arena', 'a')).stderr).toMatch(
    /^error: The store has stopped: .*(control file|incompatible).*restore a backup/,
  );
});
