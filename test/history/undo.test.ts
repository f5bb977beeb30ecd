import { arenaOn, votesOn } from '../kit/changing-arena';
import { type Server, serveCommands } from '../kit/serve';
import { describeOnBothStores, testOnOneStore } from '../kit/stores';
import { caseOf, forKiwi, orchard } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';
import { finishRun } from './random-changes';

const REPLACE = { replace: true };
const answer = (contestant: string, content: string, key = 'c0') => ({
  responses: [{ case: key, contestant, content }],
});
const byRater = (keys: string[], voter = 'rater-1') => ({ votes: votesOn(keys, { voter, kind: 'human' }) });

describeOnBothStores('an undo', (store) => {
  const testOnce = testOnOneStore(store);
  let workspace: Workspace;
  let server: Server;
  beforeAll(async () => (server = await serveCommands((workspace = await createWorkspace(store)))));
  afterAll(() => workspace.close());

  async function arenaWith(...imports: object[]) {
    const arena = arenaOn(server);
    for (const rows of imports) await arena.add(rows, REPLACE);
    const ids: number[] = (await arena.changes()).map(({ id }) => id).reverse();
    const refusal = async (id: number) => {
      const before = await arena.state();
      const { status, body } = await arena.api('history/undo', { id });
      expect([status, await arena.state()]).toEqual([409, before]);
      return body.message as string;
    };
    return { ...arena, ids, refusal };
  }

  testOnce('on the command line goes further back each time, and is redone by its id', async () => {
    const { arena, ids, votes } = await arenaWith(orchard(2), byRater(['c0', 'c1']), answer('ash', 'Wrong.'));
    const run = async (status: number, ...args: string[]) =>
      workspace.exits(status, ...args, '--arena', arena);
    expect((await run(0, 'undo')).stdout).toMatch(
      /^Undid change \d+: Imported 1 response.*\nTook 1 response out.*\nBrought back 1 response and 1 vote\.\nTo reverse this/,
    );
    const { change } = await workspace.json('undo', '--arena', arena);
    expect([change.targetId, await votes()]).toEqual([ids[1], []]);
    expect((await run(0, 'undo', String(change.id))).stdout).toMatch(/^Redid/);
    expect(await votes()).toHaveLength(2);
    expect((await run(2, 'undo', String(ids[2]))).stderr).toMatch(/is undone already/);
    const page = await workspace.json(
      'history',
      '--arena',
      arena,
      '--limit',
      '3',
      '--before',
      String(change.id),
    );
    expect(page).toMatchObject({
      changes: [
        { kind: 'undo', undone: false },
        { id: ids[2], undone: true },
        { id: ids[1], undone: false },
      ],
      next: ids[1],
    });
  });

  test("archives raters' votes on the texts that leave, and gives each rater their own back", async () => {
    const arena = await arenaWith(orchard(2));
    const rater = await arena.rater();
    await rater.vote((pair) => ({ ...forKiwi(pair), note: 'First.' }));
    const first = await arena.state();
    await arena.add(answer('ash', 'A new kiwi.'), REPLACE);
    expect(await rater.vote()).toHaveLength(1);
    const second = await arena.state();

    const { change, archivedVotes, notes } = await arena.undo();
    expect([archivedVotes, notes.at(-1)]).toEqual([1, expect.stringMatching(/^Archived 1 vote cast since/)]);
    expect([await arena.state(), await rater.hand()]).toMatchObject([first, { votes: 2, assignments: [] }]);
    await arena.undo(change.id);
    expect([await arena.state(), await rater.hand()]).toMatchObject([second, { votes: 2, assignments: [] }]);
    await arena.undo();
    expect(await arena.state()).toEqual(first);
  });

  testOnce('refuses a vote on a pair that it has taken away', async () => {
    const arena = await arenaWith(orchard(1), answer('ash', 'A new kiwi.'));
    const rater = await arena.rater();
    const [open] = (await rater.hand()).assignments;
    await arena.undo();
    expect((await rater.answer(open, { choice: 'A' })).body.code).toBe('pair-changed');
  });

  testOnce('works out of order, and keeps a contestant for as long as a row names it', async () => {
    const arena = await arenaWith(byRater(['c0']), byRater(['c1'], 'rater-2'), orchard(2));
    await arena.undo(arena.ids[2]);
    await arena.undo(arena.ids[0]);
    expect(await arena.votes()).toMatchObject([{ voter: 'rater-2' }]);
    expect((await arena.state()).contestants).toHaveLength(2);
    await arena.undo();
    expect((await arena.state()).contestants).toEqual([]);
  });

  testOnce.each([
    ['votes on its texts', [orchard(1), byRater(['c0'])], 0],
    ['another text in their place', [orchard(1), answer('ash', 'One.'), answer('ash', 'Two.')], 1],
    [
      "the other side's text",
      [orchard(1), byRater(['c0']), answer('ash', 'One.'), answer('birch', 'Two.')],
      2,
    ],
    ['another case', [orchard(1), answer('ash', 'One.'), { cases: [caseOf('c0', 'Why?')] }], 1],
    ['a file that has grown', [{ votes: votesOn(['c0']) }, { votes: votesOn(['c0', 'c1']) }], 0],
  ])('is refused after a change that brought %s, which it names', async (_, imports, at) => {
    const arena = await arenaWith(...imports);
    const [{ id, summary }] = await arena.changes();
    expect(await arena.refusal(arena.ids[at])).toContain(`Change ${id}: ${summary}`);
  });

  testOnce('of an undo is refused once the texts of its votes are gone', async () => {
    const arena = await arenaWith(orchard(1), byRater(['c0']));
    const [ofVotes, ofTexts] = [await arena.undo(), await arena.undo()];
    expect(await arena.refusal(ofVotes.change.id)).toContain(`because of change ${ofTexts.change.id}`);
  });

  testOnce.each([{}, { votedAt: '2026-01-01T10:11:12Z' }, { voter: 'rater-1' }])(
    'forgets a file of votes with %j, also one that was imported twice',
    async (fields) => {
      const file = { votes: votesOn(['c0', 'c1'], fields) };
      const arena = await arenaWith(file, file);
      const { change } = await arena.undo();
      await arena.add(file);
      await arena.add(file);
      expect(await arena.votes()).toHaveLength(2);
      await arena.refusal(change.id);
    },
  );

  testOnce('leaves a run its rows, lets it go on, and never shows those of a branch', async () => {
    const arena = await arenaWith(orchard(2));
    const before = await arena.state();
    const setup = { judges: [{ name: 'length', rule: 'longer' }] };
    await arena.config({ ...orchard(3), ...answer('cedar', 'On a branch.') }, { setup, branch: 'pr' });
    await arena.config(orchard(3), { setup });
    const [{ runId, summary }] = await arena.changes();
    expect(summary).toMatch(`Run ${runId} imported 1 case and 2 responses`);
    const { change } = await arena.undo();
    await finishRun(arena, runId);
    expect((await arena.done(`reports/rank?run=${runId}`)).counts.cases).toBe(3);
    expect(await arena.state()).toEqual(before);
    await arena.undo(change.id);
    expect(await arena.table('responses')).toHaveLength(6);
  });

  testOnce(
    'brings back no vote on a text that an earlier run has since replaced, until that run is undone',
    async () => {
      const arena = await arenaWith(orchard(1, ['birch']));
      const local = { contestants: ['ash'], regenerate: ['ash'], checks: [] };
      const setup = {
        contestants: [{ name: 'ash', commandHash: 'a'.repeat(64) }],
        judges: [{ name: 'length', rule: 'longer' }],
      };
      const start = async (cases: number) =>
        (await arena.config(orchard(cases, ['birch']), { setup, run: { local } })).runId;
      async function print(runId: number, content: string) {
        await arena.done(`runs/${runId}/advance`, {});
        const responses = [{ case: 'c0', contestant: 'ash', trial: 1, status: 'ok', content }];
        await arena.done(`runs/${runId}/responses`, { responses });
        await finishRun(arena, runId);
      }
      await print(await start(1), 'One.');
      await arena.add({ votes: votesOn(['c0'], { voter: 'crow' }) });
      const before = await arena.state();
      const runId = await start(2);
      await arena.retire('judge', 'crow');
      await print(runId, 'Two.');
      const [retiring, run] = await arena.changes();

      expect(await arena.refusal(retiring.id)).toContain(`because of change ${run.id}`);
      const { change } = await arena.undo(run.id);
      const redone = await arena.undo(change.id);
      await arena.refusal(retiring.id);
      await arena.undo(redone.change.id);
      await arena.add(answer('ash', 'Three.'), REPLACE);
      await arena.refusal(retiring.id);
      await arena.undo();
      await arena.undo(retiring.id);
      expect(await arena.state()).toEqual(before);
    },
  );

  testOnce('is for admins, and finds a change by its request', async () => {
    const arena = await arenaWith(byRater(['c0']));
    const { headers } = await arena.api('exclusions', { voter: 'rater-1', excluded: true }, 'PUT');
    await arena.done('status', { status: 'closed' }, 'PUT');
    const { changes } = await arena.done(`history?request=${headers.get('x-request-id')}`);
    expect(changes).toMatchObject([{ summary: 'Left the rater "rater-1" out of the statistics.' }]);
    const viewer = await server.join('Viewer', 'viewer');
    expect((await viewer.api(`arenas/${arena.arena}/history`)).status).toBe(403);
    const other = await arenaWith(orchard(1));
    expect((await other.api('history/undo', { id: changes[0].id })).status).toBe(404);
  });
});
