import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { apiRuns } from '../kit/api-runs';
import { httpError, type SeenRequest } from '../kit/loopback-provider';
import { byName, gateOn, likesKiwi } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';
import { transfersWith } from '../kit/transfers';
import { until } from '../kit/until';

const suite = cheapSweepSuite();
const { runByApi, estimate } = apiRuns(suite);
const asked = (model: string) => suite.provider.requests.filter((request) => request.model === model);
const writes = (request: SeenRequest) =>
  request.model === 'writer' ? `A kiwi, call ${request.number}.` : likesKiwi(request);
const writer = (more = {}) => ({ name: 'birch', ...suite.provider.endpoint('openai', 'writer'), ...more });

async function responsesOf(arena: string, contestant = 'birch') {
  const { body: rows } = await suite.server.api(`arenas/${arena}/exports/responses?format=json`);
  return rows.filter((row) => row.contestant === contestant).sort((x, y) => x.case.localeCompare(y.case));
}

describe('a contestant with a provider', () => {
  test('answers each case once for each trial, with its cost recorded, as the dry run foresaw', async () => {
    const contestants = [
      writer({ system: 'Be fruity.', prompt: 'Q: {{prompt}}', trials: 2, price: { input: 1, output: 2 } }),
    ];
    const sample = suite.arena({ cases: 3, contestants: ['ash'], config: { contestants } }, writes);
    const { arena } = sample;
    expect((await estimate(sample)).callers.map(({ toMake }) => toMake)).toEqual([6, 6]);

    const { calls, report } = await runByApi(sample);
    const rank = await report('rank');
    expect(calls).toMatchObject({ made: 12, planned: 12 });
    expect(byName(rank.ratings).birch.winRate).toBe(1);
    expect(asked('writer')[0].text).toMatch(/^Be fruity\.\nQ: Question \d/);
    expect(asked('scripted').filter(({ text }) => text.includes('Be fruity'))).toEqual([]);
    const [response] = await responsesOf(arena);
    expect(response.cost).toBeCloseTo((response.input_tokens + 2 * response.output_tokens) / 1e6, 12);
    expect(response.latency_ms).toBeGreaterThan(0);
    expect((await runByApi(sample)).calls).toMatchObject({ made: 0, reused: 12 });
  });

  test('answers a conversation turn by turn, and each side is judged with its own history', async () => {
    const contestants = [writer(), { name: 'ash', ...suite.provider.endpoint('anthropic', 'other') }];
    const script = (request: SeenRequest) => {
      const river = { writer: 'Nile', other: 'Rhine' }[request.model];
      return river
        ? request.text.includes('How long')
          ? `The ${river} is long.`
          : `The ${river}.`
        : likesKiwi(request);
    };
    const { run, rows, write } = suite.arena(
      { cases: 1, config: { contestants, responses: undefined, sweep: { order: 'random' } } },
      script,
    );
    rows.cases[0] = { case: 'q0', turns: ['Name a river', 'How long is it?'] };
    write();
    expect((await run()).rank.counts).toMatchObject({ battles: 2, cases: 1 });
    expect(asked('writer').map(({ text }) => text)).toEqual([
      'Name a river',
      'Name a river\nThe Nile.\nHow long is it?',
    ]);
    const second = asked('scripted').find(({ text }) => text.includes('is long'));
    for (const river of ['Nile', 'Rhine'])
      expect(second.text).toMatch(
        new RegExp(`The ${river}\\.[^]*?How long is it\\?[^]*?The ${river} is long`),
      );
  });

  test('has a refusal judged, and an error counted as a loss and tried again', async () => {
    const script = (request: SeenRequest) => {
      if (request.model !== 'writer' || request.text.includes('Question 2')) return writes(request);
      return request.text.includes('Question 0')
        ? { text: 'No.', stop: 'content_filter' }
        : httpError(413, 'Too large.');
    };
    const sample = suite.arena(
      { cases: 3, contestants: ['ash'], config: { contestants: [writer()] } },
      script,
    );
    const { arena } = sample;
    expect((await sample.run(4)).rank.counts).toMatchObject({ battles: 3, votes: 4 });
    expect((await responsesOf(arena)).map(({ status }) => status)).toEqual(['refused', 'error', 'ok']);

    suite.provider.script = writes;
    expect((await runByApi(sample)).calls.made).toBe(1 + 2);
    expect((await responsesOf(arena)).map(({ status }) => status)).toEqual(['refused', 'ok', 'ok']);
  });

  test('is refused another server or other settings under the same name, and is asked anew if it is replaced', async () => {
    const sample = suite.arena(
      { cases: 1, contestants: ['ash'], config: { contestants: [writer()] } },
      writes,
    );
    const refusal = /birch.*new name.*--replace/;
    await runByApi(sample);
    const baseUrl = `${suite.provider.url}/other/v1`;
    sample.write({ contestants: [writer({ baseUrl })] });
    await expect(runByApi(sample)).rejects.toThrow(refusal);
    await runByApi(sample, { replace: true });
    expect(asked('writer')).toHaveLength(2);

    sample.write({ contestants: [writer({ baseUrl, system: 'Be brief.' })] });
    expect((await sample.run(2)).stderr).toMatch(refusal);
    const { calls, report } = await runByApi(sample, { replace: true });
    expect([calls.made, (await report('rank')).counts.votes]).toEqual([3, 2]);
  });

  test('is not credited with stored responses from a file, unless its config gives that file', async () => {
    const sample = suite.arena({ cases: 1 }, writes);
    const { write, settings } = sample;
    const { responses } = settings;
    await runByApi(sample);
    write({ contestants: [writer()], responses: undefined });
    expect((await sample.run(2)).stderr).toMatch(/"birch" came from a file.*new name.*--replace/);
    write({ responses });
    await runByApi(sample);
    expect(asked('writer')).toEqual([]);
  });
});

