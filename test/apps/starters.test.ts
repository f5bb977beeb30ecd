import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gateOn } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';

const suite = cheapSweepSuite();

test('the Python service is gated over HTTP', async () => {
  const { workspace } = suite;
  await workspace.exits(0, 'init', 'http', '--from', 'http');
  const folder = join(workspace.folder, 'http');
  const service = spawn('python3', ['service.py'], {
    cwd: folder,
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [origin] = /http\S+/.exec(String(await once(service.stdout, 'data')));
    const config = readFileSync(join(folder, 'tiebreak.yaml'), 'utf8').replaceAll(
      'http://127.0.0.1:8017',
      origin,
    );
    const path = workspace.write('http/tiebreak.yaml', config);
    const report = await workspace.json(...gateOn(path, 'v1', 'v2'), '--fixed');
    expect(report).toMatchObject({ gate: 'pass', net: 0.5, cases: 32 });
  } finally {
    service.kill();
  }
});

test('the function is gated by a script', async () => {
  const { workspace } = suite;
  await workspace.exits(0, 'init', 'function', '--from', 'function');
  mkdirSync(join(workspace.folder, 'node_modules'));
  symlinkSync(join(__dirname, '../..'), join(workspace.folder, 'node_modules/tiebreak'));
  const { status, stdout } = spawnSync(process.execPath, ['function/gate.mjs'], {
    cwd: workspace.folder,
    env: workspace.env,
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining('Gate passed')]);
});

test('two models have an estimate before any key is set', async () => {
  const { workspace } = suite;
  await workspace.exits(0, 'init', 'models', '--from', 'models');
  expect((await workspace.json('run', 'models/tiebreak.yaml', '--dry-run')).calls.toMake).toBe(40);
  expect((await workspace.exits(2, 'init', 'other', '--from', 'modles')).stderr).toContain('models');
});

test('the sample sheet runs, and so does a config that is written for it', async () => {
  const { workspace, server } = suite;
  await workspace.exits(0, 'init', 'sample', '--from', 'sheet');
  await workspace.exits(0, 'init', 'own', '--from', 'sample/answers.csv');
  for (const [folder, arena, baseline, candidate] of [
    ['sample', 'sheet', 'v1', 'v2'],
    ['own', 'answers', 'Old answer', 'New answer'],
  ]) {
    await workspace.exits(0, 'run', `${folder}/tiebreak.yaml`);
    const pair = new URLSearchParams({ baseline, candidate });
    const { body: report } = await server.api(`arenas/${arena}/reports/compare?${pair}`);
    expect([report.cases, report.net]).toEqual([12, expect.closeTo(7 / 12)]);
  }
});
