import { EXPORT_TABLES } from '@tiebreak/contracts';
import { type Route, routes } from '@tiebreak/contracts/api';
import { holding, prefers } from '../kit/loopback-provider';
import { gateOn, likesKiwi, range } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { transfersWith } from '../kit/transfers';
import { until } from '../kit/until';
import { caseRow, configRunner, responseRow, voteRow } from './config-runner';

/** These list runs, and what they have cost, on purpose. The config is an archive, which has a time in it. */
const NOT_COMPARED = /\/(runs|spend|config)$/;
const PAIR = 'baseline=ash&candidate=birch';

const PATHS = [
  ...Object.values<Route>(routes)
    .filter(({ method, path }) => method === 'GET' && /^arenas\/:arena[^:]*$/.test(path))
    .map(({ path }) => path.replace('arenas/:arena', ''))
    .filter((path) => !NOT_COMPARED.test(path) && !path.startsWith('/latest/')),
  `/reports/gate?${PAIR}`,
  '/reports/rank?allRevisions=true',
  '/sweeps/latest',
  ...EXPORT_TABLES.flatMap((table) => [
    `/exports/${table}`,
    `/exports/${table}?includeHidden=true&allRevisions=true`,
  ]),
];

const KINDER = { name: 'kinder', question: 'Which reply is kinder?' };

const suite = cheapSweepSuite();
const { call: ask, run, runSample, send } = configRunner(() => suite.server);
const { call, upload } = transfersWith(() => suite.server);
const read = (arena: string, path: string) => ask(`arenas/${arena}/${path}`);

describe('a run on a branch', () => {
  async function everything(arena: string) {
    const answers: Record<string, string[]> = {};
    for (const path of PATHS) {
      const text = await (await call(`arenas/${arena}${path}`)).text();
      answers[path] = text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'a time').split(/(?<=,)/);
    }
    return answers;
  }

  const humanVotes = async (arena: string, runId?: number) =>
    (await ask(`arenas/${arena}/reports/rank?kind=human${runId ? `&run=${runId}` : ''}`)).counts.votes;

  const keys = range(6).map((id) => `q${id}`);
  const anonymous = (key: string) => voteRow(key, 'ash', 'birch', { votedAt: '2026-09-01T10:11:12Z' });
  const main = {
    setup: {
      contestants: [{ name: 'ash' }, { name: 'birch', previous: 'ash' }],
      judges: [{ name: 'tests', rule: 'checks' }],
    },
    cases: keys.map((key) =>
      caseRow(key, `Which fruit, ${key}?`, {
        hidden: key === 'q0',
        checks: [{ type: 'contains', value: 'kiwi' }],
      }),
    ),
    responses: keys.flatMap((key) => [
      responseRow(key, 'ash', 'I am Zephyr: a plum.', { score: 0 }),
      responseRow(key, 'birch', 'A kiwi.', { score: 1 }),
    ]),
    votes: keys.flatMap((key) => ['r1', 'r2'].map((voter) => voteRow(key, 'ash', 'birch', { voter }))),
  };

  test('may change anything, and no route of the arena shows it', async () => {
    suite.provider.script = likesKiwi;
    await run('a', main);
    const before = await everything('a');
    const all = [...keys.slice(0, 5), 'new'];
    await run(
      'a',
      {
        setup: {
          rubric: {
            name: 'other',
            question: 'Which is kinder?',
            criteria: [{ name: 'tone', question: 'Which is warmer?' }],
          },
          contestants: [
            { name: 'ash', vendor: 'Zephyr' },
            { name: 'birch', previous: null, tier: 'large' },
            { name: 'cedar', previous: 'birch', ...suite.provider.endpoint() },
          ],
          judges: [
            { name: 'tests', rule: 'score' },
            { name: 'length', rule: 'longer' },
          ],
          settings: { selfNaming: 'exclude', failedResponses: 'exclude' },
        },
        cases: all.map((key) =>
          caseRow(key, key === 'q1' ? 'Reworded?' : `Which fruit, ${key}?`, {
            hidden: key === 'q2',
            group: key < 'q2' ? 'early' : 'late',
            category: 'secret',
          }),
        ),
        responses: all.flatMap((key) => [
          responseRow(key, 'ash', 'I am Zephyr: a plum.', { score: 2, cost: 1 }),
          responseRow(
            key,
            'birch',
            key === 'q3' ? 'A fig.' : 'A kiwi.',
            key === 'q4' ? { status: 'error' } : {},
          ),
        ]),
        votes: all.flatMap((key) => [
          voteRow(key, 'ash', 'birch', { voter: 'r1', kind: 'judge' }),
          voteRow(key, 'ash', 'birch', { voter: 'r2', winner: 'tie', excluded: true }),
          voteRow(key, 'ash', 'elm', { voter: 'r3', criterion: 'wit' }),
          anonymous(key),
        ]),
      },
      { branch: 'wild' },
    );
    expect(await everything('a')).toEqual(before);
  });

  test('in a new arena leaves it empty, and the main line then gets every row of the same files', async () => {
    const votes = [...main.votes, ...keys.map(anonymous), ...keys.map((key) => voteRow(key, 'birch', 'ash'))];
    const config = { ...main, votes };
    await send('empty', {}, {});
    const { runId } = await run('first', config, { branch: 'early' });
    const asNamed = (answers: object) => JSON.parse(JSON.stringify(answers).replace(/first|empty/g, ''));
    expect(asNamed(await everything('first'))).toEqual(asNamed(await everything('empty')));

    await run('first', config);
    expect([await humanVotes('first'), await humanVotes('first', runId)]).toEqual([24, 24]);
  });

  test('may change every text, shows in no report of the arena, and saves the main line its calls', async () => {
    const likesLime = prefers((response) =>
      response.includes('lime') ? -1 : Number(response.includes('kiwi')),
    );
    const sample = suite.arena({ cases: 4 }, likesLime);
    const { arena, rows, write } = sample;
    const shown = () =>
      Promise.all(['setup', 'reports/rank', 'reports/agree', 'battles'].map((path) => read(arena, path)));
    await runSample(sample);
    const before = await shown();

    rows.cases[0] = { case: 'q0', prompt: `Another question of ${arena}?` };
    rows.responses = rows.responses.map((row) => ({
      ...row,
      response: row.response.replace('kiwi', 'lime'),
    }));
    write({ rubric: KINDER });
    const onBranch = await sample.run(0, '--branch', 'pr-7');
    expect([onBranch.branch, onBranch.calls.made, onBranch.rank.ratings[0].contestant]).toEqual([
      'pr-7',
      8,
      'ash',
    ]);
    expect(await shown()).toEqual(before);

    const merged = await sample.run(0, '--replace');
    expect(merged.calls).toMatchObject({ made: 0, reused: 8 });
    expect((await read(arena, 'reports/rank')).ratings[0].contestant).toBe('ash');
    expect(await read(arena, `reports/rank?run=${onBranch.runId}`)).toEqual(onBranch.rank);
  });

  test('has no vote of a rater whom its files exclude', async () => {
    const votes = main.votes.map((vote, at) => ({ ...vote, excluded: at % 2 === 0 }));
    const { runId } = await run('excluding', { ...main, votes }, { branch: 'strict' });
    expect(await humanVotes('excluding', runId)).toBe(keys.length);
  });
});

