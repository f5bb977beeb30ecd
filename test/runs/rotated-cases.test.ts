import { cheapSweepSuite } from '../kit/sweep-suite';

const suite = cheapSweepSuite();

test('a retired case that a gate never judged does not hold up the cases after it', async () => {
  const { workspace, server } = suite;
  const { arena, path } = suite.arena({ cases: 60 });
  const pair = ['--baseline', 'ash', '--candidate', 'birch'];
  const spent = await workspace.exits(4, 'gate', '--config', path, ...pair, '--max-calls', '3', '--json');
  expect(JSON.parse(spent.stdout)).toMatchObject({
    calls: { made: 3 },
    unfinished: { code: 'budget-spent' },
  });
  const cases = (await server.api(`arenas/${arena}/exports/cases?format=json`)).body;
  for (const { case: name } of cases.slice(0, 20))
    await server.api(`arenas/${arena}/retirements`, { kind: 'case', name });
  await server.api(`arenas/${arena}/sweeps`, {});
  await suite.untilSweep(arena, 'finished');
  const { body } = await server.api(`arenas/${arena}/reports/compare?baseline=ash&candidate=birch`);
  expect(body.sequential).toEqual({ counted: 40, judged: 40, planned: 40 });
});
