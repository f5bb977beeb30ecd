import type { Browser, Page } from 'playwright-core';
import {
  accessibilityFaults,
  describeInBrowser,
  DESKTOP,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { type LoopbackProvider, startProvider } from '../kit/loopback-provider';
import { hold } from '../kit/loopback-stream';
import { type Server, serve } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { until } from '../kit/until';
import { exportedVotes, importRows, orchard } from '../kit/voting';
import { winnerOf } from '../kit/voting-suite';
import { createWorkspace, type Workspace } from '../kit/workspace';
import { createMarkedArena, fruitOf } from './marked-arena';

describeInBrowser('chats in a browser', () => {
  let workspace: Workspace;
  let server: Server;
  let browser: Browser;
  let provider: LoopbackProvider;
  beforeAll(async () => {
    workspace = await createWorkspace(CHEAPER_STORE);
    [server, browser, provider] = await Promise.all([serve(workspace), launchBrowser(), startProvider()]);
  });
  beforeEach(() => {
    provider.requests.length = 0;
    provider.script = (request) => `A ${fruitOf(request)}.`;
  });
  afterAll(async () => {
    await browser?.close();
    await Promise.all([workspace.close(), provider.close()]);
  });

  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
  const box = (page: Page) => page.getByLabel('Your message');
  const reply = (page: Page, mark: string, turn: number) =>
    page.getByRole('region', { name: `Response ${mark} to message ${turn}` });
  const sees = (page: Page, text: string) => page.getByText(text).filter({ visible: true }).first().waitFor();
  const takesVotes = (page: Page) => page.locator('.vote-bar[aria-busy="false"]').waitFor();
  const isUsable = async (page: Page) =>
    expect([await accessibilityFaults(page), await scrollsSideways(page)]).toEqual([[], false]);
  const storedVote = (arena: string) =>
    until('a vote is stored', async () => (await exportedVotes(server, arena))[0]);

  async function join(arena: string, device = DESKTOP) {
    const { link } = (await server.api('invites', { kind: 'group', arenas: [arena] })).body;
    const visitor = await visit(browser, link, device);
    await visitor.page.getByLabel('Your name').fill('rater-1');
    await button(visitor.page, 'Start voting').click();
    return visitor;
  }

  async function send(page: Page, message: string) {
    await box(page).fill(message);
    await button(page, 'Send').click();
  }

  test.each([
    ['desktop', DESKTOP],
    ['phone', { ...PHONE, colorScheme: 'dark' }],
  ])('two turns, a reload in mid-stream and a vote, on a %s', async (arena, device) => {
    await createMarkedArena(server, provider, arena, { reveal: 'after-vote' });
    const { page, faults, context } = await join(arena, device);
    await sees(page, 'Chats are stored');
    expect(page.url()).toBe(`${server.url}/arenas/${arena}/vote/chat`);
    await isUsable(page);

    const { piece, release } = hold();
    const hostile = '![pic](http://127.0.0.1:1/pic.png) <img src=x onerror=alert(1)>';
    provider.script = (request) => ({
      pieces: [`A **${fruitOf(request)}** is `, piece, `ripe.\n\n${hostile}`],
    });
    await box(page).fill('Name a fruit.');
    await button(page, 'Send').dblclick();
    await reply(page, 'A', 1).locator('strong').waitFor();
    await box(page).fill('And');
    await page.reload();
    const kiwi = (await reply(page, 'A', 1).locator('strong').innerText()) === 'kiwi' ? 'A' : 'B';
    expect([await box(page).inputValue(), await button(page, 'Send').isDisabled()]).toEqual(['And', true]);
    expect(await button(page, 'Tie').count()).toBe(0);
    release();
    await takesVotes(page);
    expect(await reply(page, 'A', 1).innerText()).toContain('<img src=x onerror=alert(1)>');

    // Each of these letters is also the key of a vote.
    provider.script = (request) => `Another ${fruitOf(request)}.`;
    await box(page).focus();
    await page.keyboard.press('End');
    await page.keyboard.type(' a better, extra one?');
    await button(page, 'Send').click();
    await reply(page, 'A', 2).getByText('Another').waitFor();
    await takesVotes(page);
    expect(provider.requests.map(({ text }) => text.endsWith('And a better, extra one?'))).toEqual([
      false,
      false,
      true,
      true,
    ]);
    await isUsable(page);

    expect(await reply(page, 'B', 2).isVisible()).toBe(arena === 'desktop');
    expect(await button(page, 'Compare with response B').count()).toBe(arena === 'phone' ? 1 : 0);
    if (arena === 'phone') {
      await button(page, 'Compare with response B').tap();
      await reply(page, 'B', 2).waitFor();
      await button(page, 'Compare with response A').tap();
      await reply(page, 'B', 2).waitFor({ state: 'hidden' });
      await reply(page, 'A', 2).getByRole('button', { name: 'Read B' }).tap();
      await reply(page, 'B', 2).waitFor();
      expect(await reply(page, 'A', 1).isVisible()).toBe(false);
      await button(page, `${kiwi} is better`).tap();
    } else {
      await page.keyboard.press('Escape');
      await page.keyboard.press(kiwi.toLowerCase());
    }
    await sees(page, `${kiwi} was zebra-one`);
    expect(winnerOf(await storedVote(arena))).toBe('zebra-one');

    await button(page, 'Next chat').click();
    await button(page, 'Delete: Name a fruit.').click();
    await button(page, 'Delete for good').click();
    await page.getByText('Your chats').waitFor({ state: 'detached' });
    expect([await exportedVotes(server, arena), faults]).toEqual([[], []]);
    await context.close();
  });

  test('a lost answer, a lost connection, a failure, both limits and the close lose nothing', async () => {
    const { setLive } = await createMarkedArena(server, provider, 'rough', { messagesPerMinute: 2 });
    const { page, context } = await join('rough');

    provider.script = () => ({ pieces: ['Half a ', { breaks: 'close' }] });
    await send(page, 'Name a fruit.');
    await sees(page, 'A reply failed');
    await button(page, 'Start again in a new chat').click();
    await sees(page, 'Ask two unnamed contestants');
    expect(await box(page).inputValue()).toBe('Name a fruit.');

    // The server takes the message, and its answer never arrives.
    provider.script = (request) => `A ${fruitOf(request)}.`;
    await page.route('**/chats', (route) => route.fetch().then(() => route.abort()));
    await button(page, 'Send').click();
    await sees(page, 'Your message is kept on this device');
    await page.unrouteAll({ behavior: 'wait' });
    await page.reload();
    await takesVotes(page);
    expect((await server.api('arenas/rough/live/chats')).body.chats).toHaveLength(2);

    await send(page, 'One more?');
    await sees(page, 'You have sent many messages');
    expect(await box(page).inputValue()).toBe('One more?');
    await setLive({ maxCostPerDay: 0.000001 });
    // The page asks for the status after a refusal, so it may know already and have disabled the button.
    await button(page, 'Send').dispatchEvent('click');
    await sees(page, 'budget for chats is used up');

    await takesVotes(page);
    await context.setOffline(true);
    await button(page, 'Tie').click();
    await sees(page, 'Your vote is kept on this device');
    await context.setOffline(false);
    expect((await storedVote('rough')).winner).toBe('tie');
    await sees(page, 'You learn their names when the arena closes');
    await button(page, 'Next chat').click();
    await sees(page, 'Ask two unnamed contestants');
    expect(await box(page).inputValue()).toBe('One more?');
    expect(await page.content()).not.toMatch(/zebra|okapi/i);

    await server.api('arenas/rough/status', { status: 'closed' }, 'PUT');
    await page.goto(`${server.url}/arenas/rough`);
    await sees(page, 'zebra-one');
    await context.close();
  });

  test('an admin turns chats on, reads one, makes it a fixed case, and sees live cases apart', async () => {
    await (await createMarkedArena(server, provider, 'mixed')).setLive(null);
    await importRows(server, 'mixed', orchard(1));
    const as = await server.join('admin-1', 'admin');
    const { page, faults, context } = await visit(browser, `${server.url}/arenas/mixed/setup/chats`, { as });
    for (const name of ['zebra-one', 'okapi-two']) await page.getByLabel(name).check();
    await page.getByLabel('Budget for a day').fill('20');
    await button(page, 'Turn chats on').click();
    await sees(page, 'of $20');

    // Pairs come first where there are some.
    const rater = await join('mixed');
    await takesVotes(rater.page);
    await rater.page.keyboard.press('t');
    await rater.page.getByRole('link', { name: 'Chat' }).click();
    await send(rater.page, 'Name a fruit.');
    await takesVotes(rater.page);
    await button(rater.page, 'A is better').click();
    await sees(rater.page, 'You learn their names');
    await rater.context.close();

    await page.reload();
    await page.getByLabel('Choose: Name a fruit.').check();
    await page.getByRole('link', { name: 'Name a fruit.' }).click();
    await page.getByRole('heading', { name: 'zebra-one' }).waitFor();
    await page.getByRole('link', { name: 'All chats' }).click();
    await button(page, 'Add 1 to the fixed cases').click();
    await sees(page, 'Added 1 case');
    await isUsable(page);

    await page.goto(`${server.url}/arenas/mixed/results/leaderboard`);
    await page.getByLabel('Cases', { exact: true }).selectOption('Live cases');
    await until('the address has the filter', () => page.url().includes('origin='));
    expect(new URL(page.url()).searchParams.get('origin')).toBe('live');
    await page.goto(`${server.url}/arenas/mixed/battles?origin=live`);
    await sees(page, 'Name a fruit.');
    expect([await page.getByText('Question c0').count(), faults]).toEqual([0, []]);
    await context.close();
  });
});
