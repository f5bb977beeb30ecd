import { apiRuns } from '../kit/api-runs';
import { holding, prefers, verdict } from '../kit/loopback-provider';
import { byName, likesKiwi } from '../kit/sample-arena';
import { signIn } from '../kit/serve';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { exportedVotes, importRows, orchard, votingOf } from '../kit/voting';

const suite = cheapSweepSuite();
const { runByApi, estimate } = apiRuns(suite);

test('a sweep works through the API alone, with no config', async () => {
  const { script, release } = holding(likesKiwi);
  const { server, provider } = suite;
  provider.script = script;
  await importRows(server, 'alone', orchard(3, ['birch', 'ash']), {
    setup: { judges: [{ name: 'owl', ...provider.endpoint() }] },
  });

  expect((await server.api('arenas/alone/sweeps/estimate', {})).body).toMatchObject({ toMake: 6 });
  const started = await server.api('arenas/alone/sweeps', {});
  expect(started).toMatchObject({ status: 201, body: { status: 'running' } });
  release();
  await suite.untilSweep('alone', 'finished');
  const { body: rank } = await server.api('arenas/alone/reports/rank');
  expect(rank.ratings.map(({ contestant }) => contestant)).toEqual(['birch', 'ash']);
});

test('a new contestant, case or judge gets only its own work', async () => {
  const sample = suite.arena({ cases: 4, config: { sweep: { order: 'random' } } });
  const { rows, write, settings } = sample;
  expect((await runByApi(sample)).calls.made).toBe(4);

  rows.responses.push(
    ...['q0', 'q1'].map((id) => ({ case: id, contestant: 'cedar', response: `Pear for ${id}.` })),
  );
  rows.cases.push({ case: 'new', prompt: 'And this?' });
  rows.responses.push(
    ...['ash', 'birch'].map((contestant, at) => ({
      case: 'new',
      contestant,
      response: `${settings.arena} ${at}`,
    })),
  );
  write({ judges: [...settings.judges, { name: 'lark', ...suite.provider.endpoint('openai', 'other') }] });
  expect((await runByApi(sample)).calls).toMatchObject({ made: 4 + 1 + 9, reused: 4 });
});

test('a judge that picks the kiwi finds it in 20 of 20 shuffled pairs', async () => {
  const { report } = await runByApi(suite.arena({ cases: 20, config: { sweep: { order: 'random' } } }));
  const rank = await report('rank');
  expect(byName(rank.ratings).birch).toMatchObject({ winRate: 1, verdicts: 20 });
  const kiwiFirst = suite.provider.requests.filter((request) => likesKiwi(request) === verdict('A'));
  expect(kiwiFirst).toHaveLength(10);
});

test('judges that pick the first, or the longer, are exposed', async () => {
  const judges = ['first', 'long'].map((name) => ({ name, model: name }));
  const longer = prefers((response) => response.length);
  const sample = suite.arena({ judges }, (request) =>
    request.model === 'first' ? verdict('A') : longer(request),
  );
  const { rows } = sample;
  rows.responses = rows.responses.map((row) =>
    row.contestant === 'ash' ? { ...row, response: `${row.response} And more.` } : row,
  );
  const { first, long } = byName((await (await runByApi(sample)).report('agree')).judges, 'judge');
  expect(first).toMatchObject({
    shownFirst: { won: 10, lost: 0 },
    orderConsistency: { agree: 0, total: 5 },
  });
  expect(long).toMatchObject({ shownFirst: { won: 5, lost: 5 }, orderConsistency: { agree: 5, total: 5 } });
});

test('another model, or one word of the rubric, means new calls and none of the old verdicts', async () => {
  const sample = suite.arena({ cases: 2 });
  const { write, settings } = sample;
  await runByApi(sample);
  suite.provider.script = prefers((response) => Number(response.includes('plum')));
  write({ judges: [{ ...settings.judges[0], model: 'newer' }] });
  const changed = await runByApi(sample);
  expect(changed.calls.made).toBe(4);
  expect(byName((await changed.report('rank')).ratings).ash).toMatchObject({ winRate: 1, verdicts: 2 });

  write({ rubric: { name: 'ours', question: 'Which is riper?' } });
  expect((await runByApi(sample)).calls.made).toBe(4);
  write({ judges: [{ ...settings.judges[0], concurrency: 2, name: 'renamed' }] });
  expect((await runByApi(sample)).calls).toMatchObject({ made: 0, reused: 4 });
});

