import { apiRuns } from '../kit/api-runs';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { likesKiwi } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';

/** A dollar for each token of a reply. */
const price = { input: 0, output: 1e6 };
const costs = (dollars: number, text: string) => ({ text, usage: { input: 900, output: dollars } });

describe('spend', () => {
  const suite = cheapSweepSuite();
  const { runByApi } = apiRuns(suite);
  const spendOf = async (arena: string) => (await suite.server.api(`arenas/${arena}/spend`)).body;
  let arena: string;

  test('counts each paid call once, with savings and unknown prices apart', async () => {
    const faults = [{ drop: true as const }];
    const contestants = [{ name: 'birch', ...suite.provider.endpoint('openai', 'writer'), price }];
    const judges = [{ price }, { name: 'wren', model: 'unlisted' }];
    const sample = suite.arena(
      { cases: 2, contestants: ['ash'], judges, config: { contestants } },
      (request) =>
        request.model === 'writer' ? (faults.shift() ?? costs(5, 'A kiwi.')) : costs(2, likesKiwi(request)),
    );
    ({ arena } = sample);
    await runByApi(sample);
    await suite.server.owner(`arenas/${arena}/setup/connection`, sample.settings.judges[0]);
    sample.write({ arena: 'copy' });
    await runByApi(sample);

    const spend = await suite.workspace.json('spend', '--arena', arena);
    const figures = { total: 20, calls: 11, unpriced: 4, possiblyBilled: 1, reused: 0, saved: 0 };
    expect(spend).toMatchObject({
      ...figures,
      byJudge: [
        { name: 'owl', total: 10, calls: 5 },
        { name: 'wren', total: null, unpriced: 4 },
      ],
      byContestant: [{ name: 'birch', total: 10, calls: 2, possiblyBilled: 1 }],
      byRun: [
        { runId: 1, total: 18 },
        { runId: null, total: 2 },
      ],
    });
    expect(suite.provider.requests).toHaveLength(spend.calls + spend.possiblyBilled);
    expect(await spendOf('copy')).toMatchObject({
      total: 0,
      calls: 0,
      reused: 10,
      reusedUnpriced: 4,
      saved: 18,
    });

    const { stdout } = await suite.workspace.exits(0, 'spend');
    expect(stdout.replace(/\s+/g, ' ')).toContain(
      '11 calls cost at least $20.00. 4 calls had no known price. 1 request got no reply, and may have been billed. The cache saved 10 calls and at least $18.00. What local commands spend',
    );
    expect(stdout).toMatch(/^wren +unknown +4 +4 +0 +4 +unknown$/m);
  });

  test('an admin of some arenas sees only those', async () => {
    const { api } = await suite.server.join('limited', 'admin', ['copy']);
    expect((await api('spend')).body).toEqual(await spendOf('copy'));
  });

  describeInBrowser('in a browser', () => {
    test('the page has the total, and leads to an arena and its runs', async () => {
      const browser = await launchBrowser();
      try {
        const { page, faults } = await visit(browser, suite.server.link, PHONE);
        await page.getByRole('button', { name: /^Account of/ }).click();
        await page.getByRole('menuitem', { name: 'Spend' }).click();
        await page.getByRole('heading', { name: '11 calls cost at least $20.00.' }).waitFor();
        await page.getByRole('group', { name: 'By arena' }).getByRole('link', { name: arena }).click();
        await page.getByRole('link', { name: 'All arenas', exact: true }).waitFor();
        expect(await page.getByRole('link', { name: 'Run 1' }).getAttribute('href')).toBe(
          `/arenas/${arena}/runs/1`,
        );
        expect([await accessibilityFaults(page), await scrollsSideways(page), faults]).toEqual([
          [],
          false,
          [],
        ]);
      } finally {
        await browser.close();
      }
    });
  });
});
