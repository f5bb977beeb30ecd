import type { Browser, Page } from 'playwright-core';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { arenaOn, rubricAsking, votesOn } from '../kit/changing-arena';
import { holding } from '../kit/loopback-provider';
import { likesKiwi } from '../kit/sample-arena';
import { signIn } from '../kit/serve';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { exportedVotes, forKiwi, importRows, orchard, votingOf } from '../kit/voting';

describeInBrowser('changing an arena in the browser', () => {
  const suite = cheapSweepSuite();
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  const asOwner = async (path: string) =>
    visit(browser, `${suite.server.url}/arenas/${path}`, { as: await signIn(suite.server.link) });

  async function submit(page: Page, opener: string, text: string, action: string) {
    await page.getByRole('button', { name: opener, exact: true }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('textbox').fill(text);
    await dialog.getByRole('button', { name: action }).click();
  }
  const rename = (page: Page, from: string, to: string) => submit(page, `Rename ${from}`, to, 'Rename');

  async function erase(page: Page, opener: string, name: string) {
    await submit(page, opener, name, 'Delete for good');
    await page.getByRole('button', { name: 'Done' }).click();
  }

  test("offers Undo for one's own edit or upload, and on each change", async () => {
    const { server } = suite;
    const arena = arenaOn(server);
    await arena.add(orchard(2));
    const { page, faults } = await visit(browser, `${server.url}/arenas/${arena.arena}/raters`, {
      viewport: { width: 390, height: 800 },
      as: await server.join('Admin', 'admin'),
    });
    const offer = page.getByRole('region', { name: 'Your last change' });
    const click = (name: string | RegExp) => page.getByRole('button', { name }).click();

    await page.getByLabel('Votes for each battle').fill('3');
    await click(/^Save/);
    await offer.getByText("Changed the study's votes for each battle.").waitFor();
    await arena.add({ votes: votesOn(['c0'], { voter: 'other' }) });
    await offer.getByRole('button', { name: 'Undo' }).click();
    await offer.getByRole('button', { name: 'Redo' }).waitFor();
    expect(await page.getByLabel('Votes for each battle').inputValue()).toBe('1');
    expect(await arena.votes()).toHaveLength(1);

    await page.getByRole('link', { name: 'Setup', exact: true }).click();
    await offer.waitFor({ state: 'detached' });
    const buffer = Buffer.from('case,model_a,model_b,winner\nc1,ash,birch,tie\n');
    await page.locator('input[type=file]').setInputFiles({ name: 'more.csv', mimeType: 'text/csv', buffer });
    await click(/^Import/);
    await offer.getByText('Imported 1 vote from more.csv.').waitFor();
    await offer.getByRole('button', { name: 'Undo' }).click();
    await offer.getByText('Took 1 vote out of the arena.').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await click('More pages');
    await page.getByRole('menuitem', { name: 'History' }).click();
    await click('Undo change 1');
    await page.getByRole('alert').getByText('because of change 3').waitFor();
    await click('Redo change 5');
    await page.getByText('Brought back 1 vote.').waitFor();
    expect([await accessibilityFaults(page), await scrollsSideways(page), faults]).toEqual([[], false, []]);
  });

  test('an admin does each where the thing is listed, and a page of the old name says what may have happened', async () => {
    const { server } = suite;
    await importRows(server, 'grove', orchard(3), {
      setup: { judges: [{ name: 'length', rule: 'longer' }] },
    });
    await votingOf(await server.join('Ann', 'rater', ['grove']), 'grove').vote();
    const { page, context, faults } = await asOwner('grove/setup/contestants');
    const open = (path: string) => page.goto(`${server.url}/arenas/${path}`);

    await rename(page, 'ash', 'yew');
    await page.getByRole('button', { name: 'Rename yew' }).waitFor();

    await open('grove/battles');
    await page.getByRole('link', { name: /c0/ }).first().click();
    await erase(page, 'Delete this case', 'c0');
    await page.waitForURL(/battles$/);
    expect((await exportedVotes(server, 'grove')).map((vote) => vote[vote.winner])).toEqual(['yew', 'yew']);

    await open('grove/raters');
    await erase(page, 'Delete Ann', 'Ann');
    await page.getByText('Nobody has voted here yet').waitFor();

    const other = await context.newPage();
    await other.goto(`${server.url}/arenas/grove/raters`);
    await other.getByText('Nobody has voted here yet').waitFor();
    await open('grove/setup/export');
    await rename(page, 'grove', 'wood');
    await page.waitForURL(/wood\/setup\/export$/);
    await other.getByText('may have been renamed or deleted').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await erase(page, 'Delete the arena', 'wood');
    await page.getByRole('button', { name: 'New arena' }).waitFor();
    expect(JSON.stringify((await server.api('arenas')).body)).not.toMatch(/grove|wood/);
    expect(faults).toEqual([]);
  });

  test('asks about human votes and a running sweep before it saves a rubric, and retires a contestant', async () => {
    const { server, provider } = suite;
    const { arena, add, done, rater, votes } = arenaOn(server);
    const { script, release } = holding(likesKiwi);
    provider.script = script;
    const judges = [{ name: 'owl', ...provider.endpoint(), price: { input: 10, output: 20 } }];
    await add(orchard(3), { setup: { rubric: rubricAsking('Which is better?'), judges } });
    await (await rater()).vote(forKiwi, 2);
    await done('sweeps', {});

    const { page, faults } = await asOwner(`${arena}/setup/rubric`);
    const dialog = page.getByRole('dialog');
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    async function ask(question: string) {
      await page.getByLabel('Question', { exact: true }).fill(question);
      await press('Save the rubric');
      await dialog.getByText('2 human votes answered the earlier question').waitFor();
    }
    const saved = () => page.getByRole('status').getByText('Saved', { exact: true }).waitFor();

    await ask('Which is kinder?');
    await dialog
      .getByText(/will not show in this arena’s reports\. About 6 calls to go, for about \$0\.\d+/)
      .waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await press('Do not save');
    expect((await done('setup')).rubric.question).toBe('Which is better?');

    await ask('Which one is better?');
    await dialog.getByLabel('Both ask the same').check();
    await press('Save and let it finish');
    await saved();
    expect([(await votes()).length, (await done('sweeps/latest')).status]).toEqual([2, 'running']);

    await ask('Which is kinder?');
    await press('Save and cancel the sweep');
    await suite.untilSweep(arena, 'cancelled');
    release();
    expect(await votes()).toEqual([]);

    await saved();
    await page.getByRole('navigation', { name: 'Setup' }).getByText('Contestants').click();
    await press('Retire birch');
    await press('Retire');
    await page.getByRole('button', { name: 'Edit birch' }).waitFor({ state: 'detached' });
    expect(faults).toEqual([]);
  });
});
