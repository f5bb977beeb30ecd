import { gunzipSync } from 'node:zlib';
import { arenaOn, votesOn } from '../kit/changing-arena';
import { holding, httpError, type SeenRequest, verdict } from '../kit/loopback-provider';
import { range } from '../kit/sample-arena';
import { describeOnBothStores, queryPostgres } from '../kit/stores';
import { sweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';
import { caseOf, exportedVotes, importRows, orchard, votingOf } from '../kit/voting';
import { arenaApi } from './arena-api';

describeOnBothStores('deleting', (store) => {
  const suite = sweepSuite(store, { oneWorker: true });

  /** The rows of a backup that hold this text, cut short. */
  async function traces(text: string) {
    const { url, token } = suite.server;
    const response = await fetch(`${url}/api/backup`, { headers: { authorization: `Bearer ${token}` } });
    const backup = String(gunzipSync(Buffer.from(await response.arrayBuffer())));
    return [...backup.matchAll(new RegExp(`.{0,80}${text}.{0,40}`, 'g'))].map(([found]) => found);
  }

  /** Everything that it says quotes the markers in what it was sent. Each judge's verdict is against the model. */
  function quoting({ text, model }: SeenRequest) {
    const quote = [...new Set(text.match(/MARK\w+/g))].join(' ');
    if (model === 'writer') return `Written on ${quote}, in ${text.length} characters.`;
    if (model === 'refuser') return httpError(400, `Cannot take ${quote}.`, 'context_length_exceeded');
    return verdict(text.indexOf('Written') < text.indexOf('Given') ? 'B' : 'A', `It is about ${quote}.`);
  }

  /** Case 0 has the marker in its id, both turns, its check and a response. */
  async function markedArena(marker: string, cases = 4, judges = ['owl']) {
    const arena = arenaApi(suite.server);
    const words = range(cases).map((at) => `MARK${at === 0 ? marker : `other${at}`}`);
    const keys = words.map((word) => `id-${word}`);
    const rows = {
      cases: words.map((word, at) => ({
        ...caseOf(keys[at], `Tell of ${word}.`, { followUps: [`More of ${word}.`] }),
        checks: [{ type: 'contains', value: `Given for ${word}`, required: true }],
      })),
      responses: words.map((word, at) => ({
        case: keys[at],
        contestant: 'ash',
        content: `Given for ${word}.`,
      })),
    };
    const setup = {
      contestants: [
        { name: 'ash' },
        { name: 'birch', previous: 'ash', ...suite.provider.endpoint('openai', 'writer') },
      ],
      judges: judges.map((name) => ({
        name,
        ...suite.provider.endpoint('openai', name),
        price: { input: 1, output: 1 },
      })),
    };
    suite.provider.script = quoting;
    await importRows(suite.server, arena.name, rows, { setup });
    const remove = (kind: string, name: string) => arena.call('deletions', { kind, name, confirm: name });
    return { ...arena, rows, key: keys[0], remove };
  }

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

  test('a case while its calls are in flight lets the run finish, which stores none of its text', async () => {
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
  });

  test('a case takes it out of controls, and leaves what the judge has shown on them', async () => {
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

  test('a retired case keeps the calls that another arena uses, until it is deleted there too', async () => {
    const [first, second] = [await markedArena('three', 1), await markedArena('three', 1)];
    await first.run();
    await first.call('retirements', { kind: 'case', name: first.key });
    expect((await second.run()).calls.made).toBe(0);

    const { calls, warnings } = await first.remove('case', first.key);
    expect([calls, warnings[0].message]).toEqual([0, expect.stringContaining(second.name)]);
    expect(await second.remove('case', second.key)).toMatchObject({ calls: 4, warnings: [] });
    expect(await traces('MARKthree')).toEqual([]);
  });

  test('a rater erases their votes and notes, and their account with their last arena', async () => {
    const [first, second] = [await markedArena('four'), await markedArena('five')];
    for (const arena of [first, second]) await arena.run();
    const leaver = await suite.server.join('Leaver', 'rater', [first.name, second.name]);
    const against = ({ a }) => ({ choice: a[0].content.includes('Given') ? 'A' : 'B' });
    for (const { name } of [first, second])
      await votingOf(leaver, name).vote((pair) => ({ ...against(pair), note: `Note in ${name}` }));
    const { result } = await first.gate('baseline=ash&candidate=birch&fixed=true&kind=human');
    expect(JSON.stringify(result)).toContain(leaver.voter);
    await first.call('study', { calibration: 0.1, answerKey: leaver.voter, overlap: 0 }, 'PUT');
    await first.call('exclusions', { voter: leaver.voter, excluded: true }, 'PUT');
    await first.call('snapshots', {});

    const deleted = await first.remove('rater', 'Leaver');
    expect([deleted.votes, deleted.warnings[0].code]).toEqual([4, 'account-kept']);
    expect(await traces(`Note in ${first.name}`)).toEqual([]);
    expect((await leaver.api('arenas')).body.map(({ name }) => name)).toEqual([second.name]);
    const next = votingOf(await suite.server.join('Next', 'rater', [first.name]), first.name);
    expect(await next.vote(against)).toHaveLength(4);

    await second.remove('rater', 'Leaver');
    expect([await traces('Leaver'), (await leaver.api('arenas')).status]).toEqual([[], 401]);
  });

  test('a rater needs the tag where two have one name, and finds one who came with a file', async () => {
    const { name, ask } = arenaApi(suite.server);
    const vote = { case: 'c0', modelA: 'ash', modelB: 'birch', winner: 'tie', kind: 'human' };
    const votes = ['Imported', 'Stays'].map((voter) => ({ ...vote, voter, excluded: voter === 'Imported' }));
    await importRows(suite.server, name, { ...orchard(1), votes });
    const twins = [
      await suite.server.join('Twin', 'rater', [name]),
      await suite.server.join('Twin', 'rater', [name]),
    ];
    const remove = (rater: string) => ask('deletions', { kind: 'rater', name: rater, confirm: rater });

    expect((await remove('Twin')).body.code).toBe('ambiguous-rater');
    await remove(twins[0].voter);
    expect(await Promise.all(twins.map(async ({ api }) => (await api('arenas')).status))).toEqual([401, 200]);
    await remove('Imported');
    expect((await exportedVotes(suite.server, name)).map(({ voter }) => voter)).toEqual(['Stays']);
    expect(await traces('"Imported"')).toEqual([]);
  });

  if (store === 'embedded') {
    test("a rater erases the votes that were first imported as a judge's", async () => {
      const { arena, add, done, undo, changes, votes } = arenaOn(suite.server);
      const file = (kind: string) => ({
        votes: votesOn(['c0', 'c1'], { voter: 'Mistaken', kind, justification: 'Mistaken wrote this.' }),
      });
      const setup = { judges: [{ name: 'length', rule: 'longer' }] };
      await add({ ...orchard(2), votes: votesOn(['c0'], { voter: 'crow' }) }, { setup });
      await add(file('judge'));
      await arenaApi(suite.server, arena).gate('baseline=birch&candidate=ash&fixed=true');
      await done('snapshots?baseline=ash&candidate=birch', {});
      await add(file('human'), { replace: true });
      const [correction] = await changes();

      await done('deletions', { kind: 'rater', name: 'Mistaken', confirm: 'Mistaken' });
      await undo(correction.id);
      expect(await traces('Mistaken')).toEqual([]);
      expect(await votes()).toContainEqual(expect.objectContaining({ voter: 'crow' }));
    });

    test.each(['deletions', 'retirements'])(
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

    test("takes the name out of files' names and snapshots' titles", async () => {
      const { arena, done, changes } = arenaOn(suite.server);
      const votes = votesOn(['c0', 'ticket-4711'], { voter: 'Jo Quill', kind: 'human' });
      await importRows(suite.server, arena, orchard(1), {}, 'ticket-47110.jsonl');
      await importRows(suite.server, arena, { votes }, {}, 'jo_quill (ticket-4711).csv');
      await done('snapshots', { name: 'Before Jo Quill saw ticket-4711' });

      for (const [kind, name] of Object.entries({ case: 'ticket-4711', rater: 'Jo Quill' }))
        await done('deletions', { kind, name, confirm: name });
      expect(await traces('([qQ]uill|ticket-4711\\b)')).toEqual([]);
      expect((await done('snapshots'))[0].name).toBe('Before (deleted) saw (deleted)');
      expect((await changes()).at(-1).summary).toContain('ticket-47110.jsonl');
    });
  }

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
