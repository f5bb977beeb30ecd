import { arenaOn, votesOn } from '../kit/changing-arena';
import { describeOnOneStore } from '../kit/stores';
import { exportedVotes, importRows, orchard, votingOf } from '../kit/voting';
import { arenaApi } from './arena-api';
import { deletionSuite } from './deletion-suite';

describeOnOneStore('deleting', (store) => {
  const { suite, traces, markedArena } = deletionSuite(store);

  test('a rater erases their votes and notes, and their account with their last arena', async () => {
    const [first, second] = [await markedArena('four'), await markedArena('five')];
    for (const arena of [first, second]) await arena.run();
    const leaver = await suite.server.join('Leaver', 'rater', [first.name, second.name]);
    const against = ({ a }) => ({ choice: a[0].content.includes('Given') ? 'A' : 'B' });
    for (const { name } of [first, second])
      await votingOf(leaver, name).vote((pair) => ({ ...against(pair), note: `Note in ${name}` }));
    const { result } = await first.gate('baseline=ash&candidate=birch&fixed=true&kind=human');
    expect(JSON.stringify(result)).toContain(leaver.voter);
    await first.call('study', { calibration: 0.1, answerKey: leaver.voter, overlap: 0 }, 'PUT');
    await first.call('exclusions', { voter: leaver.voter, excluded: true }, 'PUT');
    await first.call('snapshots', {});

    const deleted = await first.remove('rater', 'Leaver');
    expect([deleted.votes, deleted.warnings[0].code]).toEqual([4, 'account-kept']);
    expect(await traces(`Note in ${first.name}`)).toEqual([]);
    expect((await leaver.api('arenas')).body.map(({ name }) => name)).toEqual([second.name]);
    const next = votingOf(await suite.server.join('Next', 'rater', [first.name]), first.name);
    expect(await next.vote(against)).toHaveLength(4);

    await second.remove('rater', 'Leaver');
    expect([await traces('Leaver'), (await leaver.api('arenas')).status]).toEqual([[], 401]);
  });

  test('a rater needs the tag where two have one name, and finds one who came with a file', async () => {
    const { name, ask } = arenaApi(suite.server);
    const vote = { case: 'c0', modelA: 'ash', modelB: 'birch', winner: 'tie', kind: 'human' };
    const votes = ['Imported', 'Stays'].map((voter) => ({ ...vote, voter, excluded: voter === 'Imported' }));
    await importRows(suite.server, name, { ...orchard(1), votes });
    const twins = [
      await suite.server.join('Twin', 'rater', [name]),
      await suite.server.join('Twin', 'rater', [name]),
    ];
    const remove = (rater: string) => ask('deletions', { kind: 'rater', name: rater, confirm: rater });

    expect((await remove('Twin')).body.code).toBe('ambiguous-rater');
    await remove(twins[0].voter);
    expect(await Promise.all(twins.map(async ({ api }) => (await api('arenas')).status))).toEqual([401, 200]);
    await remove('Imported');
    expect((await exportedVotes(suite.server, name)).map(({ voter }) => voter)).toEqual(['Stays']);
    expect(await traces('"Imported"')).toEqual([]);
  });

  test("a rater erases the votes that were first imported as a judge's", async () => {
    const { arena, add, done, undo, changes, votes } = arenaOn(suite.server);
    const file = (kind: string) => ({
      votes: votesOn(['c0', 'c1'], { voter: 'Mistaken', kind, justification: 'Mistaken wrote this.' }),
    });
    const setup = { judges: [{ name: 'length', rule: 'longer' }] };
    await add({ ...orchard(2), votes: votesOn(['c0'], { voter: 'crow' }) }, { setup });
    await add(file('judge'));
    await arenaApi(suite.server, arena).gate('baseline=birch&candidate=ash&fixed=true');
    await done('snapshots?baseline=ash&candidate=birch', {});
    await add(file('human'), { replace: true });
    const [correction] = await changes();

    await done('deletions', { kind: 'rater', name: 'Mistaken', confirm: 'Mistaken' });
    await undo(correction.id);
    expect(await traces('Mistaken')).toEqual([]);
    expect(await votes()).toContainEqual(expect.objectContaining({ voter: 'crow' }));
  });

  test("takes the name out of files' names and snapshots' titles", async () => {
    const { arena, done, changes } = arenaOn(suite.server);
    const votes = votesOn(['c0', 'ticket-4711'], { voter: 'Jo Quill', kind: 'human' });
    await importRows(suite.server, arena, orchard(1), {}, 'ticket-47110.jsonl');
    await importRows(suite.server, arena, { votes }, {}, 'jo_quill (ticket-4711).csv');
    await done('snapshots', { name: 'Before Jo Quill saw ticket-4711' });

    for (const [kind, name] of Object.entries({ case: 'ticket-4711', rater: 'Jo Quill' }))
      await done('deletions', { kind, name, confirm: name });
    expect(await traces('([qQ]uill|ticket-4711\\b)')).toEqual([]);
    expect((await done('snapshots'))[0].name).toBe('Before (deleted) saw (deleted)');
    expect((await changes()).at(-1).summary).toContain('ticket-47110.jsonl');
  });
});
