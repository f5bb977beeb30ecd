import { arenaOn, votesOn } from '../kit/changing-arena';
import { holding, verdict } from '../kit/loopback-provider';
import { likesKiwi, range } from '../kit/sample-arena';
import { describeOnOneStore } from '../kit/stores';
import { sweepSuite } from '../kit/sweep-suite';
import { until } from '../kit/until';
import { caseOf, exportedVotes, forKiwi, importRows, orchard, votingOf } from '../kit/voting';
import { arenaApi } from './arena-api';
import { finishRun } from './random-changes';

describeOnOneStore('renaming', (store) => {
  const suite = sweepSuite(store, { oneWorker: true });

  /** `ash` has the kiwis, which the judge `owl` likes. As `yew` it sorts on the other side of `birch`. */
  async function orchardArena(cases: number, script = likesKiwi, contestants = ['ash', 'birch']) {
    const arena = arenaApi(suite.server);
    const rows = orchard(cases, contestants);
    rows.cases = rows.cases.map(({ case: key }) => caseOf(key, `${key} of ${arena.name}?`));
    suite.provider.script = script;
    const setup = {
      judges: [{ name: 'owl', ...suite.provider.endpoint() }],
      contestants: [{ name: 'ash' }, { name: 'birch', previous: 'ash' }],
    };
    await importRows(suite.server, arena.name, rows, { setup });
    const rename = (kind: string, from: string, to: string) => arena.ask('renames', { kind, from, to });
    return { ...arena, rename };
  }

  test('keeps what the arena reports, leaves each run as it was, costs no call, and can be undone', async () => {
    const { call, gate, run, ended, rename, undo, changes } = await orchardArena(40, () => verdict('tie'));
    const pair = 'baseline=ash&candidate=birch&margin=0.2';
    const { id } = await gate(pair);
    const read = (...paths: string[]) => Promise.all(paths.map((path) => call(path)));
    const ofRun = () => read(`reports/gate?${pair}&run=${id}`, `reports/rank?run=${id}`, `runs/${id}`);
    const ofArena = () => read(`reports/gate?${pair}`, 'reports/rank', 'setup', 'spend');
    const [runBefore, before, paid] = [await ofRun(), await ofArena(), suite.provider.requests.length];

    await rename('contestant', 'ash', 'yew');
    await rename('judge', 'owl', 'lark');
    const renamedPair = pair.replace('ash', 'yew');
    const renamed = await call(`reports/gate?${renamedPair}`);
    expect(JSON.stringify(renamed).replaceAll('yew', 'ash').replaceAll('lark', 'owl')).toBe(
      JSON.stringify(before[0]),
    );
    expect((await call('setup')).contestants[0].settings).toEqual({ name: 'birch', previous: 'yew' });
    expect(JSON.stringify(await call('spend'))).toContain('"lark"');
    expect(await ofRun()).toEqual(runBefore);

    const first = (await changes()).at(-1);
    expect((await undo(first.id)).body.message).toContain('Renamed the judge "owl" to "lark"');
    await undo();
    await undo();
    expect(await ofArena()).toEqual(before);

    await rename('contestant', 'ash', 'yew');
    await rename('judge', 'owl', 'lark');
    const resumed = await call('sweeps/latest/resume', {});
    await ended({ id: resumed.runId });
    expect((await gate(renamedPair)).result.gate.gate).toBe(renamed.gate);
    expect(suite.provider.requests.length).toBe(paid);

    const random = { options: { order: 'random' } };
    await run(random);
    await rename('contestant', 'yew', 'alder');
    expect((await run(random)).calls).toMatchObject({ made: 0, reused: 40 });
  });

  test('lets a run in progress end under its own names, and the next takes its calls from the cache', async () => {
    const { script, release } = holding(likesKiwi, 2);
    const { call, ask, start, run, ended, rename } = await orchardArena(6, script);
    const started = await start();
    await until('a call is held', () => suite.provider.requests.length > 2);
    expect((await ask('name', { name: 'elsewhere' }, 'PUT')).body.code).toBe('run-at-work');
    await rename('contestant', 'ash', 'yew');
    release();

    expect((await ended(started)).result.unfinished).toBeNull();
    const own = await call(`reports/rank?run=${started.id}`);
    expect([own.ratings[0].contestant, own.counts.votes]).toEqual(['ash', 12]);
    expect((await run()).calls.made).toBe(0);
    const shown = await call('reports/rank');
    expect([shown.ratings.map((row) => row.contestant), shown.counts]).toEqual([
      ['yew', 'birch'],
      own.counts,
    ]);
  });

  test("keeps a rater's open ticket with its sides, and gives no battle twice", async () => {
    const { name, call, rename } = await orchardArena(8, likesKiwi, ['ash', 'birch', 'cedar']);
    await call('study', { pairs: 'baseline', baseline: 'ash', overlap: 0 }, 'PUT');
    const voting = votingOf(await suite.server.join('Ann', 'rater', [name]), name);
    await voting.vote(forKiwi, 5);
    const { assignments } = await voting.hand();

    await rename('contestant', 'ash', 'yew');
    for (const open of assignments) expect((await voting.answer(open, forKiwi(open.pair))).status).toBe(204);
    expect(await voting.vote()).toHaveLength(16 - 5 - assignments.length);
    const votes = await exportedVotes(suite.server, name);
    expect(votes.map((vote) => vote[vote.winner])).toEqual(Array(16).fill('yew'));
    expect(await votingOf(await suite.server.join('Bob', 'rater', [name]), name).vote()).toEqual([]);
  });

  test('knows a file of votes again under the new names, and refuses it under the old', async () => {
    const { name, call, ask } = arenaApi(suite.server);
    const file = (modelA: string, voter: string) => ({
      votes: range(4).flatMap((at) => [
        { modelA, modelB: 'birch', winner: 'model_a', kind: 'human' },
        { case: `c${at}`, modelA, modelB: 'birch', winner: 'tie', voter },
      ]),
    });
    await importRows(suite.server, name, file('ash', 'owl'));
    await ask('renames', { kind: 'contestant', from: 'ash', to: 'yew' });
    await ask('renames', { kind: 'judge', from: 'owl', to: 'lark' });

    await importRows(suite.server, name, file('yew', 'lark'));
    await expect(importRows(suite.server, name, file('ash', 'lark'))).rejects.toThrow('former-name');
    await expect(importRows(suite.server, name, file('yew', 'owl'))).rejects.toThrow('former-name');
    expect(await exportedVotes(suite.server, name)).toHaveLength(8);
    expect((await call('setup')).contestants).toHaveLength(2);
  });

  test('follows the evidence that came with an export, and leaves a run its own', async () => {
    const { name, call, run, rename } = await orchardArena(3);
    const evidence = {
      noVote: true,
      responses: [{ contestant: 'ash', trial: 1, status: 'error', turns: 0 }],
    };
    const votes = [{ case: 'lost', modelA: 'ash', modelB: 'birch', winner: 'error', evidence }];
    await importRows(suite.server, name, { votes });
    const { id } = await run();
    const gate = (baseline: string, query = '') =>
      call(`reports/gate?baseline=${baseline}&candidate=birch${query}`);
    const [before, ofRun] = [await gate('ash'), await gate('ash', `&run=${id}`)];
    expect(before.baselineFailureRate).toBe(0.25);

    await rename('contestant', 'ash', 'yew');
    expect((await gate('yew')).baselineFailureRate).toBe(0.25);
    expect(await gate('ash', `&run=${id}`)).toEqual(ofRun);
  });

  test('refuses a name that is taken, and takes one that only undone rows have', async () => {
    const { name, call, rename, undo } = await orchardArena(2);
    const vote = { case: 'c0', modelA: 'ash', modelB: 'birch', winner: 'tie' };
    const votes = [
      { ...vote, voter: 'Ann', kind: 'human' },
      { ...vote, voter: 'crow' },
    ];
    await importRows(suite.server, name, { votes });
    await call('setup', { judges: [{ name: 'gone', rule: 'longer' }] }, 'PUT');
    await call('setup/judges/gone', undefined, 'DELETE');
    const tries = [
      ['contestant', 'ash', 'birch'],
      ...['Ann', 'crow', 'gone', 'owl'].map((to) => ['judge', 'owl', to]),
      ['judge', 'crow', 'longer'],
      ['judge', 'Ann', 'wren'],
    ];
    const codes = [];
    for (const [kind, from, to] of tries) codes.push((await rename(kind, from, to)).body.code);
    expect(codes).toEqual([...Array(4).fill('name-taken'), 'same-name', 'name-reserved', 'unknown-judge']);

    await importRows(suite.server, name, { responses: orchard(2, ['yew']).responses });
    await undo();
    expect((await rename('contestant', 'birch', 'yew')).status).toBe(200);
    const responses = await call('exports/responses?format=json');
    expect(responses.filter((row) => row.contestant === 'yew').map((row) => row.response)).toEqual([
      'plum c0',
      'plum c1',
    ]);
  });

  test('holds for a retired contestant that comes back, with its lineage and its votes', async () => {
    const { call, run, rename } = await orchardArena(2);
    await run();
    await call('retirements', { kind: 'contestant', name: 'birch' });
    expect((await rename('contestant', 'ash', 'birch')).body.code).toBe('name-taken');
    await rename('contestant', 'ash', 'yew');

    await call('setup', { contestants: [{ name: 'birch' }] }, 'PUT');
    expect((await call('setup')).contestants[0].settings).toEqual({ name: 'birch', previous: 'yew' });
    expect((await call('reports/rank')).counts.votes).toBe(4);
  });

  test("refuses the redo of a run whose imported judge's name another has taken", async () => {
    const arena = arenaOn(suite.server);
    await arena.add({ ...orchard(2), votes: votesOn(['c0'], { voter: 'crow' }) });
    const { runId } = await arena.config({ ...orchard(2), votes: votesOn(['c1'], { voter: 'lark' }) });
    await finishRun(arena, runId);
    const { change } = await arena.undo();
    await arena.done('renames', { kind: 'judge', from: 'crow', to: 'lark' });
    await expect(arena.undo(change.id)).rejects.toThrow('changed the name of a judge');
  });

  test('gives no narrower interval to the repeat of a gate that has looked early', async () => {
    const arena = arenaOn(suite.server);
    suite.provider.script = likesKiwi;
    const setupWith = (name: string) => ({ judges: [{ name, ...suite.provider.endpoint() }] });
    async function gateOnBranch(candidate: string, judge: string, fixed: boolean) {
      const run = {
        branch: 'pr',
        gate: { baseline: 'birch', candidate, fixed },
        local: { contestants: [], checks: [] },
      };
      const header = { setup: setupWith(judge), sweep: { contestants: ['birch', candidate] }, run };
      const { runId } = await arena.config(orchard(40, [candidate, 'birch']), header);
      return (await finishRun(arena, runId)).gate;
    }
    await arena.add(orchard(40), { setup: setupWith('owl') });
    expect((await gateOnBranch('ash', 'owl', false)).cases).toBeLessThan(40);
    await arena.done('renames', { kind: 'contestant', from: 'ash', to: 'yew' });
    await arena.done('renames', { kind: 'judge', from: 'owl', to: 'lark' });
    expect((await gateOnBranch('yew', 'lark', true)).sequential).not.toBeNull();
  });

  test("keeps a judge's controls, though more cases would draw others", async () => {
    const { name, call, ended, rename } = await orchardArena(0);
    const add = (words: string[]) =>
      importRows(suite.server, name, {
        cases: words.map((word) => caseOf(word, word)),
        responses: words.map((word) => ({ case: word, contestant: 'ash', content: `${word} ${word}` })),
      });
    const callsFor = async (baseline: string) =>
      (await ended({ id: (await call('sweeps', { controls: { baseline } })).runId })).calls.made;
    await add(range(12).map((at) => `first${at}x`));
    expect(await callsFor('ash')).toBeGreaterThan(0);
    await add(range(30).map((at) => `later${at}x`));
    await rename('contestant', 'ash', 'yew');
    await rename('judge', 'owl', 'lark');
    expect(await callsFor('yew')).toBe(0);
  });

  test('holds for the self-naming of a response that an undo brings back', async () => {
    const arena = arenaOn(suite.server);
    const answer = (content: string) => ({ responses: [{ case: 'c0', contestant: 'ash', content }] });
    await arena.add(orchard(2), { setup: { settings: { selfNaming: 'exclude' } } });
    await arena.add(
      { ...answer('I am Zephyr.'), votes: votesOn(['c0', 'c1'], { voter: 'crow' }) },
      { replace: true },
    );
    const counted = async () => (await arena.done('reports/rank')).counts.votes;
    expect(await counted()).toBe(2);
    await arena.add(answer('Another.'), { replace: true });
    const [replacement] = await arena.changes();
    await arena.done('renames', { kind: 'contestant', from: 'ash', to: 'Zephyr' });
    await arena.undo(replacement.id);
    expect(await counted()).toBe(1);
  });

  test('of an arena keeps its access, from the command line too', async () => {
    const { name } = await orchardArena(2);
    const rater = await suite.server.join('Cy', 'rater', [name]);
    const [open] = (await votingOf(rater, name).hand()).assignments;
    await suite.workspace.exits(0, 'rename', 'arena', name, `${name}-2`);

    expect((await votingOf(rater, `${name}-2`).answer(open, { choice: 'A' })).status).toBe(204);
    expect((await suite.server.api(`arenas/${name}/setup`)).status).toBe(404);
    expect((await arenaApi(suite.server, `${name}-2`).undo()).status).toBe(200);
    expect((await rater.api('arenas')).body.map((arena) => arena.name)).toEqual([name]);
  });
});
