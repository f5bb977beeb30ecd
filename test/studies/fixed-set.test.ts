import { sendCommands } from '../kit/serve';
import { describeOnOneStore } from '../kit/stores';
import { forKiwi, importRows, orchard } from '../kit/voting';
import { votingSuite } from '../kit/voting-suite';

describeOnOneStore('a study', (kind) => {
  const suite = votingSuite(kind);
  const { open, put, rater, study, votes } = suite;
  const api = async (path: string, body?: object) =>
    (await suite.server.api(`arenas/${suite.arena}/${path}`, body)).body;
  const add = (rows: object) => importRows(suite.server, suite.arena, rows);
  const change = async (settings: object) =>
    (await put('study', { ...(await study()).settings, ...settings })).body;
  const votedCases = async () => [...new Set((await votes()).map((vote) => vote.case))].sort();
  const votesOnEach = async () => {
    const all = await votes();
    return (await votedCases()).map((key) => all.filter((vote) => vote.case === key).length);
  };
  const raters = (count: number) => Promise.all(Array.from({ length: count }, () => rater()));

  test('has its set finished by raters one after another, and says what is left', async () => {
    await open(orchard(30), { battles: 8, votesPerBattle: 3, quota: 6, overlap: 0.25 });
    expect((await study()).set).toEqual({
      ...{
        battles: 8,
        finished: 0,
        votesWanted: 24,
        votesLeft: 24,
        leased: 0,
        votesShort: 24,
        ratersNeeded: 4,
      },
    });
    const [last, ...others] = await raters(4);
    for (const one of others) await one.vote();
    expect((await study()).set).toMatchObject({ finished: 2, votesLeft: 6, votesShort: 6, ratersNeeded: 1 });
    await last.hand();
    expect((await study()).set).toMatchObject({ votesLeft: 6, leased: 3, votesShort: 0, ratersNeeded: 0 });
    await last.vote();
    expect(await votesOnEach()).toEqual(Array(8).fill(3));
    expect((await (await rater()).hand()).assignments).toEqual([]);

    await put('exclusions', { voter: last.voter, excluded: true });
    expect((await study()).set).toMatchObject({ votesLeft: 6, votesShort: 6 });
    expect(await (await rater()).vote()).toHaveLength(6);
    expect((await study()).set).toMatchObject({ finished: 8, votesLeft: 0 });
  });

  test('has its set finished by raters at the same time, whose quotas just suffice', async () => {
    await open(orchard(10), { battles: 8, votesPerBattle: 3, quota: 6, overlap: 0.25 });
    await Promise.all((await raters(4)).map(({ vote }) => vote()));
    expect(await votesOnEach()).toEqual(Array(8).fill(3));
  });

  test('frees what a rater holds beyond their quota, or outside a smaller set', async () => {
    await open(orchard(10), { battles: 2, quota: 1 });
    const one = await rater();
    const [skipped] = (await one.hand()).assignments;
    await one.answer(skipped, { skip: 'cannot_judge' });
    await one.hand();
    await one.answer(skipped);
    await one.vote();
    expect(await (await rater()).vote()).toHaveLength(1);

    await change({ battles: 5, quota: undefined });
    expect((await one.hand()).assignments).toHaveLength(3);
    await change({ battles: 2 });
    expect((await one.hand()).assignments).toEqual([]);
  });

  test('keeps its set while the arena changes, and when its size does', async () => {
    await open(orchard(12), { battles: 6 });
    await (await rater()).vote();
    const first = await votedCases();
    await add(orchard(60, undefined, 12));
    expect(await study()).toMatchObject({ battles: 72, set: { battles: 6, finished: 6 } });

    await suite.server.api(`arenas/${suite.arena}/retirements`, { kind: 'case', name: first[0] });
    expect((await study()).set).toMatchObject({ battles: 5, finished: 5 });
    await api('history/undo', {});
    expect((await change({ battles: 3 })).set).toMatchObject({ battles: 3, finished: 3 });
    expect((await change({ battles: 8 })).set).toMatchObject({ battles: 8, finished: 6 });
    await change({ battles: 6, votesPerBattle: 2 });
    expect(await (await rater()).vote()).toHaveLength(6);
    expect(await votedCases()).toEqual(first);
  });

  test('with a set larger than its arena takes new battles only until voting begins', async () => {
    await open(orchard(2), { battles: 10 });
    await add(orchard(2, undefined, 2));
    await (await rater()).vote(forKiwi, 1);
    await add(orchard(20, undefined, 4));
    expect((await study()).set.battles).toBe(4);
    expect((await change({ battles: 11 })).set).toMatchObject({ battles: 11, finished: 1 });
  });

  test.each([{}, { votesPerBattle: 3, quota: 10 }, { battles: 50, votesPerBattle: 2 }])(
    'gives each of four raters in a row an agreement figure under %j',
    async (settings) => {
      await open(orchard(60), { overlap: 0.25, ...settings });
      for (const one of await raters(4)) await one.vote(forKiwi, 6);
      const shared = (await api('reports/agree')).raters.map(({ withTies }) => withTies.low !== null);
      expect(shared).toEqual([true, true, true, true]);
    },
  );

  test('scores raters against the rulings as they stand, but never against their own', async () => {
    await open(orchard(5));
    const [lead, newcomer] = await raters(2);
    const ruling = (key: string, voter: string, winner: string, day = 1) => ({
      ...{ case: key, modelA: 'ash', modelB: 'birch', winner, voter },
      ...{ kind: 'human', lane: 'ruling', votedAt: `2025-01-0${day}T00:00:00.000Z` },
    });
    await add({
      votes: [
        ruling('c0', lead.voter, 'model_a'),
        ruling('c1', 'rulings', 'model_b'),
        ruling('c2', 'rulings', 'tie'),
      ],
    });
    expect((await change({ answerKey: 'rulings' })).code).toBe('unknown-voter');
    expect((await change({ calibration: 1, rulingsAsKey: true })).knownAnswers).toBe(2);
    expect([(await lead.vote()).length, (await newcomer.vote()).length]).toEqual([1, 2]);
    const scores = async () =>
      (await study()).raters.map(({ calibration: { right, total } }) => `${right}/${total}`);
    expect(await scores()).toEqual(['1/2', '0/1']);
    await add({ votes: [ruling('c1', lead.voter, 'model_a', 2)] });
    expect(await scores()).toEqual(['2/2', '0/0']);
    await change({ calibration: 0, rulingsAsKey: false });
    expect(await scores()).toEqual(['2/2', '0/0']);

    expect((await change({ calibration: 0, battles: 5, quota: 5 })).set).toMatchObject({ votesLeft: 5 });
  });

  test('keeps the scores of an earlier answer key when the rulings take its place', async () => {
    const key = {
      case: 'c0',
      modelA: 'ash',
      modelB: 'birch',
      winner: 'model_a',
      voter: 'key',
      kind: 'human',
    };
    await open({ ...orchard(1), votes: [key] }, { calibration: 1, answerKey: 'key' });
    await (await rater()).vote();
    await add({ votes: [{ ...key, winner: 'model_b', lane: 'ruling' }] });
    const { raters } = await change({ answerKey: undefined, rulingsAsKey: true });
    expect(raters).toMatchObject([{ calibration: { right: 1, total: 1 } }]);
  });

  test('knows that a rater who skipped a battle in another lane cannot finish it', async () => {
    const battle = { case: 'c0', modelA: 'ash', modelB: 'birch' };
    const dispute = ['model_a', 'model_b'].map((winner) => ({ ...battle, winner, voter: winner }));
    await open({ ...orchard(1), votes: dispute }, { dispute: 1 });
    const one = await rater();
    await one.answer((await one.hand()).assignments[0], { skip: 'cannot_judge' });
    expect((await change({ dispute: 0, battles: 1 })).set).toMatchObject({ votesShort: 1, ratersNeeded: 1 });
    expect((await one.hand()).assignments).toEqual([]);
  });

  test('gives shared battles to a rater who has many votes and none in common', async () => {
    await open(orchard(90));
    const [early, late] = await raters(2);
    await early.vote(forKiwi, 50);
    await late.vote(forKiwi, 5);
    await change({ overlap: 0.01 });
    await early.vote(forKiwi, 8);
    expect((await votesOnEach()).filter((count) => count > 1)).toHaveLength(5);
  });

  test('is read and set from the command line, one setting at a time', async () => {
    await open(orchard(5), { quota: 4, pairs: 'baseline', baseline: 'ash' });
    sendCommands(suite.workspace, suite.server);
    const run = (...flags: string[]) =>
      suite.workspace.start('study', '--arena', suite.arena, ...flags).ended;
    const { stdout } = await run('--battles', '3', '--calibration', '0.1', '--rulings-as-key');
    expect(stdout).toContain('0 of 3 battles finished, 3 votes left.');
    expect((await run('--no-answer-key')).stderr).toContain('--calibration 0');
    const { settings } = JSON.parse((await run('--no-quota', '--pairs', 'all', '--json')).stdout);
    expect(settings).toEqual({
      ...{ pairs: 'all', battles: 3, votesPerBattle: 1, overlap: 0, dispute: 0, calibration: 0.1 },
      rulingsAsKey: true,
    });
  });
});
