import { cpSync, existsSync } from 'node:fs';
import { type Server, serveCommands } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { createWorkspace, type Workspace } from '../kit/workspace';

let workspace: Workspace;
let server: Server;
const { call, fill, exported, upload } = transfersWith(() => server);

beforeAll(async () => {
  workspace = await createWorkspace(CHEAPER_STORE);
  server = await serveCommands(workspace);
  const start = { '.gitignore': '*.log\n', 'sum.js': 'zero\n', 'old.js': 'old\n' };
  for (const [path, text] of Object.entries(start)) workspace.write(`data/task/${path}`, text);
  workspace.writeLines('data/cases.jsonl', [{ case: 'sum', prompt: 'Add.', files: 'task' }]);
  workspace.write(
    'agent.js',
    `const fs = require('fs');
     const { workspace } = JSON.parse(fs.readFileSync(0, 'utf8'));
     fs.writeFileSync('where', workspace);
     process.chdir(workspace);
     fs.writeFileSync('sum.js', 'sum\\n');
     fs.writeFileSync('run.log', 'noise');
     fs.rmSync('old.js');
     if (process.argv[2]) fs.truncateSync('sum.js', 2 ** 24);`,
  );
});
afterAll(() => workspace.close());

const config = (arena: string, rest: object) =>
  workspace.write(`${arena}.yaml`, JSON.stringify({ arena, cases: 'data/cases.jsonl', ...rest }));
const agent = (name: string, ...args: string[]) => ({
  name,
  command: [process.execPath, 'agent.js', ...args],
});

test("a command's changes are those of an imported folder, and survive an export", async () => {
  for (const folder of ['whole', 'part']) workspace.write(`data/${folder}/sum.js`, 'sum\n');
  workspace.write('data/whole/.gitignore', '*.log\n');
  workspace.write('data/part/run.log', 'noise');
  const responses = workspace.writeLines('data/responses.jsonl', [
    { case: 'sum', contestant: 'whole', artifacts: 'whole', whole_folder: true },
    { case: 'sum', contestant: 'part', artifacts: 'part' },
  ]);
  const contestants = [agent('agent'), agent('flood', 'much')];
  const judges = [{ name: 'longer', rule: 'longer' }];
  await workspace.exits(
    0,
    'run',
    config('a', { responses, contestants, judges, sweep: { maxFailureRate: 1 } }),
  );
  expect(existsSync(workspace.read('where'))).toBe(false);

  const rows = await exported('a', 'responses?format=jsonl');
  const of = Object.fromEntries(rows.map((row) => [row.contestant, row]));
  expect(of.agent).toMatchObject({
    response: '',
    artifacts: [
      { path: 'old.js', change: 'deleted' },
      { path: 'sum.js', change: 'changed', diff: '@@ -1,1 +1,1 @@\n-zero\n+sum' },
    ],
  });
  expect(of.whole.artifacts).toEqual(of.agent.artifacts);
  expect(of.part.artifacts).toEqual([of.agent.artifacts[1]]);
  expect(of.flood).toMatchObject({ status: 'error', response: expect.stringContaining('over 10 MiB') });

  await fill('b', await exported('a', 'cases?format=jsonl'));
  await upload('b', await (await call('arenas/a/exports/responses?format=csv')).text());
  expect(await exported('b', 'responses?format=jsonl')).toEqual(rows);
  const again = (await upload('a', JSON.stringify(rows))).at(-1);
  expect(again.result.responses).toMatchObject({ known: 4 });

  workspace.write('data/task/sum.js', 'one\n');
  const { stderr } = await workspace.exits(2, 'import', 'data/cases.jsonl', '--arena', 'a');
  expect(stderr).toContain('stored with other files');
});

