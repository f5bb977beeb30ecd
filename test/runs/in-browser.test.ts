import type { Page } from 'playwright-core';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { gateOn, range } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';

describeInBrowser('runs in the browser', () => {
  const suite = cheapSweepSuite();

  test("every link from a failed gate's run on a branch stays in that run", async () => {
    const { workspace, server } = suite;
    const sample = suite.arena({ cases: 12 });
    const checks = [{ type: 'contains', value: 'kiwi' }];
    sample.rows.cases = range(12).map((id) => ({
      case: `q${id}`,
      prompt: `On the branch ${id}?`,
      checks: id ? [] : checks,
    }));
    const flags = ['--fixed', '--branch', 'pr-7', '--json'];
    const { runId } = JSON.parse(
      (await workspace.exits(1, ...gateOn(sample.write(), 'birch', 'ash'), ...flags)).stdout,
    );

    const browser = await launchBrowser();
    try {
      const { page, faults } = await visit(browser, `${server.url}/arenas/${sample.arena}/results`, {
        viewport: { width: 390, height: 800 },
        as: await server.join('viewer', 'viewer'),
      });
      const click = (name: string | RegExp, within: Pick<Page, 'getByRole'> = page) =>
        within.getByRole('link', { name }).first().click();
      const banner = page.getByRole('complementary');
      const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
      async function seesInRun(text: string | RegExp) {
        await sees(text);
        await banner.getByText(`Run ${runId}, on the branch pr-7`).waitFor();
        const links = await page
          .locator('main a:not(aside a)')
          .evaluateAll((all) =>
            all.map((link) => link.getAttribute('href') ?? link.getAttribute('xlink:href')),
          );
        expect([page.url(), ...links].filter((href) => !href.includes(`run=${runId}`))).toEqual([]);
      }

      await sees('No votes yet');
      await click('all runs');
      await click(/ash failed the gate against birch/);
      await sees('What it recorded');
      expect([await accessibilityFaults(page), await scrollsSideways(page)]).toEqual([[], false]);

      const pages = {
        Leaderboard: /birch leads/,
        Versions: 'Regressed cases',
        Judges: 'owl',
        Battles: 'On the branch 3?',
        Method: 'What this evaluation cannot establish',
      };
      for (const [label, text] of Object.entries(pages)) {
        await click(label, page.getByRole('navigation', { name: "This run's results" }));
        await page.waitForURL(/run=/);
        await seesInRun(text);
        await click('About this run');
      }

      await page.locator('summary', { hasText: 'kiwi' }).click();
      await click(/^q0$/);
      await seesInRun('Have a plum, number 0.');
      await click('About this run');
      await page.locator('summary', { hasText: 'q3' }).click();
      await click('Read the responses');
      await seesInRun(/^1 battle behind/);
      await page.getByRole('button', { name: 'Clear filters' }).click();
      await seesInRun('12 battles in all');
      await click(/On the branch 3/);
      await page.getByText('The prompt that it saw').first().click();
      await seesInRun('This is the exact prompt');

      await click('Results', page.getByRole('navigation', { name: 'Arena' }));
      await seesInRun('Who leads?');
      await page.getByRole('button', { name: 'Share' }).click();
      expect(await page.getByRole('menuitem', { name: /Download/ }).getAttribute('href')).toContain(
        `run=${runId}`,
      );
      await page.keyboard.press('Escape');
      await click('Back to the arena');
      await sees('No votes yet');
      expect([await banner.count(), faults]).toEqual([0, []]);
    } finally {
      await browser.close();
    }
  });
});
