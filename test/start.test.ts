import { CHEAPER_STORE } from './kit/stores';
import { createWorkspace } from './kit/workspace';

test('a Node that cannot load the dependencies is told which ones can', async () => {
  const workspace = await createWorkspace('none', { NODE_OPTIONS: '--no-experimental-require-module' });
  expect((await workspace.exits(2, 'serve')).stderr).toMatch(/needs Node 20.19 .* 22.12/);
  await workspace.close();
});

test("a command gets the variables of .env, after the environment's", async () => {
  const workspace = await createWorkspace(CHEAPER_STORE, { NAME: 'there' });
  workspace.write('.env', '\uFEFFGREETING=hello\n  \nNAME=nobody\n');
  workspace.write(
    'agent.js',
    'console.log(JSON.stringify({ response: process.env.GREETING + process.env.NAME, trace: 1 }))',
  );
  const config = {
    arena: 'a',
    cases: workspace.writeLines('cases.jsonl', [{ case: 'c', prompt: 'Hi?' }]),
    contestants: ['one', 'two'].map((name) => ({ name, command: [process.execPath, 'agent.js'] })),
    judges: [{ name: 'longer', rule: 'longer' }],
  };
  const { stderr } = await workspace.exits(
    0,
    'run',
    workspace.write('tiebreak.yaml', JSON.stringify(config)),
  );
  expect(stderr).toContain('left out: "trace"');
  await workspace.exits(0, 'export', 'responses', '--arena', 'a', '--out', 'out.jsonl');
  expect(workspace.read('out.jsonl')).toContain('"response":"hellothere"');
  await workspace.close();
});
