import { strFromU8, unzipSync } from 'fflate';
import { parse } from 'yaml';
import { verdict } from '../kit/loopback-provider';
import { gateOn } from '../kit/sample-arena';
import { cheapSweepSuite } from '../kit/sweep-suite';

const suite = cheapSweepSuite();
const gate = (status: number, path: string, ...flags: string[]) =>
  suite.workspace.exits(status, ...gateOn(path), ...flags);

test("a filter that fits only cases outside the gate's run is refused before any call", async () => {
  const { rows, write, run } = suite.arena({ cases: 4 });
  ['kept', 'kept', 'other', 'dropped'].forEach((category, at) => Object.assign(rows.cases[at], { category }));
  write({ judges: [{ name: 'longer', rule: 'longer' }] });
  await run();
  rows.cases.pop();
  rows.responses.splice(-2);
  const path = write({ judges: [{ name: 'owl', ...suite.provider.endpoint() }], onlyCases: ['q0', 'q1'] });

  expect((await gate(2, path, '--category', 'dropped')).stderr).toMatch(/no category "dropped"|no-such-case/);
  expect((await gate(2, path, '--category', 'other')).stderr).toContain('no-such-case');
  expect(suite.provider.requests).toEqual([]);
  await gate(0, path, '--category', 'kept', '--dry-run');
});

test("a downloaded config, a new sweep and a resumed one have a gate's whole budget, not what was left for its last round", async () => {
  let calls = 0;
  const { arena, path } = suite.arena({ cases: 120, config: { sweep: { maxCalls: 900 } } }, () =>
    verdict(['A', 'B', 'tie'][calls++ % 3]),
  );
  await gate(3, path);
  const { url, token, api } = suite.server;
  expect((await api(`arenas/${arena}/sweeps/latest`)).body.options.maxCalls).toBeLessThan(900);

  const zip = await fetch(`${url}/api/arenas/${arena}/config`, {
    headers: { authorization: `Bearer ${token}` },
  });
  const config = parse(strFromU8(unzipSync(new Uint8Array(await zip.arrayBuffer()))['tiebreak.yaml']));
  expect(config.sweep.maxCalls).toBe(900);
  expect((await api(`arenas/${arena}/setup`)).body.sweepOptions.maxCalls).toBe(900);
  expect((await api(`arenas/${arena}/sweeps/latest/resume`, {})).body.options.maxCalls).toBe(900);
});
