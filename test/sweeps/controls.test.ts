import { LIVE } from '../../apps/server/src/arenas/records/record-source';
import { Database } from '../../apps/server/src/platform/store/database';
import { SweepFactsRepository } from '../../apps/server/src/reports/fitting/sweep-facts.repository';
import { httpError, type Script, type SeenRequest, shownResponses, verdict } from '../kit/loopback-provider';
import { storeContext } from '../kit/store-context';
import { describeOnPostgres } from '../kit/stores';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { caseOf, exportedVotes, importRows } from '../kit/voting';

const suite = cheapSweepSuite();

const reads = (request: SeenRequest) => {
  const topic = /topic (\d+)/.exec(shownResponses(request).a)![1];
  return verdict(request.text.includes(`Question ${topic} `) ? 'A' : 'B');
};
const onTopic = (id: number) => `Reply on topic ${id}.`;

let arenas = 0;
async function arenaOf(script: Script, reply = onTopic) {
  const name = `controls-${++arenas}`;
  const ids = [...Array(30).keys()];
  const responses = (replyTo: typeof onTopic) =>
    ids.flatMap((id) =>
      ['v1', 'v2'].map((contestant) => ({ case: `q${id}`, contestant, content: replyTo(id) })),
    );
  const judges = [
    { name: 'owl', ...suite.provider.endpoint(), price: { input: 1, output: 1 } },
    { name: 'longer', rule: 'longer' },
  ];
  const cases = ids.map((id) => caseOf(`q${id}`, `Question ${id} of ${name}?`));
  await importRows(suite.server, name, { cases, responses: responses(reply) }, { setup: { judges } });
  suite.provider.script = script;

  const post = async (path: string, body: object) => {
    const answer = await suite.server.api(`arenas/${name}/sweeps${path}`, body);
    if (answer.status >= 400) throw new Error(answer.body.message);
    return answer.body;
  };
  const controls = { baseline: 'v1' };
  return {
    name,
    estimate: () => post('/estimate', { controls }),
    sweep: (more = {}, status = 'finished') =>
      post('', { controls, ...more }).then(() => suite.untilSweep(name, status)),
    resume: () => post('/latest/resume', {}).then(() => suite.untilSweep(name, 'finished')),
    replace: (replyTo: typeof onTopic) =>
      importRows(suite.server, name, { responses: responses(replyTo) }, { replace: true }),
  };
}

describe('a sweep of controls', () => {
  test('asks each model judge ten battles in both orders, stores no vote, and is paid for once', async () => {
    const { name, estimate, sweep } = await arenaOf(reads);
    expect(await estimate()).toMatchObject({ toMake: 20, callers: [{ name: 'owl' }] });
    const options = { order: 'random', pairs: 'best' };
    expect(await sweep({ options })).toMatchObject({ calls: { planned: 20, made: 20 }, warnings: [] });
    const exported = await exportedVotes(suite.server, name);
    expect(exported.filter((row) => !row.gate_evidence?.noVote)).toEqual([]);
    expect(await estimate()).toMatchObject({ toMake: 0, reused: 20 });
    expect((await sweep({ options: { seed: 7 } })).calls).toMatchObject({ made: 0, reused: 20 });
  });

  test('says so where the responses are too alike', async () => {
    const { estimate, sweep } = await arenaOf(reads, (id) => (id % 2 ? 'Yes.' : 'No.'));
    const warnings = [{ code: 'controls-skipped' }];
    expect(await estimate()).toMatchObject({ toMake: 0, warnings });
    expect(await sweep()).toMatchObject({ calls: { planned: 0 }, warnings });
  });
});

// Only PostgreSQL can be read beside its server.
describeOnPostgres('the tally of controls', () => {
  let store: Awaited<ReturnType<typeof storeContext>>;
  beforeAll(async () => void (store = await storeContext(suite.workspace, [SweepFactsRepository])));
  afterAll(() => store.close());

  async function tallies(arena: string, change?: string) {
    const database = store.get(Database);
    const [{ id }] = await database.rows('SELECT id FROM arenas WHERE name = $1', [arena]);
    if (change) await database.rows(change, [id]);
    const found = await store.get(SweepFactsRepository).loadControlTallies({ id, source: LIVE });
    return found.map(({ battles, right, failed }) => [battles, right, failed]);
  }

  test.each([
    ['reads', reads, 10],
    ['always says A', () => verdict('A'), 0],
    ['ties in one order', (request) => reads(request).replace('"B"', '"tie"'), 10],
    ['picks the other', (request) => verdict(reads(request).includes('"A"') ? 'B' : 'A'), 0],
  ])('of a judge that %s', async (_, script, right) => {
    const { name, sweep } = await arenaOf(script);
    await sweep();
    expect(await tallies(name)).toEqual([[10, right, 0]]);
  });

  test('has what the budget left unasked as failed, until the sweep is resumed', async () => {
    const { name, sweep, resume } = await arenaOf(reads);
    await sweep({ options: { maxCalls: 0 } }, 'paused');
    expect(await tallies(name)).toEqual([[0, 0, 10]]);
    await sweep({ options: { maxCalls: 12 } }, 'paused');
    expect((await resume()).calls).toMatchObject({ made: 8, reused: 12 });
    expect(await tallies(name)).toEqual([[10, 10, 0]]);
    const stopBeforePlanning = `UPDATE sweeps SET state = jsonb_set(state, '{callers,0,cursor}', '0') WHERE arena_id = $1`;
    expect(await tallies(name, stopBeforePlanning)).toEqual([[0, 0, 10]]);
  });

  test('has a failed call as failed, which the next sweep asks again', async () => {
    const failsOnce = (request: SeenRequest) =>
      request.number === 3 ? httpError(413, 'Too large.') : reads(request);
    const { name, sweep, resume } = await arenaOf(failsOnce);
    await sweep();
    expect((await resume()).calls).toMatchObject({ made: 0, failed: 1 });
    expect(await tallies(name)).toEqual([[9, 9, 1]]);
    expect((await sweep()).calls.made).toBe(1);
    expect(await tallies(name)).toEqual([[10, 10, 0]]);
  });

  test('outlasts a sweep over too few cases, but not the responses', async () => {
    const { name, sweep, replace } = await arenaOf(() => verdict('tie'));
    await sweep();
    await sweep({ cases: ['q1', 'q2'] });
    expect(await tallies(name)).toEqual([[10, 0, 0]]);
    suite.provider.script = reads;
    await replace((id) => `More on topic ${id}.`);
    await sweep();
    expect(await tallies(name)).toEqual([[10, 10, 0]]);
    await replace(() => 'Yes.');
    await sweep();
    expect(await tallies(name)).toEqual([]);
  });
});
