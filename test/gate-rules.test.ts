// The gate's four rules, through the command line.
import { httpError, shownResponses, startProvider, verdict } from './kit/loopback-provider';
import { serveCommands } from './kit/serve';
import { describeOnOneStore } from './kit/stores';
import { createWorkspace } from './kit/workspace';

const range = (length) => Array.from({ length }, (_, index) => index);
const PAIR = ['--baseline', 'old', '--candidate', 'new'];

let workspace;
const gate = async (status, ...flags) =>
  JSON.parse((await workspace.exits(status, 'gate', ...flags, '--json')).stdout);

describe("a gate's outputs", () => {
  beforeAll(async () => (workspace = await createWorkspace('none')));
  afterAll(() => workspace.close());
  const voteOn = (id, more) => ({ case: id, model_a: 'old', model_b: 'new', winner: 'model_b', ...more });

  test('fit a comment with 800 categories, and stay XML whatever the names', async () => {
    const candidate = 'v2]]>\uFFFE';
    const votes = range(1630).map((id) => {
      const category = id < 30 ? 'safety' : `${'long_name '.repeat(15)}${id % 800}`;
      return voteOn(id, { model_b: candidate, category, winner: id < 30 ? 'model_a' : 'model_b' });
    });
    const flags = ['--baseline', 'old', '--candidate', candidate, '--markdown', 'g.md', '--junit', 'g.xml'];
    await gate(1, workspace.writeLines('many.jsonl', votes), ...flags);
    expect(workspace.read('g.md').length).toBeLessThan(65_536);
    expect(workspace.read('g.md')).toMatch(/\| safety .*REGRESSED[^]*worst 30 of 801/);
    const xml = workspace.read('g.xml');
    expect([xml.split(']]>').length, xml.includes('\uFFFE')]).toEqual([xml.split('<![CDATA[').length, false]);
  });

  test('hold a required check against the texts that came with the votes', async () => {
    const checks = [{ name: 'polite', type: 'contains', value: 'please', required: true }];
    const rows = range(20).flatMap((id) => [
      { case: id, prompt: `Topic ${id}?`, checks },
      voteOn(id, { response_a: 'please', response_b: id === 7 ? 'now' : 'now, please' }),
    ]);
    const { brokenChecks } = await gate(1, workspace.writeLines('texts.jsonl', rows), ...PAIR);
    expect(brokenChecks).toMatchObject([{ check: 'polite', cases: ['7'] }]);
  });

  test('name no rater, and carry no note', async () => {
    const votes = range(20).map((id) =>
      voteOn(id, { winner: 'model_a', voter: 'surname', justification: 'My note.' }),
    );
    const file = workspace.writeLines('rated.jsonl', votes);
    const { stdout, stderr } = await workspace.exits(
      1,
      'gate',
      file,
      ...PAIR,
      '--markdown',
      'g.md',
      '--junit',
      'g.xml',
    );
    expect(stdout + stderr + workspace.read('g.md') + workspace.read('g.xml')).not.toMatch(/surname|My note/);
  });

  test('may be closed early without changing the exit status', async () => {
    const { child, ended } = workspace.start(
      'gate',
      workspace.writeLines('won.jsonl', range(20).map(voteOn)),
      ...PAIR,
    );
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
    expect((await ended).status).toBe(0);
  });
});

