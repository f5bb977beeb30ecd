import { arenaOn, votesOn } from '../kit/changing-arena';
import { holding } from '../kit/loopback-provider';
import { range } from '../kit/sample-arena';
import { describeOnBothStores, queryPostgres, testOnOneStore } from '../kit/stores';
import { until } from '../kit/until';
import { caseOf, importRows, votingOf } from '../kit/voting';
import { arenaApi } from './arena-api';
import { deletionSuite } from './deletion-suite';

describeOnBothStores('deleting', (store) => {
  const { suite, traces, quoting, markedArena } = deletionSuite(store);
  const testOnce = testOnOneStore(store);

  test('a case leaves no trace of it in a backup, keeps what was spent, and no undo brings it back', async () => {
    const { name, key, rows, call, ask, gate, run, ended, undo, changes } = await markedArena('one', 4, [
      'owl',
      'refuser',
    ]);
    const { id, result } = await gate('baseline=ash&candidate=birch&fixed=true');
    expect(JSON.stringify(result)).toContain('It is about MARKone');
    await call('snapshots?baseline=ash&candidate=birch', {});
    const rater = votingOf(await suite.server.join('Ann', 'rater', [name]), name);
    await rater.vote(({ context }) => ({ choice: 'A', note: `Noted: ${JSON.stringify(context)}` }));
    const responses = [{ ...rows.responses[0], content: 'Given for MARKone, a second time.' }];
    await importRows(suite.server, name, { responses }, { replace: true });
    await run();
    const latest = () => call('latest/compare?baseline=ash&candidate=birch');
    expect(JSON.stringify(await latest())).toContain('MARKone');
    const spent = (await call('spend')).total;

    expect((await ask('deletions', { kind: 'case', name: key, confirm: 'yes' })).body.code).toBe(
      'not-confirmed',
    );
    await suite.workspace.exits(2, 'delete', 'case', key, '--arena', name);
    await suite.workspace.exits(0, 'delete', 'case', key, '--arena', name, '--yes');
    expect(JSON.stringify(await latest())).not.toContain('MARKone');
    expect(await traces('MARKone')).toEqual([]);
    expect((await call('spend')).total).toBe(spent);
    expect((await call(`reports/rank?run=${id}`)).counts.cases).toBe(3);
    const resumed = await call('sweeps/latest/resume', {});
    await ended({ id: resumed.runId });

    const history = await changes();
    const deletion = history.find(({ kind }) => kind === 'deletion');
    expect((await undo(deletion.id)).body.code).toBe('cannot-undo');
    for (const change of history.filter((one) => one !== deletion).slice(0, -1))
      expect((await undo(change.id)).status).toBe(200);
    expect(await call('exports/responses?format=json')).toHaveLength(3);
    expect(await traces('MARKone')).toEqual([]);
  });

  testOnce(
    'a case while its calls are in flight lets the run finish, which stores none of its text',
    async () => {
      const { key, call, start, ended, remove } = await markedArena('two');
      const { script, release } = holding(quoting);
      suite.provider.script = (request) =>
        request.text.includes('More of MARKtwo') ? script(request) : quoting(request);
      const started = await start();
      const sent = () => suite.provider.requests.filter(({ text }) => text.includes('MARKtwo')).length;
      await until('its second turn is in flight', () => sent() === 2);

      await remove('case', key);
      release();
      expect((await ended(started)).result.unfinished).toBeNull();
      expect([sent(), (await call('reports/rank')).counts.cases]).toEqual([2, 3]);
      expect((await call('spend')).calls).toBe(suite.provider.requests.length);
      expect(await traces('MARKtwo')).toEqual([]);
    },
  );

  testOnce('a case takes it out of controls, and leaves what the judge has shown on them', async () => {
    const arena = arenaApi(suite.server);
    const words = range(12).map((at) => `MARKtopic${at}x`);
    const rows = {
      cases: words.map((word) => caseOf(word, word)),
      responses: words.map((word) => ({ case: word, contestant: 'ash', content: `${word} ${word}` })),
    };
    suite.provider.script = quoting;
    await importRows(suite.server, arena.name, rows, {
      setup: { judges: [{ name: 'owl', ...suite.provider.endpoint() }] },
    });
    await arena.ended({ id: (await arena.call('sweeps', { controls: { baseline: 'ash' } })).runId });
    const [name] = suite.provider.requests[0].text.match(/MARK\w+/);

    const { calls } = await arena.call('deletions', { kind: 'case', name, confirm: name });
    expect(calls).toBe(suite.provider.requests.filter(({ text }) => text.includes(name)).length);
    expect([await traces(name), (await traces('deleted-')).length > 0]).toEqual([[], true]);
  });

  // Only there can a test write to the store while its server runs.
  if (store === 'postgres') {
    test('a case finds the calls that an earlier release stored with no link to it', async () => {
      const { name, key, run, remove } = await markedArena('early');
      await run();
      const own = `arena_id = (SELECT id FROM arenas WHERE name = '${name}')`;
      await queryPostgres(
        suite.workspace.env.TIEBREAK_DATABASE_URL,
        `UPDATE calls SET server = NULL WHERE id IN (SELECT call_id FROM spend WHERE ${own});
         DELETE FROM spend WHERE ${own} AND role = 'contestant';
         UPDATE spend SET case_key = NULL WHERE ${own}`,
      );
      const sent = suite.provider.requests.filter(({ text }) => text.includes('MARKearly'));
      expect([(await remove('case', key)).calls, await traces('MARKearly')]).toEqual([sent.length, []]);
    });
  }

  testOnce(
    'a retired case keeps the calls that another arena uses, until it is deleted there too',
    async () => {
      const [first, second] = [await markedArena('three', 1), await markedArena('three', 1)];
      await first.run();
      await first.call('retirements', { kind: 'case', name: first.key });
      expect((await second.run()).calls.made).toBe(0);

      const { calls, warnings } = await first.remove('case', first.key);
      expect([calls, warnings[0].message]).toEqual([0, expect.stringContaining(second.name)]);
      expect(await second.remove('case', second.key)).toMatchObject({ calls: 4, warnings: [] });
      expect(await traces('MARKthree')).toEqual([]);
    },
  );

  testOnce.each(['deletions', 'retirements'])(
    'of a case (%s) keeps what an export told of its whole arena',
    async (path) => {
      const [one, other] = [arenaOn(suite.server), arenaOn(suite.server)];
      const arena = {
        failedResponses: 'exclude',
        ruleJudges: [{ name: 'crow', rule: 'longer' }],
        controls: [],
      };
      const file = (keys: string[]) => ({
        votes: votesOn(keys, { voter: 'crow' }).map((vote, at) => ({
          ...vote,
          evidence: at === 0 ? { arena } : undefined,
        })),
      });
      await one.add(file(['carrier', 'c1', 'c2']));
      await other.add(file(['c1', 'c2']));

      await one.done(path, {
        kind: 'case',
        name: 'carrier',
        ...(path === 'deletions' && { confirm: 'carrier' }),
      });
      const gate = 'reports/gate?baseline=birch&candidate=ash';
      expect(await one.done(gate)).toEqual(await other.done(gate));
    },
  );

  test('an arena with a sweep at work leaves only its cost, and its members no other arena', async () => {
    const { name, call, start, run } = await markedArena('six', 1);
    await run();
    const viewer = await suite.server.join('Limited', 'viewer', [name]);
    await call('snapshots', {});
    await call('setup', { judges: [{ name: 'slow', ...suite.provider.endpoint('openai', 'slow') }] }, 'PUT');
    const { script, release } = holding(quoting);
    suite.provider.script = script;
    await start();
    await until('a call is held', () => suite.provider.requests.some(({ model }) => model === 'slow'));
    const total = async () => (await suite.server.api('spend')).body.total;
    const spent = await total();

    expect((await suite.server.api(`arenas/${name}`, undefined, 'DELETE')).status).toBe(400);
    expect((await suite.server.api(`arenas/${name}?confirm=${name}`, undefined, 'DELETE')).body.votes).toBe(
      2,
    );
    release();
    expect([await traces('MARKsix'), await traces(name), (await viewer.api('arenas')).body]).toEqual([
      [],
      [],
      [],
    ]);
    expect(await total()).toBeCloseTo(spent, 12);
    expect(suite.server.output.stderr).not.toMatch(/fault|error/i);
  });
});
