import { DataSource } from 'typeorm';
import { MIGRATIONS } from '../../migrations';
import { Changes1798554000000 } from '../../migrations/1798554000000-changes';
import { serve } from '../kit/serve';
import { storeContext } from '../kit/store-context';
import { describeOnOneStore } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { createWorkspace } from '../kit/workspace';

const CHANGES = `
  SELECT kind, summary, before, after, actor_id IS NOT NULL AS "hasActor",
         (SELECT json_agg(file ORDER BY id) FROM imports WHERE change_id = changes.id) AS files
    FROM changes ORDER BY id`;

describeOnOneStore("an arena's history", (kind) => {
  let workspace;
  beforeAll(async () => (workspace = await createWorkspace(kind)));
  afterAll(() => workspace.close());

  test('has one change for each import or edit that changed something, also from before it was kept', async () => {
    const server = await serve(workspace);
    const { post, lines } = transfersWith(() => server);
    const send = async (header: object, ...parts: object[]) => {
      const body = [header, ...parts, { end: true }].map((line) => JSON.stringify(line)).join('\n');
      expect(lines(await (await post('arenas/a/imports', body)).text()).at(-1)).toHaveProperty('result');
    };
    const edit = async (change: object) => (await server.api('arenas/a/setup', change, 'PUT')).status;
    const response = (contestant: string, content = contestant) => {
      return { line: 1, case: 'q', prompt: 'Who?', contestant, trial: 1, status: 'ok', content };
    };
    const vote = {
      line: 1,
      case: 'q',
      turn: 1,
      trial: 1,
      modelA: 'ash',
      modelB: 'birch',
      winner: 'model_a',
      kind: 'human',
    };
    const files = [
      { file: 'responses.csv', responses: [response('ash', 'I am Acme.'), response('birch')] },
      { file: 'votes.csv', votes: [vote] },
    ];
    const judge = { name: 'length', rule: 'longer' };
    const countedVotes = async () => (await server.api('arenas/a/reports/rank')).body.counts.votes;

    await send({}, ...files);
    await send({}, ...files);
    await send({ dryRun: true, setup: { judges: [judge] } });
    await send({}, { file: 'local commands', responses: [{ ...response('birch'), score: 1 }] });
    await send({ setup: { judges: [judge], settings: { selfNaming: 'exclude' } } }, ...files);
    expect(await countedVotes()).toBe(1);
    for (let time = 0; time < 2; time++)
      expect(await edit({ contestants: [{ name: 'ash', vendor: 'Acme' }] })).toBe(204);
    // The response now names its maker, though no import was published.
    expect(await countedVotes()).toBe(0);
    expect(await edit({ contestants: [{ name: 'birch', commandHash: '1' }] })).toBe(400);
    expect(await edit({ contestants: [{ name: 'birch', commandHash: '1' }], replace: true })).toBe(204);
    expect((await server.api('arenas/a/setup/judges/length', undefined, 'DELETE')).status).toBe(204);
    await server.stop('SIGTERM');

    const context = await storeContext(workspace, []);
    const runner = context.get(DataSource).createQueryRunner();
    try {
      const changes = await runner.query(CHANGES);
      expect(
        changes.map(({ kind, summary, files, hasActor }) => [kind, summary, files?.join(), hasActor]),
      ).toEqual([
        [
          'import',
          'Imported 1 case, 2 responses and 1 vote from responses.csv and votes.csv, with the contestants "ash" and "birch".',
          'responses.csv,votes.csv',
          true,
        ],
        ['import', 'Imported 1 response from local commands.', 'local commands', true],
        ['setup', 'Changed the settings and the judge "length".', 'responses.csv,votes.csv', true],
        ['setup', 'Changed the contestant "ash".', undefined, true],
        ['setup', 'Changed the contestant "birch".', 'the setup', true],
        ['retire', 'Retired the judge "length".', 'the setup', true],
      ]);
      expect([changes[3], changes[5]].map(({ before, after }) => [before, after])).toEqual([
        [{ contestants: [{ name: 'ash' }] }, { contestants: [{ name: 'ash', vendor: 'Acme' }] }],
        [{ judges: [judge] }, { judges: [] }],
      ]);

      const since = MIGRATIONS.slice(MIGRATIONS.indexOf(Changes1798554000000));
      for (const Migration of since.toReversed()) await new Migration().down(runner);
      for (const Migration of since) await new Migration().up(runner);
      expect(
        (await runner.query(CHANGES)).map(({ kind, summary, files }) => [kind, summary, files.join()]),
      ).toEqual([
        ['import', 'Imported responses.csv, votes.csv.', 'responses.csv,votes.csv'],
        ['setup', 'Changed the setup.', 'the setup'],
      ]);
    } finally {
      await runner.release();
      await context.close();
    }
  });
});
