import { batchSuite } from './kit/batch-suite';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  PHONE,
  scrollsSideways,
  visit,
} from './kit/browser';
import { holding, httpError, prefers, type Script } from './kit/loopback-provider';
import { likesKiwi, range } from './kit/sample-arena';
import { CHEAPER_STORE, describeOnBothStores } from './kit/stores';
import { sweepSuite } from './kit/sweep-suite';
import { until } from './kit/until';
import { configRunner } from './runs/config-runner';

const likesPlum = prefers((response) => Number(response.includes('plum')));
const asModel =
  (model: string, script: (request) => string): Script =>
  (request) => ({ text: script(request), model });

function driftOf(suite: ReturnType<typeof sweepSuite>) {
  const { call, runSample } = configRunner(() => suite.server);
  const command = async (status: number, ...flags: string[]) => {
    const { stdout, stderr } = await suite.workspace.exits(status, 'drift', '--json', ...flags);
    return { ...JSON.parse(stdout || '{}'), stderr };
  };
  const series = async (arena: string) => (await suite.server.api(`arenas/${arena}/drift`)).body;
  /** A whole check through the API, and the prompts that it sent. */
  async function check(arena: string, body = {}) {
    const before = suite.provider.requests.length;
    expect((await suite.server.api(`arenas/${arena}/drift`, body)).status).toBe(201);
    const ended = await until('the check ends', async () => {
      const [latest] = await series(arena);
      return latest.outcome !== 'running' && latest;
    });
    return {
      ...ended,
      sent: suite.provider.requests
        .slice(before)
        .map(({ text }) => text)
        .sort(),
    };
  }
  /** A sample arena, whose `run` goes through the API. */
  function arenaWith(...design: Parameters<typeof suite.arena>) {
    const sample = suite.arena(...design);
    return { ...sample, run: () => runSample(sample) };
  }
  return { call, runSample, command, series, check, arenaWith };
}

