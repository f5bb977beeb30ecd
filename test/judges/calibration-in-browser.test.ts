import type { Browser } from 'playwright-core';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { holding } from '../kit/loopback-provider';
import { signIn } from '../kit/serve';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { curable, CURE, labelledArena } from './labelled-arena';

describeInBrowser('improving a judge in a browser', () => {
  const suite = cheapSweepSuite();
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  test('reads its misses, tries a guideline, confirms it on the holdout and adopts it, with reloads on the way', async () => {
    const { workspace, server, provider } = suite;
    const { arena, run } = labelledArena(workspace, provider);
    await run();
    const get = async (route: string) => (await server.api(`arenas/${arena}/${route}`)).body;
    const as = await signIn(server.link);
    const { page, faults } = await visit(browser, `${server.url}/arenas/${arena}/results/judges`, { as });
    const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
    await page.getByRole('link', { name: 'Improve a judge' }).click();
    await page
      .getByText(/Green inside, note \d+/)
      .first()
      .waitFor();
    expect(await page.locator('.calibration a').count()).toBe(0);
    await page.getByText('The two responses').first().click();
    await page.getByText(/Have a kiwi/).waitFor();
    const { cases } = (await get('calibration')).report.counts;

    await press('Suggest changes');
    const dialog = page.getByRole('dialog');
    await dialog.getByText('Budget', { exact: true }).click();
    await dialog.getByLabel('Limit in dollars').fill('0.000001');
    await press('Ask for a suggestion');
    expect(await dialog.getByRole('alert').innerText()).toMatch(/budget|limit/i);
    expect(provider.requests).toHaveLength(60);
    await page.keyboard.press('Escape');

    const guidelines = page.getByLabel('Guidelines');
    await guidelines.fill(`${await guidelines.inputValue()}\n${CURE}`);
    await page.reload();
    await page.getByText(new RegExp(`This takes ${2 * cases} calls, about \\$`)).waitFor();
    await page.getByText('Budget', { exact: true }).click();
    await page.getByLabel('Limit on calls').fill('3');
    await press('Try it');
    await page.getByText(/The last try did not finish/).waitFor();
    expect(provider.requests).toHaveLength(63);
    const { script, release } = holding(curable);
    provider.script = script;
    await press('Ask owl try 1');
    await press('Ask');
    await page.getByText(/Asking owl try 1/).waitFor();
    await page.reload();
    await page.getByText(/Asking owl try 1/).waitFor();
    release();

    await page.getByText(/Against owl, owl try 1 fixed [1-9]\d* battles and broke 0/).waitFor();
    await press(/^Fixed/);
    await page.getByText('Before: ash').first().waitFor();
    expect(provider.requests).toHaveLength(60 + 2 * cases);
    expect((await get('reports/agree')).judges[0].withTies.share).toBe(0.5);
    const start = page.getByLabel('Start from');
    await start.selectOption('owl');
    expect(await guidelines.inputValue()).not.toContain(CURE);
    await start.selectOption('owl try 1');
    expect(await guidelines.inputValue()).toContain(CURE);
    await guidelines.fill('Be brief.');
    expect(await start.isDisabled()).toBe(true);
    await press('Discard the changes');
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.setViewportSize(PHONE.viewport);
    expect(await scrollsSideways(page)).toBe(false);

    await press('Open the holdout');
    await press('Open it');
    await page
      .getByRole('heading', { name: /owl try 1 gives the settled label most often: in 100%.*holdout cases/ })
      .waitFor();
    await page.getByText(/opened it, with .*owl try 1/).waitFor();

    await press('Adopt owl try 1');
    await press('Adopt');
    await page
      .getByText(/48 votes of it joined at no cost\. Judging the other battles would take 12 calls/)
      .waitFor();
    expect(await page.getByLabel('Its entry for a config').inputValue()).toContain(CURE);
    expect([(await get('reports/agree')).judges[0].withTies.share, provider.requests.length]).toEqual([
      1, 108,
    ]);
    await press('Close');
    await page.getByRole('heading', { name: /^owl gives the settled label most often/ }).waitFor();

    await press('Undo');
    await page.getByRole('button', { name: 'Adopt owl try 1' }).waitFor();
    expect((await get('reports/agree')).judges[0].withTies.share).toBe(0.5);
    expect(faults).toEqual([]);
  });
});
