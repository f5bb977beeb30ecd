import { apiOf, signIn } from '../kit/serve';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { votingOf } from '../kit/voting';

const suite = cheapSweepSuite();

describe('variables and sources', () => {
  const exported = async (arena, kind) =>
    (await suite.server.api(`arenas/${arena}/exports/${kind}?format=json`)).body;

  test('reach judges and raters as far as they may, and the battle page and an export whole', async () => {
    const { arena, run, rows, write } = suite.arena({ cases: 1, config: { rubric: 'grounded' } });
    Object.assign(rows.cases[0], { vars: { plan: 'var-secret' }, context: 'Refunds take 30 days.' });
    rows.responses.forEach((row, side) => {
      Object.assign(row, {
        response: 'The same words.',
        metadata: { trace: 'trace-secret', parent: null, side },
      });
      row.context = [{ page_content: `Leaflet ${side}`, score: 0.4321 }];
    });
    write();
    await run();

    const { link } = (await suite.server.api('invites', { kind: 'group', arenas: [arena] })).body;
    const hand = JSON.stringify(await votingOf(await signIn(link, 'rater-1'), arena).hand());
    expect(suite.provider.requests).toHaveLength(2);
    for (const shown of [hand, ...suite.provider.requests.map(({ text }) => text)]) {
      for (const text of ['Refunds take 30 days.', 'Leaflet 0', 'Leaflet 1']) expect(shown).toContain(text);
      expect(shown).not.toMatch(/secret|4321/);
    }

    const pair = rows.responses.map(({ contestant }) => `contestant=${contestant}`).join('&');
    const { body: battle } = await suite.server.api(`arenas/${arena}/battles/one?case=q0&${pair}`);
    expect([battle.vars, battle.sides[1].metadata]).toEqual([
      { plan: 'var-secret' },
      { trace: 'trace-secret', side: 1 },
    ]);
    expect(await exported(arena, 'cases')).toMatchObject([
      { vars: { plan: 'var-secret' }, context: 'Refunds take 30 days.' },
    ]);
    expect((await exported(arena, 'responses'))[0]).toMatchObject({
      response: 'The same words.',
      context: [{ text: 'Leaflet 0' }],
      metadata: { trace: 'trace-secret', side: 0 },
    });

    rows.responses[0].metadata = { trace: 'another' };
    write();
    expect((await run()).calls).toMatchObject({ made: 0, reused: 2 });
    expect((await exported(arena, 'responses')).map(({ metadata }) => metadata.trace)).toContain('another');
  });
});

describe('variables', () => {
  test('a template that needs one which a case lacks is refused before any call', async () => {
    const rubric = {
      name: 'own',
      prompt: 'Plan {{vars.plan}}: {{response_a}} or {{response_b}}?',
      reply: { pattern: '(A|B)', labels: { A: 'A', B: 'B' } },
    };
    const { run, rows, write } = suite.arena({ cases: 2, config: { rubric } }, () => 'A');
    rows.cases[0].vars = { plan: 'pro' };
    rows.cases[1].vars = { plam: 'free' };
    write();
    expect(JSON.stringify(await run(2))).toMatch(
      /needs \{\{vars.plan\}\}, which the case \\"q1\\" lacks. It has: plam/,
    );
    expect(suite.provider.requests).toHaveLength(0);

    rows.cases[1].vars = { plan: 'free' };
    write();
    await run();
    expect(suite.provider.requests.filter(({ text }) => text.includes('Plan free:'))).toHaveLength(2);
  });

  test('beside a response they go to its case, and a vote need not repeat them or the sources', async () => {
    const { workspace, server } = suite;
    const load = (status, rows) =>
      workspace.exits(status, 'import', '--arena', 'log', workspace.writeLines('log.jsonl', rows));
    const row = { prompt: 'Hello?', contestant: 'ash', response: 'Hi.', context: 'A greeting.' };
    await load(0, [{ ...row, 'vars.plan': 'pro' }]);
    const vote = { prompt: 'Hello?', model_a: 'ash', model_b: 'birch', winner: 'tie', category: 'chat' };
    await load(0, [{ ...vote, response_a: 'Hi.', response_b: 'Hey.' }]);
    const { body } = await server.api('arenas/log/exports/cases?format=json');
    expect(body).toMatchObject([{ category: 'chat', vars: { plan: 'pro' } }]);
    expect((await load(2, [{ ...row, 'vars.plan': 'free' }])).stderr).toContain('variables');

    const stated = { case: body[0].case, prompt: 'Hello?' };
    await load(2, [{ ...stated, vars: { plan: 'free' } }]);
    await load(0, [{ ...stated, vars: { plan: 'pro', seats: 3 } }]);
    await load(0, [{ ...row, 'vars.seats': '3' }]);
    await load(2, [{ ...row, contestant: 'cedar', 'vars.plan': 'free' }]);

    await load(0, [
      { case: 'textless', model_a: 'ash', model_b: 'birch', winner: 'tie', 'vars.plan': 'team' },
    ]);
    expect((await server.api('arenas/log/reports/rank?where=plan%3Dteam')).body.counts.votes).toBe(1);
  });
});

