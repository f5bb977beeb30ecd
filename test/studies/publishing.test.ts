import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { apiOf, type Server, serve, serveCommands } from '../kit/serve';
import { describeOnOneStore } from '../kit/stores';
import { until } from '../kit/until';
import { caseOf, importRows } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';

const ODD = '<b>ash</b> & co';
const keys = Array.from({ length: 12 }, (_, index) => `zebra-case-${index}`);
const winsOf = (modelA: string, modelB: string, voter = 'zebra-rater') =>
  keys.map((key) => ({
    case: key,
    modelA,
    modelB,
    winner: 'model_a',
    voter,
    kind: 'human',
    justification: 'zebra note',
  }));

/** The marker stands in everything that a stranger must not get. */
const rowsOf = (leader: string) => ({
  cases: keys.map((key, index) => ({
    ...caseOf(key, 'zebra question'),
    ...(index < 10 ? { category: 'billing' } : { category: 'zebra category', hidden: true }),
  })),
  responses: keys.flatMap((key) =>
    [leader, 'birch'].map((contestant) => ({
      case: key,
      contestant,
      content: `zebra reply of ${contestant}`,
    })),
  ),
  votes: winsOf(leader, 'birch'),
});

describeOnOneStore('a published leaderboard', (store) => {
  let workspace: Workspace;
  let server: Server;
  beforeAll(async () => {
    workspace = await createWorkspace(store);
    server = await serveCommands(workspace);
  });
  afterAll(() => workspace.close());

  const board = (arena: string, url = server.url) => apiOf(url)(`public/${arena}`);
  const setPublished = (arena: string, published: boolean) =>
    server.api(`arenas/${arena}/publication`, { published }, 'PUT');
  async function fill(arena: string, leader = 'ash') {
    const contestants = [
      { name: 'birch', system: 'zebra prompt' },
      { name: leader, previous: 'birch' },
    ];
    await importRows(server, arena, rowsOf(leader), { setup: { contestants } });
  }

  /** A report may take longer than a request waits for it. Any answer but that one counts. */
  const ready = (arena: string, url?: string) =>
    until('the report is ready', async () => {
      const answer = await board(arena, url);
      return answer.status !== 503 && answer.body;
    });
  const namesIn = async (arena: string) => (await ready(arena)).ratings.map(({ contestant }) => contestant);

  async function answersTo(arena: string) {
    const answers = ['', '/badge.svg'].map(async (ending) => {
      const response = await fetch(`${server.url}/api/public/${arena}${ending}`, {
        headers: { 'x-request-id': '1' },
      });
      return [
        response.status,
        [...response.headers].filter(([name]) => name !== 'date'),
        await response.text(),
      ];
    });
    return Promise.all(answers);
  }

  test('shows strangers the figures and nothing else, and until then and afterwards does not exist', async () => {
    const missing = await answersTo('shown');
    expect(missing.map(([status]) => status)).toEqual([404, 404]);
    await fill('shown');
    expect([await answersTo('shown'), await answersTo('%00')]).toEqual([missing, missing]);

    const { stdout, stderr } = await workspace.exits(0, 'publish', '--arena', 'shown');
    expect(stdout).toContain(
      `[![Leaderboard](${server.url}/api/public/shown/badge.svg)](${server.url}/public/shown)`,
    );
    expect(stderr).toContain('less blind');
    const { body, headers } = await board('shown');
    expect(body.ratings).toEqual((await server.api('arenas/shown/reports/rank')).body.ratings);
    const { net, low, high } = (await server.api('arenas/shown/reports/compare')).body.steps[0];
    expect(body).toMatchObject({
      categories: [{ name: 'billing' }],
      lineages: [{ steps: [{ net, low, high }] }],
    });
    expect(JSON.stringify(await answersTo('shown'))).not.toContain('zebra');
    expect(headers.get('cache-control')).toBe('no-store');
    expect((await board('shown?category=billing&styleControl=true&run=1')).body).toEqual(body);

    const address = `${server.url}/api/public/shown`;
    const [rebound] = await once(get(address, { headers: { host: 'elsewhere.test' } }), 'response');
    const fromScript = await fetch(address, { headers: { origin: 'http://elsewhere.test' } });
    expect([rebound.resume().statusCode, fromScript.status]).toEqual([403, 403]);

    await workspace.exits(0, 'publish', '--arena', 'shown', '--off');
    expect(await answersTo('shown')).toEqual(missing);
  });

  if (store === 'postgres') {
    test('a second server gives the stored report, and stops as soon as the first does', async () => {
      await fill('shared');
      await setPublished('shared', true);
      const { body } = await board('shared');
      const second = await serve(workspace);
      expect((await board('shared', second.url)).body).toEqual(body);
      await server.api('arenas/shared/renames', { kind: 'contestant', from: 'ash', to: 'alder' });
      expect((await ready('shared', second.url)).ratings[0].contestant).toBe('alder');
      await setPublished('shared', false);
      expect((await board('shared', second.url)).status).toBe(404);
      await second.stop('SIGTERM');
    });
  }

  test('follows the arena by itself, and never shows what was undone, renamed or deleted', async () => {
    await fill('live');
    await setPublished('live', true);
    await importRows(server, 'live', { votes: winsOf('birch', 'cedar') });
    await until('it has the new contestant', async () => (await namesIn('live')).includes('cedar'));
    await server.api('arenas/live/history/undo', {});
    expect(await namesIn('live')).toEqual(['ash', 'birch']);
    await server.api('arenas/live/renames', { kind: 'contestant', from: 'ash', to: 'alder' });
    expect(await namesIn('live')).toEqual(['alder', 'birch']);
    await server.api('arenas/live/deletions', { kind: 'case', name: keys[0], confirm: keys[0] });
    expect((await ready('live')).counts.cases).toBe(11);

    const renamed = await server.api('arenas/live/name', { name: 'moved' }, 'PUT');
    expect(renamed.body.warnings).toMatchObject([{ code: 'leaderboard-moved' }]);
    expect([(await board('live')).status, (await ready('moved')).arena]).toEqual([404, 'moved']);
    await server.api('arenas/moved?confirm=moved', undefined, 'DELETE');
    await server.api('arenas/moved', {});
    expect((await board('moved')).status).toBe(404);
  });

  test('is one change in the history, which can be undone', async () => {
    await fill('undone');
    for (const published of [false, true, true, false]) await setPublished('undone', published);
    const { changes } = (await server.api('arenas/undone/history')).body;
    expect(changes.map(({ kind }) => kind)).toEqual(['publication', 'publication', 'import']);
    const undo = (id?: number) => server.api('arenas/undone/history/undo', { id });
    expect((await undo(changes[1].id)).body.code).toBe('undo-conflict');
    expect((await undo()).body.notes.join()).toContain('less blind');
    expect(await namesIn('undone')).toEqual(['ash', 'birch']);
    await undo();
    expect((await board('undone')).status).toBe(404);
  });

  describeInBrowser('in the browser', () => {
    test('an admin publishes, a stranger follows it, and another site shows its badge', async () => {
      await fill('web', ODD);
      const browser = await launchBrowser();
      const site = createServer((_, response) =>
        response
          .setHeader('content-type', 'text/html')
          .end(`<img src="${server.url}/api/public/web/badge.svg">`),
      );
      try {
        const { page: admin } = await visit(browser, server.link);
        await admin
          .getByRole('heading', { name: 'Arenas' })
          .or(admin.getByRole('button', { name: 'Share' }))
          .waitFor();
        await admin.goto(`${server.url}/arenas/web/results`);
        await admin.getByRole('button', { name: 'Share' }).click();
        await admin.getByRole('menuitem', { name: 'Public leaderboard' }).click();
        await admin.getByText('less blind').waitFor();
        await admin.getByRole('switch').click();
        const link = await admin.getByLabel('Its link', { exact: true }).inputValue();

        const { page, faults } = await visit(browser, link, { viewport: { width: 390, height: 800 } });
        await page.getByRole('heading', { name: `${ODD} leads` }).waitFor();
        await page.getByRole('heading', { name: `The lineage of ${ODD}` }).waitFor();
        const links = await page.evaluate("[...document.links].map((link) => link.getAttribute('href'))");
        expect(links).toEqual(['#method', '/api/public/web']);
        expect([await accessibilityFaults(page), await scrollsSideways(page)]).toEqual([[], false]);
        await page.getByLabel('Category').selectOption('billing');
        await page.getByRole('heading', { name: 'on 10 cases' }).waitFor();
        expect(page.url()).toBe(`${link}?category=billing`);

        await once(site.listen(0, '127.0.0.1'), 'listening');
        const other = await visit(browser, `http://localhost:${(site.address() as AddressInfo).port}`);
        expect(await other.page.evaluate('document.images[0].naturalHeight')).toBe(20);

        await admin.getByRole('switch').click();
        await page.getByText('No leaderboard is published here').waitFor();
        expect(faults).toEqual([]);
      } finally {
        await browser.close();
        site.close();
      }
    });
  });
});
