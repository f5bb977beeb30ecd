import { describeInBrowser, launchBrowser, visit } from './kit/browser';
import { serve, type Server } from './kit/serve';
import { CHEAPER_STORE } from './kit/stores';
import { exportedVotes, votingOf } from './kit/voting';
import { createWorkspace, type Workspace } from './kit/workspace';

let workspace: Workspace, firstWords: string, server: Server;
beforeAll(async () => {
  workspace = await createWorkspace(CHEAPER_STORE);
  const first = await serve(workspace, '--demo');
  firstWords = first.output.stderr;
  await first.stop('SIGTERM');
  server = await serve(workspace, '--demo');
});
afterAll(() => workspace.close());

test('the demo has a failed gate with its findings, diffs to vote on and no human vote, and loads once', async () => {
  expect(firstWords).toMatch(/^Loading support-bot: .*\nLoading coding-demo: .*\nTiebreak is running.*\n$/);
  const { runs } = (await server.api('arenas/support-bot/runs')).body;
  expect(runs.map(({ outcome }) => outcome.status)).toEqual(['fail', 'pass', 'finished']);
  const { gate } = (await server.api(`arenas/support-bot/runs/${runs[0].id}`)).body;
  expect(JSON.stringify(gate.findings)).toContain('The category is \\"returns\\"');
  const kinds = (await exportedVotes(server, 'support-bot')).map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set(['judge']));

  // Another rater would hold all three pairs, and leave none for the tour below.
  const { assignments } = await votingOf({ api: server.owner }, 'coding-demo').hand();
  expect(JSON.stringify(assignments[0].pair)).toContain('solution.mjs');
});

describeInBrowser('the demo in a browser', () => {
  test('each link of the tour leads to its page', async () => {
    const [failed] = (await server.api('arenas/support-bot/runs')).body.runs;
    const browser = await launchBrowser();
    try {
      const { page, faults } = await visit(browser, server.link);
      for (const [name, path, text] of [
        ['See why a gate failed', `support-bot/runs/${failed.id}`, 'What it recorded'],
        ['Read the results', 'support-bot/results', 'Who leads?'],
        ['Vote on blind pairs', 'support-bot/vote', 'Pair 1'],
        ["Compare two agents' diffs", 'coding-demo/vote', 'solution.mjs'],
      ]) {
        await page.getByRole('link', { name }).click();
        await page.getByText(text).filter({ visible: true }).first().waitFor();
        expect(page.url()).toBe(`${server.url}/arenas/${path}`);
        await page.goBack();
      }
      expect(faults).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});
