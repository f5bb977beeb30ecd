// What raters do besides the straight way: they undo, reload, go offline, and read on a narrow phone.
import type { Browser, Page } from 'playwright-core';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { type Server, serve } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { until } from '../kit/until';
import { caseOf, exportedVotes, importRows, orchard } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';

describeInBrowser("a rater's second tries in a browser", () => {
  let workspace: Workspace;
  let server: Server;
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    workspace = await createWorkspace(CHEAPER_STORE);
    [server, browser] = await Promise.all([serve(workspace), launchBrowser()]);
  });
  afterAll(async () => {
    await browser?.close();
    await workspace.close();
  });

  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const settled = () => page.locator('.vote-bar[aria-busy="false"]').waitFor();
  const close = (arena: string) => server.api(`arenas/${arena}/status`, { status: 'closed' }, 'PUT');

  async function join(arena: string, rows: object) {
    await importRows(server, arena, rows);
    const { link } = (await server.api('invites', { kind: 'group', arenas: [arena] })).body;
    ({ page } = await visit(browser, link, PHONE));
    await field('Your name').fill('  ');
    await button('Start voting').click();
    await sees('Enter your name');
    await field('Your name').fill('rater-1');
    await button('Start voting').click();
    await settled();
  }

  async function vote(note?: string) {
    await settled();
    if (note) {
      await button('Note').click();
      await field('Note').fill(note);
    }
    await button('Tie').click();
  }

  test('notes outlast two undos and a reload, and answers that come too late are counted', async () => {
    await join('notes', orchard(3));
    await vote('first');
    await vote('second');
    await button('Undo').click();
    await button('Undo').click();
    expect(await field('Note').inputValue()).toBe('first');
    await field('Note').fill('first, and ha');
    await until('both are taken back', async () =>
      (await page.evaluate<string[]>('Object.keys(localStorage)')).every((key) => !key.includes('outbox')),
    );
    await page.reload();
    expect(await field('Note').inputValue()).toBe('first, and ha');

    await page.context().setOffline(true);
    await vote();
    expect(await field('Note').inputValue()).toBe('second');
    await vote();
    await vote();
    await sees('Waiting for the connection');
    await close('notes');
    await page.context().setOffline(false);
    await sees('3 answers were not kept, because the arena had closed.');
    await button('Dismiss').click();
    expect(await page.getByRole('alert').count()).toBe(0);

    await page.goto(`${server.url}/access`);
    await sees('This page is not for your role');
    await page.goto(`${server.url}/arenas/notes/setup`);
    await sees('This page is not for your role');
    await page.context().close();
  });

  test('a phone holds a long prompt still, switches sides in one tap, and shows the text as written', async () => {
    const written = ['5*25+3*37.5 and __init__', 'Plan\n    A. indented', '| a |\n|-|\n| 1 | 2 |'];
    const content = [...written, ...Array(80).fill('A line.')].join('\n\n');
    const responses = ['ash', 'birch'].map((contestant) => ({ case: 'c', contestant, content }));
    await join('long', { cases: [caseOf('c', 'Some words here. '.repeat(30))], responses });
    const text = await page.locator('.side-A .prose').innerText();
    for (const part of written) expect(text).toContain(part);

    const heightsOverFrames = `(async () => {
      const heights = [];
      while (heights.length < 10) {
        await new Promise(requestAnimationFrame);
        heights.push(document.querySelector('.prompt').offsetHeight);
      }
      return new Set(heights.slice(4)).size;
    })()`;
    for (const width of [280, 330, 460, 375]) {
      await page.setViewportSize({ width, height: 720 });
      expect([width, await page.evaluate(heightsOverFrames)]).toEqual([width, 1]);
    }

    const top = async (mark: string) =>
      Math.round((await page.locator(`section.side-${mark}`).boundingBox()).y);
    // A locator's own tap would scroll first.
    async function tap(name: string) {
      const { x, y } = await button(name).boundingBox();
      await page.touchscreen.tap(x + 10, y + 10);
      await page.locator('.side-switch:focus', { hasNotText: name }).waitFor();
    }
    await page.evaluate('scrollTo(0, 1200)');
    const place = await top('A');
    await tap('Read B');
    expect(Math.abs(await top('B'))).toBeLessThanOrEqual(1);
    await tap('Read A');
    expect(Math.abs((await top('A')) - place)).toBeLessThanOrEqual(1);
    await page.context().close();
  });

  test('the reveal fits a phone, and gives each turn its own prompt', async () => {
    const names = ['ash', 'birch'].map((name) => name.repeat(20));
    const content = [
      { role: 'assistant', content: 'Kiwi' },
      { role: 'user', content: 'And another?' },
      { role: 'assistant', content: 'Plum' },
    ];
    await join('turns', {
      cases: [caseOf('c', 'Name a fruit', { followUps: ['And another?'] })],
      responses: names.map((contestant) => ({ case: 'c', contestant, content })),
    });
    await vote();
    await vote();
    await until('both are stored', async () => (await exportedVotes(server, 'turns')).length === 2);
    await close('turns');
    await page.reload();
    await sees('turn 2 And another?');
    await sees('Name a fruit');
    const { x, width } = await page.getByText(names[1]).first().boundingBox();
    expect(x + width).toBeLessThan(PHONE.viewport.width);
    expect([await scrollsSideways(page), await accessibilityFaults(page)]).toEqual([false, []]);
    await page.context().close();
  });
});