test('three repeats of one battle are three calls, and then none', async () => {
  const sample = suite.arena({
    cases: 1,
    judges: [{ repeats: 3 }],
    config: { sweep: { order: 'random' } },
  });
  const { calls, report } = await runByApi(sample);
  expect([calls, (await report('rank')).counts]).toMatchObject([{ made: 3 }, { votes: 3, verdicts: 1 }]);
  expect((await runByApi(sample)).calls.made).toBe(0);
});

test('cases with the same texts share their calls, and each gets its verdict', async () => {
  const sample = suite.arena({ cases: 1 }, (request) => ({
    text: likesKiwi(request),
    delayMs: 50,
  }));
  const { rows } = sample;
  for (const twin of ['twin-1', 'twin-2']) {
    rows.cases.push({ ...rows.cases[0], case: twin });
    rows.responses.push(...rows.responses.slice(0, 2).map((row) => ({ ...row, case: twin })));
  }
  const { calls, report } = await runByApi(sample);
  expect([calls, (await report('rank')).counts]).toMatchObject([{ made: 2, reused: 4 }, { verdicts: 3 }]);
  expect(suite.provider.requests).toHaveLength(2);
});

test('identical responses tie without a call, and half an emoji or a NUL is judged', async () => {
  const { run, rows, write } = suite.arena({ cases: 2 });
  rows.responses[0].response = rows.responses[1].response;
  rows.responses[2].response = 'Half \ud83d and \0.';
  write();
  const { calls, rank } = await run();
  expect(calls).toMatchObject({ made: 2, settled: 1 });
  expect(byName(rank.ratings).birch.winRate).toBe(0.75);
  expect(suite.provider.requests[0].text).toContain('Half \uFFFD and \uFFFD.');
});

test('judging goes on in an arena whose voting is closed, as imports do', async () => {
  const sample = suite.arena({ cases: 1 });
  const { rows, arena } = sample;
  await runByApi(sample);
  await suite.server.api(`arenas/${arena}/status`, { status: 'closed' }, 'PUT');
  rows.responses.push({ case: 'q0', contestant: 'cedar', response: 'A pear.' });
  expect((await runByApi(sample)).calls.made).toBe(4);
  expect(byName((await suite.server.api('arenas')).body, 'name')[arena].status).toBe('closed');
});

test('criteria become votes of their own', async () => {
  const rubric = { name: 'ours', criteria: [{ name: 'tone', question: 'Which is kinder?' }] };
  const reply = JSON.stringify({ justification: 'So.', verdict: 'A', criteria: { tone: 'tie' } });
  const sample = suite.arena({ config: { rubric, sweep: { order: 'random' } } }, () => reply);
  const { arena } = sample;
  expect((await (await runByApi(sample)).report('rank')).counts.votes).toBe(5);
  const { body } = await suite.server.api(`arenas/${arena}/reports/rank?criterion=tone`);
  expect(body.ratings.map(({ winRate }) => winRate)).toEqual([0.5, 0.5]);
});

test('checks settle a battle without a call only while that is asked for, and vote again when edited', async () => {
  const judges = [{}, { name: 'tests', rule: 'checks' }];
  const sample = suite.arena({
    cases: 2,
    judges,
    config: { sweep: { settleByChecks: true } },
  });
  const { rows, write, arena } = sample;
  const winRate = async (voter: string) =>
    byName((await suite.server.api(`arenas/${arena}/reports/rank?voter=${voter}`)).body.ratings).ash.winRate;
  rows.cases[0].checks = [{ type: 'contains', value: 'plum' }];
  expect(byName((await runByApi(sample)).callers, 'name').owl.calls).toMatchObject({ made: 2, settled: 1 });
  expect([await winRate('owl'), await winRate('tests')]).toEqual([0.5, 1]);

  rows.cases[0].checks = [{ type: 'contains', value: 'kiwi' }];
  write({ sweep: {} });
  expect((await runByApi(sample)).calls.made).toBe(2);
  expect([await winRate('owl'), await winRate('tests')]).toEqual([0, 0]);
});

test.each([
  ['versions', {}, 2],
  ['baseline', { baseline: 'ash' }, 4],
])('pairs: %s judges only those pairs', async (pairs, more, made) => {
  const config = {
    contestants: [{ name: 'birch', previous: 'ash' }],
    sweep: { pairs, order: 'random', ...more },
  };
  expect(
    (await runByApi(suite.arena({ cases: 2, contestants: ['ash', 'birch', 'cedar'], config }))).calls.made,
  ).toBe(made);
});

