import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import type { Browser, Page } from 'playwright-core';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from '../kit/browser';
import { httpError, type LoopbackProvider, startProvider } from '../kit/loopback-provider';
import { likesKiwi, range } from '../kit/sample-arena';
import { type Server, serve } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { importRows } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';

const KEY = 'sk-never-shown';
const csv = (name: string, ...lines: string[]) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(lines.join('\n')),
});

describeInBrowser('working in a browser', () => {
  let workspace: Workspace;
  let server: Server;
  let browser: Browser;
  let provider: LoopbackProvider;
  let page: Page;
  let faults: string[];
  beforeAll(async () => {
    workspace = await createWorkspace('embedded', { OWL_API_KEY: KEY });
    [server, browser, provider] = await Promise.all([serve(workspace), launchBrowser(), startProvider()]);
    ({ page, faults } = await visit(browser, server.link));
  });
  afterEach(() => expect(faults).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await Promise.all([workspace.close(), provider.close()]);
  });

  const field = (label: string) => page.getByLabel(label, { exact: true });
  const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
  const follow = (name: string | RegExp) => page.getByRole('link', { name }).first().click();
  async function tab(name: string) {
    await press('More pages');
    await page.getByRole('menuitem', { name: new RegExp(`^${name}`) }).click();
  }
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const choose = (...files: ReturnType<typeof csv>[]) =>
    page.locator('input[type=file]').setInputFiles(files);
  const isAccessible = async () => expect(await accessibilityFaults(page)).toEqual([]);
  async function download(what: string) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(`Download ${what}`)]);
    return readFileSync(await file.path());
  }

  test('the whole job, from an empty server to a report and a config', async () => {
    await press('New arena');
    await field('Name').fill('fruit / 1');
    await press('Make the arena');

    // The responses come first here, and need the cases.
    await choose(
      csv('replies.csv', 'case,contestant,response', ...range(8).map((id) => `q${id},v1,A plum ${id}`)),
      csv('cases.csv', 'case,prompt,hidden', ...range(8).map((id) => `q${id},Name fruit ${id},${id === 7}`)),
    );
    await press('Import 2 files');
    await sees('Imported: 8 cases new, 8 responses new.');

    await follow('Next: Contestants');
    await press('Add a contestant');
    await field('Name').fill('v2');
    await field('Previous version').selectOption('v1');
    await field('Responses').selectOption('openai');
    await field('Model').fill('writer');
    await field('Address').fill(provider.endpoint().baseUrl);
    await press('Save');
    await sees('replaces v1');

    await follow('Next: Rubric');
    await field('Start from').selectOption('correctness');
    await field('Question').fill('Which fruit is greener?');
    await press('Save the rubric');
    await sees('Saved');

    await follow('Next: Judges');
    await press('Add a judge');
    await field('Name').fill('owl');
    await field('Model').fill('reader');
    await field('Address').fill(provider.endpoint().baseUrl);
    await field('Variable that holds the key').fill('HAWK_API_KEY');
    await sees('needs HAWK_API_KEY, which is not set');
    await field('Variable that holds the key').fill('OWL_API_KEY');
    await sees('needs OWL_API_KEY, which is set');
    await page.getByText('Limits and prices').click();
    await field('Calls at once').fill('1');
    for (const side of ['input', 'output']) await field(`Dollars for a million ${side} tokens`).fill('100');
    provider.script = () => httpError(401, `${KEY} is wrong`);
    await press('Test with one call');
    await sees('[key] is wrong');
    provider.script = () => ({ text: '{', stop: 'length' });
    await press('Test with one call');
    await sees('cut off at the output limit. Change “Most output tokens”.');
    provider.script = likesKiwi;
    await press('Test with one call');
    await sees('It works');
    expect(provider.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
    await isAccessible();
    await press('Save');
    await sees('OWL_API_KEY is set');
    expect(JSON.stringify(await server.api('arenas/fruit%20%2F%201/setup'))).not.toContain(KEY);

    // The judge cannot be read on one case, and its later calls wait until the sweep has been paused.
    let release: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    let [judged, mended] = [0, false];
    provider.script = async (request) => {
      if (request.model === 'writer') return 'A kiwi';
      if (++judged > 4) await held;
      return !mended && request.text.includes('fruit 3') ? 'Hm.' : likesKiwi(request);
    };
    await follow('Next: Sweep');
    await sees('About 24 calls');
    await press('Start the sweep');
    await page.getByRole('row', { name: /owl.* [1-4] of \d+.*\$0\.\d\d/ }).waitFor();
    await press('Pause');
    await sees('stopping');
    release();
    await press('Resume');
    await sees(/^finished$/);
    await sees('owl, 2 ×');
    await isAccessible();
    mended = true;
    await press('Retry what failed');
    await page.locator('h2', { hasText: /Sweep 3\s*finished/ }).waitFor();

    await follow('See the results');
    await sees('v2 is better than v1');
    await tab('Method');
    await sees('rests on 8 verdicts by 1 judge, on 2 contestants and 8 cases');
    await tab('Battles');
    await field('Contestant').selectOption('v2');
    await field('Outcome').selectOption('win');
    await sees('8 battles in all');
    await field('Search').fill('plum 5');
    await press('Search');
    await sees('1 battle in all');
    expect(page.url()).toContain('contestant=v2&outcome=win&q=plum+5');
    await follow(/Name fruit 5/);
    await sees('Shown first as A: v1');
    await page.getByText('The prompt that it saw').first().click();
    await sees('This is the exact prompt');
    await sees('Which fruit is greener?');
    await isAccessible();

    await tab('Setup');
    await follow('Export and close');
    expect(String(await download('cases'))).not.toContain('fruit 7');
    await page.getByLabel('Include the text of 1 hidden case').check();
    const elsewhere = await createWorkspace(CHEAPER_STORE, { OWL_API_KEY: KEY });
    try {
      for (const [name, bytes] of Object.entries(unzipSync(await download('config'))))
        elsewhere.write(name, bytes);
      expect(await elsewhere.json('run', 'tiebreak.yaml')).toMatchObject({
        arena: 'fruit / 1',
        calls: { made: 0 },
        compare: { steps: [{ baseline: 'v1', candidate: 'v2', cases: 8, net: 1 }] },
      });
    } finally {
      await elsewhere.close();
    }
    for (const step of ['Close voting', 'Close voting', 'Archive', 'Archive']) await press(step);
    await sees('This arena is archived');
  });

  test('a table of its own kind is mapped, labelled and imported without its bad row', async () => {
    await server.api('arenas/survey', {});
    await page.goto(`${server.url}/arenas/survey/setup`);
    await choose(csv('survey.csv', 'First,model_b,winner,voter', 'ash,birch,1,rater-1', 'ash,ash,1,rater-1'));
    await sees('it lacks model_a');
    await press('Choose the columns');
    await field('Take').selectOption('model_a');
    await field('From the column').selectOption('First');
    await press('Read it again');
    await sees(/Line 2: the winner "1" is a number/);
    expect(await page.locator('main').innerText()).not.toContain('--');
    await press('Say what it means');
    await field('The winner written as').fill('1');
    await field('Means').selectOption('model_b');
    await press('Read it again');
    await sees('1 row cannot be used');
    expect(await page.getByRole('button', { name: 'Import 1 file' }).isDisabled()).toBe(true);
    await isAccessible();
    await page.getByLabel('Skip 1 bad row').check();
    await press('Import 1 file');
    await sees('Imported: 1 vote new, 1 bad row skipped.');

    await follow('Export and close');
    await page.getByLabel('Give raters pseudonyms').check();
    expect(String(await download('votes'))).toMatch(/ash,birch,model_b.*rater-1/);
    expect(String(Buffer.from(unzipSync(await download('config'))['tiebreak.yaml']))).toContain(
      'arena: survey-copy',
    );
    expect((await server.api('arenas/survey', {})).body.code).toBe('arena-exists');
  });

  const longName = (index: number) => `organisation/${'instruct_preview_'.repeat(8)}${index}`;
  const chain = (length: number) =>
    range(length).map((at) => ({
      case: 'c',
      prompt: 'Which?',
      modelA: longName(at),
      modelB: longName(at + 1),
      winner: 'model_a',
    }));
  const STEPS = ['files', 'contestants', 'rubric', 'judges', 'sweep', 'export'];

  test.each([
    ['no data', 0, 'No battles yet', STEPS],
    ['one vote', 1, '1 battle in all', []],
    ['59 contestants with long names', 58, '50 battles so far', ['contestants']],
  ])('with %s, the pages fit a phone and are accessible', async (_, votes, listing, steps) => {
    const arena = `votes-${votes}`;
    await importRows(server, arena, { votes: chain(votes) });
    await page.setViewportSize(PHONE.viewport);
    async function isSound(what: string) {
      expect([what, await scrollsSideways(page), await accessibilityFaults(page)]).toEqual([what, false, []]);
    }
    await page.goto(`${server.url}/arenas/${arena}/battles`);
    await sees(listing);
    await isSound('battles');
    if (votes > 0) {
      await page.locator('a[href*="battles/one"]').first().click();
      await sees('The responses are not stored');
      await isSound('a battle');
    }
    await tab('Method');
    await sees('What this evaluation cannot establish');
    await isSound('method');
    if (steps.length > 0) await page.goto(`${server.url}/arenas/${arena}/setup`);
    for (const step of steps) {
      const link = page.getByRole('navigation', { name: 'Setup' }).locator(`a[href$="/${step}"]`);
      await link.click();
      await link.and(page.locator('[aria-current]')).waitFor();
      await isSound(step);
    }
  });
});
