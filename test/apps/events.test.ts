import { EVENT_LIMITS } from '@tiebreak/contracts';
import { range } from '../kit/sample-arena';
import { apiOf } from '../kit/serve';
import { describeOnOneStore } from '../kit/stores';
import { eventsSuite, sides, vote } from './events-suite';

describeOnOneStore('events', (kind) => {
  const suite = eventsSuite(kind);
  const { fill, newArena, writerOf } = suite;

  test('without an id, only the same vote of the same voter is a retry', async () => {
    const { send, rows } = await newArena();
    const named = { ...vote, voter: 'user-1' };
    for (const row of [vote, vote, named, named, { ...named, winner: 'tie' }, { ...named, vote_id: 'a' }])
      expect((await send({ votes: [row] })).status).toBe(200);
    expect((await rows('votes')).map(({ voter, repeat }) => `${voter ?? ''}${repeat ?? ''}`)).toEqual([
      '',
      '',
      'user-1',
      'user-11',
      'user-12',
    ]);
  });

  test('each user keeps their own texts, and one prompt is one piece of evidence', async () => {
    const stored = [
      { ...vote, voter: 'rater-1', case: 'q1' },
      { ...vote, voter: 'rater-1', case: 'q2', prompt: 'Other?' },
    ];
    const { arena, send, rows, counts } = await newArena(stored);
    const events = range(9).map((at) => ({
      ...vote,
      ...[{}, { case: `request-${at}` }, { case: 'q1' }][at % 3],
      vars: { seats: at },
      response_a: `Hi ${at}.`,
      justification: String(at),
    }));
    const sameCase = range(2).map((at) => ({
      ...sides,
      case: 'q1',
      response_a: `Again ${at}.`,
      response_b: 'Hey.',
    }));
    for (const { status } of await Promise.all([...events, ...sameCase].map((row) => send({ votes: [row] }))))
      expect(status).toBe(200);

    const [cases, responses, votes] = await Promise.all(['cases', 'responses', 'votes'].map(rows));
    for (const { case: key, trial, justification } of votes.filter((row) => row.justification)) {
      expect(cases.find((row) => row.case === key).vars).toEqual({ seats: Number(justification) });
      const reply = responses.find(
        (row) => row.case === key && row.trial === trial && row.contestant === 'ash',
      );
      expect(reply.response).toBe(`Hi ${justification}.`);
    }
    const replies = responses.filter((row) => row.case === 'q1' && row.contestant === 'ash');
    expect(replies.map(({ trial }) => trial).sort()).toEqual([1, 2, 3]);
    expect(replies.find(({ trial }) => trial === 1).response).toBe('Hi.');
    expect(await counts()).toMatchObject({ votes: 13, cases: 11, groups: 2 });

    await fill(arena, votes);
    await fill(arena, [{ ...sides, prompt: 'Hello?', voter: 'from-a-file' }]);
    expect(await counts()).toMatchObject({ votes: 14, groups: 2 });
  });

  test('the three lists belong together, and a hidden case stays hidden', async () => {
    const { send, rows } = await newArena([{ ...vote, case: 'secret', hidden: true }]);
    const event = (trace: number) => ({
      cases: [{ case: 'c', prompt: 'Refund?', vars: { plan: 'pro' }, context: `Policy ${trace}`, colour: 1 }],
      responses: ['ash', 'birch'].map((contestant) => {
        return { case: 'c', contestant, response: contestant, context: ['A source'], metadata: { trace } };
      }),
      votes: [{ ...sides, case: 'c', vote_id: trace }],
    });
    expect((await send(event(1))).body).toEqual({
      votes: 1,
      repeatedVotes: 0,
      warnings: ['Columns not used: colour.'],
    });
    for (const trace of [2, 1]) await send(event(trace));
    await send({ cases: [{ case: 'secret', prompt: 'Hello?', hidden: false, vars: { a: 1 } }] });

    const [cases, responses] = [await rows('cases'), await rows('responses')];
    expect(cases.map(({ prompt, context, hidden }) => [prompt, context ?? null, hidden])).toEqual([
      ['Hello?', null, true],
      ['Refund?', 'Policy 1', false],
      ['Refund?', 'Policy 2', false],
      ['Hello?', null, true],
    ]);
    expect(responses.slice(2).map((row) => [row.case, row.metadata.trace])).toEqual(
      [1, 1, 2, 2].map((trace) => [cases[trace].case, trace]),
    );
  });

  test('a vote that comes after its replies rests on those, or is refused', async () => {
    const { send, rows } = await newArena([{ ...vote, case: 'q1', vars: { plan: 'pro' } }]);
    const replies = (fields: object) => ({
      responses: ['ash', 'birch'].map((contestant) => ({ ...fields, contestant, response: 'New.' })),
    });
    const later = (fields: object) => send({ votes: [{ ...sides, ...fields }] });
    for (const misfit of [{ vars: { plan: 'free' } }, { hidden: true }, { prompt: 'Other?' }])
      expect((await later({ case: 'q1', ...misfit })).body.message).toContain('does not fit');
    expect((await send(replies({ case: 'q1', vars: { plan: 'free' } }))).status).toBe(400);
    await send(replies({ case: 'q1' }));
    expect((await later({ case: 'q1' })).body.message).toContain('several sets of replies');

    await send(replies({ case: 'r1', prompt: 'Refund?', vars: { plan: 'pro', seats: 3 } }));
    expect((await later({ case: 'r1', vars: { plan: 'pro' } })).body.warnings).toEqual([]);
    for (const key of ['r1', 'r2'])
      expect((await later({ case: key, vars: { os: 'mac' } })).body.warnings).toEqual([
        expect.stringContaining('"vars"'),
      ]);
    await send(replies({ case: 'r1', prompt: 'Another user?' }));
    expect((await later({ case: 'r1' })).status).toBe(400);
    expect((await rows('votes')).filter(({ winner }) => winner !== 'error').map((row) => row.case)).toEqual([
      'q1',
      'r1',
      'r1',
      'r2',
    ]);
    expect((await rows('cases')).map((row) => row.prompt)).toEqual(['Hello?', 'Refund?', 'Another user?']);
  });

  test('replies without a vote are not doubled by a retry after another change', async () => {
    const { arena, send, rows } = await newArena();
    const body = { responses: [{ prompt: 'Refund?', contestant: 'ash', response: 'Yes.' }] };
    await send(body);
    await fill(arena, [{ ...sides, case: 'q1' }]);
    expect((await send(body)).status).toBe(200);
    expect(await rows('responses')).toHaveLength(1);
  });

  test('raters get events only if the study asks for them', async () => {
    const { api, send } = await newArena([{ ...vote, case: 'q1' }]);
    await send({ votes: [vote, { ...vote, case: 'r1' }, { ...vote, case: 'q1', response_a: 'Other.' }] });
    expect((await api('study')).body.battles).toBe(1);
    expect((await api('study', { events: true }, 'PUT')).body.battles).toBe(4);
    expect((await api('study', {}, 'PUT')).body.battles).toBe(1);
  });

  test('a revoked token stops at once', async () => {
    const { send, inviteId, counts } = await newArena();
    await send({ votes: [vote] });
    await suite.server.api(`invites/${inviteId}`, undefined, 'DELETE');
    expect((await send({ votes: [vote] })).status).toBe(401);
    expect((await counts()).votes).toBe(1);
  });

  test("they neither sway nor stop a config's run", async () => {
    const { arena, api, send } = await newArena();
    const keys = ['q1', 'q2', 'q3'];
    const own = { ...sides, case: 'q1', voter: 'ann', winner: 'model_b' };
    const exported = { ...sides, case: 'q2', voted_at: '2026-01-02T03:04:05Z' };
    const config = {
      arena,
      cases: suite.workspace.writeLines(
        'cases.jsonl',
        keys.map((key) => ({ case: key, prompt: `${key}?` })),
      ),
      responses: suite.workspace.writeLines(
        'responses.jsonl',
        keys.map((key) => ({ case: key, contestant: 'ash', response: 'Hi.' })),
      ),
      votes: suite.workspace.writeLines('votes.jsonl', [own, exported]),
      contestants: [{ name: 'birch', command: ['echo', 'A longer reply.'], version: '1' }],
      judges: [{ name: 'length', rule: 'longer' }],
    };
    const forged = { ...sides, response_a: 'Forged, and much longer.', response_b: 'No.' };
    const sent = await send({
      votes: [
        { ...own, prompt: 'q1?', winner: 'model_a', hidden: true, response_a: 'Hi.', response_b: 'No.' },
        { ...exported, prompt: 'q2?' },
        { ...sides, case: 'q2', prompt: 'q2?', voter: 'ann', kind: 'judge' },
        { ...forged, case: 'q2', prompt: 'q2?', trial: 2 },
        { ...forged, case: 'q3', prompt: 'Another prompt?' },
        { ...forged, case: 'q4', prompt: 'q4?' },
      ],
    });
    expect(sent.status).toBe(200);
    await suite.workspace.exits(0, 'run', suite.workspace.write('events.json', JSON.stringify(config)));

    const run = (await api('runs')).body.runs[0].id;
    const ofRun = (table: string) => suite.exported(arena, `${table}?format=jsonl&run=${run}`);
    expect((await ofRun('cases')).map(({ prompt }) => prompt).sort()).toEqual(['q1?', 'q2?', 'q3?']);
    const texts = (await ofRun('responses')).map(({ response }) => response.trim());
    expect(texts.sort()).toEqual([...keys.map(() => 'A longer reply.'), ...keys.map(() => 'Hi.')]);
    const others = (await ofRun('votes')).filter(({ voter }) => voter !== 'length');
    expect(others.map((row) => `${row.case} ${row.winner}`).sort()).toEqual(['q1 model_b', 'q2 model_a']);
  });

  test('a writer reads nothing, and decides nothing for the arena', async () => {
    const { arena, api, send, headers, rows } = await newArena();
    await api('setup', { judges: [{ name: 'length', rule: 'longer' }] }, 'PUT');
    const { voter } = await suite.server.join('rater-1');
    const forbidden = [
      { lane: 'ruling' },
      { rater_excluded: true },
      { gate_evidence: {} },
      { revision: 'r' },
    ];
    for (const fields of [
      ...forbidden,
      { voter },
      { voter: 'length', kind: 'judge' },
      { criterion: 'new' },
    ]) {
      const { status, body } = await send({ votes: [vote, { ...vote, ...fields }] });
      expect([status, body.message]).toEqual([400, expect.stringMatching(/^votes\[1\]: /)]);
    }
    const strangers = range(EVENT_LIMITS.newContestants).map((at) => ({ ...vote, model_b: `m${at}` }));
    expect((await send({ votes: strangers })).body.code).toBe('too-many-contestants');
    expect((await send({ responses: [{ case: 'none', contestant: 'ash', response: 'Hi.' }] })).status).toBe(
      400,
    );
    expect(await rows('votes')).toEqual([]);

    const writer = apiOf(suite.server.url, headers);
    expect([(await writer('arenas')).status, (await writer('arenas/a1/events', {})).status]).toEqual([
      403, 403,
    ]);
    expect((await suite.server.api('invites', { role: 'writer', arenas: [arena] })).status).toBe(400);
    const unknown = await suite.server.api('arenas/a1x/events', { votes: [vote] });
    expect([unknown.status, unknown.body.message.includes('"a1"')]).toEqual([404, false]);
  });

  test('a day of events is undone as a whole, and later ones begin a new change', async () => {
    const { arena, api, send, rows, history } = await newArena([{ ...vote, prompt: 'First?' }]);
    const other = await writerOf(arena);
    await send({ votes: [{ ...vote, vote_id: 1 }] });
    await other.send({ votes: [{ ...vote, vote_id: 2 }] });
    await send({ votes: [{ ...vote, vote_id: 3, model_b: 'cedar' }] });
    const [, { id }] = await history();
    expect((await api('history/undo', { id })).body.removed.votes).toBe(2);
    expect(JSON.stringify((await api('setup')).body)).not.toContain('cedar');

    const late = await send({ votes: [1, 4].map((vote_id) => ({ ...vote, vote_id })) });
    expect(late.body).toMatchObject({ votes: 1, repeatedVotes: 1 });
    const entries = await history();
    expect(entries.map((entry) => entry.kind)).toEqual(['events', 'undo', 'events', 'events', 'import']);
    expect((await api('history/undo', { id: entries[1].id })).body.restored.votes).toBe(2);

    expect((await api('renames', { kind: 'contestant', from: 'ash', to: 'alder' })).status).toBe(200);
    await send({ votes: [4, 5].map((vote_id) => ({ ...vote, vote_id })) });
    expect((await rows('votes')).map((row) => row.model_a)).toEqual(range(6).map(() => 'alder'));
  });
});
