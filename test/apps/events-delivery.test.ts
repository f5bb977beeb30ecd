// Events that arrive at once, beside an import, past a limit or before a kill.
import { once } from 'node:events';
import { EVENT_LIMITS } from '@tiebreak/contracts';
import { range } from '../kit/sample-arena';
import { serve } from '../kit/serve';
import { describeOnBothStores, queryPostgres, testOnOneStore } from '../kit/stores';
import { eventsSuite, sides, vote } from './events-suite';

describeOnBothStores('events', (kind) => {
  const suite = eventsSuite(kind);
  const { newArena, post } = suite;
  const testOnce = testOnOneStore(kind);

  test('a vote_id counts once, another content under it is refused, and a bad request fails alone', async () => {
    const { send, counts, history } = await newArena();
    const bodies = [...range(12).map((at) => ({ ...vote, vote_id: at % 4 })), { ...vote, winner: 'maybe' }];
    const answers = await Promise.all(bodies.map((row) => send({ votes: [row] })));
    expect(answers.map(({ status }) => status)).toEqual([...range(12).map(() => 200), 400]);
    expect(answers.filter(({ body }) => body.votes === 1)).toHaveLength(4);

    const reused = await send({
      votes: [
        { ...vote, vote_id: 'new' },
        { ...vote, vote_id: 1, winner: 'tie' },
      ],
    });
    expect(reused).toMatchObject({ status: 409, body: { message: expect.stringMatching(/^votes\[1\]: /) } });
    expect((await counts()).votes).toBe(4);
    expect((await history()).map(({ summary }) => summary)).toEqual([
      expect.stringMatching(/^Received 1 case, 2 responses, 4 votes and 2 new contestants as events on /),
    ]);
  });

  test('they do not wait for an import', async () => {
    const { arena, send, counts } = await newArena();
    const [header, end] = [{}, { end: true }].map((line) =>
      new TextEncoder().encode(`${JSON.stringify(line)}\n`),
    );
    let upload: ReadableStreamDefaultController;
    const body = new ReadableStream({ start: (controller) => (upload = controller).enqueue(header) });
    const importing = fetch(`${suite.server.url}/api/arenas/${arena}/imports`, {
      method: 'POST',
      headers: { authorization: `Bearer ${suite.server.token}`, 'content-type': 'application/x-ndjson' },
      body,
      duplex: 'half',
    });
    for (const vote_id of range(5)) expect((await send({ votes: [{ ...vote, vote_id }] })).status).toBe(200);
    upload.enqueue(end);
    upload.close();
    expect(await (await importing).text()).toContain('"result"');
    expect((await counts()).votes).toBe(5);
  });

  // Only there can a test reach into the store of a running server.
  if (kind === 'postgres') {
    test('what a killed import has left on a case does not keep its events out', async () => {
      const { arena, send, counts } = await newArena([{ ...vote, case: 'q1' }]);
      await queryPostgres(
        suite.workspace.env.TIEBREAK_DATABASE_URL,
        `WITH killed AS (INSERT INTO imports (arena_id, file, votes, votes_hash)
                         SELECT id, 'killed', 0, '' FROM arenas WHERE name = '${arena}' RETURNING id, arena_id)
         UPDATE cases SET replaced_by = killed.id FROM killed WHERE cases.arena_id = killed.arena_id`,
      );
      expect((await send({ votes: [{ ...vote, case: 'q1' }] })).status).toBe(200);
      expect(await counts()).toMatchObject({ votes: 2, cases: 1 });
    });
  }

  testOnce('past the size they get 413, and past the rate 429', async () => {
    const { arena, send } = await newArena();
    const { requestRows, requestBytes } = EVENT_LIMITS;
    expect((await send({ votes: range(requestRows + 1).map(() => sides) })).status).toBe(413);
    expect((await send({ votes: [{ ...vote, prompt: 'x'.repeat(requestBytes) }] })).status).toBe(413);
    expect((await post(`arenas/${arena}/events`, '{}')).status).toBe(400);
    // Bad rows count too, and cost the store nothing.
    const flood = { votes: range(requestRows).map(() => ({})) };
    const refused = (await Promise.all(range(30).map(() => send(flood)))).find(
      ({ status }) => status === 429,
    );
    expect(refused.headers.get('retry-after')).toBe('1');
  });

  test('what was answered outlasts a kill, and another server knows its ids', async () => {
    const { send, counts } = await newArena();
    const sendAll = (url: string) => range(10).map((vote_id) => send({ votes: [{ ...vote, vote_id }] }, url));
    const second = kind === 'postgres' ? await serve(suite.workspace) : undefined;
    await Promise.all([...sendAll(suite.server.url), ...sendAll((second ?? suite.server).url)]);
    suite.server.child.kill('SIGKILL');
    await once(suite.server.child, 'exit');
    suite.server = second ?? (await serve(suite.workspace));
    for (const { body } of await Promise.all(sendAll(suite.server.url))) expect(body.repeatedVotes).toBe(1);
    expect((await counts()).votes).toBe(10);
  });
});
