import { httpError, type Script, type SeenRequest, shownResponses, verdict } from '../kit/loopback-provider';
import { byName, gateOn, range } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';

const suite = cheapSweepSuite();

const caseOf = (request: SeenRequest) => Number(/Question (\d+)/.exec(request.text)![1]);
const pick = (request: SeenRequest, fruit: string) => (shownResponses(request).a.includes(fruit) ? 'A' : 'B');
/** `birch` wins three cases in four. */
const truth = (request: SeenRequest) => pick(request, caseOf(request) % 4 ? 'kiwi' : 'plum');
const truthful: Script = (request) => verdict(truth(request));
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

function cascadeArena(scripts: { cheap: Script; strong?: Script }, { terms = {}, ...options }) {
  const member = (model: string) => ({
    ...suite.provider.endpoint(),
    model,
    price: { input: model === 'cheap' ? 1 : 10, output: 0 },
  });
  const arena = suite.arena(options, (request) => (scripts[request.model] ?? truthful)(request));
  arena.write({ judges: [{ name: 'ladder', cascade: [member('cheap'), member('strong')], ...terms }] });
  const asked = (model: string) => suite.provider.requests.filter((request) => request.model === model);
  const api = async (path: string) => (await suite.server.api(`arenas/${arena.arena}/${path}`)).body;
  return { ...arena, member, asked, api };
}

test('a cascade is one voter, whose members are paid once and whose exported votes give the same reports', async () => {
  // It contradicts itself on every fifth case, fails on two, and is wrong on some others.
  const cheap: Script = (request) => {
    const id = caseOf(request);
    if (id === 7 || id === 11) return { text: '', stop: 'content_filter' };
    return verdict(id % 5 === 0 ? 'A' : id % 12 === 4 ? pick(request, 'kiwi') : truth(request));
  };
  const { arena, rows, write, run, member, asked, api } = cascadeArena({ cheap }, { cases: 50 });
  rows.responses[3] = { ...rows.responses[2], contestant: 'birch' };
  write();
  const { rank, agree, callers, calls } = await run();
  expect(rank.voters.judges).toEqual(['ladder']);
  expect(rank.cascades[0].routes).toEqual({
    settled: 1,
    disagreed: 10,
    failed: 2,
    audit: 20,
    agreed: 17,
    overruled: 0,
  });
  expect(rank.counts).toMatchObject({ verdicts: 50, failed: 0 });
  expect(callers.map(({ name, calls }) => [name, calls.made])).toEqual([
    ['ladder/cheap', 98],
    ['ladder/strong', 64],
  ]);
  // In two phases, so that batches would be few.
  expect(asked('cheap').at(-1)!.number).toBeLessThan(asked('strong')[0]!.number);
  // Only the replies that were of no use are missing from its cost.
  expect(agree.judges[0].costPer1000Verdicts / 20).toBeGreaterThan(0.99 * calls.cost);

  for (const id of ['q0', 'q2', 'q3', 'q4']) {
    const { verdicts } = await api(`battles/one?case=${id}&contestant=ash&contestant=birch&turn=1&trial=1`);
    const [vote] = verdicts[0].votes;
    expect(vote.cascadeStep).not.toHaveProperty('cheapCalls');
    expect((await api(`battles/prompts/${vote.id}`)).matches).toBe(true);
  }

  await suite.workspace.exits(0, 'export', 'votes', '--arena', arena, '--out', 'votes.csv');
  const figures = ({ ratings, cascades }) => [
    ratings.map(({ low, high }) => [low, high].map((bound) => bound.toFixed(6))),
    cascades,
  ];
  expect(figures(await suite.workspace.json('rank', 'votes.csv'))).toEqual(figures(rank));
  await suite.workspace.exits(0, 'import', '--arena', 'copy', 'votes.csv');
  expect(figures((await suite.server.api('arenas/copy/reports/rank')).body)).toEqual(figures(rank));

  // More cases leave the earlier battles as they are.
  for (const id of range(10).map((n) => 50 + n)) {
    rows.cases.push({ case: `q${id}`, prompt: `Question ${id} of ${arena}?` });
    rows.responses.push(
      { case: `q${id}`, contestant: 'ash', response: 'A plum.' },
      { case: `q${id}`, contestant: 'birch', response: 'A kiwi.' },
    );
  }
  const before = suite.provider.requests.length;
  write();
  await run();
  expect(Math.min(...suite.provider.requests.slice(before).map(caseOf))).toBe(50);

  write({ judges: [{ name: 'strong', ...member('strong') }] });
  await run();
  expect(asked('strong')).toHaveLength(2 * 59);
});

