import { parse } from 'yaml';
import { httpError } from '../kit/loopback-provider';
import { byName } from '../kit/sample-arena';
import { CHEAPER_STORE, describeOnBothStores } from '../kit/stores';
import { sweepSuite } from '../kit/sweep-suite';
import { transfersWith } from '../kit/transfers';
import { createWorkspace } from '../kit/workspace';
import { configRunner } from '../runs/config-runner';
import { casesIn, curable, labelledArena } from './labelled-arena';

describeOnBothStores('calibrating', (store) => {
  const suite = sweepSuite(store, { oneWorker: true });
  const { runSample } = configRunner(() => suite.server);
  const { fill, upload } = transfersWith(() => suite.server);

  test('pays only for open labelled battles, changes no ranking, and adopts at no cost', async () => {
    const { workspace, provider, server } = suite;
    const { arena, path, write, run, cured } = labelledArena(workspace, provider);
    const calibrate = (...flags: string[]) => workspace.json('calibrate', '--config', path, ...flags);
    const get = async (route: string) => (await server.api(`arenas/${arena}/${route}`)).body;
    const judgeVotes = async () =>
      (await get('reports/agree')).judges.map(({ judge, votes }) => [judge, votes]);
    write({ candidates: [cured] });

    const estimate = await calibrate('--dry-run');
    expect((await get('setup')).code).toBe('unknown-arena');
    const open = await calibrate();
    const { cases } = open.counts;
    expect([estimate.calls.toMake, provider.requests.length, cases + open.holdout.cases]).toEqual([
      4 * cases,
      4 * cases,
      24,
    ]);
    expect(open.judges).toMatchObject([
      { judge: 'cured', agreement: { share: 1 }, difference: null },
      { judge: 'owl' },
    ]);
    expect(open.judges[0].costPer1000Verdicts).toBeCloseTo((1000 * open.calls.cost) / 2 / cases, -1);
    expect(open.comparison.fixed.map((battle) => battle.case).sort()).toEqual(
      [...casesIn(provider.requests)].filter((key) => Number(key.slice(1)) % 2).sort(),
    );
    expect([(await get('setup')).judges, await judgeVotes()]).toEqual([[], []]);
    expect((await server.api(`arenas/${arena}/calibration?part=holdout`)).body.code).toBe('holdout-sealed');

    const sealed = await calibrate('--open-holdout', '--judge', 'cured', '--adopt', 'cured', '--as', 'owl');
    expect(provider.requests).toHaveLength(2 * cases + 48);
    expect(sealed.holdout.openings).toMatchObject([{ kind: 'opened', candidates: [open.judges[0].id] }]);
    expect(sealed.adopted).toMatchObject({ joinedVotes: 48, rest: { toMake: 12 }, isInConfig: false });
    expect(await judgeVotes()).toEqual([['owl', 48]]);
    await workspace.exits(0, 'undo', '--arena', arena);
    expect([(await get('setup')).judges, await judgeVotes()]).toEqual([[], []]);

    write({ judges: parse(sealed.adopted.yaml) });
    expect((await run()).calls.made).toBe(12);
    const { id } = (await get('battles/one?case=q0&contestant=ash&contestant=birch')).verdicts.find(
      ({ kind }) => kind === 'judge',
    ).votes[0];
    expect(await get(`battles/prompts/${id}`)).toMatchObject({ matches: true });
    expect((await get('method')).setup.judges).toMatchObject([{ name: 'owl', rubric: { name: 'green' } }]);
  });

  // The rest does not depend on the store.
  if (store !== CHEAPER_STORE) return;

  test("compares a judge's revisions for free, and leaves its rankings alone while a config tries another", async () => {
    const { workspace, provider, server } = suite;
    const sample = labelledArena(workspace, provider);
    const { arena, path, write, cured } = sample;
    await runSample(sample);
    await fill(arena, sample.labels);
    const { body: rank } = await server.api(`arenas/${arena}/reports/rank`);
    write({ rubric: cured.rubric });
    const tried = await workspace.json('calibrate', '--config', path, '--holdout', '0');
    expect(provider.requests).toHaveLength(60 + 48);
    expect(tried.judges).toMatchObject([
      { judge: 'owl', origin: 'tried' },
      { origin: 'present', agreement: { agree: 12 } },
    ]);
    expect((await server.api(`arenas/${arena}/reports/rank`)).body.ratings).toEqual(rank.ratings);

    expect((await runSample(sample)).calls.made).toBe(12);
    const { stdout } = await workspace.exits(
      0,
      'calibrate',
      '--arena',
      arena,
      '--candidate',
      tried.judges[1].id,
      '--limit',
      '1',
    );
    expect(stdout).toMatch(/earlier revision/);
    expect(stdout).toMatch(/rater-1 chose birch \(A was ash\): Green inside, note \d+/);
    expect(stdout).toMatch(/changed its share to 50%/);
    expect(provider.requests).toHaveLength(120);
  });

  test('stops at its budget, retries failures, and follows renamed, replaced, hidden and deleted records', async () => {
    const { workspace, provider, server } = suite;
    const { arena, path, rows, write, labels } = labelledArena(workspace, provider);
    Object.assign(rows.cases[1], { hidden: true });
    const byJudge = { ...labels[0], voter: 'imported', kind: 'judge' };
    write({ votes: workspace.writeLines('mixed.jsonl', [...labels, byJudge]) });
    const flags = ['calibrate', '--config', path, '--holdout', '0', '--json'];
    const api = async (route: string, body?: object) =>
      (await server.api(`arenas/${arena}/${route}`, body)).body;

    const short = JSON.parse(
      (await workspace.exits(4, ...flags, '--max-calls', '7', '--adopt', 'owl')).stdout,
    );
    expect([short.counts.battles <= 3, short.adopted, provider.requests.length]).toEqual([true, null, 7]);
    const unasked = ['q20', 'q21', 'q22', 'q23', 'q19'].find((key) => !casesIn(provider.requests).has(key));
    provider.script = (request) =>
      casesIn([request]).has(unasked) ? httpError(400, 'No.') : curable(request);
    expect(JSON.parse((await workspace.exits(0, ...flags)).stdout).judges).toMatchObject([
      { judge: 'owl', failed: 1 },
    ]);
    provider.script = curable;
    expect(JSON.parse((await workspace.exits(0, ...flags)).stdout).calls.made).toBe(2);

    const { battles } = await api('calibration/battles?limit=50');
    const { q1: hidden, q3: shown } = byName(battles, 'case');
    expect(JSON.stringify(hidden)).not.toMatch(/Question|Green|Scripted/);
    expect(JSON.stringify(shown)).toMatch(/Question 3.*Green inside, note 3.*Scripted/);

    await api('renames', { kind: 'contestant', from: 'ash', to: 'yew' });
    expect((await api('calibration')).report.judges[0].agreement).toMatchObject({ agree: 12, total: 24 });
    const rewritten = [{ case: 'q2', contestant: 'yew', response: 'Have a fig, number 2.' }];
    const relabelled = [{ ...labels[2], model_a: 'yew', voter: 'rater-2' }];
    const replaced = await upload(arena, JSON.stringify([...rewritten, ...relabelled]), '&replace=true');
    expect(replaced.at(-1)).toHaveProperty('result');
    await api('deletions', { kind: 'case', name: 'q4', confirm: 'q4' });
    expect(await api('calibration')).toMatchObject({
      report: { counts: { battles: 22, labelledBattles: 23 } },
      candidates: [{ missing: 1 }],
    });
    expect((await api('calibration/adoptions', { candidate: 'owl' })).joinedVotes).toBe(44);
  });

  test("takes only the people's votes from a mixed file, and a run then adds the rest once", async () => {
    const { workspace, provider, server } = suite;
    const { arena, path, write, run, labels } = labelledArena(workspace, provider);
    const mixed = labels.slice(0, 8).flatMap((label) => [
      { ...label, voter: 'imported', kind: 'judge' },
      { ...label, voter: undefined },
      { ...label, voter: undefined, kind: 'judge' },
    ]);
    write({
      votes: workspace.writeLines('anonymous.jsonl', mixed),
      judges: [{ name: 'long', rule: 'longer' }],
    });
    const counts = async () => {
      const { verdicts } = (
        await server.api(`arenas/${arena}/battles/one?case=q0&contestant=ash&contestant=birch`)
      ).body;
      return verdicts.flatMap(({ kind, votes }) => votes.map(() => kind)).sort();
    };
    const calibrate = () => workspace.json('calibrate', '--config', path);
    await calibrate();
    expect(await counts()).toEqual(['human']);
    for (const command of [calibrate, run, calibrate, run]) await command();
    expect(await counts()).toEqual(['human', 'judge', 'judge', 'judge']);
  });

  test('stores no new label in a dry run or a pull request', async () => {
    const { workspace, provider, server } = suite;
    const { arena, path, write, labels } = labelledArena(workspace, provider);
    const flags = ['calibrate', '--config', path, '--holdout', '0', '--json'];
    const calibrate = async (env: Record<string, string>, ...more: string[]) => {
      Object.assign(workspace.env, env);
      const { ended } = workspace.start(...flags, ...more);
      delete workspace.env.GITHUB_HEAD_REF;
      const { stdout, stderr } = await ended;
      return stdout ? JSON.parse(stdout) : stderr;
    };
    const inPullRequest = { GITHUB_HEAD_REF: 'stricter' };
    expect(await calibrate(inPullRequest)).toMatch(/imports nothing, and there is no arena/);
    await calibrate({});
    const more = [...labels, { ...labels[0], case: 'q29' }];
    write({ votes: workspace.writeLines('more.jsonl', more) });

    expect((await calibrate({}, '--dry-run')).calls.toMake).toBe(2);
    const { counts, warnings } = await calibrate(inPullRequest);
    expect([counts.battles, warnings[0].message]).toEqual([
      24,
      expect.stringContaining('left out: 1 label.'),
    ]);
    expect(await calibrate(inPullRequest, '--adopt', 'owl')).toMatch(/Use --adopt on the main line/);
    expect((await server.api(`arenas/${arena}/calibration`)).body.report.counts.labelledBattles).toBe(24);
    expect((await calibrate(inPullRequest, '--no-branch')).counts.battles).toBe(25);
  });

  test('keeps the record of openings through a backup, and for plain files in the data folder', async () => {
    const { workspace, provider } = suite;
    const { arena, labels } = labelledArena(workspace, provider);
    const rows = [...labels, ...labels.map((label) => ({ ...label, voter: 'owl', kind: 'judge' }))];
    await fill(arena, rows);
    const opened = await workspace.json('calibrate', '--arena', arena, '--open-holdout');
    await workspace.exits(0, 'backup', '--out', 'backup.gz');

    const fresh = await createWorkspace(CHEAPER_STORE);
    try {
      const own = fresh.writeLines('all.jsonl', rows);
      const ofFiles = await fresh.json('calibrate', own, '--open-holdout');
      expect([ofFiles.counts, ofFiles.judges]).toEqual([opened.counts, opened.judges]);
      const kinds = (await fresh.json('calibrate', own, '--holdout', '0')).holdout.openings.map(
        ({ kind }) => kind,
      );
      expect(kinds).toEqual(['opened', 'changed']);
      await fresh.exits(0, 'restore', `${workspace.folder}/backup.gz`);
      expect((await fresh.json('calibrate', '--arena', arena)).holdout).toEqual(opened.holdout);
    } finally {
      await fresh.close();
    }
  });
});
