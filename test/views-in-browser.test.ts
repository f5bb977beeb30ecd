import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { describeInBrowser, launchBrowser, visit } from './kit/browser';
import { range } from './kit/sample-arena';
import { serveCommands, type Server } from './kit/serve';
import { CHEAPER_STORE } from './kit/stores';
import { until } from './kit/until';
import { createWorkspace, type Workspace } from './kit/workspace';

const WIDE_NAMES = ['通义千问大模型最新版本七十二', '深度求索推理模型第一代增强版'];
const OTHERS = [...WIDE_NAMES, ...range(10).map((id) => `other-${id}`)];
const NAMES = ['v1', 'v2', 'v3', 'v2b', 'v2c', ...OTHERS];
const CASES = range(60);

/** `a` wins the first so many cases. */
const votesOf = (a, b, won, voter = 'owl', cases = CASES) =>
  cases.map((id) => ({
    case: `q${id}`,
    model_a: a,
    model_b: b,
    winner: id < won ? 'model_a' : 'model_b',
    voter,
    kind: voter.startsWith('rater') ? 'human' : 'judge',
    justification: `Reason number ${id}.`,
  }));

function writeArena(workspace: Workspace) {
  const cases = CASES.map((id) => ({
    case: `q${id}`,
    prompt: id < 7 ? 'Tips on time management' : 'Tips on time travel',
    category: ['law', 'maths'][id % 2],
    hidden: id % 3 === 0,
  }));
  const responses = CASES.flatMap((id) =>
    NAMES.map((contestant, place) => ({
      case: `q${id}`,
      contestant,
      response: 'word '.repeat(1 + ((id + place) % 5)),
      cost: 0.001 * (place + 1),
      latency_ms: 2000 - 100 * place,
    })),
  );
  const votes = [
    // Alone, 39 of 60 is a gain. As one of three candidates, it is undecided.
    ...votesOf('v2', 'v1', 39),
    ...votesOf('v2', 'v1', 30, 'rater-1', range(48)),
    ...votesOf('v3', 'v2', 48),
    ...['v2b', 'v2c'].flatMap((name) => votesOf(name, 'v1', 30)),
    ...OTHERS.flatMap((name) => votesOf(name, 'v3', 2, 'owl', range(4))),
  ];
  const contestants = [
    { name: 'v1', tier: 'small' },
    ...['v2', 'v2b', 'v2c'].map((name) => ({ name, previous: 'v1', tier: 'small' })),
    { name: 'v3', previous: 'v2', tier: 'large' },
  ];
  const files = Object.entries({ cases, responses, votes }).map(([name, rows]) => [
    name,
    workspace.writeLines(`${name}.jsonl`, rows),
  ]);
  return workspace.write(
    'views.yaml',
    JSON.stringify({ arena: 'views', ...Object.fromEntries(files), contestants }),
  );
}