describe('filters and breakdowns by a variable', () => {
  const PAIR = 'baseline=ash&candidate=birch';
  const PAIR_FLAGS = ['--baseline', 'ash', '--candidate', 'birch'];

  /** Four cases on free, four on pro of which one is hidden, and a hidden one on a plan of its own. */
  function planned() {
    const sample = suite.arena({ cases: 9 });
    sample.rows.cases.forEach((row, id) => {
      const plan = id === 8 ? 'plan-secret' : id % 2 ? 'pro' : 'free';
      Object.assign(row, { vars: { plan }, hidden: id >= 7, checks: [{ type: 'contains', value: 'Have' }] });
    });
    sample.write();
    return sample;
  }
  async function viewerApi() {
    const { token } = (await suite.server.api('invites', { kind: 'token', role: 'viewer', allArenas: true }))
      .body;
    return apiOf(suite.server.url, { authorization: `Bearer ${token}` });
  }

  test('reach every report, and tell a viewer no value of hidden cases alone', async () => {
    const { arena, run, rows, write } = planned();
    const { runId } = await run();
    const viewer = await viewerApi();
    const get = async (path, api = suite.server.api) => (await api(`arenas/${arena}/${path}`)).body;

    for (const api of [suite.server.api, viewer]) {
      for (const path of ['rank?', 'agree?', `compare?${PAIR}&`, `gate?${PAIR}&`, `rank?run=${runId}&`])
        expect((await get(`reports/${path}where=plan=pro`, api)).counts.cases).toBe(4);
      expect((await get('battles?where=plan=pro', api)).battles).toHaveLength(4);
      expect((await get('reports/checks?where=plan=free', api)).map((rate) => rate.run)).toEqual([4, 4]);
      const mark = 'behind=net&contestant=birch&contestant=ash';
      expect((await get(`battles?${mark}&inValue=plan=free`, api)).total).toBe(4);
    }
    expect(await get('exports/preferences?format=json&where=plan=pro')).toHaveLength(3);

    for (const path of ['reports/rank?', 'latest/rank?', `latest/compare?${PAIR}&`, 'battles?']) {
      expect((await suite.server.api(`arenas/${arena}/${path}where=plan=plan-secret`)).status).toBe(200);
      expect((await get(`${path}where=plan=plan-secret`, viewer)).code).toBe('unknown-value');
    }
    for (const path of ['variables', `reports/compare?${PAIR}&by=plan`]) {
      expect(JSON.stringify(await get(path))).toContain('plan-secret');
      expect(JSON.stringify(await get(path, viewer))).not.toContain('plan-secret');
    }

    const freeze = (query) => suite.server.api(`arenas/${arena}/snapshots?${PAIR}&${query}`, {});
    expect((await freeze('where=plan=plan-secret')).status).toBe(400);
    const { id } = (await freeze('by=plan&where=plan=pro&where=plan=free')).body;
    const rowsOf = ({ reports }) => reports.pair.breakdown.values.map(({ name }) => name);
    expect(rowsOf(await get(`snapshots/${id}`, viewer))).toEqual(['free', 'pro']);

    for (const row of rows.cases) row.hidden ||= row.vars.plan === 'free';
    write();
    await run();
    expect(JSON.stringify(await get(`snapshots/${id}`, viewer))).not.toMatch(/[="]free"/);
    expect((await get(`reports/rank?run=${runId}&where=plan=free`, viewer)).code).toBe('unknown-value');
  });

  test("a gate's filter holds for its run and for its exported votes", async () => {
    const { arena, path } = planned();
    const { workspace } = suite;
    const gate = async (status, ...flags) =>
      workspace.exits(status, 'gate', ...PAIR_FLAGS, '--json', ...flags);
    const first = JSON.parse((await gate(3, '--config', path, '--where', 'plan=plan-secret')).stdout);
    expect(first.cases).toBe(1);

    const viewer = await viewerApi();
    const own = `${PAIR}&run=${first.runId}`;
    expect((await suite.server.api(`arenas/${arena}/reports/gate?${own}`)).body.cases).toBe(1);
    for (const route of [`runs/${first.runId}`, `reports/gate?${own}`, `reports/compare?${own}`])
      expect(JSON.stringify((await viewer(`arenas/${arena}/${route}`)).body)).not.toContain('plan-secret');

    for (const table of ['votes', 'cases']) {
      const query = `format=json&includeHidden=true&run=${first.runId}`;
      workspace.writeLines(
        `${table}.jsonl`,
        (await suite.server.api(`arenas/${arena}/exports/${table}?${query}`)).body,
      );
    }
    expect((await gate(2, 'votes.jsonl')).stderr).toContain('export cases');
    expect(JSON.parse((await gate(3, 'votes.jsonl', 'cases.jsonl')).stdout)).toMatchObject({
      cases: 1,
      net: first.net,
    });
  });
});
