import { describeOnOneStore } from '../kit/stores';
import { battle, judged, on, ruledStudySuite, ruling, STUDY, vote } from './ruled-study';

describeOnOneStore('imported rulings', (store) => {
  const suite = ruledStudySuite(store);
  const { upload, fill, exported, json, pairs } = suite;

  test('a ruling with a new time is added, also where it changes back', async () => {
    const rulings = ['model_a', 'model_b', 'model_a'].map((winner, at) => ruling('one', winner, on(at + 1)));
    await fill('back', [...battle('one'), rulings[0]]);
    await fill('back', rulings.slice(0, 2));
    expect(await pairs('back')).toEqual(['one: birch by ruling']);
    await fill('back', [rulings[2]]);
    expect(await pairs('back')).toEqual(['one: ash by ruling']);
    await fill('back', rulings);

    const correction = JSON.stringify([ruling('one', 'model_b', on(3))]);
    expect(JSON.stringify(await upload('back', correction))).toContain('has already ruled model_a');
    await upload('back', correction, '&replace=true');
    expect(await pairs('back')).toEqual(['one: birch by ruling']);
    expect(await exported('back', 'votes')).toHaveLength(3);
  });

  test('of rulings without times the last line stands, also as their file grows', async () => {
    const rulings = [
      ...[ruling('one', 'model_a'), ruling('one', 'model_b'), ruling('one', 'model_a', { voter: 'boss' })],
      ...[ruling('one', 'model_b'), ruling('one', 'model_a')],
    ];
    for (const [lines, chosen] of [
      [3, 'ash'],
      [4, 'birch'],
      [5, 'ash'],
    ] as const) {
      await fill('untimed', [...battle('one'), ...rulings.slice(0, lines)]);
      expect(await pairs('untimed')).toEqual([`one: ${chosen} by ruling`]);
      expect(await exported('untimed', 'votes')).toHaveLength(lines);
    }
  });

  test("rulings survive an export beside their giver's own votes, and a second import adds none", async () => {
    const tables = ['cases', 'responses', 'votes'].map((table) =>
      exported('study', `${table}?includeHidden=true`),
    );
    const rows = (await Promise.all(tables)).flat();
    expect(rows.filter(({ lane }) => lane === 'ruling').map(({ revision }) => revision)).toEqual(
      Array(4).fill(undefined),
    );
    await fill('copy', rows);
    await fill('copy', rows.toReversed());
    expect(await exported('copy', 'votes')).toEqual(await exported('study', 'votes'));
    expect(await exported('copy', 'preferences')).toEqual(await exported('study', 'preferences'));
    const report = await json('copy/reports/agree');
    expect(report.settled).toEqual({ battles: 3, ruled: 2 });
    expect(report.judges.find(({ judge }) => judge === 'owl').settled).toMatchObject({ agree: 1, total: 3 });
    expect(report.humans.withTies).toMatchObject({ agree: 3, total: 9 });
  });

  test('a ruling in a file leaves each justification with its vote', async () => {
    const rows = ['one', 'two'].flatMap((id) => [
      ruling(id, 'model_a', { justification: 'Ruled' }),
      judged(id, { justification: `For ${id}` }),
    ]);
    const pair = ['--baseline', 'birch', '--candidate', 'ash', '--json'];
    const { stdout } = await suite.workspace.exits(
      0,
      'compare',
      suite.workspace.writeLines('ruled.jsonl', rows),
      ...pair,
    );
    const { better } = JSON.parse(stdout).brief.examples;
    const quoted = better.map((example) => `${example.case}: ${example.votes[0].justification}`);
    expect(quoted.sort()).toEqual(['one: For one', 'two: For two']);
  });

  test("a rater's exclusion leaves their rulings standing", async () => {
    await fill('excluded', [...STUDY, vote('judged', 'model_b', 'lead', { rater_excluded: true })]);
    expect(await pairs('excluded')).toEqual(['judged: ash by judges', 'ruled: ash by ruling']);
    expect((await json('excluded/reports/agree')).settled.ruled).toBe(2);
  });

  test.each([{ kind: 'judge' }, { criterion: 'tone' }, { winner: 'error' }])(
    'a ruling with %j is refused',
    async (more) => {
      const events = await upload('refused', JSON.stringify([ruling('one', 'tie', more)]));
      expect(JSON.stringify(events)).toMatch(/a ruling (is|needs)/);
      expect(events.at(-1)).not.toHaveProperty('result');
    },
  );
});