test('a response that left nothing is checked like its rival, and again with a longer time limit', async () => {
  workspace.write('data/left/wrong.txt', 'wrong');
  workspace.writeLines(
    'data/bare.jsonl',
    ['code', 'text'].map((key) => ({ case: key, prompt: `Write ${key}.` })),
  );
  const responses = workspace.writeLines('data/left.jsonl', [
    { case: 'code', contestant: 'busy', artifacts: 'left' },
    { case: 'code', contestant: 'idle', response: 'Done.' },
    { case: 'text', contestant: 'busy', response: 'One.' },
    { case: 'text', contestant: 'idle', response: 'Two.' },
  ]);
  async function results(timeoutSeconds: number) {
    // It passes only in the config's folder.
    const checks = [{ name: 'tests', command: ['test', '-d', 'data'], timeoutSeconds, required: true }];
    const judges = [{ name: 'tests', rule: 'checks' }];
    await workspace.exits(0, 'run', config('idle', { cases: 'data/bare.jsonl', responses, checks, judges }));
    const rows = await exported('idle', 'responses?format=jsonl');
    const of = (key: string) => rows.filter((row) => row.case === key).map((row) => row.verifications[0]);
    return { code: of('code'), text: of('text') };
  }
  const before = await results(60);
  expect(before).toMatchObject({ code: [{ score: 0 }, { score: 0 }], text: [{ score: 1 }, { score: 1 }] });
  const after = await results(300);
  expect(after.text).toEqual(before.text);
  for (const { revision } of after.code) expect(revision).not.toBe(before.code[0].revision);
});

test.each([
  ['model', () => ({ provider: 'openai', model: 'm', baseUrl: `${server.url}/v1` }), ['--dry-run']],
  ['application', () => ({ http: { url: server.url } }), []],
])('a case with files is refused for the %s of a contestant', async (noun, entry, flags) => {
  const contestants = [agent('agent'), { name: 'blind', ...entry() }];
  const { stderr } = await workspace.exits(2, 'run', config(noun, { contestants }), ...flags);
  expect(stderr).toContain(`has files, which the ${noun} of "blind" would not see`);
});

test('the coding example is refused without a sandbox, and with one its logs are kept apart from its votes', async () => {
  cpSync('examples/coding-task', workspace.folder, { recursive: true });
  const { env } = workspace;
  const path = env.PATH;
  // This check says nothing of files or a sandbox, so only the cases show that it needs one.
  workspace.write('plain.yaml', workspace.read('tiebreak.yaml').replace(/ +files: .*\n/, ''));
  env.PATH = workspace.folder;
  const refusals = [
    workspace.exits(2, 'run', 'tiebreak.yaml', '--dry-run'),
    workspace.exits(2, 'run', 'plain.yaml'),
  ];
  for (const { stderr } of await Promise.all(refusals))
    expect(stderr).toMatch(/apt-get\s+install\s+bubblewrap/);
  env.PATH = path;

  const { compare } = await workspace.json('run', 'tiebreak.yaml');
  expect(compare.steps).toMatchObject([{ baseline: 'hasty', candidate: 'careful', net: 1 }]);

  const viewer = await server.join('viewer', 'viewer');
  const address = 'arenas/coding-task/battles/one?case=median&contestant=hasty&contestant=careful';
  const { body: battle } = await viewer.api(address);
  expect(battle.sides.map(({ verifications }) => verifications)).toEqual([
    [{ name: 'hidden-tests', score: 0.75, log: '[4,1,3,2] gave 3, not 2.5\npassed 3 of 4\nscore: 0.75' }],
    [{ name: 'hidden-tests', score: 1, log: 'passed 4 of 4\nscore: 1' }],
  ]);

  await workspace.exits(0, 'export', 'responses', '--arena', 'coding-task', '--out', 'out.jsonl');
  workspace.write('out.jsonl', workspace.read('out.jsonl').replaceAll('passed ', 'in 12 ms, passed '));
  const imported = await workspace.json('import', 'out.jsonl', '--arena', 'coding-task');
  expect(imported).toMatchObject({ responses: { updated: 6 }, archivedVotes: 0 });
  const { body: later } = await viewer.api(address);
  expect(later.verdicts).toEqual(battle.verdicts);
  expect(later.sides[1].verifications[0].log).toMatch('in 12 ms');
});
