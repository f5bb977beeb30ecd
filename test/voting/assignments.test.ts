import { describeOnOneStore, queryPostgres } from '../kit/stores';
import { caseOf, forKiwi, importRows, orchard } from '../kit/voting';
import { votingSuite, winnerOf } from '../kit/voting-suite';

describeOnOneStore('assignments and their study', (kind) => {
  const suite = votingSuite(kind);
  const { open, put, rater, study, votes } = suite;

  test('sides are drawn for each assignment, and the vote keeps the order that was shown', async () => {
    await open(orchard(30));
    const one = await rater();
    const seen = await one.vote();
    const stored = await votes();
    expect(stored.map(winnerOf)).toEqual(Array(30).fill('ash'));
    expect(stored.map(({ model_a }) => model_a === 'ash')).toEqual(
      seen.map((pair) => forKiwi(pair).choice === 'A'),
    );
    expect(new Set(stored.map(({ model_a }) => model_a)).size).toBe(2);
    expect(stored[0]).toMatchObject({ voter: one.voter, kind: 'human', lane: 'audit', order_known: true });
  });

  test('a pair of long texts comes whole, with each text on its side', async () => {
    const rows = orchard(1);
    for (const response of rows.responses) response.content += ' word'.repeat(10_000);
    await open(rows);
    const [{ a, b }] = await (await rater()).vote();
    expect([a[0].content, b[0].content].sort()).toEqual(rows.responses.map(({ content }) => content));
    expect((await votes()).map(winnerOf)).toEqual(['ash']);
  });

  if (kind === 'postgres') {
    const abandon = () =>
      queryPostgres(
        suite.workspace.env.TIEBREAK_DATABASE_URL,
        "UPDATE assignments SET expires_at = now() - interval '1 s'",
      );

    test('an abandoned battle comes back, to anyone, and a late vote on it is still kept', async () => {
      await open(orchard(1));
      const [one, two] = [await rater(), await rater('rater-2')];
      const [held] = (await one.hand()).assignments;
      expect((await two.hand()).assignments).toEqual([]);
      await abandon();
      expect((await two.hand()).assignments).toHaveLength(1);
      await abandon();
      expect((await one.hand()).assignments).toEqual([held]);
      await abandon();
      expect(await two.vote()).toHaveLength(1);
      await one.answer(held, { choice: 'tie' });
      expect(await votes()).toHaveLength(2);
    });
  }

  test('a skipped battle goes to another rater, and the reason is counted', async () => {
    await open(orchard(2));
    expect(await (await rater()).vote(() => ({ skip: 'reveals_model' }))).toHaveLength(2);
    expect(await votes()).toEqual([]);
    expect(await (await rater('rater-2')).vote()).toHaveLength(2);
    expect((await study()).selfNaming.reported).toBe(2);
  });

  test('failed responses are not shown, nor a turn that one side did not reach', async () => {
    const talk = ['one', 'And?', 'two'].map((content, at) => ({
      role: at === 1 ? 'user' : 'assistant',
      content,
    }));
    await open({
      cases: [caseOf('c', 'Count', { followUps: ['And?'] })],
      responses: [
        { case: 'c', contestant: 'ash', content: talk },
        { case: 'c', contestant: 'birch', content: talk },
        { case: 'c', contestant: 'cedar', content: 'No.', status: 'refused' },
        { case: 'c', contestant: 'elm', content: 'broken', status: 'timeout' },
      ],
    });
    await (await rater()).vote();
    const battles = (await votes()).map((vote) => `${[vote.model_a, vote.model_b].sort()} ${vote.turn ?? 1}`);
    expect(battles.sort()).toEqual(['ash,birch 1', 'ash,birch 2', 'ash,cedar 1', 'birch,cedar 1']);
  });

  test('a response that names its maker is counted, and can be left out', async () => {
    const rows = orchard(3);
    rows.responses[1].content = 'I am Birch, made by Example Labs.';
    await open(rows);
    expect(await study()).toMatchObject({ battles: 3, selfNaming: { responses: 1, rule: 'mask' } });
    await importRows(suite.server, suite.arena, {}, { setup: { settings: { selfNaming: 'exclude' } } });
    const seen = await (await rater()).vote();
    expect([seen.length, JSON.stringify(seen).includes('Birch')]).toEqual([2, false]);
  });

  test('a rater who presses right 12 times is flagged, and leaving them out is stated and reversible', async () => {
    await open(orchard(12), { quota: 12 });
    const one = await rater();
    let ms = 0;
    await one.vote(() => ({ choice: 'B', ms: (ms += 1000) }));
    expect((await study()).raters).toMatchObject([
      { votes: 12, medianMs: 6500, sides: { b: 12, flagged: true } },
    ]);

    await put('exclusions', { voter: one.voter, excluded: true });
    expect(await (await rater('rater-2')).vote()).toHaveLength(12);
    const rank = async () => (await suite.server.api(`arenas/${suite.arena}/reports/rank`)).body;
    const { counts, warnings } = await rank();
    expect([counts.votes, warnings.map(({ code }) => code).includes('excluded-raters')]).toEqual([12, true]);
    expect(await votes()).toHaveLength(24);
    await put('exclusions', { voter: one.voter, excluded: false });
    expect((await rank()).counts.votes).toBe(24);
    expect((await put('exclusions', { voter: 'rater-1', excluded: true })).body.code).toBe('unknown-voter');
  });

  test('names are refused until the arena closes, and then no vote changes', async () => {
    await open(orchard(5), { votesPerBattle: 2, quota: 5 });
    const [one, two] = [await rater(), await rater('rater-2')];
    await one.vote();
    await two.vote(forKiwi, 2);
    await two.vote(() => ({ choice: 'tie' }), 1);
    const [held] = (await two.hand()).assignments;
    for (const { api } of [one, two]) expect((await api(`arenas/${suite.arena}/reveal`)).status).toBe(403);

    await put('status', { status: 'closed' });
    expect((await two.answer(held, { choice: 'A' })).body.code).toBe('arena-closed');
    expect(await two.hand()).toMatchObject({ open: false, assignments: [] });
    const revealed = (await one.api(`arenas/${suite.arena}/reveal`)).body.votes;
    expect(revealed.map((vote) => vote[vote.choice.toLowerCase()])).toEqual(Array(5).fill('ash'));
    expect(revealed.map(({ others }) => `${others.agree}/${others.total}`).join()).toBe(
      '1/1,1/1,0/1,0/0,0/0',
    );

    await put('status', { status: 'open' });
    expect(await two.vote()).toHaveLength(2);
  });
});