describeOnBothStores('a check for drift', (store) => {
  const suite = sweepSuite(store, { oneWorker: true });
  const { call, runSample, command, series, check, arenaWith } = driftOf(suite);

  test('passes an unchanged judge, resumes a killed check, fails a changed judge, and changes no report', async () => {
    const { arena, path, run } = arenaWith(
      { cases: 8, judges: [{ concurrency: 1 }] },
      asModel('owl-1', likesKiwi),
    );
    await run();
    const reports = () =>
      Promise.all(
        ['reports/rank', 'reports/agree', 'history'].map(
          async (name) => (await suite.server.api(`arenas/${arena}/${name}`)).body,
        ),
      );
    const before = await reports();
    expect(before[0].ratings).toHaveLength(2);
    expect(await command(0, '--config', path)).toMatchObject({
      outcome: 'steady',
      calls: { made: 32, reused: 0 },
    });

    const { script, release } = holding(asModel('owl-2', likesPlum), 16 + 32 + 10);
    suite.provider.script = script;
    const killed = suite.workspace.start('drift', '--config', path);
    await until('ten replies are in', () => suite.provider.requests.length > 58);
    await killed.stop('SIGKILL');
    await until('the server notices', async () => (await series(arena))[0].outcome === 'unfinished');
    release();
    const { judges } = await command(1, '--arena', arena);
    expect(suite.provider.requests).toHaveLength(16 + 32 + 32);
    expect(judges).toMatchObject([
      {
        outcome: 'drifted',
        figures: { battles: 8, fromStored: 1, noise: 0 },
        models: { stored: ['owl-1'], now: ['owl-2'] },
      },
    ]);
    expect((await series(arena)).map(({ outcome }) => outcome)).toEqual(['drifted', 'steady']);
    expect(await reports()).toEqual(before);
  });

  // The rest does not depend on the store.
  if (store !== CHEAPER_STORE) return;

  test('keeps its sample as the arena grows and is renamed, asks only the stored order, and feeds no sweep', async () => {
    const { arena, run, rows, write } = arenaWith({ cases: 20, config: { sweep: { order: 'random' } } });
    const later = { cases: rows.cases.splice(8), responses: rows.responses.splice(16) };
    write();
    await run();
    const first = await check(arena, { sample: 6 });
    expect([first.outcome, first.sent.length, new Set(first.sent).size]).toEqual(['steady', 12, 6]);

    rows.cases.push(...later.cases);
    rows.responses.push(...later.responses);
    write({ judges: [{ name: 'owl', ...suite.provider.endpoint(), repeats: 3 }] });
    expect((await run()).calls.made).toBe(20 * 3 - 8);
    await call(`arenas/${arena}/renames`, { kind: 'contestant', from: 'ash', to: 'yew' });
    await check(arena, { sample: 20 });
    suite.provider.script = likesPlum;
    const second = await check(arena, { sample: 6 });
    expect(second.sent).toEqual(first.sent);
    const [{ changed }] = second.judges;
    expect(changed.map(({ modelA, modelB }) => [modelA, modelB].sort().join())).toEqual(
      range(6).map(() => 'birch,yew'),
    );

    await call(`arenas/${arena}/renames`, { kind: 'judge', from: 'owl', to: 'hawk' });
    await call(`arenas/${arena}/deletions`, {
      kind: 'case',
      name: changed[0].case,
      confirm: changed[0].case,
    });
    expect((await series(arena))[0].judges).toMatchObject([
      { judge: 'hawk', outcome: 'drifted', changed: changed.slice(1) },
    ]);
  });

  test('is unfinished after a spent budget, a refused key or failures, and then pays only for the rest', async () => {
    const { arena, path, run } = arenaWith({ cases: 6 });
    await run();
    expect((await command(0, '--config', path, '--dry-run')).calls.toMake).toBe(24);
    expect(await series(arena)).toEqual([]);
    const spent = await command(4, '--config', path, '--max-calls', '10');
    expect(spent.judges).toMatchObject([{ figures: null, reason: { code: 'budget-spent' } }]);

    suite.provider.script = () => httpError(401, 'Quoting a hidden case.');
    const refused = await check(arena);
    expect(refused.judges).toMatchObject([{ outcome: 'unfinished', reason: { code: 'key-refused' } }]);
    expect(JSON.stringify(refused.judges)).not.toContain('Quoting');
    suite.provider.script = () => 'No verdict.';
    expect((await check(arena)).judges[0].reason.code).toMatch(/too-many-failures|unusable-replies/);
    suite.provider.script = likesKiwi;
    expect(await check(arena)).toMatchObject({ outcome: 'steady', calls: { made: 14, reused: 10 } });
    expect(await series(arena)).toHaveLength(1);
  });

  test('says which judge has no stored votes, and stores nothing of a changed config', async () => {
    const { arena, path, run, write, settings } = arenaWith({
      cases: 5,
      judges: [{}, { name: 'long', rule: 'longer' }],
    });
    await run();
    const setup = async () => (await suite.server.api(`arenas/${arena}/setup`)).body;
    const before = await setup();
    write({ judges: [...settings.judges, { name: 'new', ...suite.provider.endpoint('openai', 'other') }] });
    expect((await command(3, '--config', path)).judges).toMatchObject([
      { judge: 'owl', outcome: 'steady', figures: { level: 0.025 } },
      { judge: 'new', outcome: 'unchecked', reason: { code: 'no-stored-votes' } },
    ]);
    write({ rubric: { name: 'other', question: 'Which is kinder?' } });
    expect((await command(2, '--config', path)).stderr).toMatch(/"owl" cannot be checked.*no stored votes/);
    expect(await setup()).toEqual(before);
  });

  test('resumes only a check of the same judges, and marks a result whose revision has passed', async () => {
    const judges = [{}, { name: 'hawk', ...suite.provider.endpoint('openai', 'hawk') }];
    const { arena, path, run, write } = arenaWith({ judges });
    await run();
    suite.provider.script = (request) =>
      request.model === 'hawk' ? httpError(401, 'No.') : likesKiwi(request);
    expect((await check(arena)).outcome).toBe('unfinished');
    suite.provider.script = likesPlum;
    expect((await command(1, '--config', path, '--judge', 'owl')).calls).toMatchObject({
      made: 20,
      reused: 0,
    });
    suite.provider.script = likesKiwi;
    expect((await check(arena)).calls).toMatchObject({ made: 20, reused: 20 });

    write({ judges: [{ name: 'owl', ...suite.provider.endpoint('openai', 'owl-2') }, judges[1]] });
    await run();
    const marks = (await series(arena)).flatMap((one) => one.judges);
    expect(marks.map(({ judge, outdated }) => `${judge} ${outdated}`).sort()).toEqual([
      'hawk false',
      'owl true',
      'owl true',
    ]);
  });

  test("asks a cascade's strong judge alone, about the battles that it decided", async () => {
    const members = ['cheap', 'strong'].map((model) => suite.provider.endpoint('openai', model));
    const alwaysFirst = JSON.stringify({ justification: 'So.', verdict: 'A' });
    const { arena, path, run, write } = arenaWith({ cases: 40 }, (request) =>
      request.model === 'cheap' && /Question \d of/.test(request.text) ? alwaysFirst : likesKiwi(request),
    );
    write({ judges: [{ name: 'ladder', cascade: members }] });
    await run();
    const sent = (from: number) => suite.provider.requests.slice(from).map(({ model, text }) => model + text);
    const stored = sent(0).filter((prompt) => prompt.startsWith('strong'));
    const before = suite.provider.requests.length;
    expect(stored.length).toBeLessThan(80);
    expect((await command(0, '--config', path)).judges).toMatchObject([
      { judge: 'ladder', strongOnly: true, outdated: false, figures: { prompts: stored.length } },
    ]);
    expect(new Set(sent(before))).toEqual(new Set(stored));
    suite.provider.script = likesPlum;
    expect((await check(arena, { sample: 8 })).outcome).toBe('drifted');
  });

  describe('in batches', () => {
    const batches = batchSuite(suite);

    test('is paid for once, and its command gets the answer that the server has reached meanwhile', async () => {
      const sample = batches.arena();
      const { arena, path } = sample;
      await runSample(sample);
      batches.api.script = { holds: true };
      const left = await command(4, '--config', path, '--no-wait');
      expect(left).toMatchObject({ outcome: 'unfinished', judges: [] });
      const again = await suite.workspace.exits(4, 'drift', '--config', path, '--no-wait');
      expect(again.stderr).toContain('waiting for 20 calls in a batch');

      [suite.provider.script, batches.api.script] = [likesPlum, {}];
      await until('the server ends it', async () => (await series(arena))[0].outcome === 'drifted');
      await command(1, '--config', path, '--no-wait');
      expect([batches.api.sizes(), batches.api.count('direct')]).toEqual([[10, 20], 0]);
      suite.provider.script = likesKiwi;
      await command(0, '--config', path);
      expect((await series(arena)).map(({ outcome }) => outcome)).toEqual(['steady', 'drifted']);
    });
  });

  test('counts battles with the same texts once', async () => {
    const { arena, run, rows, write } = arenaWith({ cases: 5, contestants: ['ash', 'birch', 'cedar'] });
    for (const row of rows.responses as { response: string }[])
      row.response = row.response.replace('pear', 'kiwi');
    write();
    await run();
    expect((await check(arena)).judges[0].figures).toMatchObject({ battles: 5, prompts: 10 });
  });

  describeInBrowser('on the Judges page', () => {
    test('is started with its cost in view, and joins the series', async () => {
      const { arena, run } = arenaWith({ cases: 6 });
      await run();
      await check(arena);
      suite.provider.script = likesPlum;
      const browser = await launchBrowser();
      try {
        const { page, context, faults } = await visit(browser, suite.server.url, PHONE);
        await context.setExtraHTTPHeaders({ authorization: `Bearer ${suite.server.token}` });
        await page.goto(`${suite.server.url}/arenas/${arena}/results/judges`);
        await page.getByText('owl shows no drift').waitFor();
        await page.getByRole('button', { name: 'Check for drift' }).click();
        await page.getByText('About 24 calls').waitFor();
        await page.getByRole('button', { name: 'Start' }).click();
        await page.getByText('owl has drifted').waitFor();
        expect([await accessibilityFaults(page), await scrollsSideways(page)]).toEqual([[], false]);
        await page.getByText('Some votes that it has overturned').click();
        await page
          .getByRole('link', { name: /shown before/ })
          .first()
          .click();
        await page
          .getByText(/Question \d of/)
          .first()
          .waitFor();
        expect(faults).toEqual([]);
      } finally {
        await browser.close();
      }
    });
  });
});
