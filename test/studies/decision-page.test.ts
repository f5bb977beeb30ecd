import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { describeInBrowser, launchBrowser, visit } from '../kit/browser';
import { type LoopbackProvider, prefers, startProvider } from '../kit/loopback-provider';
import { range } from '../kit/sample-arena';
import { serveCommands, type Server } from '../kit/serve';
import { describeOnOneStore } from '../kit/stores';
import { caseOf, importRows } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';

const PAIR = ['--baseline', 'old', '--candidate', 'new'];
const QUERY = 'baseline=old&candidate=new';
const long = (text: string, times = 60) => `${text} 長い文章が続きます。 `.repeat(times);
const likesKiwi = prefers((text) => Number(text.includes('kiwi')));

/** Everything is long. The new version wins the even cases, and case 0 is hidden. */
function writeConfig(workspace: Workspace, provider: LoopbackProvider, model: string) {
  const cases = range(10).map((id) => ({
    case: `q${id}`,
    prompt: `Question ${id}. ${long(id === 0 ? 'SECRET-CASE' : 'asked')}`,
    category: long(`Category ${id}`, 3).trim(),
    hidden: id === 0,
  }));
  const contestant = (name: string, model: string, value: number) => ({
    name,
    ...provider.endpoint('openai', model),
    system: range(30)
      .map((line) => `Rule ${line}: ${long(`${name}-rule`, 2)}`)
      .join('\n'),
    prompt: `${long(`${name}-template`)}{{prompt}}`,
    params: {
      temperature: value,
      user: `made-up-token-${name}`,
      ...Object.fromEntries(range(6).map((id) => [`x${id}`, value])),
    },
  });
  const config = {
    arena: 'shop',
    cases: workspace.writeLines('cases.jsonl', cases),
    contestants: [
      contestant('old', 'small', 0),
      { ...contestant('new', model, 1), price: { input: 1, output: 1 } },
    ],
    judges: [{ name: 'owl', ...provider.endpoint('openai', 'judge'), price: { input: 1000, output: 1000 } }],
  };
  return workspace.write('shop.yaml', JSON.stringify(config));
}

function answer(request) {
  const usage = { input: 9, output: 1 };
  if (request.model === 'judge')
    return { text: likesKiwi(request).replace('Scripted.', long('Because')), usage };
  const isEven = Number(/Question (\d+)/.exec(request.text)[1]) % 2 === 0;
  return { text: `${isEven === (request.model !== 'small') ? 'kiwi' : 'fig'} ${long('answered')}`, usage };
}