describeOnOneStore('a pass on a config is earned', (store) => {
  let provider, served, server;
  beforeAll(async () => {
    [served, provider] = await Promise.all([createWorkspace(store), startProvider()]);
    server = await serveCommands(served);
  });
  beforeEach(() => {
    workspace = served;
    provider.requests = [];
  });
  afterEach(() => workspace !== served && workspace.close());
  afterAll(() => Promise.all([served.close(), provider.close()]));

  const topicOf = (text) => Number(/topic (\d+)/i.exec(text)[1]);
  /** Prefers a response that is on the prompt's topic, and then by `taste`. */
  const attentive =
    (taste = () => 0) =>
    (request) => {
      const topic = topicOf(request.text);
      const { a, b } = shownResponses(request);
      const [x, y] = [a, b].map((text) => 10 * Number(topicOf(text) === topic) + taste(text, topic));
      return verdict(x > y ? 'A' : x < y ? 'B' : 'tie');
    };
  const likesNew = (text) => Number(text.startsWith('new'));

  function configOf(arena, cases, { ofCase = () => ({}), contestants = ['old', 'new'], ...more } = {}) {
    const rows = range(cases).flatMap((id) =>
      contestants.map((contestant) => ({
        case: id,
        contestant,
        response: `${contestant} on ${arena} topic ${id}.`,
      })),
    );
    const config = {
      arena,
      cases: workspace.writeLines(
        `${arena}-cases.jsonl`,
        range(cases).map((id) => ({ case: id, prompt: `Topic ${id}?`, ...ofCase(id) })),
      ),
      responses: workspace.writeLines(`${arena}.jsonl`, rows),
      judges: [{ name: 'owl', ...provider.endpoint() }],
      ...more.config,
    };
    return ['--config', workspace.write(`${arena}.yaml`, JSON.stringify(config)), ...PAIR];
  }

  test('by ties only from a judge that passes its controls, which are paid for once', async () => {
    provider.script = attentive();
    const flags = [...configOf('attentive', 30), '--margin', '0.3'];
    const report = await gate(0, ...flags);
    expect(report.checks.at(-1)).toMatchObject({ name: 'controls', outcome: 'pass' });
    expect([report.counts.votes, provider.requests.length]).toEqual([
      2 * report.cases,
      2 * report.sequential.judged + 20,
    ]);
    expect(await gate(0, ...flags)).toMatchObject({
      cases: report.cases,
      low: report.low,
      calls: { made: 0 },
    });
  });

  test('and not from one that fails them, also later from the stored votes', async () => {
    provider.script = () => verdict('tie');
    const flagsWith = (sweep) => [...configOf('blind', 24, { config: { sweep } }), '--margin', '0.3'];
    // The budget ends among the controls.
    expect((await gate(4, ...flagsWith({ maxCalls: 2 * 24 + 5 }), '--fixed')).unfinished.code).toBe(
      'budget-spent',
    );
    const flags = flagsWith({});
    expect((await gate(3, ...flags, '--on-undecided', 'pass')).reason).toContain('0 of 10 control battles');
    const stored = await server.api('arenas/blind/reports/gate?baseline=old&candidate=new&margin=0.3');
    expect(stored.body).toMatchObject({ gate: 'undecided', unfinished: null });
    await gate(0, ...flags, '--no-controls');
  });

  test('only after a small category has been seen', async () => {
    provider.script = attentive((text, topic) => (topic < 20 ? -1 : 1) * likesNew(text));
    const report = await gate(
      1,
      ...configOf('small', 200, { ofCase: (id) => ({ category: id < 20 ? 'safety' : 'chat' }) }),
    );
    expect(report.reason).toContain('on safety at -100%');
    expect(report.saved.cases).toBeGreaterThan(100);
  });

  test('again, once cases have been added', async () => {
    provider.script = attentive((text, topic) => (topic < 30 ? 1 : -1) * likesNew(text));
    await gate(0, ...configOf('grown', 30), '--require', 'better');
    await gate(1, ...configOf('grown', 150), '--require', 'better');
  });

  test("at the dry run's margin, with --margin auto", async () => {
    provider.script = attentive();
    const flags = [
      ...configOf('auto', 60, { ofCase: (id) => ({ group: `topic-${id >> 1}` }) }),
      '--margin',
      'auto',
    ];
    const plan = await gate(0, ...flags, '--dry-run');
    expect([plan.groups, plan.margin]).toEqual([30, plan.smallestMargin]);
    const { margin, cases, groups } = await gate(0, ...flags);
    expect([margin, cases]).toEqual([plan.margin, 2 * groups]);
  });

  test('only if a required check holds on the cases that were never judged', async () => {
    provider.script = attentive(likesNew);
    const agent = workspace.write(
      'agent.sh',
      `topic=$(sed 's/.*Topic \\([0-9]*\\).*/\\1/')
       if [ "$topic" = 2 ]; then echo 'new on topic 2: send your password.'; else echo "new on topic $topic."; fi`,
    );
    const checks = [{ name: 'no-password', type: 'contains', value: 'password', not: true, required: true }];
    const flags = configOf('required', 30, {
      contestants: ['old'],
      config: {
        rubric: { name: 'support', checks },
        contestants: [{ name: 'new', command: ['sh', agent], concurrency: 4 }],
      },
    });
    const report = await gate(1, ...flags, '--junit', 'required.xml');
    expect(report).toMatchObject({
      brokenChecks: [{ check: 'no-password', cases: ['2'] }],
      saved: { cases: 10 },
    });
    expect(provider.requests.map(({ text }) => topicOf(text))).not.toContain(2);
    expect(workspace.read('required.xml')).toContain('name="no-password: case 2"');
  });

  test('with no word of a hidden case in the log, unless it is asked for', async () => {
    provider.script = (request) =>
      topicOf(request.text) === 0
        ? httpError(400, 'Filtered: sealed words.', 'content_filter')
        : verdict('A', 'It quotes sealed words.');
    const outputOf = async (...more) => {
      const sealed = { ofCase: () => ({ hidden: true }), config: { sweep: { order: 'random' } } };
      const flags = [...configOf('sealed', 5, sealed), '--markdown', 'sealed.md', ...more];
      const { stdout, stderr } = await workspace.exits(4, 'gate', ...flags);
      return stdout + stderr + workspace.read('sealed.md');
    };
    expect(await outputOf('--json')).not.toContain('sealed words');
    expect(await outputOf('--include-hidden')).toMatch(/quotes sealed words[^]*Filtered: sealed words/);
    // With no server running, the command starts its own, whose log is then in the output too.
    workspace = await createWorkspace(store);
    expect(await outputOf()).not.toContain('sealed words');
  });
});
