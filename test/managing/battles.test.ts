import { type LoopbackProvider, startProvider, verdict } from '../kit/loopback-provider';
import { range } from '../kit/sample-arena';
import { type Api, type Server, serve } from '../kit/serve';
import { describeOnOneStore, queryPostgres } from '../kit/stores';
import { until } from '../kit/until';
import { caseOf, exportedVotes, importRows } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';

const vote = (id, modelA, modelB, winner, voter?, more = {}) => ({
  case: id,
  modelA,
  modelB,
  winner,
  voter,
  ...more,
});
const human = { kind: 'human' };

describeOnOneStore('battles', (store) => {
  let workspace: Workspace;
  let server: Server;
  let provider: LoopbackProvider;
  beforeAll(async () => {
    workspace = await createWorkspace(store);
    [server, provider] = await Promise.all([serve(workspace), startProvider()]);
  });
  afterAll(() => Promise.all([workspace.close(), provider.close()]));

  /** Follows the cursor to the end. */
  async function listed(arena: string, search = '', api: Api = server.api) {
    const found = [];
    for (let after = []; after;) {
      const cursor = new URLSearchParams(after.map((part) => ['after', part]));
      const { status, body } = await api(`arenas/${arena}/battles?${search}&${cursor}`);
      if (status !== 200) throw new Error(body.message);
      found.push(...body.battles);
      after = body.next;
    }
    return found;
  }
  const titles = (battles) => battles.map((battle) => [battle.case, ...battle.contestant].join(' '));

  test('paging gives each battle once, in whichever orders it was shown, also within one large case', async () => {
    const names = range(72).map((index) => `${index % 2 ? 'm' : 'M'}${index}`);
    const pairs = names.flatMap((x, at) => names.slice(0, at).map((y) => [x, y]));
    const votes = pairs.flatMap(([x, y], at) => [
      ...(at % 7 === 0 ? [] : [vote('only', x, y, at % 100 === 1 ? 'error' : 'tie', 'owl')]),
      ...(at % 7 === 1 ? [] : [vote('only', y, x, at % 50 === 1 ? 'error' : 'tie', 'owl')]),
    ]);
    await importRows(server, 'large', { votes });
    const keys = (some: string[][]) => some.map((pair) => pair.toSorted().join()).sort();
    const found = async (search: string) =>
      keys((await listed('large', search)).map(({ contestant }) => contestant));
    const failed = votes
      .filter(({ winner }) => winner === 'error')
      .map(({ modelA, modelB }) => [modelA, modelB]);

    expect(await found('')).toEqual(keys(pairs));
    expect(await found('contestant=m9')).toEqual(keys(pairs.filter((pair) => pair.includes('m9'))));
    expect(await found('outcome=failed')).toEqual([...new Set(keys(failed))]);
  });

  test('a search finds its words in texts that take several pages, also in one that two battles share', async () => {
    const ids = range(4).map((index) => `c${index}`);
    const long = (end: string) => [{ role: 'assistant', content: `${'filler '.repeat(60_000)}${end}` }];
    await importRows(server, 'long', {
      cases: ids.map((id) => caseOf(id)),
      responses: ids.flatMap((id) =>
        ['ash', 'birch', 'cedar'].map((contestant) => ({
          case: id,
          contestant,
          content: long(`${contestant === 'ash' ? 'Straße' : 'road'} of ${contestant}`),
        })),
      ),
      votes: ids.flatMap((id) => ['birch', 'cedar'].map((rival) => vote(id, 'ash', rival, 'tie', 'owl'))),
    });
    const withCedar = ids.map((id) => `${id} ash cedar`);
    expect(titles(await listed('long', 'q=STRASSE+cedar'))).toEqual(withCedar);
    expect(titles(await listed('long', 'behind=rating&q=STRASSE+cedar'))).toEqual(withCedar);
  });

  describe('filters', () => {
    beforeAll(() =>
      importRows(server, 'small', {
        cases: [{ ...caseOf('1', 'Name an "Éclair" shop'), category: 'food' }, caseOf('2', '100% sure?')],
        responses: [{ case: '2', contestant: 'cedar', content: [{ role: 'assistant', content: 'Quince' }] }],
        votes: [
          vote('1', 'ash', 'birch', 'model_a', 'owl', { category: 'other' }),
          vote('1', 'birch', 'ash', 'model_b', 'owl'),
          vote('1', 'birch', 'ash', 'model_a', 'rater-1', { ...human, justification: 'Warmer' }),
          vote('1', 'ash', 'birch', 'model_a', 'hawk'),
          vote('2', 'ash', 'birch', 'model_a', 'owl'),
          vote('2', 'birch', 'ash', 'model_a', 'owl'),
          vote('2', 'birch', 'ash', 'model_a', 'owl', { criterion: 'tone' }),
          vote('2', 'cedar', 'ash', 'error', 'owl'),
          vote('3', 'cedar', 'birch', 'both_bad', undefined, { ...human, category: 'food' }),
          vote('3', 'cedar', 'birch', 'model_a', undefined, { ...human, category: 'food' }),
        ],
      }),
    );

    test.each([
      ['contestant=birch&contestant=ash', ['1 birch ash', '2 birch ash']],
      ['contestant=ash&outcome=win', ['1 ash birch']],
      ['contestant=ash&outcome=loss&kind=human', ['1 ash birch']],
      ['contestant=birch&outcome=loss', ['1 birch ash', '3 birch cedar']],
      ['contestant=birch&outcome=win&criterion=tone', ['2 birch ash']],
      ['outcome=tie', ['2 ash birch']],
      ['outcome=failed', ['2 ash cedar']],
      ['outcome=both_bad', ['3 birch cedar']],
      ['category=food', ['1 ash birch', '3 birch cedar']],
      ['category=other', []],
      ['case=2', ['2 ash birch', '2 ash cedar']],
      ['voter=owl&voter=rater-1', ['1 ash birch']],
      ['disputed=true', ['1 ash birch', '2 ash birch', '3 birch cedar']],
      // The dispute lane's battles.
      ['disputed=true&kind=judge', ['2 ash birch']],
      ['disputed=true&voter=owl', ['1 ash birch', '2 ash birch']],
      ['disputed=true&voter=owl&voter=hawk', []],
      [`q=${encodeURIComponent('"éclair"')}`, ['1 ash birch']],
      ['q=%25', ['2 ash birch', '2 ash cedar']],
      [`q=${encodeURIComponent('(.*)[\\')}`, []],
      ['q=sure%3F', ['2 ash birch', '2 ash cedar']],
      ['q=shop+name', ['1 ash birch']],
      ['behind=rating&kind=human&q=shop+warmer', ['1 ash birch']],
      ['behind=agreement&by=owl&differing=true', ['1 ash birch']],
      ['q=quince', ['2 ash cedar']],
      ['q=warmer&voter=owl', ['1 ash birch']],
      ['q=assistant', []],
      ['q=%00', []],
    ])('%s', async (search, expected) => expect(titles(await listed('small', search))).toEqual(expected));

    test('an excluded rater disputes nothing, but stays on the page of the battle', async () => {
      const exclude = (excluded) =>
        server.api('arenas/small/exclusions', { voter: 'rater-1', excluded }, 'PUT');
      await exclude(true);
      expect(await listed('small', 'case=1&disputed=true')).toEqual([]);
      const { body } = await server.api('arenas/small/battles/one?case=1&contestant=ash&contestant=birch');
      expect(body.verdicts.at(-1)).toMatchObject({ voter: 'rater-1', excluded: true });
      await exclude(false);
    });

    test('verdicts are tallied, and a slip is refused', async () => {
      expect((await listed('small', 'case=1'))[0].verdicts).toEqual({
        judge: { first: 2, tie: 0, second: 0, failed: 0 },
        human: { first: 0, tie: 0, second: 1, failed: 0 },
      });
      await expect(listed('small', 'contestant=brich')).rejects.toThrow('no contestant "brich"');
      await expect(listed('small', 'outcome=win')).rejects.toThrow('choose a contestant');
    });
  });

  describe('after a sweep', () => {
    const one = (id: string) => `arenas/swept/battles/one?case=${id}&contestant=ash&contestant=birch`;
    const owl = () => ({ name: 'owl', ...provider.endpoint() });
    beforeAll(async () => {
      provider.script = ({ text }) =>
        text.includes('SECRET')
          ? /SECRET ash.*SECRET birch/s.test(text)
            ? 'SECRET?'
            : verdict('A', 'SECRET why')
          : verdict('B');
      const rows = {
        cases: [
          caseOf('open'),
          { ...caseOf('kept', 'SECRET task', { references: ['SECRET key'] }), hidden: true },
        ],
        responses: ['ash', 'birch'].flatMap((contestant) => [
          { case: 'open', contestant, content: `plain ${contestant}` },
          { case: 'kept', contestant, content: `SECRET ${contestant}` },
        ]),
      };
      await importRows(server, 'swept', rows, { setup: { judges: [owl()] } });
      await server.api('arenas/swept/sweeps', {});
      await until(
        'it ends',
        async () => (await server.api('arenas/swept/sweeps/latest')).body.status === 'finished',
      );
    });
    const votesOn = async (id: string) => (await server.api(one(id))).body.verdicts[0].votes;

    test('a viewer gets nothing of a hidden case, not even by searching', async () => {
      const { api } = await server.join('viewer-1', 'viewer');
      const votes = await votesOn('kept');
      expect(votes).toMatchObject([
        { winner: 'error', failure: 'unreadable', call: { reply: 'SECRET?' } },
        { winner: 'model_a', modelA: 'birch', justification: 'SECRET why' },
      ]);
      const paths = [one('kept'), 'arenas/swept/battles', `arenas/swept/battles/prompts/${votes[1].id}`];
      for (const path of paths) expect(JSON.stringify(await server.api(path))).toContain('SECRET');
      for (const path of [...paths, 'arenas/swept/method'])
        expect(JSON.stringify(await api(path))).not.toContain('SECRET');
      expect((await api(one('kept'))).body).toMatchObject({ withheld: true, verdicts: [{ score: 0 }] });

      for (const words of ['task', 'key', 'ash', 'why']) {
        expect(await listed('swept', `q=SECRET ${words}`)).toHaveLength(1);
        expect(await listed('swept', `q=SECRET ${words}`, api)).toEqual([]);
        expect(await listed('swept', `behind=rating&q=SECRET ${words}`)).toHaveLength(1);
        expect(await listed('swept', `behind=rating&q=SECRET ${words}`, api)).toEqual([]);
      }
      expect(await listed('swept', 'q=plain', api)).toHaveLength(1);
    });

    test('the prompt is the one that the judge got, also after the rubric has changed', async () => {
      const [{ id }] = await votesOn('open');
      await server.api('arenas/swept/setup', { rubric: { name: 'other' } }, 'PUT');
      const sent = provider.requests.find(({ text }) => /plain ash.*plain birch/s.test(text));
      const prompt = async () => (await server.api(`arenas/swept/battles/prompts/${id}`)).body;
      expect(await prompt()).toEqual({ messages: sent.body.messages, matches: true });
      expect((await server.api(one('open'))).body.verdicts).toMatchObject([{ outdated: true }]);
      expect((await server.api(`arenas/small/battles/prompts/${id}`)).status).toBe(404);

      const { builtInRubrics } = (await server.api('arenas/swept/setup')).body;
      await server.api(
        'arenas/swept/setup',
        { rubric: builtInRubrics.find(({ name }) => name === 'general') },
        'PUT',
      );
      if (store === 'embedded') return;
      await queryPostgres(
        workspace.env.TIEBREAK_DATABASE_URL,
        `UPDATE calls SET key = 'of an earlier release'`,
      );
      expect((await prompt()).matches).toBe(false);
    });

    test('a removed judge leaves the reports, the list and the export, until it is added again', async () => {
      const seen = async () => [
        (await server.api('arenas/swept/method')).body.counts.votes,
        (await listed('swept')).length,
        (await exportedVotes(server, 'swept')).length,
      ];
      expect((await server.api('arenas/swept/setup/judges/owl', undefined, 'DELETE')).status).toBe(204);
      expect(await seen()).toEqual([0, 0, 0]);
      await server.api('arenas/swept/setup', { judges: [owl()] }, 'PUT');
      expect(await seen()).toEqual([3, 2, 4]);
    });
  });
});
