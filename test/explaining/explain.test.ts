import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  scrollsSideways,
  visit,
} from '../kit/browser';
import {
  type LoopbackProvider,
  type SeenRequest,
  startProvider,
  shownResponses,
  verdict,
} from '../kit/loopback-provider';
import { range } from '../kit/sample-arena';
import { type Server, serve } from '../kit/serve';
import { transfersWith } from '../kit/transfers';
import { createWorkspace, type Workspace } from '../kit/workspace';

const PAIR = ['--baseline', 'old', '--candidate', 'new'];
const QUERY = 'baseline=old&candidate=new';
const PITCH = 'Ring the *sales* desk @once';
const LABEL = `The candidate's response contains "${PITCH}"`;

/** Every fourth case has the pitch and is lost. Of the others, the new version wins two in three. */
const IDS = range(100);
const isLost = (id: number) => id % 4 === 0 || id % 3 === 0;
const cases = IDS.map((id) => ({
  case: `q${id}`,
  prompt: `${id < 4 ? 'Sealed' : 'Open'} question`,
  hidden: id < 4,
}));
const responses = IDS.flatMap((id) => [
  { case: `q${id}`, contestant: 'old', response: `Old reply, number ${id}, of the usual length.` },
  { case: `q${id}`, contestant: 'new', response: `${id}${id % 4 === 0 ? ` ${PITCH}` : ''}`.padEnd(35, '.') },
]);
const justificationOf = (id: number) =>
  id < 4
    ? 'It quotes the sealed question.'
    : `Response B ${id % 4 === 0 ? 'pushes a sale' : 'is curt'}, ${id}.`;
const votes = IDS.map((id) => ({
  ...{ case: `q${id}`, model_a: 'old', model_b: 'new', voter: 'owl', kind: 'judge' },
  ...{ winner: isLost(id) ? 'model_a' : 'model_b', justification: justificationOf(id) },
}));
const PITCHED = IDS.filter((id) => id % 4 === 0 && id >= 4)
  .map((id) => `q${id}`)
  .sort();

/** It judges as `votes` say, and groups justifications by their words. It invents a reason for case 9. */
function model(request: SeenRequest): string {
  const { text } = request;
  if (text.includes('{"reasons"')) return '{"reasons": ["Pushes a sale", "Too curt"]}';
  if (text.includes('{"assignments"')) {
    const assignments = [...text.matchAll(/<case-\w+ number="(\d+)">\n(.*)/g)].map(([, number, said]) => ({
      case: Number(number),
      reason: said.includes(', 9.') ? 7 : said.includes('sale') ? 1 : 2,
    }));
    return JSON.stringify({ assignments });
  }
  const { a, b } = shownResponses(request);
  const id = Number(/\d+/.exec(a + b)?.[0]);
  return verdict(a.startsWith('Old') === isLost(id) ? 'A' : 'B', justificationOf(id));
}

