import { resolve } from 'node:path';
import { apiRuns } from '../kit/api-runs';
import { startBatches } from '../kit/loopback-batches';
import { httpError, type Script, verdict } from '../kit/loopback-provider';
import { withPrefixCache } from '../kit/prefix-cache';
import { byName, gateOn, likesKiwi } from '../kit/sample-arena';
import { serve } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';
import { createWorkspace } from '../kit/workspace';

const price = { input: 10, output: 10, cachedInput: 1, cacheWrite: 12.5 };
const POLICY = 'Every order is refunded within thirty days. '.repeat(200);

const suite = cheapSweepSuite();
const { runByApi, estimate } = apiRuns(suite);

/** Cases with a context of about 2,200 tokens, and a provider with a cache. */
function longArena(options: Parameters<typeof suite.arena>[0], script: Script = likesKiwi) {
  const cache = withPrefixCache(script);
  const sample = suite.arena(options, cache.script);
  sample.rows.cases.forEach((row, id) => Object.assign(row, { context: `Policy ${id}. ${POLICY}` }));
  sample.write();
  return { ...sample, cache: cache.totals };
}
const claude = (more = {}) => ({ ...suite.provider.endpoint('anthropic'), price, ...more });

describe('prompt caching', () => {
  test.each([
    ['anthropic', 'scripted', undefined],
    ['openai', 'gpt-5.6-terra', true],
    ['openai', 'gpt-5', undefined],
  ] as const)('%s, %s: all but the first call on a case read its prefix', async (api, model, cache) => {
    const own = model === 'gpt-5' ? { ...price, cacheWrite: undefined } : price;
    const judges = [{ ...suite.provider.endpoint(api, model), price: own, cache }];
    const sample = longArena({ cases: 4, contestants: ['ash', 'birch', 'cedar'], judges });
    const { calls } = await runByApi(sample);
    expect(calls).toMatchObject({ planned: 24, made: 24, done: 24 });
    expect(sample.cache).toEqual({ reads: 20, writes: model === 'gpt-5' ? 0 : 4 });
  });

  test('while first calls are under way, other cases fill the slots', async () => {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    const sample = longArena({ cases: 10, judges: [claude({ concurrency: 4 })] }, async (request) => {
      if (request.number > 2) await released;
      return likesKiwi(request);
    });
    const running = runByApi(sample);
    await until('all slots are taken', () => suite.provider.requests.length === 6);
    const waiting = suite.provider.requests.slice(2).map(({ text }) => /Policy \d+/.exec(text)[0]);
    expect(new Set(waiting).size).toBe(4);
    release();
    expect((await running).calls.made).toBe(20);
  });

  test('the others wait through a retry of the first call, and go on if it fails', async () => {
    const faults = { 'Policy 1.': [httpError(500, 'Oops')], 'Policy 2.': [httpError(413, 'Too large')] };
    const config = { sweep: { maxFailureRate: 1 } };
    const sample = longArena({ cases: 4, judges: [claude({ repeats: 2 })], config }, (request) => {
      return faults[/Policy \d\./.exec(request.text)[0]]?.shift() ?? likesKiwi(request);
    });
    expect((await runByApi(sample)).calls).toMatchObject({ planned: 16, made: 17, done: 16, failed: 1 });
    const onRetried = suite.provider.requests.filter(({ text }) => text.includes('Policy 1.'));
    expect(onRetried[1].body).toEqual(onRetried[0].body);
  });

  test('a budget that ends between the first call and the others loses none of them', async () => {
    const sample = longArena({ cases: 6, judges: [claude()], config: { sweep: { maxCalls: 5 } } });
    await runByApi(sample, { stopsFor: 'budget-spent' });
    sample.write({ sweep: {} });
    expect((await runByApi(sample)).calls).toMatchObject({ made: 7, reused: 5 });
  });

  test('turning it on pays for nothing again, and the stored prompt is the one that was sent', async () => {
    const sample = longArena({ cases: 2, judges: [claude({ cache: false })] });
    await runByApi(sample);
    expect(JSON.stringify(suite.provider.requests.map(({ body }) => body))).not.toContain('cache_control');

    sample.write({ judges: [{ name: 'owl', ...claude({ cache: true }) }] });
    expect((await runByApi(sample)).calls).toMatchObject({ made: 0, reused: 4 });
    sample.write({ arena: `${sample.arena}-copy` });
    expect((await runByApi(sample)).calls).toMatchObject({ made: 0, reused: 4 });

    const { api } = suite.server;
    const { body } = await api(`arenas/${sample.arena}/battles/one?case=q0&contestant=ash&contestant=birch`);
    const { id } = body.verdicts[0].votes[0];
    const { messages, matches } = (await api(`arenas/${sample.arena}/battles/prompts/${id}`)).body;
    expect(matches).toBe(true);
    expect(suite.provider.requests.map(({ text }) => text)).toContain(
      messages.map(({ content }) => content).join('\n'),
    );
  });

  test("a contestant's trials and turns read what the first wrote", async () => {
    const contestants = [{ name: 'birch', ...claude({ trials: 2, system: POLICY }) }];
    const sample = longArena(
      { cases: 3, contestants: [], judges: [], config: { contestants, responses: undefined } },
      ({ number }) => `Reply ${number}.`,
    );
    for (const row of sample.rows.cases)
      Object.assign(row, { turns: [row['prompt'], 'Why?'], prompt: undefined });
    sample.write();
    expect((await sample.run()).calls.made).toBe(12);
    expect(sample.cache).toEqual({ reads: 11, writes: 3 });
  });
});

