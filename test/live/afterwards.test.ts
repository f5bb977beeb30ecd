import { gunzipSync } from 'node:zlib';
import { DRIFT_SAMPLE } from '@tiebreak/contracts/drift';
import { strFromU8, unzipSync } from 'fflate';
import { parse } from 'yaml';
import {
  type LoopbackProvider,
  prefers,
  shownResponses,
  startProvider,
  verdict,
} from '../kit/loopback-provider';
import { hold } from '../kit/loopback-stream';
import { gateOn, range } from '../kit/sample-arena';
import { type Server, serveCommands } from '../kit/serve';
import { describeOnOneStore } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { until } from '../kit/until';
import { createWorkspace, type Workspace } from '../kit/workspace';
import { avoidMidnight, chatsOf, createLiveArena, FRUIT, modelOn, sayFruit } from './chat-api';

describeOnOneStore('after a chat', (store) => {
  let [workspace, server, provider]: [Workspace?, Server?, LoopbackProvider?] = [];
  const { call, exported, fill } = transfersWith(() => server);
  const models = (...names: string[]) => names.map((name) => modelOn(provider, name));
  const judges = () => [modelOn(provider, 'judge')];
  const askedOf = (model: string) => provider.requests.filter((request) => request.model === model);
  const wholeStore = async () => String(gunzipSync(await (await call('backup')).arrayBuffer()));

  async function sweep(admin) {
    await admin('sweeps', {});
    await until('the sweep ends', async () => (await admin('sweeps/latest')).status !== 'running');
  }

  beforeAll(async () => {
    [workspace, provider] = [await createWorkspace(store), await startProvider()];
    server = await serveCommands(workspace);
  });
  beforeEach(avoidMidnight);
  beforeEach(() => {
    const likesKiwi = prefers((response) => Number(response.includes('kiwi')));
    provider.script = (request) => (request.model === 'judge' ? likesKiwi(request) : sayFruit(request));
    provider.requests = [];
  });
  afterAll(() => Promise.all([workspace.close(), provider.close()]));

  test('it is a case of its rater’s group, which judges vote on and nobody else answers or rates', async () => {
    const { chats, admin } = await createLiveArena(server, 'case', models('ash', 'birch'));
    const other = await server.join('Other');
    await chats.talkAndVote('One?', 'Two?');
    await chats.talkAndVote('Another?');
    await chatsOf(other, 'case').talkAndVote('Three?');
    await chats.talk('No vote.');

    const cases = await exported('case', 'cases?pseudonyms=true');
    expect(cases.map(({ group }) => group === cases[0].group)).toEqual([true, true, false]);
    expect(JSON.stringify(cases)).not.toMatch(/Rater|Other/);
    expect((await exported('case', 'votes')).map(({ turn }) => turn)).toEqual([2, 1, 1]);
    expect((await admin('history')).changes[0].summary).toMatch(/^Raters voted on 3 chats on /);
    await admin('study', { events: true }, 'PUT');
    expect((await other.api('arenas/case/hand', {})).body.assignments).toEqual([]);

    await fill('case', [{ case: 'fixed', prompt: 'A fixed one?' }]);
    await admin('setup', { contestants: models('cedar'), judges: judges() }, 'PUT');
    provider.requests = [];
    const estimate = await admin('sweeps/estimate', {});
    await sweep(admin);
    expect(askedOf('cedar').map(({ text }) => text)).toEqual(['A fixed one?']);
    expect([askedOf('ash').length, askedOf('judge').length]).toEqual([1, 2 * (4 + 3)]);
    expect(estimate.callers.find(({ name }) => name === 'judge').planned).toBe(14);
    expect((await admin('reports/agree')).judges[0]).toMatchObject({ withTies: { total: 3, agree: 3 } });

    const casesIn = async (query: string) => (await admin(`reports/rank?kind=judge&${query}`)).counts.cases;
    expect([await casesIn('origin=live'), await casesIn('origin=fixed')]).toEqual([3, 1]);
    const { available, warnings } = await admin('reports/rank?kind=judge');
    expect([available.origins, warnings.map(({ code }) => code)]).toEqual([
      ['live', 'fixed'],
      expect.arrayContaining(['mixed-origins']),
    ]);
    expect((await admin('battles?origin=fixed')).battles).toHaveLength(3);
    expect(await exported('case', 'responses?origin=live')).toHaveLength(6);
    expect(await exported('case', 'preferences?origin=fixed&kind=judge')).toHaveLength(2);
    // Nobody asked cedar about the chats, so a gate must not count those against it.
    expect(await admin('reports/gate?baseline=ash&candidate=cedar')).toMatchObject({ failureRate: 0 });
  });

  test('a config’s run leaves it alone until an admin adds it, and judges it when asked to', async () => {
    const { chats, admin } = await createLiveArena(server, 'config', models('ash', 'birch'));
    const [chat, open] = [await chats.talkAndVote('First?', 'Then?'), await chats.talk()];
    const cases = workspace.writeLines('cases.jsonl', [{ case: 'own', prompt: 'First?' }]);
    const config = (name: string, ...names: string[]) =>
      workspace.write(
        name,
        JSON.stringify({ arena: 'config', cases, contestants: models(...names), judges: judges() }),
      );

    const first = await workspace.json('run', config('gate.yaml', 'ash', 'cedar'), '--prune');
    expect([first.rank.counts.cases, first.retired]).toEqual([1, undefined]);
    expect((await admin('reports/rank?kind=human')).counts.votes).toBe(1);

    expect((await admin('live/cases', { chats: [open.id] })).code).toBe('chat-not-ended');
    expect(await workspace.json('chats', '--arena', 'config', '--add', chat.id)).toMatchObject({ added: 1 });
    expect(await admin('live/cases', { chats: [chat.id] })).toMatchObject({ added: 0 });
    const gate = [...gateOn('gate.yaml', 'ash', 'cedar'), '--no-controls'];
    await workspace.start(...gate, '--fixed', '--prune').ended;
    expect(askedOf('cedar').at(-1).text).toBe('First?\nA fig, turn 1.\nThen?');
    expect((await admin('reports/rank?origin=fixed')).counts.cases).toBe(2);

    const responses = ['old', 'new'].map((contestant) => ({ case: 'own', contestant, response: contestant }));
    const onFiles = { arena: 'config', cases, responses: workspace.writeLines('responses.jsonl', responses) };
    const { warnings } = await workspace.json(
      'run',
      workspace.write('files.yaml', JSON.stringify(onFiles)),
      '--dry-run',
    );
    expect(warnings.map(({ code }) => code)).toContain('chat-cases-left-out');

    provider.requests = [];
    const live = await workspace.json('run', config('live.yaml', 'ash', 'birch', 'cedar'), '--live');
    expect([live.rank.counts.cases, live.agree.judges[0].withTies.total]).toEqual([1, 1]);
    expect(provider.requests.map(({ model }) => model)).toEqual(Array(4).fill('judge'));
  });

  test('a ranking, a comparison and a gate say which chats they lack, until the contestant is changed', async () => {
    const { chats, admin, settled } = await createLiveArena(server, 'lacking', models('ash', 'birch'));
    const pair = 'baseline=birch&candidate=ash';
    const warning = async (report: string, wanted: string) =>
      (await admin(`reports/${report}`)).warnings.find(({ code }) => code === wanted)?.message;
    const [first] = [
      await chats.talkAndVote(),
      await chats.talkAndVote(),
      await chats.talkAndVote('One?', 'Two?'),
    ];
    expect(await warning('rank', 'few-groups')).toContain("One rater's chats are one group");
    expect(await warning('rank', 'failed-chats')).toBeUndefined();

    provider.script = ({ model }) => ({ pieces: ['Long.'], stop: model === 'ash' ? 'length' : 'stop' });
    expect((await chats.talk('A hard one?')).state).toBe('failed');
    await settled();
    for (const report of ['rank', `compare?${pair}`, `gate?${pair}`])
      expect(await warning(report, 'failed-chats')).toContain('those of ash in 1 of 4 chats (25%).');
    expect(await warning('rank?origin=fixed', 'failed-chats')).toBeUndefined();

    await chats.remove(first.id);
    expect(await warning('rank', 'deleted-chats')).toContain('1 of 3 with ash and 1 of 3 with birch');

    provider.script = (request) => (request.model === 'judge' ? verdict('A') : sayFruit(request));
    await fill('lacking', [{ case: 'fixed', prompt: 'A fixed one?' }]);
    await admin('setup', { judges: judges() }, 'PUT');
    await sweep(admin);
    expect(await warning(`compare?${pair}`, 'mixed-origins')).toContain('2 live cases');
    expect(await warning('rank?origin=live&corrected=true', 'last-turns-only')).toBeDefined();
    expect(await warning('rank?origin=live', 'last-turns-only')).toBeUndefined();

    const briefer = modelOn(provider, 'ash', { system: 'Be brief.' });
    await admin('setup', { contestants: [briefer], replace: true }, 'PUT');
    expect((await settled()).contestants).toMatchObject([
      { name: 'ash', chats: 0, errorRate: null, lastFailure: null },
      { name: 'birch', chats: 4, errorRate: 0 },
    ]);
  });

  test('deleting a chat, its case, its rater or the arena leaves its texts nowhere', async () => {
    const { chats, admin, overview } = await createLiveArena(server, 'gone', models('ash', 'birch'));
    const secretIn = (text: string) => /secret-\w+/.exec(text)[0];
    const held = hold();
    provider.script = (request) => {
      if (request.model === 'judge') return verdict('A', `It quotes ${shownResponses(request).a}`);
      const pieces = [`A ${FRUIT[request.model]} on ${secretIn(request.text)} and `, 'more.'];
      return { pieces: request.text.includes('late') ? [pieces[0], held.piece, pieces[1]] : pieces };
    };
    const secrets = async () => [...new Set((await wholeStore()).match(/secret-\w+/g))].sort();
    const [own, ofCase] = [await chats.talkAndVote('secret-own'), await chats.talkAndVote('secret-case')];
    const leaver = chatsOf(await server.join('Leaver', 'rater', ['gone']), 'gone');
    await leaver.talkAndVote('secret-rater');
    await leaver.talk('secret-unvoted');
    await chats.talk('secret-arena');
    await admin('live/cases', { chats: [own.id, ofCase.id] });
    await admin('setup', { judges: judges() }, 'PUT');
    await sweep(admin);
    const late = (await chats.start('secret-late')).body;
    await until('it has begun', async () => (await chats.get(late.id)).turns[0].A);

    for (const { id } of [own, own, late]) expect((await chats.remove(id)).status).toBe(204);
    held.release();
    await until('its calls are paid', async () => (await overview()).today.reserved === 0);
    expect((await chats.get(own.id)).code).toBe('unknown-chat');
    expect(await secrets()).toEqual(['secret-arena', 'secret-case', 'secret-rater', 'secret-unvoted']);

    const { case: key } = (await admin('live/chats')).chats.find(({ id }) => id === ofCase.id);
    await admin('deletions', { kind: 'case', name: key, confirm: key });
    expect(await admin('deletions', { kind: 'rater', name: 'Leaver', confirm: 'Leaver' })).toMatchObject({
      responses: 2,
    });
    expect([await secrets(), (await admin('reports/rank?pool=true')).counts.votes]).toEqual([
      ['secret-arena'],
      0,
    ]);

    const { total } = (await server.api('spend')).body;
    expect((await server.api('arenas/gone?confirm=gone', undefined, 'DELETE')).status).toBe(200);
    expect(await secrets()).toEqual([]);
    expect((await server.api('spend')).body.total).toBeCloseTo(total, 9);
  });

  test('a downloaded config takes no application out of the chats', async () => {
    const { admin, settings } = await createLiveArena(server, 'download', models('ash', 'birch'));
    const downloaded = async () => {
      const zip = new Uint8Array(await (await call('arenas/download/config')).arrayBuffer());
      return parse(strFromU8(unzipSync(zip)['tiebreak.yaml']));
    };
    expect((await downloaded()).live).toMatchObject(settings);
    const live = { ...settings, contestants: ['ash', 'birch', 'app'] };
    await admin('setup', { contestants: [{ name: 'app', commandHash: 'a'.repeat(12) }], live }, 'PUT');
    expect((await admin('setup')).live).toMatchObject(live);
    expect((await downloaded()).live).toBeUndefined();
  });

  test('judges are calibrated and checked for drift on it, and a candidate follows its judge’s new name', async () => {
    const { chats, admin } = await createLiveArena(server, 'tried', models('ash', 'birch'));
    await Promise.all(range(DRIFT_SAMPLE.least).map((id) => chats.talkAndVote(`Fruit ${id}?`)));
    await chats.talkAndVote('One?', 'Two?');
    await admin('setup', { judges: judges() }, 'PUT');
    await sweep(admin);
    expect((await workspace.json('drift', '--arena', 'tried')).outcome).toBe('steady');

    const stricter = modelOn(provider, 'judge', { rubric: { name: 'strict', guidelines: ['Be strict.'] } });
    const { ids } = await admin('calibration/candidates', { judges: [stricter] });
    const report = await workspace.json('calibrate', '--arena', 'tried', '--ask', '--holdout', '0');
    expect(report.judges.map(({ agreement }) => agreement.share)).toEqual([1, 1]);

    await admin('renames', { kind: 'judge', from: 'judge', to: 'owl' });
    await workspace.exits(0, 'calibrate', '--arena', 'tried', '--adopt', ids[0]);
    expect((await admin('setup')).judges).toMatchObject([
      { settings: { name: 'owl', rubric: { name: 'strict' } } },
    ]);
  });

  test('an undo passes over chats unless it names them, and an excluded rater’s chats leave the ranking', async () => {
    const { rater, chats, admin } = await createLiveArena(server, 'undo', models('ash', 'birch'));
    const votes = async () => (await admin('reports/rank')).counts.votes;
    await chats.talkAndVote();
    await admin('exclusions', { voter: rater.voter, excluded: true }, 'PUT');
    await chats.talkAndVote();
    expect(await votes()).toBe(0);
    await admin('history/undo', {});
    expect(await votes()).toBe(2);
    const entries = (await admin('history')).changes;
    expect((await admin('history/undo', { id: entries.at(-1).id })).code).toBe('undo-conflict');
    expect(
      (await admin('history/undo', { id: entries.find(({ kind }) => kind === 'chats').id })).removed.cases,
    ).toBe(1);
    await chats.talkAndVote();
    expect(await votes()).toBe(2);
  });
});
