import { serve } from '../kit/serve';
import { describeOnBothStores, queryPostgres, testOnOneStore } from '../kit/stores';
import { forKiwi, importRows, orchard } from '../kit/voting';
import { votingSuite, winnerOf } from '../kit/voting-suite';

describeOnBothStores('answers', (kind) => {
  const suite = votingSuite(kind);
  const { open, rater, votes } = suite;
  const testOnce = testOnOneStore(kind);

  test('the same vote posted many times at once is one vote', async () => {
    await open(orchard(1));
    const one = await rater();
    const hands = await Promise.all([one.hand(), one.hand(), one.hand()]);
    const [assignment] = hands.flatMap(({ assignments }) => assignments);
    const answers = await Promise.all(
      Array.from({ length: 8 }, () => one.answer(assignment, { choice: 'A' })),
    );
    expect(answers.map(({ status }) => status)).toEqual(Array(8).fill(204));
    expect(await votes()).toHaveLength(1);
  });

  test('namesakes who vote at once give each battle just the votes that it wants', async () => {
    const [people, battles, votesPerBattle] = [8, 12, 3];
    await open(orchard(battles), { votesPerBattle });
    const raters = await Promise.all(Array.from({ length: people }, () => rater('namesake')));
    await Promise.all(raters.map(({ vote }) => vote()));
    const stored = await votes();
    expect(stored).toHaveLength(battles * votesPerBattle);
    for (let index = 0; index < battles; index++) {
      const voters = stored.filter((vote) => vote.case === `c${index}`).map(({ voter }) => voter);
      expect(new Set(voters).size).toBe(votesPerBattle);
    }
  });

  testOnce('a vote can be changed and undone on either side, with its criteria and its note', async () => {
    const rubric = { name: 'two', criteria: [{ name: 'tone', question: 'Kinder?' }] };
    await open(orchard(12), {}, { rubric });
    const one = await rater();
    for (let next; (next = (await one.hand()).assignments[0]);) {
      const kiwi = forKiwi(next.pair).choice;
      await one.answer(next, { choice: 'tie', criteria: [{ name: 'tone', choice: 'tie' }] });
      await one.answer(next);
      expect((await one.hand()).assignments[0]).toEqual(next);
      await one.answer(next, { choice: kiwi });
      const criteria = [{ name: 'tone', choice: kiwi }];
      await one.answer(next, { choice: kiwi === 'A' ? 'B' : 'A', criteria, note: ' =why\0 ' });
    }
    const stored = (await votes()).map((vote) => [
      vote.criterion ?? '',
      winnerOf(vote),
      vote.justification ?? '',
    ]);
    expect(stored).toEqual(
      Array(12)
        .fill([
          ['', 'birch', '=why\uFFFD'],
          ['tone', 'ash', ''],
        ])
        .flat(),
    );
  });

  testOnce('an answer can bring the next assignments, and a repeat of it brings the same', async () => {
    await open(orchard(5), { quota: 4 });
    const one = await rater();
    const [first, second, third] = (await one.hand()).assignments;
    const { status, body } = await one.answer(first, { choice: 'A' }, '?next=true');
    expect([status, body]).toEqual([200, await one.hand()]);
    expect(body).toMatchObject({ votes: 1, assignments: [second, third, { pair: expect.anything() }] });
    expect((await one.answer(first, { choice: 'A' }, '?next=true')).body).toEqual(body);
    const last = await one.answer(second, { choice: 'B' }, `?next=true&have=${third.ticket}`);
    expect(last.body.assignments).toEqual([{ ticket: third.ticket }, body.assignments[2]]);
    expect((await one.answer(third, { choice: 'B' }, '?next=false')).status).toBe(204);
    expect(await votes()).toHaveLength(3);
  });

  testOnce('an answer or an undo that names a state which has passed is refused', async () => {
    await open(orchard(1));
    const one = await rater();
    const [held] = (await one.hand()).assignments;
    async function send(choice: string | undefined, query: string) {
      const { status, body } = await one.answer(held, choice && { choice }, `?${query}`);
      return `${status === 409 ? body.code : status} ${(await votes()).map(({ winner }) => winner)}`;
    }
    expect(await send('tie', 'id=phone&replaces=none')).toBe('204 tie');
    expect(await send('tie', 'id=phone&replaces=none')).toBe('204 tie');
    expect(await send('A', 'id=laptop&replaces=none&next=true')).toBe('answer-changed tie');
    expect(await send(undefined, 'replaces=none&replaces=laptop')).toBe('answer-changed tie');
    expect(await send(undefined, 'replaces=none&replaces=phone')).toBe('204 ');
    expect(await send(undefined, 'replaces=phone')).toBe('204 ');
    // A late copy of the first request.
    expect(await send('tie', 'id=phone&replaces=none')).toBe('204 ');
    // An undo that arrives before its answer.
    expect(await send(undefined, 'replaces=none&replaces=slow')).toBe('204 ');
    expect(await send('A', 'id=slow&replaces=none')).toBe('204 ');
    expect(await send('tie', 'id=second&replaces=none')).toBe('204 tie');
    expect(await send('tie', 'id=third&replaces=second')).toBe('204 tie');
    expect(await send('both_bad', 'id=fourth&replaces=third')).toBe('204 both_bad');
    // A program that names no state replaces any, and then no id stands for its answer.
    expect(await send('tie', '')).toBe('204 tie');
    expect(await send(undefined, 'replaces=none&replaces=fourth')).toBe('answer-changed tie');
    expect(await send('A', 'id=none')).toBe('400 tie');
  });

  test('a refusal fails none of the answers that arrive with it', async () => {
    await open(orchard(12));
    const raters = await Promise.all([rater(), rater(), rater(), rater()]);
    const held = await Promise.all(raters.map(async ({ hand }) => (await hand()).assignments[0]));
    const answers = await Promise.all([
      raters[0].answer(held[0], { choice: 'A' }, '?next=true'),
      raters[1].answer(held[0], { choice: 'A' }, '?next=true'),
      raters[2].answer(held[2], { choice: 'A', criteria: [{ name: 'tone', choice: 'A' }] }),
      raters[3].answer(held[3], { choice: 'B' }),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([200, 404, 400, 204]);
    expect((await votes()).map(({ voter }) => voter).sort()).toEqual(
      [raters[0].voter, raters[3].voter].sort(),
    );
  });

  testOnce("bad answers and another's ticket are refused, and store nothing", async () => {
    await open(orchard(1));
    const [one, two] = [await rater(), await rater('rater-2')];
    const [held] = (await one.hand()).assignments;
    expect((await two.answer(held, { choice: 'A' })).body.code).toBe('unknown-ticket');
    expect((await one.answer(held, { choice: 'C' })).body.message).toContain('both_bad');
    expect((await one.answer({ ticket: '1' }, { choice: 'A' })).status).toBe(400);
    const criteria = [{ name: 'tone', choice: 'A' }];
    expect((await one.answer(held, { choice: 'A', criteria })).body.code).toBe('unknown-criterion');
    expect(await votes()).toEqual([]);
  });

  if (kind === 'postgres') {
    test('a vote can be changed while an unpublished import has marked it as replaced', async () => {
      await open(orchard(1));
      const voting = await rater();
      const [held] = (await voting.hand()).assignments;
      await voting.answer(held, { choice: 'A' });
      await queryPostgres(
        suite.workspace.env.TIEBREAK_DATABASE_URL,
        `WITH staged AS (
           INSERT INTO imports (arena_id, file, votes, votes_hash) SELECT id, 'killed', 0, '' FROM arenas WHERE name = '${suite.arena}'
           RETURNING id, arena_id)
         UPDATE votes SET replaced_by = staged.id FROM staged WHERE votes.arena_id = staged.arena_id`,
      );
      await voting.answer(held, { choice: 'tie' });
      await importRows(suite.server, suite.arena, orchard(1));
      expect((await votes()).map(({ winner }) => winner)).toEqual(['tie']);
    });
  }

  testOnce('a vote does not attach to a text that replaced the one that was shown', async () => {
    await open(orchard(2));
    const one = await rater();
    const [voted, held] = (await one.hand()).assignments;
    await one.answer(voted, { choice: 'A' });
    const responses = ['c0', 'c1'].map((key) => ({ case: key, contestant: 'birch', content: 'quince' }));
    await importRows(suite.server, suite.arena, { responses }, { replace: true });

    expect((await one.answer(held, { choice: 'A' })).body.code).toBe('pair-changed');
    // The export also has a row that only carries the evidence of the changed battle.
    const cast = async () => (await votes()).filter(({ winner }) => winner !== 'error');
    expect(await cast()).toEqual([]);
    const seen = await one.vote();
    expect(seen.map((pair) => JSON.stringify(pair).includes('quince'))).toEqual([true, true]);
    expect(await votes()).toHaveLength(2);
  });

  test('an acknowledged vote survives kill -9', async () => {
    await open(orchard(10));
    const acknowledged = await (await rater()).vote(forKiwi, 5);
    await suite.server.stop('SIGKILL');
    suite.server = await serve(suite.workspace);
    expect(await votes()).toHaveLength(acknowledged.length);
  });
});
