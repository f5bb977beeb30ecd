// An export of votes gates as its arena does: as a file, and in another arena.
import { startProvider, verdict, shownResponses } from './kit/loopback-provider';
import { serveCommands } from './kit/serve';
import { describeOnOneStore } from './kit/stores';
import { transfersWith } from './kit/transfers';
import { createWorkspace } from './kit/workspace';
import { configRunner } from './runs/config-runner';

const range = (length) => Array.from({ length }, (_, index) => index);
const PAIR = ['--baseline', 'old', '--candidate', 'new'];
const REQUIRED = { type: 'contains', value: 'sealed answer', required: true };

/** The candidate wins the first 40 of 60 cases, and nobody is asked about the others. */
function rowsOf({ ofCase = () => ({}), old = () => ({}), fresh = () => ({}) }) {
  const response = (id, contestant, more) =>
    more ? { case: id, contestant, response: `${contestant} ${id}`, ...more } : [];
  return [
    ...range(60).map((id) => ({
      case: id,
      prompt: `Topic ${id}?`,
      category: id < 40 ? 'chat' : 'code',
      ...ofCase(id),
    })),
    ...range(60).flatMap((id) => [response(id, 'old', old(id)), response(id, 'new', fresh(id))].flat()),
    ...range(40).map((id) => ({ case: id, model_a: 'old', model_b: 'new', winner: 'model_b' })),
  ];
}
const TWO_TURNS = {
  response: undefined,
  messages: [
    { role: 'user', content: 'Is it so?' },
    { role: 'assistant', content: 'Yes.' },
    { role: 'user', content: 'Why?' },
    { role: 'assistant', content: 'Because.' },
  ],
};
const crashes = (id) => (id < 40 ? {} : { status: 'error', response: 'Traceback' });