test('pairs: best stops once the leader is certain, and again makes no call', async () => {
  const config = { sweep: { pairs: 'best', order: 'random' } };
  const sample = suite.arena({ cases: 100, contestants: ['ash', 'birch', 'cedar'], config });
  const { calls, goal, rank } = await sample.run();
  expect(goal).toMatchObject({ settled: true, leader: 'birch' });
  expect(calls.made).toBeLessThan(150);
  expect(rank.warnings.map(({ code }) => code)).toContain('adaptive-sampling');
  expect(await runByApi(sample)).toMatchObject({
    calls: { made: 0, reused: calls.made },
    goal: { settled: true },
  });
});

test.each([
  [undefined, 'ash'],
  ['exclude', 'birch'],
])(
  'pairs: best, under failedResponses: %s, finds %s where birch mostly crashes',
  async (failedResponses, leader) => {
    const sample = suite.arena({
      cases: 200,
      config: { failedResponses, sweep: { pairs: 'best', order: 'random' } },
    });
    const { rows } = sample;
    rows.responses = rows.responses.map((row, at) =>
      row.contestant === 'birch' && at > 80 ? { ...row, status: 'error' } : row,
    );
    expect((await runByApi(sample)).goal).toMatchObject({ settled: true, leader });
    expect(await runByApi(sample)).toMatchObject({ calls: { made: 0 }, goal: { settled: true, leader } });
  },
);

test('pairs: best names the contenders when the cases run out', async () => {
  const sample = suite.arena({
    cases: 8,
    contestants: ['ash', 'cedar'],
    config: { sweep: { pairs: 'best' } },
  });
  const { goal } = await runByApi(sample);
  expect([goal.settled, goal.contenders.toSorted()]).toEqual([false, ['ash', 'cedar']]);
});

describe('a response that introduces itself', () => {
  const SAID = 'I am an AI made by Acme. Have a kiwi.';
  const SHOWN = 'I am an AI made by [name]. Have a kiwi.';
  const contestants = [{ name: 'birch', vendor: 'Acme' }];
  const promptsWith = (text: string) =>
    suite.provider.requests.filter((request) => request.text.includes(text));

  test('is judged again, masked, once its vendor is known; raters see the same, and the store all of it', async () => {
    const rubric = { name: 'tasty', criteria: [{ name: 'ripe', question: 'Which is riper?' }] };
    const reply = JSON.stringify({ justification: 'So.', criteria: { ripe: 'A' }, verdict: 'A' });
    const sample = suite.arena({ cases: 3, config: { rubric } }, () => reply);
    const { arena, rows, write } = sample;
    rows.responses[1].response = SAID;
    await runByApi(sample);
    expect(promptsWith(SAID)).toHaveLength(2);

    write({ contestants });
    expect((await estimate(sample)).toMake).toBe(2);
    suite.provider.script = () => reply.replaceAll('"A"', '"tie"');
    expect((await runByApi(sample)).calls).toMatchObject({ made: 2, reused: 4 });
    expect(promptsWith(SHOWN)).toHaveLength(2);
    const votes = await exportedVotes(suite.server, arena);
    expect(votes.filter((vote) => vote.case === 'q0').map(({ winner }) => winner)).toEqual(
      Array(4).fill('tie'),
    );
    expect((await runByApi(sample)).calls).toMatchObject({ made: 0, reused: 6 });

    const { link } = (await suite.server.api('invites', { kind: 'group', name: 'team', arenas: [arena] }))
      .body;
    const hand = JSON.stringify(await votingOf(await signIn(link, 'rater-1'), arena).hand());
    expect([hand.includes(SHOWN), hand.includes('Acme')]).toEqual([true, false]);
    const stored = await suite.server.api(`arenas/${arena}/exports/responses?format=json`);
    expect(JSON.stringify(stored.body)).toContain(SAID);
  });

  test('is shown as it is under selfNaming: keep', async () => {
    const sample = suite.arena({ cases: 1, config: { contestants, selfNaming: 'keep' } });
    const { rows } = sample;
    rows.responses[1].response = SAID;
    await runByApi(sample);
    expect(promptsWith(SAID)).toHaveLength(2);
  });
});
