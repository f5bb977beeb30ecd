import { arenaOn } from '../kit/changing-arena';
import { type Server, serve } from '../kit/serve';
import { describeOnOneStore } from '../kit/stores';
import { createWorkspace, type Workspace } from '../kit/workspace';
import { randomChanges, randomSource } from './random-changes';

const REPORTS = [
  'reports/rank?pool=true&method=elo',
  'reports/agree',
  'reports/compare?baseline=ash&candidate=birch',
  'reports/checks',
];
const VIEWS = [
  'method',
  'exports/cases?format=json',
  'exports/responses?format=json',
  'exports/votes?format=json&allRevisions=true',
];

/** Set it to try other histories, with every report at every step: UNDO_SEEDS=1,2,3. */
const SEEDS = process.env.UNDO_SEEDS?.split(',').map(Number);

describeOnOneStore('random changes', (store) => {
  let workspace: Workspace;
  let server: Server;
  beforeAll(async () => (server = await serve((workspace = await createWorkspace(store)))));
  afterAll(() => workspace.close());

  test.each(SEEDS ?? [store === 'embedded' ? 1 : 2])(
    'are undone and redone exactly (seed %i)',
    async (seed) => {
      const [arena, random] = [arenaOn(server), randomSource(seed)];
      const { start, kinds } = randomChanges(arena, random);
      /** The reports cost the most, so steps take turns at them. Without a step, it reads all. */
      async function look(step?: number) {
        const reports = step === undefined || SEEDS ? REPORTS : [REPORTS[step % REPORTS.length]];
        const views = await Promise.all(
          [...reports, ...VIEWS].map(async (path) => [path, (await arena.api(path)).body]),
        );
        // An undone run keeps its sweeps, and their numbers.
        const setup = { ...(await arena.done('setup')), latestSweep: null };
        const { status } = (await server.api('arenas')).body.find(({ name }) => name === arena.arena);
        return { ...Object.fromEntries(views), setup, status, study: (await arena.done('study')).settings };
      }

      await server.api(`arenas/${arena.arena}`, {});
      const steps = [{ id: 0, summary: 'The empty arena', state: await look() }];
      for (const change of [start, ...random.shuffled(Object.values(kinds))]) {
        await change().catch((error: Error) => expect(error.message).not.toMatch(/fault|run ends/));
        const [{ id, summary }] = await arena.changes();
        if (id !== steps.at(-1).id) steps.push({ id, summary, state: await look(steps.length) });
      }
      const last = await look();
      // One change for each step.
      expect((await arena.changes()).length).toBe(steps.length - 1);
      expect(steps.length).toBeGreaterThan(12);

      const undos = [];
      for (let at = steps.length - 1; at > 0; at--) {
        const { change } = await arena.undo();
        expect([change.targetId, change.summary, await look(at > 1 ? at - 1 : undefined)]).toEqual([
          steps[at].id,
          change.summary,
          steps[at - 1].state,
        ]);
        undos.unshift(change.id);
      }
      expect((await arena.api('history/undo', {})).body.code).toBe('nothing-to-undo');
      for (const id of undos) await arena.undo(id);
      expect(await look()).toEqual(last);

      // In any order that is not refused, the end is the empty arena too.
      const standing = random.shuffled(steps.slice(1).map(({ id }) => id));
      while (standing.length > 0) {
        const { status, body } = await arena.api('history/undo', { id: standing[0] });
        if (status === 200) standing.shift();
        else {
          const named = Number(/because of change (\d+)/.exec(body.message)?.[1]);
          expect([body.message, named > standing[0] && standing.includes(named)]).toEqual([
            body.message,
            true,
          ]);
          standing.unshift(...standing.splice(standing.indexOf(named), 1));
        }
      }
      expect(await look()).toEqual(steps[0].state);
    },
  );
});