describe('savings', () => {
  const tenth = { input: 1, output: 1, cachedInput: 0.1, cacheWrite: 1.25 };
  const near = (dollars: number, share = 0.03) => ({
    asymmetricMatch: (found: number) => Math.abs(found / dollars - 1) < share,
    toString: () => `near ${dollars}`,
  });

  /** Replies are as long as a dry run assumes. */
  const usualArena = (options: Parameters<typeof suite.arena>[0], script: Script = likesKiwi) =>
    longArena(options, async (request) => ({
      text: (await script(request)) as string,
      usage: { input: 0, output: 150 },
    }));

  async function adviceOn(sample: ReturnType<typeof longArena>) {
    const { cost, savings } = await estimate(sample);
    return { cost, ...savings, ...byName(savings.options, 'saving') };
  }

  test('a dry run foretells what caching saves, and the run, its record and spend agree on it', async () => {
    const sample = usualArena({
      cases: 3,
      contestants: ['ash', 'birch', 'cedar'],
      judges: [claude({ cache: false })],
    });
    const without = await adviceOn(sample);
    expect(without.caching).toMatchObject({ status: 'available', note: 'Remove "cache: false" from "owl".' });
    expect(without.batches).toMatchObject({
      status: 'unavailable',
      cost: null,
      note: expect.stringContaining('not known to take batches'),
    });

    sample.write({ judges: [{ name: 'owl', ...claude() }] });
    const { cost, caching, withoutAny } = await adviceOn(sample);
    expect([cost, withoutAny]).toEqual([without.caching.cost, without.cost]);
    const { calls, savings, runId } = await sample.run();
    // A dry run also counts the schema of the reply, which the loopback provider does not.
    expect([calls.cost, savings.caching]).toEqual([near(cost, 0.1), near(caching.saves)]);
    expect(savings).toMatchObject({ total: savings.caching, batches: 0, cascade: 0, stoppingEarly: 0 });

    for (const path of [`runs/${runId}`, 'spend'])
      expect((await suite.server.api(`arenas/${sample.arena}/${path}`)).body.savings).toEqual({
        ...savings,
        caching: expect.closeTo(savings.caching, 9),
        total: expect.closeTo(savings.caching, 9),
      });
  });

  test("at a vendor's own address batches are offered, and a short prompt is not cached", async () => {
    const judges = [{ provider: 'anthropic', model: 'claude-sonnet-4-5', baseUrl: undefined }];
    const sample = suite.arena({ cases: 100, judges });
    const { cost, savings } = await estimate(sample);
    const { caching, batches, cascade } = byName(savings.options, 'saving');
    expect(caching).toMatchObject({
      status: 'unavailable',
      note: expect.stringContaining('fewer than the 1,024'),
    });
    expect(batches).toMatchObject({ status: 'available', cost: near(cost / 2), saves: near(cost / 2) });
    // 30 battles whose orders disagree, the audit's 20, and a first judge at a tenth.
    expect(cascade).toMatchObject({ status: 'available', cost: near(0.6 * cost) });
    expect(savings.withAll).toEqual(near(0.3 * cost));
    expect((await suite.workspace.exits(0, 'run', sample.path, '--dry-run')).stdout).toMatch(
      /Batches +available +\$/,
    );
  });

  test('stored votes tell that a cheap judge would be overruled', async () => {
    const judges = [claude(), claude({ name: 'wren', model: 'cheap', price: tenth })];
    const contrary: Script = (request) =>
      request.model === 'cheap'
        ? verdict(likesKiwi(request).includes('"A"') ? 'B' : 'A')
        : likesKiwi(request);
    const sample = usualArena({ cases: 100, judges }, contrary);
    expect((await adviceOn(sample)).cascade).toMatchObject({
      status: 'available',
      note: expect.stringContaining('Make "wren" and "owl"'),
    });
    await runByApi(sample, { sample: 20 });
    expect((await adviceOn(sample)).cascade).toMatchObject({
      status: 'unavailable',
      note: expect.stringContaining('"owl" overrules 100%'),
    });
  });

  test("a gate's cost and all its savings add up to the cost of every case with the strong judge", async () => {
    const batches = await startBatches(suite.provider);
    const member = (model: string, rates: object) => ({
      ...batches.endpoint('anthropic', model),
      price: rates,
      cache: true,
    });
    // A few more cases than the first round takes.
    const sample = usualArena({ cases: 140 });
    sample.write({
      judges: [{ name: 'ladder', cascade: [member('cheap', tenth), member('strong', price)] }],
    });
    // Controls would be calls beyond those on the cases.
    const command = [...gateOn(sample.path), '--no-controls'];
    const { withoutAny } = (await suite.workspace.json(...command, '--dry-run')).calls.savings;
    const { calls, savings } = await suite.workspace.json(...command).finally(batches.close);
    const { total } = savings;
    for (const part of ['stoppingEarly', 'cascade', 'caching', 'batches'])
      expect(savings[part]).toBeGreaterThan(0);
    expect(calls.cost + total).toEqual(near(withoutAny));

    // The same gate again pays for nothing, and so saves nothing more.
    await suite.workspace.json(...command);
    const { stdout } = await suite.workspace.exits(0, 'spend', '--arena', sample.arena);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(
      /by stopping early, about \S+ by the cascade, \S+ by prompt caching and \S+ by batches/,
    );
    expect((await suite.server.api(`arenas/${sample.arena}/spend`)).body.savings.total).toBeCloseTo(total, 9);
  });

  test('with no price, what was saved is unknown, and what was not used saved nothing', async () => {
    const sample = usualArena({ cases: 2, judges: [claude({ price: undefined, cache: true })] });
    expect(await adviceOn(sample)).toMatchObject({
      withoutAny: null,
      caching: { status: 'on', cost: null, saves: null },
    });
    expect((await runByApi(sample)).savings).toMatchObject({ caching: null, batches: 0, total: null });
  });
});

test('a vote from before cases had marks of their own shows the prompt that it saw', async () => {
  const workspace = await createWorkspace(CHEAPER_STORE);
  try {
    await workspace.exits(0, 'restore', resolve('test/fixtures/backups/format-1.jsonl.gz'));
    const { api } = await serve(workspace);
    const { messages, matches } = (await api('arenas/starter/battles/prompts/7')).body;
    const marks = messages[1].content.match(/(?<=<(prompt|response_a|response_b)-)\w+/g);
    expect([matches, marks.length, new Set(marks).size]).toEqual([true, 3, 1]);
  } finally {
    await workspace.close();
  }
});
