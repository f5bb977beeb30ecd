// The humans' sample is no longer random once it has lost the battles whose texts changed.
import { arenaOn, votesOn } from '../kit/changing-arena';
import { serveCommands } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { until } from '../kit/until';
import { forKiwi, orchard } from '../kit/voting';
import { createWorkspace } from '../kit/workspace';

test('no figure is corrected by a sample that leaves out changed battles, until raters have voted on them', async () => {
  const workspace = await createWorkspace(CHEAPER_STORE);
  try {
    const server = await serveCommands(workspace);
    const { arena, add, rater, done } = arenaOn(server);
    const keys = Array.from({ length: 10 }, (_, i) => `c${i}`);
    const judge = (cases: string[]) => add({ votes: votesOn(cases, { voter: 'owl', kind: 'judge' }) });
    const compare = () => done('reports/compare?baseline=ash&candidate=birch');
    await add(orchard(10));
    await judge(keys);
    const { vote } = await rater();
    await vote(forKiwi);
    await add({ responses: [{ case: 'c0', contestant: 'birch', content: 'Another.' }] }, { replace: true });
    await judge(['c0']);

    const withheld = await compare();
    expect(withheld).toMatchObject({ corrected: null, sampleGap: { changed: 1, sampled: 9 } });
    expect(withheld.warnings.map(({ code }) => code)).toContain('changed-battles');
    expect((await done('reports/agree')).sample.description).toContain('leaves out 1 changed battle,');
    await expect(done('reports/rank?corrected=true')).rejects.toThrow('1 changed battle of birch');

    const file = workspace.writeLines('votes.jsonl', await done('exports/votes?format=json'));
    const onFile = await workspace.json('compare', file, '--baseline', 'ash', '--candidate', 'birch');
    expect(onFile).toMatchObject({ corrected: null, sampleGap: { changed: 1, sampled: 9 } });
    const vote0 = { case: 'c0', model_a: 'birch', model_b: 'ash', winner: 'tie', voter: 'kim' };
    const both = [file, workspace.writeLines('later.jsonl', [vote0])];
    const onBoth = await workspace.json('compare', ...both, '--baseline', 'ash', '--candidate', 'birch');
    expect([onBoth.corrected.sampled, onBoth.sampleGap]).toEqual([10, undefined]);

    const copy = arenaOn(server);
    const gapInCopy = async (candidate: string) =>
      (await copy.done(`reports/compare?baseline=ash&candidate=${candidate}`)).sampleGap;
    await workspace.exits(0, 'import', '--arena', copy.arena, file);
    await copy.done('renames', { kind: 'contestant', from: 'birch', to: 'alder' });
    expect(await gapInCopy('alder')).toEqual({ changed: 1, sampled: 9 });
    await copy.add({ votes: votesOn(['c0'], { modelB: 'alder', voter: 'kim', kind: 'human' }) });
    expect(await gapInCopy('alder')).toBeUndefined();

    await workspace.exits(0, 'import', '--arena', arena, file);
    expect((await compare()).sampleGap).toEqual({ changed: 1, sampled: 9 });

    const { runId } = await done('sweeps', {});
    await until('the run ends', async () => (await done(`runs/${runId}`)).endedAt);
    await done('renames', { kind: 'contestant', from: 'birch', to: 'beech' });
    const ofRun = await done(`reports/compare?baseline=ash&candidate=birch&run=${runId}`);
    expect(ofRun.sampleGap).toEqual({ changed: 1, sampled: 9 });
    await done('renames', { kind: 'contestant', from: 'beech', to: 'birch' });

    expect(await vote(() => ({ choice: 'tie' }))).toHaveLength(1);
    const whole = await compare();
    expect([whole.corrected.sampled, whole.sampleGap]).toEqual([10, undefined]);
    expect((await done('reports/rank?corrected=true')).correction).toMatchObject([{ sampled: 10 }]);
  } finally {
    await workspace.close();
  }
});
