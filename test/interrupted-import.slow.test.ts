import { serve } from './kit/serve';
import { CHEAPER_STORE, describeOnBothStores } from './kit/stores';
import { until } from './kit/until';
import { votingOf, exportedVotes, forKiwi, importRows, orchard } from './kit/voting';
import { createWorkspace } from './kit/workspace';

const VOTES = 60_000;
/** Its first two votes are those that a sweep of the arena gives too. */
const LARGE = [
  'case,model_a,model_b,winner,voter,kind,revision',
  'c0,ash,birch,tie,length,judge,longer',
  'c0,birch,ash,tie,length,judge,longer',
  ...Array.from({ length: VOTES }, (_, id) => `x${id},ash,cedar,model_a,other,judge,`),
].join('\n');

let workspace;
afterEach(() => workspace.close());

test('an import that meets a bad row ends with that message alone, and makes no arena', async () => {
  workspace = await createWorkspace(CHEAPER_STORE);
  const file = workspace.write('bad.csv', 'case,model_a,model_b,winner\nx,ash,birch,maybe\n');
  const { stderr } = await workspace.exits(2, 'import', '--arena', 'a', file);
  expect(stderr).toMatch(/^error: bad.csv has a bad row.*\n.*line 2.*\n.*\ncode: bad-rows\n$/);
  expect((await workspace.exits(2, 'rank', '--arena', 'a')).stderr).toContain('There is no arena');
});

describeOnBothStores('an import under way', (store) => {
  /** Resolves once the first rows are in the store, with the answer still open. */
  async function startUpload(server, body) {
    const response = await fetch(`${server.url}/api/arenas/a/uploads?name=votes.csv`, {
      method: 'POST',
      headers: { authorization: `Bearer ${server.token}`, 'content-type': 'application/octet-stream' },
      body,
    });
    const events = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const readUntil = async (word) => {
      for (let text = ''; !text.includes(word);) {
        const { value, done } = await events.read();
        if (done) throw new Error(`The answer ended without ${word}: ${text}`);
        text += value;
      }
    };
    await readUntil('"progress"');
    return { finished: () => readUntil('"result"') };
  }

  test('shows nothing, also after kill -9, holds up no sweep and no rater, and can be run again', async () => {
    workspace = await createWorkspace(store);
    const rank = async (server) => (await server.api('arenas/a/reports/rank')).body;
    const voters = async (server) => (await exportedVotes(server, 'a')).map(({ voter }) => voter).sort();
    const first = await serve(workspace);
    const votes = [{ case: 'c0', modelA: 'ash', modelB: 'birch', winner: 'tie', voter: 'earlier' }];
    const setup = { judges: [{ name: 'length', rule: 'longer' }] };
    await importRows(first, 'a', { ...orchard(1), votes }, { setup });
    const before = await rank(first);

    await startUpload(first, LARGE);
    expect(await voters(first)).toEqual(['earlier']);
    await first.stop('SIGKILL');

    const second = await serve(workspace);
    expect(await rank(second)).toEqual(before);
    await second.api('arenas/a/sweeps', {});
    await until(
      'the sweep ends',
      async () => (await second.api('arenas/a/sweeps/latest')).body.status === 'finished',
    );
    const swept = await voters(second);
    expect(swept).toContain('length');

    const voting = votingOf(await second.join('Rater'), 'a');
    const upload = await startUpload(second, LARGE);
    expect(await voting.vote(forKiwi, 1)).toHaveLength(1);
    // Stored, and the import not yet published.
    expect(await voters(second)).toHaveLength(swept.length + 1);
    await upload.finished();
    // By default a ranking takes neither the rater's vote nor those by length.
    expect((await rank(second)).counts.votes).toBe(VOTES + 1);
    expect((await second.api('arenas/a/reports/rank?kind=human')).body.counts.votes).toBe(1);
  });
});
