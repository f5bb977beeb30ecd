// The rows of a small study with rulings, and a served store that holds it as the arena `study`.
import { serveCommands, type Server } from '../kit/serve';
import type { StoreKind } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { createWorkspace, type Workspace } from '../kit/workspace';

export const battle = (id: string, ofCase = {}, ofAsh = {}) => [
  { case: id, prompt: `Task ${id}`, ...ofCase },
  { case: id, contestant: 'ash', response: `ash ${id}`, ...ofAsh },
  { case: id, contestant: 'birch', response: `birch ${id}` },
];
export const vote = (id: string, winner: string, voter: string, more = {}) => {
  return { case: id, model_a: 'ash', model_b: 'birch', winner, voter, kind: 'human', ...more };
};
export const judged = (id: string, more = {}) => vote(id, 'model_a', 'owl', { kind: 'judge', ...more });
export const ruling = (id: string, winner: string, more = {}) =>
  vote(id, winner, 'lead', { lane: 'ruling', ...more });
const split = (id: string) => [
  vote(id, 'model_b', 'ann'),
  vote(id, 'model_b', 'lead'),
  vote(id, 'model_a', 'bob'),
];
export const on = (day: number) => ({ voted_at: `2026-03-0${day}T12:00:00Z` });

export const STUDY = [
  ...['ruled', 'tied', 'rated'].flatMap((id) => [
    ...battle(id, { category: 'billing' }),
    judged(id),
    ...split(id),
  ]),
  // The later ruling is stored first, and names the sides the other way round.
  ruling('ruled', 'model_b', {
    model_a: 'birch',
    model_b: 'ash',
    justification: 'Cites the policy.',
    ...on(2),
  }),
  ruling('ruled', 'model_b', on(1)),
  ruling('tied', 'both_bad'),
  ...battle('judged'),
  judged('judged', { category: 'legal', revision: 'r1' }),
  judged('judged', { model_a: 'birch', model_b: 'ash', winner: 'tie', revision: 'r1' }),
  vote('judged', 'model_b', 'longer', { kind: 'judge' }),
  vote('judged', 'model_b', 'ann', { criterion: 'tone' }),
  ...battle('secret', { hidden: true }),
  ruling('secret', 'model_a'),
];

export function ruledStudySuite(store: StoreKind) {
  let server: Server;
  const transfers = transfersWith(() => server);
  const suite = {
    ...transfers,
    workspace: undefined as unknown as Workspace,
    json: async (path: string) => (await transfers.call(`arenas/${path}`)).json(),
    pairs: async (arena: string, query = '') =>
      (await transfers.exported(arena, `preferences?${query}`)).map(
        (row) => `${row.case}: ${row.chosen_contestant} by ${row.source}`,
      ),
  };
  beforeAll(async () => {
    suite.workspace = await createWorkspace(store);
    server = await serveCommands(suite.workspace);
    await transfers.fill('study', STUDY);
  });
  afterAll(() => suite.workspace.close());
  return suite;
}