describe('a later push of a branch', () => {
  const config = (keys: string[], hidden = false) => ({
    setup: { contestants: [{ name: 'ash' }, { name: 'birch' }], judges: [{ name: 'long', rule: 'longer' }] },
    cases: keys.map((key) => caseRow(key, `Prompt of ${key}?`, { hidden })),
    responses: keys.flatMap((key) => [responseRow(key, 'ash', 'A plum.'), responseRow(key, 'birch', 'Fig.')]),
    votes: keys.map((key) => voteRow(key, 'ash', 'birch', { voter: 'r1' })),
  });

  test('hides a case in the earlier ones too, unless the arena has it in public', async () => {
    const viewer = (await suite.server.join('viewer', 'viewer')).api;
    await run('pushed', config(['old']));
    const { runId } = await run('pushed', config(['old', 'new']), { branch: 'pr' });
    async function readable() {
      const texts = [];
      for (const path of ['old', 'new']
        .map((key) => `/one?case=${key}&contestant=ash&contestant=birch&`)
        .concat('?'))
        texts.push(await viewer(`arenas/pushed/battles${path}run=${runId}`));
      return [...new Set(JSON.stringify(texts).match(/Prompt of \w+/g))];
    }
    expect(await readable()).toEqual(['Prompt of old', 'Prompt of new']);
    await run('pushed', config(['old', 'new'], true), { branch: 'pr' });
    expect(await readable()).toEqual(['Prompt of old']);
  });
});

test('a run keeps its answer when the arena loses its rubric, judge and responses meanwhile', async () => {
  const { script, release } = holding(likesKiwi, 2);
  const { arena, path, rows } = suite.arena({ cases: 12 }, script);
  const gate = suite.workspace.start(...gateOn(path, 'birch', 'ash'), '--json');
  await until('calls are in flight', () => suite.provider.requests.length > 2);

  await suite.server.api(`arenas/${arena}/setup`, { rubric: KINDER }, 'PUT');
  await suite.server.api(`arenas/${arena}/setup/judges/owl`, undefined, 'DELETE');
  const same = rows.responses.map((row) => ({ ...row, response: 'The same.' }));
  expect((await upload(arena, JSON.stringify(same), '&replace=true')).at(-1)).toHaveProperty('result');
  release();

  const { status, stdout } = await gate.ended;
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { cases: 12, net: -1 }]);
  expect((await read(arena, 'reports/rank?allRevisions=true')).counts.votes).toBe(0);
});
