// Other tools' logs and sheets, through each way in: the command line, a config, an upload and a report on files.
import { strToU8, zipSync } from 'fflate';
import { serveCommands } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { createWorkspace } from '../kit/workspace';

const TASKS = ['fix-git', 'sort-logs', 'sign-cert'];
const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');

function jobOf(agent: string, reward: number): Record<string, string> {
  const files = TASKS.flatMap((task) => {
    const result = {
      task_name: task,
      trial_name: `${task}__${agent}`,
      config: { task: { path: `tasks/${task}` } },
      agent_info: { name: agent, model_info: null },
      verifier_result: { rewards: { reward } },
    };
    return [
      [`jobs/${agent}/${task}/result.json`, JSON.stringify(result)],
      [`tasks/${task}/instruction.md`, `Do ${task}.`],
    ];
  });
  return {
    ...Object.fromEntries(files),
    [`jobs/${agent}/result.json`]: '{"n_total_trials": 3, "stats": {}}',
  };
}

let workspace;
let server;
const { upload, exported } = transfersWith(() => server);

function write(files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) workspace.write(path, text);
}

const json = async (...args: string[]) => JSON.parse((await workspace.exits(0, ...args, '--json')).stdout);
const report = async (arena: string, name: string) =>
  (await server.api(`arenas/${arena}/reports/${name}`)).body;

beforeAll(async () => {
  workspace = await createWorkspace(CHEAPER_STORE);
  server = await serveCommands(workspace);
});
afterAll(() => workspace.close());

test("a config's glob of Harbor jobs is judged by score, and a zip of one adds nothing", async () => {
  const config = { arena: 'terminal', responses: 'jobs/*', judges: [{ name: 'tests', rule: 'score' }] };
  write({ ...jobOf('scout', 1), ...jobOf('nop', 0), 'tiebreak.yaml': JSON.stringify(config) });
  await json('run', 'tiebreak.yaml');
  const { ratings, counts } = await report('terminal', 'rank');
  expect([ratings.map(({ contestant }) => contestant), counts.cases]).toEqual([['scout', 'nop'], 3]);

  const files = Object.entries(jobOf('scout', 1)).map(([path, text]) => [path, strToU8(text)]);
  const { result } = (await upload('terminal', zipSync(Object.fromEntries(files)))).at(-1);
  expect(result.responses).toMatchObject({ added: 0, updated: 0, known: 3 });
});

test("a batch's output finds its prompts in an input file that comes after it", async () => {
  const message = { model: 'birch', content: 'The Po' };
  write({
    'out.jsonl': jsonLines([{ custom_id: 'q1', result: { type: 'succeeded', message } }]),
    'in.jsonl': jsonLines([
      { custom_id: 'q1', params: { messages: [{ role: 'user', content: 'A river?' }] } },
    ]),
  });
  await json('import', 'out.jsonl', 'in.jsonl', '--arena', 'batch');
  expect(await exported('batch', 'cases?format=jsonl')).toMatchObject([{ case: 'q1', prompt: 'A river?' }]);
  expect(await exported('batch', 'responses?format=jsonl')).toMatchObject([
    { case: 'q1', contestant: 'birch', metadata: { model: 'birch' } },
  ]);
});

test('chosen and rejected replies test a judge, and rank nobody', async () => {
  const pairs = Array.from({ length: 12 }, (_, index) => ({
    prompt: `Topic ${index}?`,
    chosen: `A long and thorough answer on topic ${index}, with many more words in it.`,
    rejected: 'No.',
  }));
  const config = { arena: 'pairs', votes: 'pairs.jsonl', judges: [{ name: 'length', rule: 'longer' }] };
  write({ 'pairs.jsonl': jsonLines(pairs), 'pairs.yaml': JSON.stringify(config) });
  await json('run', 'pairs.yaml');
  const { judges } = await report('pairs', 'agree');
  expect(judges).toMatchObject([{ withTies: { agree: 12, total: 12 }, kappa: 1 }]);
  for (const { ratings, warnings } of [await report('pairs', 'rank'), await json('rank', 'pairs.jsonl')]) {
    expect([ratings, warnings.map(({ code }) => code)]).toEqual([
      [],
      expect.arrayContaining(['unnamed-sides']),
    ]);
  }
});

test('a sheet without ids finds stored cases, and a later one adds only what is new', async () => {
  const cases = workspace.write('cases.csv', 'id,prompt,reference\nq1,A?,a\n');
  const first = workspace.write('first.csv', 'Question,reference,v1,v2\nA?,a,1,2\nB?,b,3,4\n');
  const second = workspace.write(
    'second.csv',
    'Question,reference,v1,v2,v3\nC?,c,5,6,7\nB?,b,3,4,8\nA?,a,1,2,\n',
  );
  const flags = (...columns) => columns.flatMap((column) => ['--responses-in', column]);
  const { stderr } = await workspace.exits(2, 'import', '--arena', 'sheets', first);
  expect(stderr).toContain('--map prompt=Question --responses-in v1 --responses-in v2');
  expect(
    await workspace.json('import', '--arena', 'sheets', cases, first, ...flags('v1', 'v2')),
  ).toMatchObject({
    cases: { added: 2, known: 1 },
    responses: { added: 4 },
  });
  expect(
    await workspace.json('import', '--arena', 'sheets', second, ...flags('v1', 'v2', 'v3')),
  ).toMatchObject({
    cases: { added: 1, known: 2 },
    responses: { added: 4, known: 4 },
  });
  const config = workspace.write('judge.yaml', 'arena: sheets\njudges: [{ name: longer, rule: longer }]\n');
  expect((await workspace.json('run', config)).rank.counts).toMatchObject({ cases: 3, battles: 7 });
});