test('each category and track has its own minimum in the audit, which later cases fill', async () => {
  const terms = { minAudit: 1, audit: 0.01, minCategoryAudit: 3 };
  const { rows, write, run, asked } = cascadeArena({ cheap: truthful }, { cases: 30, terms });
  const labelsOf = (id: number) => ({ category: id < 22 ? 'large' : 'small', hidden: id < 6 });
  const all = {
    cases: rows.cases.map((row, id) => ({ ...row, ...labelsOf(id) })),
    responses: rows.responses,
  };
  const audited = (from: number, to: number) =>
    new Set(
      asked('strong')
        .map(caseOf)
        .filter((id) => id >= from && id < to),
    ).size;

  // Two cases cannot fail a gate, and so have no minimum yet.
  Object.assign(rows, { cases: all.cases.slice(0, 24), responses: all.responses.slice(0, 48) });
  write();
  await run();
  expect([audited(0, 6), audited(6, 24)]).toEqual([3, 3]);
  const before = audited(0, 24);

  Object.assign(rows, all);
  write();
  await run();
  expect([audited(0, 24), audited(22, 30)]).toEqual([before, 3]);
});

test('a battle that waits for the strong judge, or on which it fails, is missing and never the cheap verdict', async () => {
  let isBroken = true;
  const strong: Script = (request) =>
    isBroken && caseOf(request) === 5 ? httpError(400, 'No.') : truthful(request);
  const cheap: Script = (request) => verdict(caseOf(request) % 5 ? truth(request) : 'A');
  const { write, run, asked } = cascadeArena(
    { cheap, strong },
    { cases: 30, terms: { minAudit: 6, audit: 0.01 } },
  );
  write({ sweep: { maxCalls: 60 } });
  const cut = await run(4);
  expect(cut.rank.counts).toMatchObject({ verdicts: 18, unjudged: 12, failed: 0 });
  expect(codesOf(cut.rank)).toContain('cascade-waiting');

  write({ sweep: { maxFailureRate: 0.5 } });
  const failing = await run();
  expect(failing.rank.counts).toMatchObject({ verdicts: 29, failed: 2 });
  expect(codesOf(failing.rank)).not.toContain('cascade-waiting');

  isBroken = false;
  expect(byName((await run()).rank.ratings).birch.winRate).toBeCloseTo(22 / 30);
  expect([asked('cheap').length, asked('strong').length]).toEqual([60, 26]);
});

test("a gate whose audit overrules the cheap judge in a later round hands over the earlier rounds' battles too", async () => {
  // The truth is a tie. The cheap judge is right in the first round, and then always for the candidate.
  const cheap: Script = (request) => verdict(asked('cheap').length <= 48 ? 'tie' : pick(request, 'kiwi'));
  const strong: Script = (request) => {
    const own = `number ${caseOf(request)}.`;
    const { a, b } = shownResponses(request);
    return verdict(a.includes(own) === b.includes(own) ? 'tie' : a.includes(own) ? 'A' : 'B');
  };
  const { path, asked, api } = cascadeArena(
    { cheap, strong },
    { cases: 100, terms: { minAudit: 4, audit: 0.3, maxOverruled: 0.1 } },
  );
  const gate = await suite.workspace.json(...gateOn(path), '--margin', '0.1');
  expect(gate).toMatchObject({ gate: 'pass', net: 0, failureRate: 0 });
  expect(codesOf(gate)).toContain('cascade-overruled');
  expect(gate.cascades[0]).toMatchObject({ waiting: 0, routes: { agreed: 0 } });
  expect(new Set(asked('cheap').map(caseOf)).size).toBeLessThanOrEqual(48);
  expect(gate.checks).toContainEqual(expect.objectContaining({ name: 'controls', outcome: 'pass' }));
  expect((await api('method')).setup.judges[0].cascade.map(({ model }) => model)).toEqual([
    'cheap',
    'strong',
  ]);
});

test('in rounds of chosen pairs and one drawn order, an overruled cascade ends with the strong verdicts on every criterion', async () => {
  const order = ['kiwi', 'pear', 'plum'];
  const answer = (request: SeenRequest, sign: number) => {
    const [a, b] = Object.values(shownResponses(request)).map((text) =>
      order.findIndex((fruit) => text.includes(fruit)),
    );
    const choice = sign * a! < sign * b! ? 'A' : 'B';
    return JSON.stringify({ justification: 'Scripted.', criteria: { taste: choice }, verdict: choice });
  };
  const cheap: Script = (request) => answer(request, asked('cheap').length <= 12 ? 1 : -1);
  const rubric = {
    name: 'fruit',
    question: 'Which is better?',
    criteria: [{ name: 'taste', question: 'Which tastes better?' }],
  };
  const { run, asked, api } = cascadeArena(
    { cheap, strong: (request) => answer(request, 1) },
    {
      cases: 30,
      contestants: ['ash', 'birch', 'cedar'],
      terms: { minAudit: 3, audit: 0.4 },
      config: { rubric, sweep: { pairs: 'best', order: 'random' } },
    },
  );
  const { rank } = await run();
  expect(rank.cascades[0]).toMatchObject({ isOverruled: true, waiting: 0, routes: { agreed: 0 } });
  expect(rank.counts.votes).toBe(asked('strong').length);
  expect(byName((await api('reports/rank?criterion=taste')).ratings).birch).toMatchObject({
    winRate: 1,
    verdicts: byName(rank.ratings).birch.verdicts,
  });
});
