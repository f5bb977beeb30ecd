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
import { exportedVotes, forKiwi, importRows, orchard, votingOf } from '../kit/voting';
import { winnerOf } from '../kit/voting-suite';
import { createWorkspace, type Workspace } from '../kit/workspace';

describeInBrowser('a study in a browser', () => {
  let workspace: Workspace;
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    workspace = await createWorkspace(CHEAPER_STORE);
    [server, browser] = await Promise.all([serve(workspace), launchBrowser()]);
  });
  afterAll(async () => {
    await browser?.close();
    await workspace.close();
  });

  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
  const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true }).waitFor();
  const rulingsIn = async (arena: string) =>
    (await exportedVotes(server, arena)).filter(({ lane }) => lane === 'ruling');
  const stored = (arena: string, count: number) =>
    until(`${count} rulings are stored`, async () => {
      const rulings = await rulingsIn(arena);
      return rulings.length === count && rulings;
    });

  /** The key for the side with this fruit, once the screen takes one. */
  async function keyFor(page: Page, fruit: string) {
    await page.locator('.vote-bar[aria-busy="false"]').waitFor();
    return (await page.getByRole('region', { name: 'Response A' }).innerText()).includes(fruit) ? 'a' : 'b';
  }
  const choose = async (page: Page, fruit: string) => page.keyboard.press(await keyFor(page, fruit));

  async function visitAs(name: string, role: string, arena: string, path: string, device = {}) {
    const as = await server.join(name, role, [arena]);
    return visit(browser, `${server.url}/arenas/${arena}/${path}`, { ...device, as });
  }

  test('four raters finish a set, an admin settles their disagreements, and strangers see the result', async () => {
    await importRows(server, 'fruit', orchard(12));
    await server.api('arenas/fruit/study', { battles: 4, votesPerBattle: 3, quota: 3 }, 'PUT');
    for (const name of ['rater-1', 'rater-2', 'rater-3'])
      await votingOf(await server.join(name, 'rater', ['fruit']), 'fruit').vote(forKiwi, 3);
    const rater = await visitAs('rater-4', 'rater', 'fruit', 'vote');
    for (const pair of [1, 2, 3]) {
      await heading(rater.page, `Pair ${pair}`);
      await choose(rater.page, 'plum');
    }
    await heading(rater.page, 'You have finished');
    await until('the votes are stored', async () => (await exportedVotes(server, 'fruit')).length === 12);
    expect(rater.faults).toEqual([]);
    await rater.context.close();
    const votes = await exportedVotes(server, 'fruit');
    const cases = [...new Set(votes.map((vote) => vote.case))];
    expect(cases.map((key) => votes.filter((vote) => vote.case === key).length)).toEqual([3, 3, 3, 3]);
    await server.api('arenas/fruit/status', { status: 'closed' }, 'PUT');

    const { page, faults } = await visitAs('lead', 'admin', 'fruit', 'history');
    const received: Promise<string>[] = [];
    page.on('response', (response) => {
      if (/\/api\/arenas\/fruit\/(?!history)/.test(response.url()))
        received.push(response.text().catch(() => ''));
    });
    await page.getByRole('link', { name: 'Review' }).click();
    await heading(page, '3 left');
    await choose(page, 'plum');
    await heading(page, '2 left');
    await page.keyboard.press('u');
    await heading(page, '3 left');
    const key = await keyFor(page, 'kiwi');
    expect(
      await page
        .getByRole('group', { name: `For ${key.toUpperCase()}` })
        .getByRole('article')
        .count(),
    ).toBe(2);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press('n');
    await page.getByRole('textbox', { name: 'Reason' }).fill('Riper');
    await page.keyboard.press('Enter');
    for (const left of [3, 2, 1]) {
      await heading(page, `${left} left`);
      await choose(page, 'kiwi');
    }
    await heading(page, 'Nothing left to settle');
    expect((await Promise.all(received)).join()).not.toMatch(/\b(ash|birch)\b/);
    const rulings = await stored('fruit', 3);
    expect(rulings.map(winnerOf)).toEqual(['ash', 'ash', 'ash']);
    expect(rulings.flatMap(({ justification }) => justification ?? [])).toEqual(['Riper']);

    await page.getByRole('link', { name: 'Results' }).click();
    await button(page, 'Share').click();
    await page.getByRole('menuitem', { name: 'Public leaderboard' }).click();
    await page.getByRole('switch', { name: 'Publish the leaderboard' }).click();
    const stranger = await visit(browser, await page.getByRole('textbox', { name: 'Its link' }).inputValue());
    await stranger.page.getByText('birch').first().waitFor();
    expect(await stranger.page.locator('body').innerText()).not.toMatch(/kiwi|Question c|rater-\d|Riper/);
    const board = await (await stranger.context.request.get(`${server.url}/api/public/fruit`)).json();
    expect(board.ratings.map(({ contestant }) => contestant)).toEqual(['ash', 'birch']);
    expect([...faults, ...stranger.faults]).toEqual([]);
    await Promise.all([page.context().close(), stranger.context.close()]);
  });

  test('a ruling outlives a lost connection and a rename, one that is refused is shown, and the battle’s page changes it', async () => {
    const rows = orchard(2);
    const votes = rows.cases.flatMap((one) =>
      ['model_a', 'model_b'].map((winner) => ({
        case: one.case,
        modelA: 'ash',
        modelB: 'birch',
        winner,
        voter: winner,
        kind: 'human',
      })),
    );
    await importRows(server, 'tablet', { ...rows, votes });
    const { page, context, faults } = await visitAs('lead', 'admin', 'tablet', 'history', PHONE);
    await page.getByRole('button', { name: 'More pages' }).click();
    await page.getByRole('menuitem', { name: 'Review' }).click();
    await heading(page, '2 left');
    expect(await scrollsSideways(page)).toBe(false);

    await context.route('**/rulings/**', (route) => route.abort());
    await choose(page, 'kiwi');
    await heading(page, '1 left');
    await choose(page, 'kiwi');
    await page.getByText('Offline, 2 rulings kept').waitFor();
    await page.close();
    await server.api('arenas/tablet/name', { name: 'phone' }, 'PUT');
    const [{ ticket }] = (await server.api('arenas/phone/review')).body.battles;
    await server.api(`arenas/phone/rulings/${ticket}`, { choice: 'tie' }, 'PUT');
    await context.unroute('**/rulings/**');
    const again = await context.newPage();
    await again.goto(`${server.url}/arenas/phone/review`);
    await again.getByRole('alert').getByText('has ruled on this battle meanwhile').waitFor();
    const own = (await stored('phone', 2)).find(({ winner }) => winner !== 'tie');
    expect(winnerOf(own)).toBe('ash');

    await again.goto(
      `${server.url}/arenas/phone/battles/one?case=${own.case}&contestant=birch&contestant=ash`,
    );
    await button(again, 'Change it').click();
    await button(again, 'birch is better').click();
    await until('it is changed', async () => (await rulingsIn('phone')).map(winnerOf).includes('birch'));
    await again.getByRole('region', { name: 'Ruling' }).locator('b', { hasText: 'birch' }).waitFor();
    await button(again, 'Take it back').click();
    expect(await stored('phone', 1)).toMatchObject([{ winner: 'tie' }]);
    expect(faults).toEqual([]);
    await context.close();
  });

  test('a rater’s unsent vote outlives a rename', async () => {
    await importRows(server, 'before', orchard(2));
    const { page, context } = await visitAs('rater-offline', 'rater', 'before', 'vote');
    await heading(page, 'Pair 1');
    await context.route('**/api/arenas/before/**', (route) => route.abort());
    await Promise.all([page.waitForEvent('requestfailed'), choose(page, 'kiwi')]);
    const address = page.url().replace('before', 'after');
    await page.close();
    await server.api('arenas/before/name', { name: 'after' }, 'PUT');
    await (await context.newPage()).goto(address);
    await until('the vote is stored', async () => (await exportedVotes(server, 'after')).length > 0);
    expect((await exportedVotes(server, 'after')).map(winnerOf)).toEqual(['ash']);
  });
});
