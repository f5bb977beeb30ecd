import { range } from '../kit/sample-arena';
import { describeOnOneStore } from '../kit/stores';
import { battle, judged, on, ruledStudySuite, ruling, vote } from './ruled-study';

describeOnOneStore('training data', (store) => {
  const suite = ruledStudySuite(store);
  const { call, fill, exported, json, pairs } = suite;

  test('the same words on other sources are no pair', async () => {
    const same = ['ash', 'birch'].map((contestant) => ({
      case: 'same',
      contestant,
      response: 'Yes.',
      context: [`Leaflet of ${contestant}`],
    }));
    await fill('sources', [
      { case: 'same', prompt: 'Task' },
      ...same,
      judged('same'),
      ...battle('other'),
      judged('other'),
    ]);
    expect(await pairs('sources')).toEqual(['other: ash by judges']);
  });

  test('each row says who decided, and how clearly', async () => {
    const row = (id, chosen, rejected, source, votes, margin) => ({
      ...{ prompt: `Task ${id}`, chosen: `${chosen} ${id}`, rejected: `${rejected} ${id}`, case: id },
      ...{ chosen_contestant: chosen, rejected_contestant: rejected, source, votes, margin },
    });
    expect(await exported('study', 'preferences')).toEqual([
      row('judged', 'ash', 'birch', 'judges', 2, 0.5),
      row('rated', 'birch', 'ash', 'humans', 3, expect.closeTo(1 / 3, 9)),
      row('ruled', 'ash', 'birch', 'ruling', 1, 1),
    ]);
  });

  test('a whole margin has a point, so that a reader takes the column for fractions', async () => {
    const text = async (format) => (await call(`arenas/study/exports/preferences?format=${format}`)).text();
    expect(await text('jsonl')).toContain('"votes":1,"margin":1.0}');
    expect(await text('csv')).toContain(',ruling,1,1.0');
  });

  test.each([
    ['kind=human', ['rated: birch by humans', 'ruled: ash by ruling']],
    ['kind=judge&category=billing', ['rated', 'ruled', 'tied'].map((id) => `${id}: ash by judges`)],
    ['voter=b*', ['rated', 'ruled', 'tied'].map((id) => `${id}: ash by humans`)],
    ['voter=lead', ['rated: birch by humans', 'ruled: ash by ruling']],
    ['voter=owl@r1', ['judged: ash by judges']],
    ['voter=longer', ['judged: birch by judges']],
    ['category=legal', ['judged: ash by judges']],
    ['criterion=tone', ['judged: birch by humans']],
    ['turn=2', []],
    ['track=hidden', []],
    ['track=hidden&includeHidden=true', ['secret: ash by ruling']],
    ['minMargin=0.5', ['judged: ash by judges', 'ruled: ash by ruling']],
  ])('with %s', async (query, expected) => expect(await pairs('study', query)).toEqual(expected));

  test.each([
    ['preferences?voter=anne', 'unknown-voter'],
    ['preferences?category=biling', 'unknown-category'],
    ['preferences?criterion=tune', 'unknown-criterion'],
    ['preferences?tier=small', 'unknown-tier'],
    ['preferences?testShare=20', 'give a fraction from 0 to 1'],
    ['votes?kind=human', 'only-for-preferences'],
  ])('%s is refused', async (path, code) => {
    expect(JSON.stringify(await json(`study/exports/${path}`))).toContain(code);
  });

  test('a response that broke a required check is never chosen', async () => {
    const command = (score, required = true) => ({
      verifications: [{ name: 'tests', score, weight: 1, required }],
    });
    const check = (value, required = true) => ({ checks: [{ type: 'contains', value, required }] });
    const battles = {
      'case-broken': [check('birch')],
      'case-optional': [check('birch', false)],
      'case-passed': [check('ash')],
      'command-broken': [{}, command(0.5)],
      'command-optional': [{}, command(0, false)],
      'command-unknown': [{}, command(null)],
    };
    await fill(
      'checked',
      Object.entries(battles).flatMap(([id, more]) => [...battle(id, ...more), ruling(id, 'model_a')]),
    );
    expect(await pairs('checked')).toEqual(
      ['case-optional', 'case-passed', 'command-optional', 'command-unknown'].map(
        (id) => `${id}: ash by ruling`,
      ),
    );
  });

  test("a rubric's required check counts too, and a run's export has the rulings that it took", async () => {
    const ids = ['kept', 'broken'];
    const checks = [{ type: 'contains', value: 'kept', required: true }];
    const config = {
      arena: 'ran',
      rubric: { name: 'strict', checks },
      judges: [{ name: 'tests', rule: 'checks' }],
      cases: suite.workspace.writeLines(
        'cases.jsonl',
        ids.map((id) => battle(id)[0]),
      ),
      responses: [
        suite.workspace.writeLines(
          'responses.jsonl',
          ids.flatMap((id) => battle(id).slice(1)),
        ),
      ],
      votes: [
        suite.workspace.writeLines(
          'votes.jsonl',
          ids.map((id) => ruling(id, 'model_a')),
        ),
      ],
    };
    suite.workspace.write('ran.yaml', JSON.stringify(config));
    await suite.workspace.exits(0, 'run', 'ran.yaml');
    await fill('ran', [ruling('kept', 'model_b', on(1)), ruling('broken', 'model_b', on(1))]);
    const [{ id }] = (await json('ran/runs')).runs;
    expect(await pairs('ran', `run=${id}`)).toEqual(['kept: ash by ruling']);
    expect(await pairs('ran')).toEqual(['kept: birch by ruling']);
  });

  test('a row ends with its turn, and a turn without texts has none', async () => {
    const turns = (id: string, texts: (turn: number) => object) =>
      ['model_a', 'model_b'].map((winner, at) => vote(id, winner, 'ann', { turn: at + 1, ...texts(at + 1) }));
    const talk = (name: string) =>
      [1, 2, 3].flatMap((turn) => [
        { role: 'user', content: `Q${turn}` },
        { role: 'assistant', content: `${name} ${turn}` },
      ]);
    await fill(
      'replies',
      turns('one', (turn) => ({ prompt: 'Q1', response_a: `ash ${turn}`, response_b: `birch ${turn}` })),
    );
    expect(await exported('replies', 'preferences')).toMatchObject([
      { chosen: 'ash 1', rejected: 'birch 1' },
    ]);

    await fill(
      'talks',
      turns('one', () => ({ conversation_a: talk('ash'), conversation_b: talk('birch') })),
    );
    expect((await exported('talks', 'preferences')).map(({ chosen }) => chosen)).toEqual([
      talk('ash').slice(1, 2),
      talk('birch').slice(1, 4),
    ]);
    const shown = await json('talks/battles/one?case=one&contestant=ash&contestant=birch');
    expect(shown.pair.a).toEqual(talk('ash').slice(1, 2));
    expect(await exported('talks', 'preferences?turn=1')).toMatchObject([{ chosen: 'ash 1' }]);
  });

  test("a group that names a case is on that case's side", async () => {
    const rows = range(12).flatMap((id) =>
      Object.entries({
        [`a${id}`]: id % 2 ? `g${id}` : `case:b${id}`,
        [`b${id}`]: `case:a${id}`,
        [`c${id}`]: `case:b${id}`,
      }).flatMap(([key, group]) => [...battle(key, { group }), judged(key)]),
    );
    await fill('named', rows);
    const sides = await exported('named', 'preferences?testShare=0.5');
    expect(sides).toHaveLength(36);
    expect(new Set(sides.map((row) => row.case.slice(1) + row.split)).size).toBe(12);
  });

  test("the prompt holds the case's context", async () => {
    await fill('sourced', [...battle('one', { context: ['Refunds take 5 days.'] }), judged('one')]);
    const [{ prompt }] = await exported('sourced', 'preferences');
    expect(prompt).toMatch(/Refunds take 5 days\..*Task one$/s);
  });

  test('the split keeps groups whole, and stays as the arena and the share grow', async () => {
    const add = (ids) =>
      fill(
        'split',
        ids.flatMap((id) => [...battle(`c${id}`, id < 90 ? { group: `g${id % 30}` } : {}), judged(`c${id}`)]),
      );
    const tested = (rows) =>
      rows.filter((row) => row.split === 'test').map((row) => Number(row.case.slice(1)));
    await add(range(60));
    const before = tested(await exported('split', 'preferences?testShare=0.2'));
    await add(range(240).slice(60));
    await suite.workspace.exits(
      0,
      'export',
      'preferences',
      '--arena',
      'split',
      '--test-share',
      '0.2',
      '--out',
      'p.json',
    );
    const after = tested(JSON.parse(suite.workspace.read('p.json')));
    expect(after.filter((id) => id < 60)).toEqual(before);
    expect(after.filter((id) => id < 90)).toHaveLength(3 * after.filter((id) => id < 30).length);
    expect(Math.abs(after.length / 240 - 0.2)).toBeLessThan(0.07);
    expect(tested(await exported('split', 'preferences?testShare=0.5'))).toEqual(
      expect.arrayContaining(after),
    );
  });
});
