import { serve } from './kit/serve';
import { CHEAPER_STORE } from './kit/stores';
import { exportedVotes, votingOf } from './kit/voting';
import { createWorkspace } from './kit/workspace';

test('the demo has a failed gate with its findings, diffs to vote on and no human vote, and loads once', async () => {
  const workspace = await createWorkspace(CHEAPER_STORE);
  try {
    const first = await serve(workspace, '--demo');
    expect(first.output.stderr).toMatch(
      /^Loading support-bot: .*\nLoading coding-demo: .*\nTiebreak is running.*\n$/,
    );
    await first.stop('SIGTERM');
    const server = await serve(workspace, '--demo');
    const { runs } = (await server.api('arenas/support-bot/runs')).body;
    expect(runs.map(({ outcome }) => outcome.status)).toEqual(['fail', 'pass', 'finished']);
    const { gate } = (await server.api(`arenas/support-bot/runs/${runs[0].id}`)).body;
    expect(JSON.stringify(gate.findings)).toContain('The category is \\"returns\\"');
    const kinds = (await exportedVotes(server, 'support-bot')).map(({ kind }) => kind);
    expect(new Set(kinds)).toEqual(new Set(['judge']));

    const { assignments } = await votingOf(await server.join('Rater'), 'coding-demo').hand();
    expect(JSON.stringify(assignments[0].pair)).toContain('solution.mjs');
  } finally {
    await workspace.close();
  }
});
