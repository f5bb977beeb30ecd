import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import {
  accessibilityFaults,
  describeInBrowser,
  DESKTOP,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from './kit/browser';
import { CROWD, HIDDEN_TEXT, MARKUP, writeCrowdedArena } from './kit/crowded-arena';
import { holding, startProvider, verdict } from './kit/loopback-provider';
import { sampleArena } from './kit/sample-arena';
import { serveCommands, type Server } from './kit/serve';
import { CHEAPER_STORE } from './kit/stores';
import { until } from './kit/until';
import { importRows } from './kit/voting';
import { createWorkspace, type Workspace } from './kit/workspace';

const PAGES = ['Overview', 'Leaderboard', 'Versions', 'Judges and raters'];
const ONE_VOTE = 'case,model_a,model_b,winner,voter\nq1,ash,birch,model_a,rater-1\n';

describeInBrowser('the report pages', () => {
  let workspace: Workspace, server: Server, browser: Browser, page: Page, faults: string[];

  const importInto = (arena, name, content) =>
    workspace.exits(0, 'import', '--arena', arena, workspace.write(name, content));
  const open = (arena, rest = '') => page.goto(`${server.url}/arenas/${arena}/results${rest}`);
  const goTo = (name) => page.getByRole('navigation', { name: 'Results' }).getByText(name).click();
  const headline = (name) => page.locator('h1', { hasText: name }).first().waitFor();
  const figure = (name) => page.locator('.figure', { has: page.locator(`h2:text-is("${name}")`) });
  const report = async (path) => (await server.api(`arenas/${path}`)).body;

  async function download(click: () => Promise<void>) {
    const [file] = await Promise.all([page.waitForEvent('download'), click()]);
    const path = join(workspace.folder, file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  /** Checked in the dark on a phone, or else in the light on a desktop. */
  async function expectSound(device = DESKTOP) {
    expect(await page.locator('main').textContent()).not.toMatch(/NaN|undefined|null|Infinity/);
    expect(await page.locator('svg [transform*=NaN], svg [d*=NaN]').count()).toBe(0);
    await page.emulateMedia({ colorScheme: device === PHONE ? 'dark' : 'light' });
    await page.setViewportSize(device.viewport);
    await until('the page fits its window', async () => !(await scrollsSideways(page)));
    expect([...(await accessibilityFaults(page)), ...faults]).toEqual([]);
  }

  beforeAll(async () => {
    workspace = await createWorkspace(CHEAPER_STORE);
    [server, browser] = await Promise.all([serveCommands(workspace), launchBrowser()]);
    await Promise.all([
      workspace.exits(0, 'run', writeCrowdedArena(workspace).config),
      importRows(server, 'empty', {}),
      importInto('one', 'one.csv', ONE_VOTE),
    ]);
    ({ page, faults } = await visit(browser, server.url, { as: await server.join('admin-1', 'admin') }));
    await headline('Arenas');
  });

  afterAll(async () => {
    await browser?.close();
    await workspace.close();
  });

  test('with no data, each page says what to do first', async () => {
    await open('empty');
    for (const name of PAGES) {
      await goTo(name);
      await headline('No votes yet');
    }
    await expectSound();
  });

  test('with one vote, each page says what little is known', async () => {
    const { summary } = await report('one/reports/rank');
    const sentences = [summary, summary, 'No contestant names a previous', 'No battle has two voters'];
    const lastFigures = ['Can the judges be trusted?', 'Head to head', undefined, 'Raters'];
    await open('one');
    for (const [place, name] of PAGES.entries()) {
      await goTo(name);
      await headline(sentences[place]);
      if (lastFigures[place]) await figure(lastFigures[place]).waitFor();
      await expectSound();
    }
    await goTo('Versions');
    await page.getByLabel('Candidate').selectOption('ash');
    await page.getByLabel('Baseline').selectOption('birch');
    await headline((await report('one/reports/compare?baseline=birch&candidate=ash')).summary);
    await expectSound();
  });

  test('with 59 long names, each page opens with its report’s sentence', async () => {
    await page.setViewportSize(DESKTOP.viewport);
    await open('crowd');
    for (const [name, kind, lastFigure] of [
      ['Overview', 'rank', 'Can the judges be trusted?'],
      ['Leaderboard', 'rank', 'Ratings over time'],
      ['Versions', 'compare', 'Regressed cases'],
      ['Judges and raters', 'agree', 'Who agrees with whom'],
    ]) {
      await goTo(name);
      await headline((await report(`crowd/reports/${kind}`)).summary);
      await figure(lastFigure).waitFor();
      await expectSound(PHONE);
    }
  });

  test('the leaderboard follows its URL, has the report’s numbers, and leads to battles', async () => {
    await open('crowd', '/leaderboard?category=maths');
    await page.getByRole('button', { name: 'Humans' }).click();
    await page.getByLabel('Category').selectOption('law');
    const { summary, ratings } = await report('crowd/reports/rank?kind=human&category=law');
    await headline(summary);
    await page.reload();
    await headline(summary);

    const intervals = figure('Ratings').locator('.interval');
    await intervals.nth(ratings.length - 1).waitFor();
    const tones = await intervals.evaluateAll((rows) => rows.map((row) => row.dataset.tone));
    const toneOf = ({ low, high }) =>
      low > 1000 ? 'good' : high !== null && high < 1000 ? 'bad' : 'neutral';
    expect(tones).toEqual(ratings.map(toneOf));
    const csv = await download(() => figure('Ratings').getByRole('button', { name: 'CSV' }).click());
    const [{ contestant, rating }] = ratings;
    expect(readFileSync(csv, 'utf8').split('\n')[1]).toContain(`${contestant},${rating},`);
    const markdown = await download(() =>
      figure('Ratings').getByRole('button', { name: 'Markdown' }).click(),
    );
    expect(readFileSync(markdown, 'utf8').split('\n')[2]).toContain(`| ${rating} |`);

    await figure('Ratings').getByRole('button', { name: 'Table' }).click();
    await figure('Ratings').locator('table').waitFor();
    expect(await figure('Ratings').getByRole('row').count()).toBe(ratings.length + 1);
    await figure('Head to head').locator('svg a').first().click();
    await page.waitForURL(/\/battles\?/);
    const { searchParams } = new URL(page.url());
    expect([searchParams.get('category'), searchParams.getAll('contestant').length]).toEqual(['law', 2]);

    await open('crowd', '/leaderboard?category=lore');
    await page.getByRole('alert').getByText('There is no category "lore"').waitFor();
  });

  test('a dragged weight refits the composite index', async () => {
    await open('crowd', '/leaderboard');
    await page.getByRole('slider', { name: 'law' }).fill('100');
    await page.waitForURL(/categoryWeight=law%3D100/);
    const { composite } = await report(`crowd/reports/rank${new URL(page.url()).search}`);
    expect(composite.weights.map(({ weight }) => weight)).toEqual([0.5, 0.25, 0.25]);
    await figure('Composite index').getByText('50%', { exact: true }).waitFor();
    expect(await figure('Composite index').locator('strong').first().textContent()).toBe(
      composite.rows[0].index.toFixed(1),
    );
  });

  test('open pages follow new votes, and a snapshot does not', async () => {
    const config = { arena: 'live', votes: 'one.csv', contestants: [{ name: 'birch', previous: 'ash' }] };
    await workspace.exits(0, 'run', workspace.write('live.yaml', JSON.stringify(config)));
    await open('live');
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByRole('menuitem', { name: 'Freeze' }).click();
    await page.getByLabel('Name').fill('Before the panel');
    await page.getByRole('button', { name: 'Freeze' }).click();
    const link = await page.getByLabel('Its link').inputValue();
    const before = await report('live/reports/rank');

    const tabs = await Promise.all(
      ['leaderboard', 'versions', 'judges'].map(async (path) => {
        const tab = await page.context().newPage();
        await tab.goto(`${server.url}/arenas/live/results/${path}`);
        await tab.getByText('1 verdict from 1 vote').waitFor();
        return tab;
      }),
    );
    await importInto(
      'live',
      'more.csv',
      `${ONE_VOTE}q1,ash,birch,model_b,rater-2\nq2,ash,birch,model_b,rater-2\n`,
    );
    for (const tab of tabs) {
      await tab.getByText('3 verdicts from 3 votes').waitFor();
      await tab.close();
    }

    await open('live', '/snapshots');
    await page.getByRole('link', { name: 'Before the panel' }).click();
    await headline(before.summary);
    expect(page.url()).toBe(link);
    await expectSound();

    await page.goBack();
    await page.getByRole('button', { name: 'Delete' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await page.getByText('No snapshots yet').waitFor();
  });

  test('a report is provisional for as long as a sweep runs', async () => {
    const { script, release } = holding(() => verdict('tie'), 2);
    const provider = await startProvider(script);
    const { arena, run } = sampleArena(workspace, provider);
    const sweep = run();
    try {
      await until('the judge has been called', () => provider.requests.length > 2);
      await open(arena, '/leaderboard');
      await page.getByText('Provisional').waitFor();
    } finally {
      release();
      await sweep.finally(provider.close);
    }
    await page.getByText('5 verdicts from 10 votes').waitFor();
    await page.getByText('Provisional').waitFor({ state: 'detached' });
  });

  test('the downloaded file draws offline, with users’ text inert and hidden text absent', async () => {
    await open('crowd');
    await page.getByRole('button', { name: 'Share' }).click();
    const path = await download(() => page.getByRole('menuitem', { name: 'HTML' }).click());
    expect(readFileSync(path, 'utf8')).not.toContain(HIDDEN_TEXT);

    const offline = await visit(browser, pathToFileURL(path).href, { ...DESKTOP, offline: true });
    const ratings = offline.page.locator('#leaderboard .figure').first();
    await ratings
      .locator('.interval svg circle')
      .nth(CROWD.length - 1)
      .waitFor();
    const lines = offline.page.locator('#leaderboard [aria-label=line] path');
    await until('every line is drawn', async () => (await lines.count()) > CROWD.length);
    expect(await offline.page.locator('blockquote').first().textContent()).toContain(MARKUP);
    expect(await offline.page.locator('img, a[href]:not([href^="#"])').count()).toBe(0);
    await offline.page.getByLabel('Ranking', { exact: true }).selectOption('With style control');
    await offline.page.getByText('What style has won').waitFor();
    expect(offline.faults).toEqual([]);
    await offline.context.close();
  });

  test('the voting page loads none of the charts’ code', async () => {
    async function loadsCharts(path: string, drawn: string) {
      await page.goto(`${server.url}/arenas/crowd/${path}`, { waitUntil: 'networkidle' });
      await page.locator(drawn).first().waitFor();
      const urls = await page.evaluate<string[]>(
        `performance.getEntriesByType('resource').map(({ name }) => name)`,
      );
      const scripts = urls
        .filter((url) => url.endsWith('.js'))
        .map((url) => `dist/web${new URL(url).pathname}`);
      return scripts.some((script) => readFileSync(script, 'utf8').includes('--plot-background'));
    }
    expect([await loadsCharts('vote', '.vote-bar'), await loadsCharts('results', '.figure')]).toEqual([
      false,
      true,
    ]);
  });
});
