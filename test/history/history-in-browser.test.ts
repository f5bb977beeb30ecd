import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { arenaOn, votesOn } from '../kit/changing-arena';
import { serve } from '../kit/serve';
import { orchard } from '../kit/voting';
import { createWorkspace } from '../kit/workspace';

describeInBrowser('the history in the browser', () => {
  test("offers Undo for one's own edit or upload, and on each change", async () => {
    const [workspace, browser] = await Promise.all([createWorkspace(), launchBrowser()]);
    try {
      const server = await serve(workspace);
      const arena = arenaOn(server);
      await arena.add(orchard(2));
      const { page, context, faults } = await visit(browser, server.url, {
        viewport: { width: 390, height: 800 },
      });
      const [name, value] = (await server.join('Admin', 'admin')).headers.cookie.split('=');
      await context.addCookies([{ name, value, url: server.url }]);
      const offer = page.getByRole('region', { name: 'Your last change' });
      const click = (name: string | RegExp) => page.getByRole('button', { name }).click();

      await page.goto(`${server.url}/arenas/${arena.arena}/raters`);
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
      await page
        .locator('input[type=file]')
        .setInputFiles({ name: 'more.csv', mimeType: 'text/csv', buffer });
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
    } finally {
      await Promise.all([browser.close(), workspace.close()]);
    }
  });
});
