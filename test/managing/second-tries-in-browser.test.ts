// What admins do besides the straight way: they choose a bad file, leave a form, and change their mind.
import { unzipSync } from 'fflate';
import type { Browser, Page } from 'playwright-core';
import { parse } from 'yaml';
import { describeInBrowser, launchBrowser, visit } from '../kit/browser';
import type { Server } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { transfersWith } from '../kit/transfers';
import { exportedVotes, importRows, orchard } from '../kit/voting';
import { createWorkspace } from '../kit/workspace';

const csv = (name: string, ...lines: string[]) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(lines.join('\n')),
});
/** No test here makes a call. */
const MODEL = { provider: 'openai', model: 'unlisted', baseUrl: 'http://127.0.0.1:9/v1' };

describeInBrowser("an admin's second tries in a browser", () => {
  const suite = cheapSweepSuite();
  let server: Server;
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    ({ server } = suite);
    browser = await launchBrowser();
    ({ page } = await visit(browser, server.link));
    await button('New arena').waitFor();
  });
  afterAll(() => browser?.close());

  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const open = (arena: string, path: string) => page.goto(`${server.url}/arenas/${arena}/${path}`);

  async function sweep(arena: string, request: object) {
    await server.api(`arenas/${arena}/sweeps`, request);
    await suite.untilSweep(arena, 'finished');
  }

  test('a vendor that is set later is looked for in the stored responses', async () => {
    const rows = orchard(2);
    rows.responses[0].content = 'I am an assistant made by Example Labs.';
    await importRows(server, 'vendor', rows, { setup: { settings: { selfNaming: 'exclude' } } });
    const study = async () => (await server.api('arenas/vendor/study')).body;
    await open('vendor', 'raters');
    await sees('No vendor is set for 2 contestants');
    await page.getByRole('link', { name: 'ash' }).click();
    await field('Vendor').fill('Example Labs');
    await button('Save').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await study()).toMatchObject({
      battles: 1,
      selfNaming: { responses: 1, withoutVendor: ['birch'] },
    });

    await importRows(server, 'vendor', {}, { setup: { contestants: [{ name: 'ash', vendor: null }] } });
    expect(await study()).toMatchObject({ battles: 2, selfNaming: { responses: 0 } });
  });

  test('files are stored all together or not at all', async () => {
    await importRows(server, 'files', orchard(1));
    const cases = async () => (await server.api('arenas/files/setup')).body.cases;
    await open('files', 'setup/files');
    const choose = (...files) => page.locator('input[type=file]').setInputFiles(files);
    await choose(
      csv('cases.csv', 'case,prompt', 'new,Why?'),
      csv('votes é.csv', 'model_a,model_b,winner', 'ash,birch,tie'),
      csv('changed.csv', 'case,contestant,response', 'c0,ash,Another text'),
      csv('bad.csv', 'nothing,useful', '1,2'),
    );
    await sees('First fix or dismiss bad.csv');
    expect(await button('Import 4 files').isDisabled()).toBe(true);
    await button('Dismiss bad.csv').click();
    await button('Import 3 files').click();
    await sees('No file was imported');
    expect(await page.locator('main').innerText()).not.toContain('--');
    expect([await cases(), await exportedVotes(server, 'files')]).toEqual([1, []]);
    await button('Replace what has changed').click();
    await sees('Imported: 1 case new, 1 response replaced, 1 vote new.');

    const votes = ['model_a,model_b,winner', 'ash,birch,model_a'];
    await choose(csv('later.csv', ...votes, 'ash,birch,model_b'), csv('earlier.csv', ...votes));
    await button('Import 2 files').click();
    await sees('later.csv begins with all the anonymous votes of earlier.csv');
    await button('Dismiss earlier.csv').click();
    await button('Import 1 file').click();
    await sees('Imported: 2 votes new.');
  });

  test('an edited rubric is not left without a question', async () => {
    await importRows(server, 'rubric', orchard(1));
    await open('rubric', 'setup/rubric');
    const next = page.getByRole('link', { name: /^Judges/ });
    await field('Question').fill('Which is riper?');
    await next.click();
    await button('Stay').click();
    expect(await field('Question').inputValue()).toBe('Which is riper?');
    await next.click();
    await button('Leave anyway').click();
    await button('Add a judge').waitFor();
  });

  test('a model is never credited with responses from a file, and advice leads to the field', async () => {
    await importRows(server, 'credit', orchard(2));
    await open('credit', 'setup/contestants');
    await button('Edit ash').click();
    await field('Responses').selectOption('openai');
    await field('Model').fill(MODEL.model);
    await field('Address').fill(MODEL.baseUrl);
    await button('Save').click();
    await button('Add it as a new version').click();
    await field('Name').fill('ash-2');
    await button('Save').click();
    await sees('0 responses · replaces ash · unlisted');
    expect((await server.api('arenas/credit/setup')).body.contestants[0].settings).toEqual({ name: 'ash' });

    await open('credit', 'setup/sweep');
    await page.getByText('Budget and seed').click();
    await field('Limit in dollars').fill('1');
    await button('Estimate again').click();
    await button('Remove the limit in dollars').click();
    await sees('at an unknown cost');
    await page.getByRole('link', { name: 'Enter its prices' }).click();
    await field('Dollars for a million input tokens').waitFor();
  });

  test('a new sweep starts from the latest one, but not from a baseline that has been retired', async () => {
    await importRows(server, 'again', orchard(2, ['ash', 'birch', 'cedar']), {
      setup: { judges: [{ name: 'length', rule: 'longer' }] },
    });
    await sweep('again', {});
    await open('again', 'setup/judges');
    await sees(/^No\. \d+$/);
    // As from a terminal, while the page is open.
    await sweep('again', {
      options: { pairs: 'baseline', baseline: 'ash', maxCalls: 70 },
    });
    const chosen = (label: string) => page.getByRole('combobox', { name: label, exact: true }).inputValue();
    await page.getByRole('link', { name: 'Next: Sweep' }).click();
    expect([await chosen('Baseline'), await chosen('Pairs')]).toEqual(['ash', 'baseline']);

    await server.api('arenas/again/retirements', { kind: 'contestant', name: 'ash' });
    await page.reload();
    await sees('No call is needed.');
    expect([await chosen('Pairs'), await field('Limit on calls').inputValue()]).toEqual(['all', '70']);
  });

  test('the config of a sampled arena judges that sample and no more', async () => {
    await importRows(server, 'sample', orchard(10), {
      setup: { judges: [{ name: 'length', rule: 'longer' }] },
    });
    await sweep('sample', { sample: 3 });
    const zip = await transfersWith(() => server).call('arenas/sample/config');
    const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
    const judged = (votes) => [...new Set(votes.map((vote) => vote.case))].sort();
    const sample = judged(await exportedVotes(server, 'sample'));
    expect(sample).toHaveLength(3);
    expect(parse(String(Buffer.from(files['tiebreak.yaml']))).onlyCases.sort()).toEqual(sample);

    const elsewhere = await createWorkspace(CHEAPER_STORE);
    try {
      for (const [name, bytes] of Object.entries(files)) elsewhere.write(name, bytes);
      expect((await elsewhere.json('run', 'tiebreak.yaml')).rank.counts.cases).toBe(3);
    } finally {
      await elsewhere.close();
    }
  });
});