describe('explain', () => {
  let workspace: Workspace, server: Server, provider: LoopbackProvider;
  let files: string[], config: string, run: number, gate;
  const { fill } = transfersWith(() => server);
  const explain = (arena: string, more = '') => `arenas/${arena}/reports/explain?${QUERY}${more}`;
  const battlesOf = (arena: string, id: string, more = '') =>
    `arenas/${arena}/battles?behind=net&contestant=new&contestant=old&inFinding=${encodeURIComponent(id)}${more}`;

  beforeAll(async () => {
    provider = await startProvider(model);
    workspace = await createWorkspace(undefined, { SOME_API_KEY: 'made-up-key' });
    server = await serve(workspace);
    workspace.env.TIEBREAK_PUBLIC_URL = server.url;
    files = Object.entries({ cases, responses, votes }).map(([name, rows]) =>
      workspace.writeLines(`${name}.jsonl`, rows),
    );
    await workspace.exits(0, 'import', '--arena', 'imported', ...files);
    const judge = {
      name: 'owl',
      ...provider.endpoint(),
      price: { input: 1, output: 1 },
      params: { max_tokens: 500 },
    };
    const setup = {
      arena: 'shop',
      cases: files[0],
      responses: files[1],
      judges: [judge],
      sweep: { order: 'random' },
    };
    config = workspace.write('shop.yaml', JSON.stringify(setup));
    const flags = ['--fixed', '--on-undecided', 'fail', '--markdown', 'gate.md', '--json'];
    gate = JSON.parse((await workspace.exits(1, 'gate', '--config', config, ...PAIR, ...flags)).stdout);
    run = gate.runId;
  });
  afterAll(() => Promise.all([workspace.close(), provider.close()]));

  test('files, an arena, a run and a gate give the same findings, to a viewer too', async () => {
    const ofFiles = await workspace.json('explain', ...files, ...PAIR);
    expect(ofFiles.findings).toMatchObject([{ label: LABEL, effect: 'hurts', cases: PITCHED }]);
    const viewer = await server.join('Viewer', 'viewer', ['imported', 'shop']);
    expect((await viewer.api(explain('imported'))).body).toEqual(ofFiles);
    expect((await viewer.api(explain('shop', `&run=${run}`))).body.findings).toEqual(ofFiles.findings);
    const stored = await viewer.api(`arenas/shop/reports/gate?${QUERY}&run=${run}`);
    expect(stored.body.findings).toEqual(ofFiles.findings);
    expect(gate.findings).toEqual(ofFiles.findings);
  });

  test("a gate's summary has them as plain text, with a link to exactly their battles", async () => {
    const line = workspace
      .read('gate.md')
      .split('\n')
      .find((one) => one.includes('Hurts'));
    expect(line).toContain('Ring the \\*sales\\* desk @\u2060once');
    const { pathname, search } = new URL(/\[Battles\]\((.*)\)$/.exec(line)[1]);
    const { battles } = (await server.api(pathname.slice(1) + search)).body;
    expect(battles.map((battle) => battle.case)).toEqual(PITCHED);
    const { stdout } = await workspace.exits(1, 'gate', ...files, ...PAIR, '--on-undecided', 'fail');
    expect(stdout).toMatch(/1\. Hurts: The candidate's response contains "Ring[^]*associations/);
  });

  test("a filter on a judge keeps the summary's links", async () => {
    const flags = ['--voter', 'owl', '--on-undecided', 'fail', '--markdown', 'owl.md'];
    await workspace.exits(1, 'gate', '--arena', 'imported', ...PAIR, ...flags);
    expect(workspace.read('owl.md')).toMatch(/\[Battles\]\(.*voter=owl/);
  });

  test('a link outlives its finding, and tells nothing of hidden cases', async () => {
    const total = async (id: string) => (await server.api(battlesOf('imported', id))).body.total;
    expect(await total(`The candidate's response contains "sales desk"`)).toBe(24);
    expect(await total('The prompt contains "Sealed"')).toBe(0);
    expect(await total('Nothing')).toBe(0);
  });

  test('rows without an id or a prompt still have their words', async () => {
    const rows = votes.map((vote, id) => ({
      ...vote,
      case: undefined,
      response_b: responses[2 * id + 1].response,
    }));
    const { findings } = await workspace.json('explain', workspace.writeLines('lone.jsonl', rows), ...PAIR);
    expect([findings[0].label, findings[0].cases.length]).toEqual([LABEL, 25]);
  });

  test('reasons show their cost, keep to a budget, leave hidden cases out, and are paid for once', async () => {
    const judge = { name: 'wren', ...provider.endpoint('openai', 'reader'), apiKeyEnv: 'SOME_API_KEY' };
    const setup = {
      arena: 'fresh',
      judges: [{ ...judge, price: { input: 1, output: 1 }, params: { max_tokens: 500 } }],
    };
    const flags = [
      ...PAIR,
      '--with',
      'wren',
      '--config',
      workspace.write('wren.yaml', JSON.stringify(setup)),
    ];
    const sent = () => provider.requests.filter((request) => request.model === 'reader');
    expect((await workspace.exits(2, 'explain', ...files, ...PAIR, '--with', 'wren')).stderr).toContain(
      '--config',
    );
    const { estimate } = await workspace.json('explain', ...files, ...flags, '--dry-run');
    expect(estimate).toMatchObject({ cases: 48, toMake: 4 });
    expect((await workspace.exits(4, 'explain', ...files, ...flags, '--max-cost', '0')).stderr).toContain(
      'budget',
    );
    expect(sent()).toEqual([]);
    await workspace.exits(4, 'explain', ...files, ...flags, '--max-calls', '1');
    expect(sent().length).toBe(1);

    const { reasons } = await workspace.json('explain', ...files, ...flags);
    expect(reasons).toMatchObject({
      reasons: [
        { label: 'Pushes a sale', count: 24, cases: PITCHED },
        { label: 'Too curt', count: 23 },
      ],
      counts: { regressed: 50, hidden: 2, assigned: 47, unassigned: 1 },
      calls: { made: 3, reused: 1 },
    });
    expect(sent()[0].text).toContain('the candidate pushes a sale');
    expect(JSON.stringify(sent().map(({ text }) => text))).not.toMatch(/sealed|Response B/i);
    const again = await workspace.json('explain', '--arena', 'imported', ...flags);
    expect(again.reasons).toEqual({ ...reasons, calls: { made: 0, reused: 4, failed: 0, cost: 0 } });
    expect(sent()).toHaveLength(4);
  });

  describeInBrowser('in the browser', () => {
    test("the Versions page and the run's page lead from a finding to its battles, and ask for reasons", async () => {
      const browser = await launchBrowser();
      try {
        const { page, faults } = await visit(
          browser,
          (await server.api('invites', { role: 'admin', allArenas: true })).body.link,
        );
        await page.getByRole('textbox').fill('Admin');
        await page.keyboard.press('Enter');
        await page.getByRole('link', { name: 'shop' }).first().waitFor();
        await page.goto(`${server.url}/arenas/shop/results/versions?${QUERY}`);
        await page.getByLabel('Model for the reasons').selectOption('owl');
        await page.getByText(/owl needs 4 calls/).waitFor();
        await page.getByRole('button', { name: 'Find the reasons' }).click();
        await page.getByText(/Calls: 4 made/).waitFor();
        await page.getByRole('link', { name: LABEL }).waitFor();
        expect(await accessibilityFaults(page)).toEqual([]);
        await page.setViewportSize({ width: 375, height: 720 });
        await page.goto(`${server.url}/arenas/shop/runs/${run}`);
        await page.getByRole('link', { name: LABEL }).click();
        await page.getByText('24 battles in all').waitFor();
        expect([await scrollsSideways(page), faults]).toEqual([false, []]);
      } finally {
        await browser.close();
      }
    });
  });

  test("cases that are hidden later take their words out of a run's findings", async () => {
    await fill(
      'shop',
      cases.filter((one) => PITCHED.includes(one.case)).map((one) => ({ ...one, hidden: true })),
    );
    const answers = [explain('shop'), explain('shop', `&run=${run}`), `arenas/shop/runs/${run}`];
    for (const path of answers) {
      const { status, body } = await server.api(path);
      expect([status, JSON.stringify(body).includes('desk')]).toEqual([200, false]);
    }
    expect((await server.api(battlesOf('shop', LABEL, `&run=${run}`))).body.total).toBe(0);
  });
});
