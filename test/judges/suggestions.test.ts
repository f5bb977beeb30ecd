import { gunzipSync } from 'node:zlib';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from '../kit/browser';
import type { SeenRequest } from '../kit/loopback-provider';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { transfersWith } from '../kit/transfers';
import { configRunner } from '../runs/config-runner';
import { curable, CURE, labelledArena } from './labelled-arena';

const isSuggesting = ({ text }: SeenRequest) => text.includes('people_chose');
const suggesting = (reply: object | string) => (request: SeenRequest) =>
  !isSuggesting(request) ? curable(request) : typeof reply === 'string' ? reply : JSON.stringify(reply);
const CURING = { reasoning: 'People like green.', remove: [1], add: [CURE] };

describe('suggested guidelines', () => {
  const suite = cheapSweepSuite();
  const { runSample } = configRunner(() => suite.server);
  const { call, fill } = transfersWith(() => suite.server);

  async function judgedArena() {
    const sample = labelledArena(suite.workspace, suite.provider);
    await runSample(sample);
    await fill(sample.arena, sample.labels);
    return sample.arena;
  }

  test('come from open cases without names, are tried as a candidate under one budget, and go with a deleted case', async () => {
    const { workspace, provider, server } = suite;
    const { arena, path, rows, labels, write } = labelledArena(workspace, provider);
    const isHidden = (id: number) => id % 4 === 3;
    rows.cases.forEach((row, id) => Object.assign(row, { hidden: isHidden(id) }));
    for (const label of labels)
      Object.assign(label, { voter: 'Quill Rater', justification: 'As Quill said, Birch beats ash.' });
    write({ votes: workspace.writeLines(`${arena}-labels.jsonl`, labels) });
    provider.script = suggesting(CURING);
    const calibrate = async (status: number, ...flags: string[]) =>
      JSON.parse((await workspace.exits(status, 'calibrate', '--config', path, '--json', ...flags)).stdout);

    const plain = await calibrate(0);
    const asking = provider.requests.length;
    const cut = await calibrate(4, '--suggest', '--max-calls', '4');
    expect([cut.calls.made, cut.unfinished.code, provider.requests.length]).toEqual([
      4,
      'budget-spent',
      asking + 4,
    ]);
    const { suggestion, judges, comparison } = await calibrate(0, '--suggest');
    expect(provider.requests).toHaveLength(2 * asking + 1);
    expect(suggestion).toMatchObject({
      candidate: judges[0].id,
      changes: { added: [CURE], removed: [expect.any(String)] },
    });
    expect([judges[0].agreement.share, comparison.baseline, comparison.candidate]).toEqual([
      1,
      'owl',
      'owl-suggested',
    ]);
    expect((await server.api(`arenas/${arena}/setup`)).body.judges).toEqual([]);
    const again = await workspace.exits(0, 'calibrate', '--arena', arena, '--suggest');
    expect(again.stdout).toMatch(/No suggestion for owl-suggested.*nothing to learn/s);

    const [{ text }] = provider.requests.filter(isSuggesting);
    const quoted = [...text.matchAll(/Question (\d+)/g)].map(([, id]) => `q${id}`);
    const missed = plain.disagreements.battles.map((battle) => battle.case);
    const open = missed.filter((key) => !isHidden(Number(key.slice(1))));
    expect([quoted.toSorted(), open.length < missed.length]).toEqual([open.toSorted(), true]);
    expect(text).toContain('As [name] said, [name] beats [name].');
    expect(text).not.toMatch(/quill|birch|\bash\b/i);
    const deletion = { kind: 'case', name: quoted[0], confirm: quoted[0] };
    expect((await server.api(`arenas/${arena}/deletions`, deletion)).body.calls).toBe(4 + 1);
  });

  test('add no candidate if the reply is unusable or changes nothing, and never meet the holdout', async () => {
    const { workspace, provider, server } = suite;
    const arena = await judgedArena();
    const calibrate = (status: number, ...flags: string[]) =>
      workspace.exits(status, 'calibrate', '--arena', arena, '--suggest', ...flags);
    provider.script = suggesting('Be nicer.');
    expect((await calibrate(4)).stderr).toMatch(/No suggestion was made/);
    provider.script = suggesting({ reasoning: 'No pattern.', remove: [], add: [] });
    expect((await calibrate(0)).stdout).toMatch(/suggests no change/);
    expect((await server.api(`arenas/${arena}/calibration/candidates`)).body).toHaveLength(1);
    expect((await calibrate(2, '--open-holdout')).stderr).toMatch(/--suggest/);
    expect((await server.api(`arenas/${arena}/calibration/suggestions?part=holdout`, {})).status).toBe(400);
  });

  test('go with a rater whose notes they were shown', async () => {
    const { provider, server } = suite;
    const arena = await judgedArena();
    provider.script = suggesting({ reasoning: 'A rater wrote "a-private-note".', remove: [], add: [] });
    await server.api(`arenas/${arena}/calibration/suggestions`, {});
    const wholeStore = async () => String(gunzipSync(await (await call('backup')).arrayBuffer()));
    expect(await wholeStore()).toContain('a-private-note');
    const rater = { kind: 'rater', name: 'rater-1', confirm: 'rater-1' };
    expect((await server.api(`arenas/${arena}/deletions`, rater)).body.calls).toBe(1);
    expect(await wholeStore()).not.toContain('a-private-note');
  });

  describeInBrowser('in a browser', () => {
    test("join the user's own edits, and are tried like them", async () => {
      const { provider, server } = suite;
      const arena = await judgedArena();
      provider.script = suggesting(CURING);
      const browser = await launchBrowser();
      try {
        const { page, faults } = await visit(browser, server.link, PHONE);
        const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
        await page.getByRole('link', { name: arena }).first().waitFor();
        await page.goto(`${server.url}/arenas/${arena}/results/judges`);
        await page.getByRole('link', { name: 'Improve a judge' }).click();
        const guidelines = page.getByLabel('Guidelines');
        const [, ...kept] = (await guidelines.inputValue()).split('\n');
        await guidelines.fill(`${await guidelines.inputValue()}\nMine.`);
        await press('Suggest changes');
        await page.getByText(/This takes 1 call/).waitFor();
        await press('Ask for a suggestion');
        await page.getByText(/People like green/).waitFor();
        expect([await accessibilityFaults(page), await scrollsSideways(page)]).toEqual([[], false]);
        await press('Put it in the editor');
        expect((await guidelines.inputValue()).split('\n')).toEqual([...kept, 'Mine.', CURE]);
        await press('Try it');
        await page.getByText(/owl try 1 fixed [1-9]\d* battles and broke 0/).waitFor();
        expect(faults).toEqual([]);
      } finally {
        await browser.close();
      }
    });
  });
});