describeOnOneStore('an export of votes', (store) => {
  let workspace, server, provider;
  beforeAll(async () => {
    [workspace, provider] = await Promise.all([createWorkspace(store), startProvider()]);
    server = await serveCommands(workspace);
  });
  afterAll(() => Promise.all([workspace.close(), provider.close()]));

  const { call, upload, fill, exported } = transfersWith(() => server);
  const { run } = configRunner(() => server);
  const outcomeOf = ({ gate, reason, net, low, high, cases, counts, unfinished, sequential }) => ({
    ...{ gate, reason, net, low, high, cases, unfinished, sequential },
    votes: counts.votes,
  });
  const onArena = async (arena, query = '') =>
    outcomeOf((await server.api(`arenas/${arena}/reports/gate?baseline=old&candidate=new${query}`)).body);
  const download = async (arena, path) =>
    Buffer.from(await (await call(`arenas/${arena}/exports/${path}`)).arrayBuffer());
  async function load(arena, bytes, query = '') {
    const last = (await upload(arena, bytes, query)).at(-1);
    expect(last).toHaveProperty('result');
    return last.result;
  }

  /** Loads the export into another arena, and that arena's export into a third. */
  async function expectSameElsewhere(arena, format, margin = '0.05') {
    const expected = await onArena(arena, `&margin=${margin}`);
    const { votes } = await load(`${arena}-alone`, await download(arena, `votes?format=${format}`));
    expect(await onArena(`${arena}-alone`, `&margin=${margin}`)).toEqual(expected);
    await load(`${arena}-again`, await download(`${arena}-alone`, 'votes'));
    expect(await onArena(`${arena}-again`, `&margin=${margin}`)).toEqual(expected);
    return { ...expected, stored: votes.added };
  }

  async function expectSameAsFile(arena, format) {
    const file = workspace.write(`${arena}.${format}`, await download(arena, `votes?format=${format}`));
    const { stdout } = await workspace.start('gate', file, ...PAIR, '--json').ended;
    expect(outcomeOf(JSON.parse(stdout))).toEqual(await onArena(arena));
  }

  async function expectSameBesideTexts(arena) {
    for (const table of ['cases', 'responses', 'votes'])
      await load(`${arena}-whole`, await download(arena, `${table}?includeHidden=true`));
    expect(await onArena(`${arena}-whole`)).toEqual(await onArena(arena));
  }

  test.each([
    ['crashes', 'jsonl', { fresh: crashes }, 'fail'],
    ['broken-baseline', 'csv', { old: crashes }, 'undecided'],
    ['unanswered', 'xlsx', { fresh: (id) => id < 40 && {} }, 'undecided'],
    [
      'hidden-crashes',
      'parquet',
      { fresh: crashes, ofCase: (id) => ({ hidden: id >= 40, category: null, group: `g${id >> 1}` }) },
      'fail',
    ],
    ['hidden-check', 'tsv', { ofCase: (id) => id === 50 && { hidden: true, checks: [REQUIRED] } }, 'fail'],
  ])('gates as the arena does after %s, in %s', async (arena, format, design, outcome) => {
    await fill(arena, rowsOf(design));
    expect(await expectSameElsewhere(arena, format)).toMatchObject({ gate: outcome, stored: 40 });
    expect(String(await download(arena, 'votes'))).not.toMatch(/sealed answer|Traceback/);
    expect((await server.api(`arenas/${arena}-alone/battles?case=50`)).body.battles).toEqual([]);
  });

  test('counts crashes and hidden checks once: as a file, beside the texts, and when it is loaded twice', async () => {
    const ofCase = (id) => id === 45 && { hidden: true, checks: [REQUIRED] };
    await fill('both', rowsOf({ ofCase, fresh: (id) => (id < 50 ? {} : crashes(id)) }));
    await expectSameAsFile('both', 'parquet');
    await expectSameBesideTexts('both');
    expect(
      (await load('both-whole', await download('both', 'votes?includeHidden=true'))).votes,
    ).toMatchObject({ added: 0, known: 40 });
    expect(await onArena('both-whole')).toEqual(await onArena('both'));
  });

  test('keeps the turns that the candidate left out', async () => {
    const ofCase = (id) => id >= 40 && { prompt: 'Is it so?', turns: ['Is it so?', 'Why?'] };
    await fill('turns', rowsOf({ ofCase, old: (id) => (id < 40 ? {} : TWO_TURNS) }));
    // Every vote is for the candidate.
    expect((await expectSameElsewhere('turns', 'json')).net).toBeLessThan(0.9);
  });

  test('has only the votes where they say it all', async () => {
    await fill('plain', rowsOf({}));
    expect(await exported('plain', 'votes')).toHaveLength(40);
    expect(String(await download('plain', 'votes?format=csv'))).not.toContain('gate_evidence');
  });

  /** Gates the first cases of the rows, without their votes. */
  async function judge(arena, cases, { design = {}, setup = {}, flags = {} }) {
    await fill(
      arena,
      rowsOf(design).filter((row) => !('winner' in row) && row.case < cases),
    );
    const judges = [{ name: 'owl', ...provider.endpoint('openai', arena) }];
    const config = { setup: { contestants: [{ name: 'old' }, { name: 'new' }], judges, ...setup } };
    return (await run(arena, config, { gate: { baseline: 'old', candidate: 'new', ...flags } })).gate;
  }

  test('keeps the interval of an early stop, also as a file and beside the texts', async () => {
    provider.script = (request) => verdict(shownResponses(request).a.includes('old') ? 'A' : 'B');
    expect((await judge('early', 40, {})).sequential.judged).toBeLessThan(40);
    expect(await expectSameElsewhere('early', 'csv')).toMatchObject({
      gate: 'fail',
      sequential: { planned: 40 },
    });
    await expectSameAsFile('early', 'csv');
    await expectSameBesideTexts('early');
  });

  test('keeps the scores that only the baseline has', async () => {
    const design = { old: () => ({ score: 1 }), fresh: (id) => (id < 12 ? { score: 2 } : {}) };
    await judge('scored', 18, { design, setup: { judges: [{ name: 'reward', rule: 'score' }] } });
    expect((await expectSameElsewhere('scored', 'csv')).unfinished).not.toBeNull();
  });

  test('keeps failed controls', async () => {
    provider.script = () => verdict('tie');
    await judge('blind', 20, { flags: { margin: '0.3' } });
    expect((await expectSameElsewhere('blind', 'jsonl', '0.3')).reason).toContain('0 of 10 control battles');
  });

  test("keeps a rubric's required check, but not in an arena that drops that check itself", async () => {
    provider.script = (request) => verdict(shownResponses(request).a.includes('new') ? 'A' : 'B');
    await judge('strict', 12, { setup: { rubric: { name: 'strict', checks: [REQUIRED] } } });
    expect((await expectSameElsewhere('strict', 'jsonl')).reason).toContain('required check');
    await load('strict', await download('strict', 'votes'));
    expect((await judge('strict', 12, { setup: { rubric: { name: 'strict' } } })).gate).toBe('pass');
  });

  test('follows a later export, and is archived with a replaced response', async () => {
    await fill('mended', rowsOf({ fresh: crashes }));
    await load('follower', await download('mended', 'votes'));
    const retried = range(20).map((at) => ({ case: 40 + at, contestant: 'new', response: 'Mended.' }));
    const votes = retried.map((row) => ({
      case: row.case,
      model_a: 'old',
      model_b: 'new',
      winner: 'model_b',
    }));
    await fill('mended', [...retried, ...votes]);
    expect((await load('follower', await download('mended', 'votes'))).votes).toMatchObject({
      known: 40,
      added: 20,
    });
    expect(await onArena('follower')).toEqual({ ...(await onArena('mended')), gate: 'pass' });

    const verifications = [{ name: 'tests', score: 0, weight: 1, required: true }];
    // A gate does not pass while a category has no vote.
    const onCode = votes.slice(0, 10);
    await fill('checked', [...rowsOf({ fresh: (id) => (id === 50 ? { verifications } : {}) }), ...onCode]);
    await fill('copy', rowsOf({}).slice(0, 180));
    await load('copy', await download('checked', 'votes'));
    expect((await onArena('copy')).gate).toBe('fail');
    await load(
      'copy',
      JSON.stringify([{ case: 50, contestant: 'new', response: 'Another.' }]),
      '&replace=true',
    );
    expect((await onArena('copy')).gate).toBe('pass');
  });
});