describe('local commands', () => {
  const program = (name: string, body: string) => [
    process.execPath,
    suite.workspace.write(name, `const input = JSON.parse(require('fs').readFileSync(0, 'utf8'));\n${body}`),
  ];

  test('a contestant prints text, JSON or a transcript, or fails, or runs out of time', async () => {
    const command = program(
      'agent.cjs',
      `if (require('fs').existsSync('mended')) return console.log('Mended.');
       if (input.case === 'q0') console.log('A kiwi for: ' + input.prompt.slice(0, 10) + process.argv[2]);
       if (input.case === 'q1') console.log('{"city": "Lima"}');
       if (input.case === 'q2') console.log(JSON.stringify({ messages: [{ role: 'assistant', content: 'Done.' }], cost: 0.25 }));
       if (input.case === 'q3') { console.error('Out of fruit.'); process.exit(3); }
       if (input.case === 'q4') setInterval(() => {}, 1000);`,
    );
    const within = (timeoutSeconds: number, onlyCases?: string[]) => ({
      contestants: [{ name: 'birch', command: [...command, ' $HOME; `id`'], timeoutSeconds, concurrency: 5 }],
      onlyCases,
    });
    const { run, write, arena } = suite.arena({ contestants: ['ash'] });
    // Only the case that never ends gets a short limit, which a busy machine might not keep for the others.
    write(within(60, ['q0', 'q1', 'q2', 'q3']));
    expect((await run(4)).commands).toMatchObject({ run: 4, failed: 1 });
    write(within(1, ['q4']));
    expect((await run(4)).commands).toMatchObject({ run: 1, failed: 1 });
    expect((await suite.server.api(`arenas/${arena}/reports/rank`)).body.counts.battles).toBe(5);
    expect(await responsesOf(arena)).toMatchObject([
      { status: 'ok', response: 'A kiwi for: Question 0 $HOME; `id`' },
      { status: 'ok', response: '{"city": "Lima"}' },
      { status: 'ok', messages: [{ content: 'Done.' }], cost: 0.25 },
      { status: 'error', response: expect.stringContaining('Out of fruit.') },
      { status: 'timeout' },
    ]);

    suite.workspace.write('mended', '');
    write(within(60));
    expect((await run()).commands).toMatchObject({ run: 2, failed: 0 });
  });

  test('a check verifies each response once, generated ones too, with partial credit', async () => {
    const command = program(
      'verify.cjs',
      `require('fs').appendFileSync('verified', '.'); if (input.response.includes('plum')) console.log('score: 0.5');`,
    );
    const config = { contestants: [writer()], checks: [{ name: 'builds', command }] };
    const { run, write } = suite.arena(
      { cases: 2, contestants: ['ash'], judges: [{ name: 'tests', rule: 'checks' }], config },
      writes,
    );
    expect(byName((await run()).rank.ratings).birch).toMatchObject({ winRate: 1, verdicts: 2 });
    await run();
    expect(suite.workspace.read('verified')).toBe('....');

    write({ checks: [] });
    expect((await run()).rank.counts.verdicts).toBe(0);
  });

  test("a new contestant's check results leave the votes on other pairs alone", async () => {
    const config = { checks: [{ name: 'builds', command: program('pass.cjs', '') }] };
    const judges = [{ name: 'tests', rule: 'checks' }];
    const { run, rows, write, arena } = suite.arena({ cases: 1, judges, config });
    await run();
    rows.responses.push({ case: 'q0', contestant: 'cedar', response: 'A pear.' });
    await suite.workspace.exits(3, ...gateOn(write(), 'birch', 'cedar'));
    expect((await suite.server.api(`arenas/${arena}/reports/rank`)).body.counts.battles).toBe(2);
  });

  test('an exported run needs no call and no check again in another arena', async () => {
    const command = program('count.cjs', `require('fs').appendFileSync('counted', '.');`);
    const config = { checks: [{ name: 'builds', command }], sweep: { settleByChecks: true } };
    const { run, rows, write, arena } = suite.arena({ cases: 2, config });
    rows.responses[0].response = rows.responses[1].response;
    rows.cases[1].checks = [{ type: 'contains', value: 'plum' }];
    write();
    expect((await run()).calls).toMatchObject({ made: 0, settled: 2 });

    for (const table of ['responses', 'votes']) {
      const exported = await transfersWith(() => suite.server).call(
        `arenas/${arena}/exports/${table}?format=csv`,
      );
      suite.workspace.write(`${table}.csv`, await exported.text());
    }
    write({ arena: `${arena}-copy`, responses: 'responses.csv', votes: 'votes.csv' });
    expect((await run()).calls).toMatchObject({ planned: 0, made: 0 });
    expect(suite.workspace.read('counted')).toBe('....');
  });

  describe('at Ctrl-C', () => {
    /** Interrupts a run while its first command waits for the file `NAME.go`. */
    async function interrupt(name: string, configWith: (command: string[]) => object) {
      const command = program(
        `${name}.cjs`,
        `const fs = require('fs');
         const server = require('net').createServer();
         server.listen(0, '127.0.0.1', () => fs.appendFileSync('${name}.ports', server.address().port + ' '));
         setInterval(() => fs.existsSync('${name}.go') && (console.log('A kiwi.'), process.exit()), 20);
         setTimeout(() => process.exit(1), 60000);`,
      );
      const sample = suite.arena({ cases: 2, contestants: ['ash'], judges: [], config: configWith(command) });
      const running = suite.workspace.start('run', sample.path);
      const file = `${name}.ports`;
      await until(
        'it has begun',
        () => existsSync(join(suite.workspace.folder, file)) && suite.workspace.read(file),
      );
      running.child.kill('SIGINT');
      await until('the run is stopping', () => running.output.stderr.includes('Stopping'));
      const ports = () => suite.workspace.read(file).trim().split(' ').map(Number);
      return { ...sample, ...running, ports };
    }
    const asContestant = (command: string[]) => ({ contestants: [{ name: 'birch', command }] });

    test('a running contestant ends and is stored, and no other starts', async () => {
      const { arena, ended, ports } = await interrupt('slow', asContestant);
      suite.workspace.write('slow.go', '');
      expect((await ended).status).toBe(4);
      expect(await responsesOf(arena)).toMatchObject([{ status: 'ok', response: 'A kiwi.' }]);
      expect(ports()).toHaveLength(1);
    });

    test('a running check ends and is stored, and the next run does the rest', async () => {
      const { ended, ports, run } = await interrupt('checking', (command) => ({
        checks: ['builds', 'passes'].map((name) => ({ name, command })),
      }));
      suite.workspace.write('checking.go', '');
      expect((await ended).status).toBe(4);
      expect(ports().length).toBeLessThanOrEqual(2);
      await run();
      expect(ports()).toHaveLength(4);
    });

    test('a second one ends the running commands too', async () => {
      const { stop, ports } = await interrupt('endless', asContestant);
      // An orphan that nobody reaps keeps its pid, but not its connections.
      const connection = connect(ports()[0], '127.0.0.1').resume();
      await once(connection, 'connect');
      connection.on('error', () => undefined);
      // A signal within 300 ms of the first is taken for its echo.
      await sleep(400);
      expect((await stop('SIGINT')).status).toBe(4);
      await until('its command has ended', () => connection.closed, 30_000);
    });
  });

  test('a program that is not there is bad input', async () => {
    const { run } = suite.arena({
      contestants: ['ash'],
      config: { contestants: [{ name: 'birch', command: ['./no-such-agent'] }] },
    });
    expect((await run(2)).stderr).toMatch(/Cannot start ".\/no-such-agent"/);
  });

  test('the API takes no command', async () => {
    const { status, body } = await fetch(`${suite.server.url}/api/arenas/any/imports`, {
      method: 'POST',
      headers: { authorization: `Bearer ${suite.server.token}`, 'content-type': 'application/x-ndjson' },
      body: `${JSON.stringify({ setup: { contestants: [{ name: 'x', command: ['true'] }] } })}\n{"end":true}\n`,
    }).then(async (response) => ({ status: response.status, body: await response.json() }));
    expect([status, body.message]).toEqual([400, expect.stringContaining('command')]);
  });
});