describeInBrowser('one view, one address', () => {
  let workspace: Workspace, server: Server, browser: Browser, page: Page;

  const open = (rest) => page.goto(`${server.url}/arenas/views/results${rest}`);
  const get = async (path) => (await server.api(`arenas/views/${path}`)).body;
  const figure = (name, on = page) => on.locator('.figure', { has: on.locator(`h2:text-is("${name}")`) });
  const row = (title, name) => figure(title).locator('.interval', { hasText: name }).first();
  const pressed = (name, on = page) => on.getByRole('button', { name, exact: true, pressed: true }).waitFor();

  async function downloaded() {
    await page.getByRole('button', { name: 'Share' }).click();
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'HTML' }).click(),
    ]);
    const path = join(workspace.folder, 'view.html');
    await file.saveAs(path);
    return visit(browser, pathToFileURL(path).href);
  }

  beforeAll(async () => {
    workspace = await createWorkspace(CHEAPER_STORE);
    [server, browser] = await Promise.all([serveCommands(workspace), launchBrowser()]);
    await workspace.exits(0, 'run', writeArena(workspace));
    ({ page } = await visit(browser, server.url, { as: await server.join('admin-1', 'admin') }));
    await page.locator('h1', { hasText: 'Arenas' }).waitFor();
  });

  afterAll(async () => {
    await browser?.close();
    await workspace.close();
  });

  test.each([
    ['/leaderboard?kind=human&track=hidden', 'Ratings', 'v2', 16],
    ['/leaderboard?tier=small&category=law', 'Ratings', 'v1', 90],
    ['/judges', 'Agreement with the humans', 'owl', 9],
    ['/judges?track=hidden', 'Length bias', 'owl', 20 + 20 + 20 + 20 + 20],
    ['/versions?baseline=v1&candidate=v2', 'Where it gained and lost', 'humans 48 cases', 48],
    ['/versions?baseline=v1&candidate=v3', 'Where it gained and lost', 'hidden cases', 40],
  ])('on %s, a mark in “%s” leads to its battles', async (path, title, name, battles) => {
    await open(path);
    await row(title, name).click();
    expect(await page.getByText(/battles behind/).textContent()).toMatch(
      new RegExp(`^${battles} battles behind`),
    );
  });

  test('a search finds all its words in any order, also among a mark’s battles', async () => {
    const found = async (query) => (await get(`battles?contestant=v2&contestant=v1&${query}`)).battles.length;
    const searches = [
      'q=management time',
      'q="management time"',
      'q="time management"',
      'q=management travel',
    ];
    expect(await Promise.all(searches.map(found))).toEqual([7, 0, 7, 0]);
    expect(await found('behind=net&inCategory=law&q=management REASON time')).toBe(4);
    const { battles, next } = await get('battles?behind=net&contestant=v2&contestant=v1');
    const after = new URLSearchParams(next.map((part) => ['after', part]));
    expect(battles.length + (await found(`behind=net&${after}`))).toBe(60);
  });

  test('the address and the file keep switches, weights and the charts’ choices, and the file prints whole', async () => {
    await open('/leaderboard?styleControl=false&categoryWeight=law%3D3&categoryWeight=maths%3D1');
    expect(await page.getByLabel('Style control').isChecked()).toBe(false);
    await page.getByLabel('Style control').click();
    for (const name of ['Latency', 'Verdicts']) {
      await page.getByRole('button', { name, exact: true }).click();
      await pressed(name);
    }
    await page.reload();
    for (const name of ['Latency', 'Verdicts']) await pressed(name);
    await figure('Composite index').getByText('Style control does not apply here').waitFor();

    const file = await downloaded();
    expect(await file.page.locator('h1').first().textContent()).toBe(
      (await get('reports/rank?styleControl=true')).summary,
    );
    for (const name of ['Latency', 'Verdicts']) await pressed(name, file.page);
    const composite = figure('Composite index', file.page);
    expect(await composite.textContent()).toContain('law 75%, maths 25%');
    expect(await file.page.locator('main').textContent()).not.toMatch(/--\w/);

    await file.page.emulateMedia({ media: 'print' });
    await composite
      .locator('.interval')
      .nth(NAMES.length - 1)
      .waitFor();
    expect(await file.page.locator('details').count()).toBe(0);
    expect(await file.page.getByText('Reason number 59.').first().isVisible()).toBe(true);
    const cells = figure('Head to head', file.page).locator('[aria-label=cell] :is(path, rect)');
    await until('every cell is drawn', async () => (await cells.count()) === 2 * (4 + OTHERS.length));
    expect(file.faults).toEqual([]);
    await file.context.close();
  });

  test('wide letters stay within their label, and a warning offers what the page can do', async () => {
    await open('/leaderboard');
    await page.setViewportSize({ width: 390, height: 800 });
    await figure('Head to head').getByRole('button', { name: 'Show all' }).click();
    await figure('Head to head')
      .getByText(/^通义?….+ · \d+$/)
      .waitFor();
    await page.getByRole('link', { name: 'Only small' }).click();
    await page.waitForURL(/tier=small/);
    await page.setViewportSize({ width: 1280, height: 800 });
  });

  test('an undecided step has no colour, until its pair is said to be chosen beforehand', async () => {
    await open('/versions?baseline=v1&candidate=v2');
    const step = row('The lineage of v3', 'v1 → v2');
    expect(await step.getAttribute('data-tone')).toBe('neutral');
    expect(await page.locator('main').textContent()).not.toMatch(/--\w/);
    const charts = await figure('The lineage of v3').locator('.intervals').allTextContents();
    expect(charts.map((text) => [text.includes('v1 → v3'), text.includes('Indirect')])).toEqual([
      [false, false],
      [true, true],
    ]);
    await page.getByRole('link', { name: 'This pair was chosen beforehand' }).click();
    await step.and(page.locator('[data-tone=good]')).waitFor();
    await figure('Regressed cases').getByRole('button', { name: 'Show all 21' }).click();
    await figure('Regressed cases').locator('details').nth(20).waitFor();
    expect(await figure('Regressed cases').locator('details').count()).toBe(21);

    const file = await downloaded();
    expect(await file.page.locator('h1').first().textContent()).toMatch(/^v2 is better than v1/);
    await file.context.close();
  });

  test('an open page says when its server has gone', async () => {
    await open('');
    await figure('Who leads?').waitFor();
    server.child.kill();
    expect(await page.getByRole('alert').first().textContent()).toContain('cannot be reached');
  });
});
