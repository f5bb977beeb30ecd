// What an arena holds beyond its config, and how it is pruned.
import { arenaOn, votesOn } from '../kit/changing-arena';
import { gateOn } from '../kit/sample-arena';
import { type Server, serveCommands } from '../kit/serve';
import { describeOnOneStore } from '../kit/stores';
import { orchard } from '../kit/voting';
import { createWorkspace, type Workspace } from '../kit/workspace';

const THREE = ['ash', 'birch', 'cedar'];
const LENGTH = { name: 'ruler', rule: 'longer' };
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

describeOnOneStore('an arena', (store) => {
  let workspace: Workspace;
  let server: Server;
  beforeAll(async () => {
    workspace = await createWorkspace(store);
    server = await serveCommands(workspace);
  });
  afterAll(() => workspace.close());

  describe('with more than a config names', () => {
    const setup = { judges: [LENGTH] };
    async function crowded() {
      const made = arenaOn(server);
      const judges = [LENGTH, { name: 'tests', rule: 'checks' }];
      await made.add(
        { ...orchard(4, THREE), votes: votesOn(['c0', 'c3'], { voter: 'owl' }) },
        { setup: { judges } },
      );
      return made;
    }

    test('says so, and prunes it in one change', async () => {
      const { config, state, changes, undo } = await crowded();
      const whole = await state();
      const retired = { case: ['c2', 'c3'], contestant: ['cedar'], judge: ['tests', 'owl'] };
      expect((await config(orchard(2), { setup })).warnings[0].message).toContain(
        '2 cases ("c2" and "c3"), the contestant "cedar" and 2 judges ("tests" and "owl")',
      );
      expect(await config(orchard(2), { setup, prune: true, dryRun: true })).toMatchObject({ retired });
      await expect(config(orchard(2), { setup, prune: true, branch: 'pr' })).rejects.toThrow(
        'prune-on-branch',
      );
      expect(await state()).toEqual(whole);

      expect(await config(orchard(2), { setup, prune: true })).toMatchObject({ retired, warnings: [] });
      expect((await state()).tables.map(({ length }) => length)).toEqual([2, 4, 0]);
      const withAllResponses = { ...orchard(2), responses: orchard(4).responses };
      expect(codesOf(await config(withAllResponses, { setup, prune: true }))).toEqual(['retired-cases']);
      expect(await changes()).toHaveLength(2);
      await undo();
      expect(await state()).toEqual(whole);
    });

    test('prunes nothing for what only narrows the work', async () => {
      const { config } = await crowded();
      const all = { ...orchard(4, THREE), votes: votesOn(['c0'], { voter: 'owl' }) };
      const header = { setup: { judges: [LENGTH, { name: 'tests', rule: 'checks' }] }, prune: true };
      const pair = { contestants: ['ash', 'birch'] };
      for (const sweep of [{ sample: 1 }, { cases: ['c1'] }, pair])
        expect((await config(all, { ...header, sweep })).retired).toBeUndefined();
      expect((await config({}, { ...header, sweep: pair })).retired).toEqual({
        case: [],
        contestant: [],
        judge: ['owl'],
      });
    });
  });

  test('is told on the command line what is left over, and what a command has printed before', async () => {
    const { arena, add, rater, votes } = arenaOn(server);
    await add(orchard(2));
    const path = workspace.write(
      `${arena}/tiebreak.yaml`,
      JSON.stringify({
        arena,
        cases: 'cases.jsonl',
        contestants: [{ name: 'ash' }, { name: 'mine', command: ['sh', '-c', 'cat reply.txt'] }],
        judges: [LENGTH],
      }),
    );
    workspace.writeLines(`${arena}/cases.jsonl`, [{ case: 'c0', prompt: 'Question c0' }]);
    function run(reply: string, ...flags: string[]) {
      workspace.write(`${arena}/reply.txt`, reply);
      return workspace.exits(0, 'run', path, '--regenerate', 'mine', '--json', ...flags);
    }
    const { stdout, stderr } = await run('One.');
    const result = JSON.parse(stdout);
    expect([result, result.rank].map((part) => codesOf(part).includes('not-in-config'))).toEqual([
      true,
      true,
    ]);
    expect(stderr.match(/does not name/g)).toHaveLength(1);

    const gate = await workspace.start(...gateOn(path, 'ash', 'mine'), '--on-undecided', 'pass', '--json')
      .ended;
    expect(codesOf(JSON.parse(gate.stdout))).toContain('not-in-config');
    expect(gate.stderr.match(/does\s+not\s+name/g)).toHaveLength(1);

    await (await rater()).vote();
    expect((await run('Two.', '--prune')).stderr).toContain('retired: 1 case and 1 contestant');
    expect((await votes()).filter(({ kind }) => kind === 'human')).toEqual([]);
    expect(JSON.parse((await run('One.')).stdout).rank.counts.votes).toBe(1);
    expect((await votes()).filter(({ kind }) => kind === 'human')).toHaveLength(1);
    expect((await workspace.exits(0, 'retire', 'judge', 'ruler', '--arena', arena)).stdout).toContain(
      'Retired the judge',
    );
  });
});
