import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CROWD, HIDDEN_TEXT, MARKUP, writeCrowdedArena } from './kit/crowded-arena';
import { serveCommands, type Server } from './kit/serve';
import { describeOnOneStore } from './kit/stores';
import { until } from './kit/until';
import { importRows } from './kit/voting';
import { createWorkspace, type Workspace } from './kit/workspace';

const PAIR = ['--baseline', CROWD[0], '--candidate', CROWD[1]];

const frozenIn = (page: string) => JSON.parse(/id="report">(.*?)<\/script>/s.exec(page)[1]);

function expectFitToPassOn(page: string) {
  expect(page).not.toContain(HIDDEN_TEXT);
  expect(page).not.toContain(MARKUP);
  const { regressions } = frozenIn(page).reports.pair;
  const reasons = (hidden) =>
    new Set(
      regressions.flatMap((row) =>
        row.hidden === hidden ? row.votes.map((vote) => vote.justification) : [],
      ),
    );
  expect([...reasons(true), ...reasons(false)]).toEqual([null, `It quotes ${MARKUP}.`]);
}

describe('tiebreak report on files', () => {
  let workspace: Workspace, files: string[];
  beforeAll(async () => {
    workspace = await createWorkspace('none');
    ({ files } = writeCrowdedArena(workspace));
  });
  afterAll(() => workspace.close());

  test('holds the figures of the other commands, and no hidden text', async () => {
    await workspace.exits(0, 'report', ...files, ...PAIR, '--kind', 'judge', '--out', 'report.html');
    const page = workspace.read('report.html');
    expectFitToPassOn(page);
    const { filters, reports } = frozenIn(page);
    expect(filters).toEqual({ kind: 'judge', baseline: CROWD[0], candidate: CROWD[1] });
    const { summary, counts } = await workspace.json('rank', ...files, '--kind', 'judge');
    expect(reports.rank).toMatchObject({ summary, counts });
    expect(page).toContain(`<noscript><div class="page"><p>${reports.pair.summary}</p>`);
    expect(existsSync(join(workspace.folder, '.tiebreak'))).toBe(false);
  });

  test.each([
    [['--out', 'crowd-votes.jsonl'], /end the name in \.html/],
    [['--out', 'nowhere/report.html'], /Cannot write nowhere/],
    [['--out', 'kept.html', '--baseline', CROWD[0]], /both --baseline and --candidate/],
  ])('refuses %j and loses nothing', async (flags, message) => {
    workspace.write('kept.html', 'earlier');
    expect((await workspace.exits(2, 'report', ...files, ...flags)).stderr).toMatch(message);
    expect(workspace.read('kept.html')).toBe('earlier');
  });
});

describeOnOneStore('sharing an arena', (store) => {
  let workspace: Workspace, server: Server;
  const vote = (id) =>
    importRows(server, 'small', {
      votes: [{ case: id, modelA: 'ash', modelB: 'birch', winner: 'tie', kind: 'human' }],
    });
  beforeAll(async () => {
    workspace = await createWorkspace(store);
    server = await serveCommands(workspace);
    await workspace.exits(0, 'run', writeCrowdedArena(workspace).config);
    await vote('q1');
  });
  afterAll(() => workspace.close());

  test('an admin’s file holds no hidden text, and neither does a viewer’s page after an admin’s', async () => {
    await workspace.exits(0, 'report', '--arena', 'crowd', ...PAIR, '--out', 'report.html');
    expectFitToPassOn(workspace.read('report.html'));
    const viewer = await server.join('viewer-1', 'viewer');
    const latest = async ({ api }) => JSON.stringify((await api('arenas/crowd/latest/compare')).body.report);
    expect(await latest(server)).toContain(HIDDEN_TEXT);
    expect(await latest(viewer)).not.toContain(HIDDEN_TEXT);
  });

  test('a snapshot stays as it was, in its own arena, while the latest report catches up', async () => {
    const { body: taken } = await server.api('arenas/small/snapshots', { name: ' First ' });
    const path = `arenas/small/snapshots/${taken.id}`;
    const frozen = (await server.api(path)).body;
    expect(frozen).toMatchObject({
      title: 'First',
      provisional: false,
      reports: { rank: { counts: { votes: 1 } } },
    });
    await server.api('arenas/small/latest/rank');

    await vote('q2');
    await until('the latest report is fresh', async () => {
      const { report, refitting } = (await server.api('arenas/small/latest/rank')).body;
      expect(report.counts.votes).toBe(refitting ? 1 : 2);
      return !refitting;
    });
    expect((await server.api(path)).body).toEqual(frozen);
    expect((await server.api('arenas/small/snapshots')).body).toEqual([taken]);
    for (const wrong of [`crowd/snapshots/${taken.id}`, 'small/snapshots/cut-short'])
      expect(await server.api(`arenas/${wrong}`)).toMatchObject({
        status: 404,
        body: { code: 'unknown-snapshot' },
      });
  });
});
