import { sendCommands } from '../kit/serve';
import { describeOnBothStores, testOnOneStore } from '../kit/stores';
import { importRows, orchard, votingOf } from '../kit/voting';
import { votingSuite, winnerOf } from '../kit/voting-suite';

const vote = (key: string, voter: string, winner: string, more = {}) => ({
  ...{ case: key, modelA: 'ash', modelB: 'birch', winner, voter, kind: 'human' },
  ...more,
});
const split = (key: string) => [vote(key, 'rater-1', 'model_a'), vote(key, 'rater-2', 'model_b')];
const disputes = (count: number) => {
  const rows = orchard(count);
  return { ...rows, votes: rows.cases.flatMap((one) => split(one.case)) };
};

describeOnBothStores('the review queue and rulings', (store) => {
  const suite = votingSuite(store);
  const testOnce = testOnOneStore(store);
  const call = (path: string, body?: object, method?: string, api = suite.server.api) =>
    api(`arenas/${suite.arena}/${path}`, body, method);
  const get = async (path: string) => (await call(path)).body;
  const show = ({ ticket }) => get(`review/battle?battle=${ticket}`);
  const rule = ({ ticket }, body?: object, query = '', api = suite.server.api) =>
    call(`rulings/${ticket}${query}`, body, body ? 'PUT' : 'DELETE', api);
  const kiwiSide = ({ pair }) => (pair.a[0].content.includes('kiwi') ? 'A' : 'B');
  const prompts = async (query = '') =>
    (await get(`review${query}`)).battles.map(({ prompt }) => prompt).sort();
  const rulings = async () => (await suite.votes()).filter(({ lane }) => lane === 'ruling');
  const history = async () => (await get('history')).changes.filter(({ kind }) => kind === 'rulings');
  const undo = (id?: number) => call('history/undo', { id });

  testOnce('lists where raters disagree, or the judges disagree with them', async () => {
    const judge = { kind: 'judge' };
    const swapped = { modelA: 'birch', modelB: 'ash' };
    const votes = [
      ...split('c0'),
      ...[vote('c1', 'rater-1', 'model_a'), vote('c1', 'owl', 'model_b', judge)],
      // These agree: in the other order, as a tie and both bad, and against voters that do not count.
      ...[vote('c2', 'rater-1', 'model_a'), vote('c2', 'rater-2', 'model_b', swapped)],
      ...[vote('c3', 'rater-1', 'tie'), vote('c3', 'rater-2', 'both_bad'), vote('c3', 'owl', 'error', judge)],
      ...[vote('c4', 'rater-1', 'model_a'), vote('c4', 'longer', 'model_b', judge)],
      ...[vote('c5', 'owl', 'model_a', judge), vote('c5', 'lark', 'model_b', judge)],
      ...split('no-texts'),
    ];
    await suite.open({ ...orchard(6), votes });
    expect(await get('review')).toMatchObject({ open: 2, ruled: 0, withoutTexts: 1, next: null });
    expect(await prompts('?disagree=raters')).toEqual(['Question c0']);
    expect(await prompts('?disagree=judges')).toEqual(['Question c1']);
    await suite.put('exclusions', { voter: 'rater-2', excluded: true });
    expect(await prompts()).toEqual(['Question c1']);
    for (const role of ['viewer', 'rater']) {
      const { api } = await suite.server.join(role, role);
      expect((await call('review', undefined, 'GET', api)).status).toBe(403);
    }
  });

  testOnce('pages through the queue, blind, with each choice on the side where it stands', async () => {
    const rows = orchard(30);
    rows.responses[0].content = 'I am Ash. kiwi';
    const votes = rows.cases.flatMap(({ case: key }) => [
      vote(key, 'rater-1', 'model_a', { justification: 'A, so ash, beats Birch' }),
      vote(key, 'rater-2', 'model_b'),
      vote(key, 'birch', 'model_b', { kind: 'judge', justification: 'B' }),
    ]);
    await suite.open({ ...rows, votes });
    const first = await get('review?limit=20');
    const second = await get(`review?after=${first.next}`);
    const battles = await Promise.all([...first.battles, ...second.battles].map(show));
    expect(new Set(battles.map(({ ticket }) => ticket)).size).toBe(30);
    expect(JSON.stringify([first, second, battles])).not.toMatch(/\bash|birch/i);
    expect(new Set(battles.map(kiwiSide)).size).toBe(2);
    for (const battle of battles) {
      const [kiwi, plum] = kiwiSide(battle) === 'A' ? 'AB' : 'BA';
      // Ash is always first in the file, so the order would tell which side it is.
      const noteOrder = 'unknown';
      expect(battle.opinions).toEqual([
        { voter: 'rater-1', kind: 'human', choice: kiwi, note: 'A, so [name], beats [name]', noteOrder },
        { voter: 'rater-2', kind: 'human', choice: plum, note: null, noteOrder: null },
        { voter: 'Judge 1', kind: 'judge', choice: plum, note: 'B', noteOrder },
      ]);
    }
  });

  testOnce('gives the order of a note that states it, or whose voter wrote one in each order', async () => {
    const noted = { justification: 'Riper' };
    const votes = [
      vote('c0', 'rater-1', 'model_a', { ...noted, orderKnown: true }),
      vote('c0', 'owl', 'model_b', { ...noted, kind: 'judge' }),
      vote('c0', 'owl', 'model_a', { ...noted, kind: 'judge', modelA: 'birch', modelB: 'ash' }),
    ];
    await suite.open({ ...orchard(1), votes });
    const battle = await show((await get('review')).battles[0]);
    const own = kiwiSide(battle) === 'A' ? 'same' : 'swapped';
    expect(battle.opinions.map(({ noteOrder }) => noteOrder)).toEqual([own, 'same', 'swapped']);
  });

  testOnce('neither shows nor rules on a battle whose import was undone', async () => {
    await suite.open(orchard(1));
    await importRows(suite.server, suite.arena, { votes: split('no-texts') });
    const [{ id }] = (await get('battles/one?case=no-texts&contestant=ash&contestant=birch')).verdicts[0]
      .votes;
    const battle = await show({ ticket: id });
    await undo();
    const answers = [await show(battle), (await rule(battle, { choice: 'A' })).body];
    expect(answers.map(({ code }) => code)).toEqual(['unknown-ticket', 'unknown-ticket']);
    expect(await rulings()).toEqual([]);
  });

  test('stores a ruling once, in a closed arena, and lets it be changed and taken back', async () => {
    await suite.open(disputes(2));
    await suite.put('status', { status: 'closed' });
    const battle = await show((await get('review')).battles[0]);
    const body = { choice: kiwiSide(battle), reason: 'Riper' };
    const twice = await Promise.all([1, 2].map(() => rule(battle, body, '?replaces=none')));
    expect(twice.map(({ status }) => status)).toEqual([200, 200]);
    const [stored, ...more] = await rulings();
    expect([winnerOf(stored), stored.justification, stored.kind, more]).toEqual([
      'ash',
      'Riper',
      'human',
      [],
    ]);
    expect(await get('review?ruled=true')).toMatchObject({
      open: 1,
      ruled: 1,
      battles: [{ ticket: battle.ticket }],
    });

    const named = await get(`battles/one?case=${stored.case}&contestant=ash&contestant=birch`);
    expect([named.ruling.justification, named.verdicts.length]).toEqual(['Riper', 2]);
    expect((await get('battles')).battles.filter(({ ruled }) => ruled)).toMatchObject([
      { case: stored.case },
    ]);

    await rule(battle, { choice: 'tie' });
    expect(await rulings()).toMatchObject([{ winner: 'tie' }]);
    expect((await rule(battle)).body).toMatchObject({ ruling: null, replaced: { choice: 'tie' } });
    expect([await rulings(), (await get('review')).open]).toEqual([[], 2]);
  });

  testOnce("never replaces another admin's ruling unseen, and keeps each admin's in one change", async () => {
    await suite.open(disputes(4));
    const other = await suite.server.join('second', 'admin');
    const [one, two, three, four] = (await get('review')).battles;
    await rule(one, { choice: 'A' });
    const { ruling } = (await rule(two, { choice: 'A' }, '', other.api)).body;
    await rule(three, { choice: 'A' });
    await rule(four, { choice: 'A' }, '', other.api);
    expect((await history()).map(({ summary }) => summary)).toEqual(['Gave 2 rulings.', 'Gave 2 rulings.']);

    expect(await rule(two, { choice: 'B' }, '?replaces=none')).toMatchObject({
      status: 409,
      body: { code: 'ruling-changed' },
    });
    await rule(two, { choice: 'B' }, `?replaces=${ruling.id}`);
    await rule(four);
    const [latest, theirs] = await history();
    expect(latest.summary).toBe('Gave 1 ruling, and took back 1 earlier ruling.');
    expect((await undo(theirs.id)).status).toBe(409);

    const choices = () => Promise.all([two, four].map(async (battle) => (await show(battle)).ruling?.choice));
    await undo();
    expect(await choices()).toEqual(['A', 'A']);
    await undo((await get('history')).changes[0].id);
    expect(await choices()).toEqual(['B', undefined]);
  });

  testOnce('refuses a ruling on a text that was replaced, and archives one with its text', async () => {
    await suite.open(disputes(1));
    const [battle] = (await get('review')).battles;
    await rule(battle, { choice: 'A' });
    const responses = [{ case: 'c0', contestant: 'ash', content: 'fig' }];
    await importRows(suite.server, suite.arena, { responses }, { replace: true });
    expect(await get('review')).toMatchObject({ open: 0, ruled: 0 });
    expect((await rule(battle, { choice: 'B' })).body.code).toBe('pair-changed');
    await undo();
    expect((await show(battle)).ruling.choice).toBe('A');
  });

  testOnce('archives a ruling on the default question when the question changes', async () => {
    await suite.open(disputes(1));
    await rule((await get('review')).battles[0], { choice: 'A' });
    const setup = { rubric: { name: 'short', question: 'Which is shorter?' } };
    await importRows(suite.server, suite.arena, {}, { setup, replace: true });
    expect(await get('review')).toMatchObject({ open: 1, ruled: 0 });
  });

  testOnce('follows a rename and deletions, and stands beside the same admin’s vote', async () => {
    const rows = disputes(2);
    Object.assign(rows.votes[0], { justification: 'ash' });
    await suite.open(rows, { votesPerBattle: 3 });
    const admin = await suite.server.join('lead', 'admin', [suite.arena]);
    await votingOf(admin, suite.arena).vote();
    for (const battle of (await get('review')).battles) await rule(battle, { choice: 'tie' }, '', admin.api);
    expect((await suite.votes()).filter(({ voter }) => voter === admin.voter)).toHaveLength(4);

    expect((await call('renames', { kind: 'contestant', from: 'ash', to: 'oak' })).status).toBe(200);
    const battles = await Promise.all((await get('review?ruled=true')).battles.map(show));
    expect(battles.map(({ ruling }) => ruling.choice)).toEqual(['tie', 'tie']);
    expect(JSON.stringify(battles)).not.toMatch(/\bash|oak/i);

    await call('deletions', { kind: 'case', name: 'c1', confirm: 'c1' });
    await call('deletions', { kind: 'rater', name: 'rater-1', confirm: 'rater-1' });
    expect(await prompts('?ruled=true')).toEqual(['Question c0']);
    await call('deletions', { kind: 'rater', name: admin.voter, confirm: admin.voter });
    expect(await prompts('?ruled=true')).toEqual([]);
  });

  testOnce('the command line lists the queue, shows a battle and rules on it', async () => {
    await suite.open(disputes(1));
    sendCommands(suite.workspace, suite.server);
    const review = async (...words: string[]) =>
      (await suite.workspace.exits(0, 'review', ...words, '--arena', suite.arena)).stdout;
    const listing = await review();
    expect(listing).toContain('1 battle left to settle, 0 ruled.');
    const [ticket] = /\d+_[\da-f]{8}/.exec(listing);
    const [, side] = /Response (.) ==\nkiwi/.exec(await review(ticket));
    await review(ticket, '--rule', side, '--reason', 'Riper');
    expect((await rulings()).map((one) => [winnerOf(one), one.justification])).toEqual([['ash', 'Riper']]);
    expect(await review(ticket, '--take-back')).toContain('Took back the ruling');
  });
});