/** A sheet cuts off what does not fit, so the count of pages alone would prove little. */
async function expectTwoPages(page: Page) {
  await page.locator('.example').nth(5).waitFor();
  for (const format of ['A4', 'Letter'])
    expect((await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(2);
  // The width of A4 within its margins.
  await page.setViewportSize({ width: 710, height: 900 });
  await page.emulateMedia({ media: 'print' });
  await page.locator('.category-summary').waitFor();
  const cutOff =
    "[...document.querySelectorAll('.sheet')].map((sheet) => sheet.scrollHeight - sheet.clientHeight)";
  expect(await page.evaluate(cutOff)).toEqual([0, 0]);
}

describeOnOneStore('the report on one pair', (store) => {
  let workspace: Workspace, server: Server, provider: LoopbackProvider, gated;
  const compare = async (query = '', { api } = server) =>
    (await api(`arenas/shop/reports/compare?${QUERY}${query}`)).body;
  const snapshot = async (query = '') => {
    const { id } = (await server.api(`arenas/shop/snapshots?${QUERY}${query}`, {})).body;
    return async () => (await server.api(`arenas/shop/snapshots/${id}`)).body.reports.pair;
  };

  beforeAll(async () => {
    [workspace, provider] = await Promise.all([createWorkspace(store), startProvider(answer)]);
    server = await serveCommands(workspace);
    const flags = [
      '--config',
      writeConfig(workspace, provider, 'large'),
      '--fixed',
      '--on-undecided',
      'fail',
    ];
    gated = JSON.parse((await workspace.exits(1, 'gate', ...PAIR, ...flags, '--json')).stdout);
  });
  afterAll(() => Promise.all([workspace.close(), provider.close()]));

  test('has the gate’s answer, the changes, the cost and the examples, and no secret', async () => {
    const { brief } = await compare();
    const { gate, reason } = (await server.api(`arenas/shop/reports/gate?${QUERY}`)).body;
    expect(brief).toMatchObject({
      gate: { outcome: gate, reason, ran: false },
      usage: { baseline: { cost: null, inputTokens: 9 }, candidate: { cost: expect.closeTo(1e-5, 9) } },
      judging: { cost: expect.closeTo(0.2, 9), calls: 20, unpriced: 0 },
    });
    expect(brief.setup.settings.slice(0, 3)).toEqual([
      { setting: 'model', baseline: 'small', candidate: 'large' },
      { setting: 'temperature', baseline: '0', candidate: '1' },
      { setting: 'user', baseline: '(withheld)', candidate: '(withheld)' },
    ]);
    const starting = (text) => ({ text: expect.stringMatching(`^${text}`), clipped: true });
    expect(brief.examples.worse[2]).toMatchObject({
      texts: { prompt: starting('Question [13579]'), baseline: starting('kiwi'), candidate: starting('fig') },
      votes: [{ voter: 'owl', justification: expect.stringMatching(/^Because.*…$/) }],
    });
    expect(JSON.stringify(brief)).not.toMatch(/SECRET-CASE|made-up-token|127\.0\.0\.1/);
  });

  test('only an admin reads prompts, or passes texts on', async () => {
    const viewer = await server.join('viewer-1', 'viewer');
    expect((await compare()).brief.setup.prompts[0].diff).toContainEqual({ kind: 'added', text: 'new' });
    const { brief } = await compare('', viewer);
    expect(brief.setup.prompts.map(({ prompt, diff }) => [prompt, diff])).toEqual([
      ['system', null],
      ['template', null],
    ]);
    expect(brief.examples).toEqual((await compare()).brief.examples);
    expect((await viewer.api(`arenas/shop/report.html?${QUERY}&includeTexts=true`)).status).toBe(403);
    expect(JSON.stringify(await (await snapshot())())).not.toMatch(
      /-rule|-template|Question \d|kiwi answered/,
    );
  });

  describeInBrowser('in a browser', () =>
    test('prints on two pages, live and as a file, and an example opens its battle', async () => {
      const browser = await launchBrowser();
      try {
        const { link } = (await server.api('invites', { role: 'admin', name: 'admin-1' })).body;
        const { page, faults } = await visit(browser, link);
        await page.getByRole('button', { name: /join|continue|sign in/i }).click();
        await page.waitForURL((url) => url.hash === '' && !url.pathname.includes('join'));
        await page.goto(`${server.url}/arenas/shop/results/versions?${QUERY}`);
        const path = join(workspace.folder, 'pair.html');
        const [download] = await Promise.all([
          page.waitForEvent('download'),
          page.getByRole('link', { name: 'Download with prompts' }).click(),
        ]);
        await download.saveAs(path);
        await expectTwoPages(page);
        await page.emulateMedia({ media: 'screen' });
        const example = page.locator('.example').first();
        const id = await example.locator('h4').textContent();
        await example.getByRole('link').click();
        await page.waitForURL(new RegExp(`battles/one\\?case=${id}&`));

        const file = await visit(browser, pathToFileURL(path).href);
        await expectTwoPages(file.page);
        expect(await file.page.locator('.prompt-diff ins').first().textContent()).toBe('new');
        expect([...faults, ...file.faults]).toEqual([]);
      } finally {
        await browser.close();
      }
    }),
  );

  test('a run keeps its settings and its gate, while a case that is hidden later loses its words', async () => {
    const frozen = await snapshot('&includeTexts=true');
    const [{ case: id, texts }] = (await frozen()).brief.examples.better;
    await workspace.exits(0, 'run', writeConfig(workspace, provider, 'huge'), '--replace');
    expect((await compare()).brief.setup.candidate.model).toBe('huge');
    const prompt = `Question ${id.slice(1)}. ${long('asked')}`;
    await importRows(server, 'shop', { cases: [{ ...caseOf(id, prompt), hidden: true }] });

    const ofRun = await compare(`&run=${gated.runId}`);
    expect(ofRun.brief).toMatchObject({
      gate: { outcome: 'fail', reason: gated.reason, ran: true },
      setup: { candidate: { model: 'large' } },
    });
    expect(texts.prompt.text).toContain(`Question ${id.slice(1)}.`);
    for (const { brief } of [ofRun, await frozen()])
      expect(brief.examples.better[0]).toMatchObject({
        case: id,
        hidden: true,
        texts: null,
        votes: [{ justification: null }],
      });
  });

  test('a call that answers several trials is paid for once', async () => {
    const cases = range(2).map((id) => ({ case: `t${id}`, prompt: `Question ${id + 20}` }));
    const responses = cases.flatMap(({ case: key }) =>
      [1, 2, 3].flatMap((trial) => [
        { case: key, trial, contestant: 'old', response: 'fig' },
        { case: key, trial, contestant: 'new', response: 'kiwi' },
      ]),
    );
    const config = {
      arena: 'trials',
      cases: workspace.writeLines('few.jsonl', cases),
      responses: workspace.writeLines('trials.jsonl', responses),
      contestants: [{ name: 'old' }, { name: 'new' }],
      judges: [
        { name: 'owl', ...provider.endpoint('openai', 'judge'), price: { input: 1000, output: 1000 } },
      ],
    };
    await workspace.exits(0, 'run', workspace.write('trials.yaml', JSON.stringify(config)));
    const { counts, brief } = (await server.api(`arenas/trials/reports/compare?${QUERY}`)).body;
    expect([counts.votes, brief.judging]).toEqual([
      12,
      { cost: expect.closeTo(0.04, 9), calls: 4, unpriced: 0 },
    ]);
  });
});
