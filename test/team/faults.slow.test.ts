import { chmodSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { holding, shownResponses, startProvider, verdict } from '../kit/loopback-provider';
import { startPostgres } from '../kit/postgres-server';
import { range, sampleArena } from '../kit/sample-arena';
import { apiOf, serve } from '../kit/serve';
import { describeOnPostgres, queryPostgres } from '../kit/stores';
import { until } from '../kit/until';
import { createWorkspace } from '../kit/workspace';

const CALLS = 900;
const CONCURRENCY = 24;
const PER_WORKER = 12;
/** The calls that are answered before the others are held until every slot is taken. */
const FREE_CALLS = 40;
/** So that the three raters cannot run out of battles. */
const MOST_VOTES = CALLS / 6;
const BUDGET = CALLS + 4 * CONCURRENCY;

/** Depends on the case and on the shown order, so that a vote stored under the wrong one shows. */
const choiceOn = (id: number, kiwiFirst: boolean) => ['A', 'B', 'tie'][(id + Number(kiwiFirst)) % 3];
const WINNER = { A: 'model_a', B: 'model_b', tie: 'tie' };

describeOnPostgres('two servers and three workers', () => {
  const cleanUps: (() => unknown)[] = [];
  afterAll(async () => {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  });

  test('lose and double nothing when processes die or freeze and PostgreSQL restarts', async () => {
    const folder = mkdtempSync(join(process.env.TEST_SCRATCH, 'team-'));
    chmodSync(folder, 0o755);
    const postgres = await startPostgres(join(folder, 'postgres'));
    const url = `${postgres.url}/postgres`;
    const workspace = await createWorkspace('none', { TIEBREAK_DATABASE_URL: url });
    const { script, release } = holding((request) => {
      const { a } = shownResponses(request);
      return { text: verdict(choiceOn(Number(/\d+/.exec(a)[0]), a.includes('kiwi'))), delayMs: 200 };
    }, FREE_CALLS);
    const provider = await startProvider(script);
    cleanUps.push(postgres.stop, provider.close, workspace.close);

    const workers = range(3).map(() => workspace.start('worker', '--max-in-flight', String(PER_WORKER)));
    const [lasting, doomed] = await Promise.all(range(2).map(() => serve(workspace, '--max-in-flight', '0')));
    await until('the workers are up', () => workers.every(({ output }) => output.stdout.includes('running')));
    Object.assign(workspace.env, { TIEBREAK_URL: lasting.url, TIEBREAK_TOKEN: lasting.token });

    const config = { sweep: { maxCalls: BUDGET } };
    const { run, arena } = sampleArena(workspace, provider, {
      cases: CALLS / 2,
      judges: [{ concurrency: CONCURRENCY }],
      config,
    });
    let [ended, isVoting] = [false, true];
    const sweep = run().finally(() => (ended = true));
    const reached = (calls: number) =>
      until(`${calls} calls are made`, () => ended || provider.requests.length >= calls, 180_000);
    await reached(1);

    // As the web client does, a rater sends a vote again until it is acknowledged, by either server.
    async function rate(name: string) {
      const { token } = (
        await lasting.api('invites', { kind: 'token', role: 'rater', name, allArenas: true })
      ).body;
      const headers = { authorization: `Bearer ${token}` };
      const { voter } = (await apiOf(lasting.url, headers)('session')).body.account;
      const apis = [doomed, lasting].map((server) => apiOf(server.url, headers));
      let turn = 0;
      async function insist(...request: Parameters<(typeof apis)[0]>) {
        for (let tries = 0; tries < 600; tries++, await sleep(100)) {
          const answer = await apis[turn++ % 2](...request).catch(() => undefined);
          if (answer?.status < 500) return answer;
        }
        throw new Error('Neither server answers.');
      }
      let acknowledged = 0;
      for (; isVoting && !ended && acknowledged < MOST_VOTES; await sleep(300)) {
        const [{ ticket }] = (await insist(`arenas/${arena}/hand`, {})).body.assignments;
        expect((await insist(`arenas/${arena}/answers/${ticket}`, { choice: 'tie' }, 'PUT')).status).toBe(
          204,
        );
        acknowledged++;
      }
      return { voter, votes: acknowledged };
    }
    const raters = Promise.all(['rater-1', 'rater-2', 'rater-3'].map(rate));

    await reached(FREE_CALLS + CONCURRENCY);
    release();
    await reached(100);
    await workers[0].stop('SIGKILL');
    await reached(200);
    await doomed.stop('SIGKILL');
    await reached(300);
    postgres.restart();
    await reached(650);
    isVoting = false;

    workers[1].child.kill('SIGSTOP');
    const frozenAt = new Date().toISOString();
    const held = `SELECT 1 FROM pgboss.job WHERE state = 'active' AND started_on < '${frozenAt}'`;
    await until(
      "the frozen worker's jobs are given to another",
      async () => (await sleep(500), await queryPostgres(url, held)).length === 0,
      120_000,
    );
    expect(provider.mostInFlight).toBe(CONCURRENCY);
    workers[1].child.kill('SIGCONT');

    const { calls, rank } = await sweep;
    expect(rank.counts).toMatchObject({ votes: CALLS, verdicts: CALLS / 2, failed: 0 });
    expect(provider.requests.length).toBeLessThanOrEqual(Math.min(calls.made, BUDGET));
    // The calls of the killed and of the frozen worker, and at most those in flight at the restart.
    expect(provider.requests.length - CALLS).toBeLessThanOrEqual(2 * PER_WORKER + CONCURRENCY);

    const judged = await queryPostgres(
      url,
      "SELECT case_key, model_a, winner FROM live_votes WHERE kind = 'judge'",
    );
    expect(
      judged.filter(
        (vote) => vote.winner !== WINNER[choiceOn(Number(vote.case_key.slice(1)), vote.model_a === 'birch')],
      ),
    ).toEqual([]);
    const acknowledged = await raters;
    const stored = await queryPostgres(
      url,
      "SELECT voter, count(*)::int AS votes FROM live_votes WHERE kind = 'human' GROUP BY voter ORDER BY voter",
    );
    expect(stored).toEqual(acknowledged);
  }, 480_000);
});
