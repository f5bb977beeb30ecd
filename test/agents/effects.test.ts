import { type Server, serveCommands } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { createWorkspace, type Workspace } from '../kit/workspace';

let workspace: Workspace;
let server: Server;
const { call, fill, upload } = transfersWith(() => server);

beforeAll(async () => {
  workspace = await createWorkspace(CHEAPER_STORE);
  server = await serveCommands(workspace);
});
afterAll(() => workspace.close());

const BY = ['--by', 'model', '--by', 'framework'];
const pathOf = (arena: string, by = 'by=model&by=framework') => `arenas/${arena}/reports/effects?${by}`;
const rows = ['ash', 'birch'].flatMap((model, m) =>
  ['plain', 'planner'].flatMap((framework, f) =>
    [0, 1, 2, 3, 4, 5].map((id) => ({
      case: `c${id}`,
      contestant: `agent-${m}${f}`,
      category: id < 4 ? 'easy' : 'hard',
      model,
      framework,
      score: ((id + 1) * (1 + m + 2 * f)) % 5,
    })),
  ),
);
/** Sums may be taken in another order. */
const rounded = (report: object) =>
  JSON.parse(JSON.stringify(report, (_, value) => (typeof value === 'number' ? +value.toFixed(9) : value)));

test('a table of scores, its import and its export give one answer', async () => {
  const csv = [Object.keys(rows[0]!), ...[...rows, rows[0]!].map(Object.values)]
    .map((cells) => cells.join())
    .join('\n');
  const ofFile = rounded(await workspace.json('effects', workspace.write('scores.csv', csv), ...BY));
  expect(ofFile.counts).toMatchObject({ contestants: 4, cases: 6, responses: 25 });
  await upload('a', csv);
  expect(rounded((await server.api(pathOf('a'))).body)).toEqual(ofFile);
  await upload('b', await (await call('arenas/a/exports/responses?format=csv')).text());
  expect(rounded((await server.api(pathOf('b'))).body)).toEqual(ofFile);
  expect((await server.api(`${pathOf('b')}&category=easy`)).body.counts.cases).toBe(4);
  expect((await server.api('arenas/b/reports/factors')).body.suggested).toEqual(['model', 'framework']);
});

test("a run's effects rest on its config's metadata and its checks, and a viewer reads no secret", async () => {
  const responses = rows.map(({ case: id, contestant, score }) => ({
    case: id,
    contestant,
    response: contestant,
    verifications: [{ name: 'tests', score: score / 4, weight: 2 }],
  }));
  const cases = [...new Set(rows.map((row) => row.case))].map((id) => ({ case: id, prompt: id }));
  const config = {
    arena: 'c',
    cases: workspace.writeLines('cases.jsonl', cases),
    responses: workspace.writeLines('responses.jsonl', responses),
    contestants: rows
      .filter((row) => row.case === 'c0')
      .map(({ contestant, model, framework }) => ({
        name: contestant,
        metadata: { model, token: `private-${framework}` },
      })),
    judges: [{ name: 'longer', rule: 'longer' }],
  };
  await workspace.exits(0, 'run', workspace.write('c.yaml', JSON.stringify(config)));
  const [{ id }] = (await server.api('arenas/c/runs')).body.runs;
  const path = pathOf('c', `by=model&by=token&run=${id}`);
  const ofAdmin = (await server.api(path)).body;
  expect(ofAdmin.interaction.cells[0]).toMatchObject({
    levels: ['ash', 'private-plain'],
    mean: expect.closeTo(11 / 24),
  });

  const { token } = (await server.api('invites', { kind: 'token', role: 'viewer', allArenas: true })).body;
  const asViewer = async (own: string) =>
    (await call(own, { headers: { authorization: `Bearer ${token}` } })).json();
  const ofViewer = await asViewer(path);
  expect(JSON.stringify(ofViewer)).not.toContain('private-');
  expect(ofViewer.interaction.share).toBeCloseTo(ofAdmin.interaction.share);

  await fill(
    'hidden',
    rows.map((row) => ({ ...row, hidden: true })),
  );
  expect((await server.api(pathOf('hidden'))).body.counts.cells).toBe(4);
  expect(await asViewer(pathOf('hidden'))).toMatchObject({ code: 'unknown-factor' });
});
