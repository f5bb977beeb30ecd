import { serveCommands } from './kit/serve';
import { describeOnOneStore } from './kit/stores';
import { transfersWith } from './kit/transfers';
import { createWorkspace } from './kit/workspace';

describeOnOneStore('a second import', (store) => {
  let workspace, server;
  beforeAll(async () => {
    workspace = await createWorkspace(store);
    server = await serveCommands(workspace);
  });
  afterAll(() => workspace.close());

  const { upload, fill, exported, post, lines } = transfersWith(() => server);
  const send = async (arena, rows, query = '') => (await upload(arena, JSON.stringify(rows), query)).at(-1);
  const pick = async (arena, table, ...columns) =>
    (await exported(arena, `${table}?includeHidden=true`))
      .map((row) => columns.map((column) => row[column]).join())
      .sort();
  const vote = { case: 'q', model_a: 'ash', model_b: 'birch', winner: 'tie' };
  const texts = { response_a: 'Plum.', response_b: 'Kiwi.' };

  test.each([
    ['named', { voter: 'rater-1' }, {}],
    ['anonymous', {}, {}],
    ['prompted', {}, { prompt: 'Which fruit?' }],
  ])('adds the texts to %s votes, which stay single', async (arena, first, later) => {
    await fill(arena, [{ ...vote, ...first }]);
    const rows = [{ ...vote, ...first, ...later, ...texts }];
    expect((await send(arena, rows)).result.votes).toMatchObject({ added: 0, known: 1 });
    expect(await pick(arena, 'responses', 'contestant', 'response')).toEqual(['ash,Plum.', 'birch,Kiwi.']);
    expect((await send(arena, [{ ...rows[0], response_a: 'Pear.' }])).error.message).toContain('--replace');

    // The file's texts are then out of date, and it neither fails nor brings its vote back.
    await send(arena, [{ case: 'q', contestant: 'ash', response: 'Pear.' }], '&replace=true');
    expect((await send(arena, rows)).result.votes).toMatchObject({ added: 0, known: 1 });
  });

  test('says so where added texts have no case to go to', async () => {
    await fill('caseless', [{ ...vote, case: undefined }]);
    const { result } = await send('caseless', [{ ...vote, case: undefined, ...texts }]);
    expect(result.warnings).toMatchObject([{ code: 'texts-without-case' }]);
  });

  test('leaves out a rater who is now marked', async () => {
    await fill('marked', [{ ...vote, voter: 'rater-1' }]);
    await fill('marked', [{ ...vote, voter: 'rater-1', rater_excluded: true }]);
    expect(await pick('marked', 'votes', 'rater_excluded')).toEqual(['true']);
  });

  test.each([
    ['same', (rows) => rows],
    ['reordered', (rows) => rows.toReversed()],
    ['unplaced', (rows) => rows, { case: undefined }],
  ])('of the %s votes corrects a kind, but only with --replace', async (arena, change, more = {}) => {
    const rows = ['owl', 'owl', 'rater-1'].map((voter) => ({ ...vote, voter, ...more }));
    await fill(arena, rows);
    expect((await send(arena, change(rows), '&asJudge=owl')).error.message).toMatch(
      /"owl" is stored as a human.*--replace/,
    );
    const { result } = await send(arena, change(rows), '&asJudge=owl&replace=true');
    expect(result.votes).toMatchObject({ added: 0, known: 1, replaced: 2 });
    expect(await pick(arena, 'votes', 'voter', 'kind')).toEqual(['owl,judge', 'owl,judge', 'rater-1,human']);

    await send(arena, change(rows), '&replace=true');
    expect(await pick(arena, 'votes', 'kind')).toEqual(['human', 'human', 'human']);
  });

  test("corrects the kind of its own anonymous votes, and of no other file's", async () => {
    await fill('nameless', [vote]);
    await fill('nameless', [{ ...vote, case: 'other' }]);
    await send('nameless', [{ ...vote, kind: 'judge' }], '&replace=true');
    expect(await pick('nameless', 'votes', 'case', 'kind')).toEqual(['other,human', 'q,judge']);
  });

  const anonymous = (count, more) =>
    Array.from({ length: count }, (_, n) => ({
      ...vote,
      case: undefined,
      winner: n % 3 ? 'a' : 'b',
      ...more(n),
    }));
  const sendRows = async (arena, part) => {
    const body = [{}, { ...part, end: true }].map((line) => JSON.stringify(line)).join('\n');
    return lines(await (await post(`arenas/${arena}/imports`, body)).text()).at(-1);
  };

  test.each([
    ['caseless', () => ({})],
    ['named but caseless', () => ({ voter: 'rater-1' })],
    ['prompted', (n) => ({ prompt: `Task ${n}` })],
  ])('knows %s anonymous votes by their content and time, in any order', async (name, more) => {
    const rows = anonymous(10, (n) => ({ voted_at: 1750000000 + n, ...more(n) }));
    await fill(`timed-${name}`, rows.slice(0, 8));
    // Two people may give one answer in one second.
    const { result } = await send(`timed-${name}`, [...rows.slice(2).toReversed(), rows[2]]);
    expect(result.votes).toMatchObject({ added: 3, known: 6 });
  });

  test.each([
    ['reversed', () => ({}), (rows) => rows.toReversed()],
    [
      'sorted',
      (n) => ({ case: n, voted_at: '2026-09-01' }),
      (rows) => rows.toSorted((x, y) => x.winner.localeCompare(y.winner)),
    ],
  ])(
    'refuses %s anonymous votes that have no time of day, until they are marked as new',
    async (name, more, change) => {
      const rows = anonymous(14, more);
      await fill(`untimed-${name}`, rows.slice(0, 12));
      expect((await send(`untimed-${name}`, change(rows))).error.message).toMatch(
        /12 of the votes .*"repeat"/,
      );
      const marked = change(rows).map((row) => ({ ...row, repeat: 1 }));
      expect((await send(`untimed-${name}`, marked)).result.votes.added).toBe(14);
    },
  );

  test("takes another anonymous rater's answers on the same cases", async () => {
    await fill(
      'sheets',
      anonymous(12, (n) => ({ case: n })),
    );
    const { result } = await send(
      'sheets',
      anonymous(12, (n) => ({ case: n, ...(n < 2 && { winner: 'tie' }) })),
    );
    expect(result.votes.added).toBe(12);
  });

  test('finds a case that is stored as 41.0', async () => {
    const stored = {
      line: 1,
      case: '41.0',
      turn: 1,
      trial: 1,
      modelA: 'ash',
      modelB: 'birch',
      winner: 'tie',
      kind: 'human',
      voter: 'rater-1',
    };
    await sendRows('decimal', { votes: [stored] });
    await fill('decimal', [
      { ...vote, case: '41.0', voter: 'rater-1' },
      { ...vote, case: 41, voter: 'rater-2' },
    ]);
    expect(await pick('decimal', 'votes', 'case', 'voter')).toEqual(['41.0,rater-1', '41.0,rater-2']);
  });

  test('mends a NUL in a row that is sent to the route, as in a file', async () => {
    const row = {
      line: 1,
      prompt: 'Hi\0',
      contestant: 'ash',
      trial: 1,
      status: 'ok',
      content: 'Half \uD83D',
    };
    const { result } = await sendRows('mended', { responses: [row] });
    expect(result.warnings).toMatchObject([{ code: 'characters-replaced' }]);
    expect(await pick('mended', 'responses', 'response')).toEqual(['Half \uFFFD']);
  });

  test('of a longer exchange makes all preferences lists of messages', async () => {
    const won = { ...vote, ...texts, winner: 'a' };
    await fill('shapes', [{ ...won, prompt: 'Which fruit?' }]);
    await fill('shapes', [
      { case: 'r', system: 'Be brief.', prompt: 'Which?' },
      { ...won, case: 'r' },
    ]);
    const chosen = [{ role: 'assistant', content: 'Plum.' }];
    expect(await exported('shapes', 'preferences')).toMatchObject([{ chosen }, { chosen }]);
  });

  test('keeps a case hidden, in its category and with its checks until the file says otherwise', async () => {
    const row = { case: 'q', prompt: 'Which fruit?' };
    const stored = async () =>
      (await exported('labels', 'cases?includeHidden=true')).map(({ hidden, category, checks }) =>
        [hidden, category, checks?.length].join(),
      );
    await fill('labels', [
      { ...row, hidden: true, category: 'fruit', checks: [{ type: 'contains', value: 'x' }] },
    ]);
    const { result } = await send('labels', [row]);
    expect(await stored()).toEqual(['true,fruit,1']);
    expect(result.warnings).toMatchObject([{ code: 'checks-kept' }]);
    await send('labels', [{ ...row, prompt: 'Which nut?' }], '&replace=true');
    expect(await stored()).toEqual(['true,fruit,1']);
    await fill('labels', [{ ...row, prompt: 'Which nut?', hidden: false, category: 'nuts', checks: [] }]);
    expect(await stored()).toEqual(['false,nuts,']);
  });

  test("by the command gives a response's category to the case that its prompt made", async () => {
    const row = (prompt, category?) => ({ prompt, category, contestant: 'ash', response: 'Plum.' });
    await fill('sorted', [row('Old')]);
    workspace.writeLines('sorted.jsonl', [row('Old', 'nuts'), row('New', 'fruit')]);
    await workspace.exits(0, 'import', '--arena', 'sorted', 'sorted.jsonl');
    expect(await pick('sorted', 'cases', 'prompt', 'category')).toEqual(['New,fruit', 'Old,nuts']);
  });

  test("with new marks archives only the rules' votes that rest on them", async () => {
    const row = { case: 'q', prompt: 'Which fruit?' };
    const response = (contestant, more = {}) => ({ case: 'q', contestant, response: contestant, ...more });
    const votes = ['checks', 'score'].flatMap((rule) =>
      ['birch', 'cedar'].map((model_b) => ({
        ...vote,
        model_b,
        voter: rule,
        kind: 'judge',
        settled_by: rule,
      })),
    );
    const left = () => pick('rules', 'votes', 'voter', 'model_b');
    await fill('rules', [row, ...['ash', 'birch', 'cedar'].map((name) => response(name)), ...votes]);

    await fill('rules', [response('cedar', { verifications: [{ name: 'builds', score: 1 }] })]);
    expect(await left()).toEqual(['checks,birch', 'score,birch', 'score,cedar']);
    await fill('rules', [response('birch', { score: 1 })]);
    expect(await left()).toEqual(['checks,birch', 'score,cedar']);
    await fill('rules', [{ ...row, checks: [{ type: 'contains', value: 'x' }] }]);
    expect(await left()).toEqual(['score,cedar']);
  });

  test('is refused whole where it and the arena together pass a limit', async () => {
    await fill('full', [vote]);
    const others = (count) => Array.from({ length: count }, (_, n) => `new-${n}`);
    const votes = others(4999).map((model_b) => ({ ...vote, model_b }));
    expect((await send('full', votes)).error.code).toBe('too-many-contestants');
    const contestants = others(4999).map((name) => ({ name }));
    expect((await server.api('arenas/full/setup', { contestants }, 'PUT')).body.code).toBe(
      'too-many-contestants',
    );

    await fill('full', [{ ...vote, voter: 'rater-1', criterion: 'tone' }]);
    const criteria = others(65_535).map((criterion) => `q,ash,birch,tie,${criterion}\n`);
    const csv = `case,model_a,model_b,winner,criterion\n${criteria.join('')}`;
    expect((await upload('full', csv)).at(-1).error.code).toBe('too-many-criteria');
    const row = {
      line: 1,
      turn: 70_000,
      trial: 1,
      modelA: 'ash',
      modelB: 'birch',
      winner: 'tie',
      kind: 'human',
    };
    expect(await sendRows('full', { votes: [row] })).toMatchObject({ code: 'bad-request' });

    expect((await server.api('arenas/full/setup')).body.contestants).toHaveLength(2);
    expect(await exported('full', 'votes')).toHaveLength(2);
    const fitting = { contestants: contestants.slice(1) };
    expect((await server.api('arenas/full/setup', fitting, 'PUT')).status).toBe(204);
  });

  test('copies, relabels and exports texts that fill several pages', async () => {
    const long = (word) => `${word} `.repeat(300_000);
    const keys = ['p', 'q', 'r'];
    const responses = keys.flatMap((key) =>
      ['ash', 'birch'].map((contestant) => ({ case: key, contestant, response: long(contestant + key) })),
    );
    await fill('long', [...keys.map((key) => ({ case: key, prompt: long(`task-${key}`) })), ...responses]);
    await fill(
      'long',
      keys.map((key) => ({ ...vote, case: key, winner: 'model_b', group: 'one' })),
    );
    expect(await pick('long', 'cases', 'case', 'group')).toEqual(['p,one', 'q,one', 'r,one']);
    const pairs = await exported('long', 'preferences');
    const words = pairs.map((pair) =>
      [pair.prompt, pair.chosen, pair.rejected].map((text) => text.split(' ', 1)[0]),
    );
    expect(words).toEqual(keys.map((key) => [`task-${key}`, `birch${key}`, `ash${key}`]));
  });
});
