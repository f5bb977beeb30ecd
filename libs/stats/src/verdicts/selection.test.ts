import { agreeReport, compareReport, rankReport, VoteTableBuilder } from '../index';
import { byJudge, codesOf, named, range, response, tableOf, times, vote, wins } from '../votes.testing';

const rank = (votes, query = {}, facts = {}) => rankReport(tableOf(votes, facts), query);
const winRateOf = (report) => named(report.ratings).ash.winRate;
const messageOf = (report, code) => report.warnings.find((warning) => warning.code === code).message;

test('5 cases in both orders are 5 battles, 5 verdicts and 10 votes', () => {
  const votes = range(5).flatMap((id) => [
    wins('ash', 'birch', byJudge('owl', id)),
    vote('birch', 'ash', 'tie', byJudge('owl', id)),
  ]);
  const report = rank(votes);
  expect(report.counts).toEqual({
    votes: 10,
    failed: 0,
    verdicts: 5,
    battles: 5,
    unjudged: 0,
    cases: 5,
    groups: 5,
  });
  expect(winRateOf(report)).toBe(0.75);
});

test('anonymous rows never merge, and a soft preference keeps its value', () => {
  const report = rank(times(2, wins('ash', 'birch', { case: '1', preference: 0.7 })));
  expect([report.counts.verdicts, report.counts.battles, winRateOf(report)]).toEqual([2, 1, 0.7]);
});

test('a judge that fails where one side would lose is shown as 6 of 10 judged, by contestant', () => {
  const votes = times(10, (id) =>
    vote('ash', id < 8 ? 'birch' : 'cedar', id < 4 ? 'error' : 'model_a', byJudge('owl', id)),
  );
  const report = rank(votes);
  expect(report.summary).toContain('(6 of 10 battles judged)');
  expect(report.counts).toMatchObject({ votes: 6, failed: 4, verdicts: 6 });
  expect(report.failures.byContestant).toEqual([
    { name: 'birch', failed: 4, wanted: 8 },
    { name: 'ash', failed: 4, wanted: 10 },
  ]);
  expect(compareReport(tableOf(votes), { baseline: 'birch', candidate: 'ash' }).summary).toContain(
    '(4 of 8 battles judged)',
  );
});

test('a panel that lost two of three judges says so', () => {
  const votes = range(4).flatMap((id) =>
    ['owl', 'lark', 'wren'].map((judge, place) =>
      vote('ash', 'birch', id < 3 && place ? 'error' : 'model_a', byJudge(judge, id)),
    ),
  );
  expect(messageOf(rank(votes), 'shrunken-panel')).toBe('The panel was only 1 judge of 3 on 3 battles.');
});

test('nothing but failures gives no rating, and no votes give empty reports', () => {
  expect(rank([vote('ash', 'birch', 'error', byJudge('owl', 1))])).toMatchObject({
    ratings: [],
    counts: { failed: 1 },
  });
  const empty = tableOf([]);
  expect(rankReport(empty, { composite: true, history: true, styleControl: true }).summary).toBe(
    'There are no verdicts to rank.',
  );
  expect(agreeReport(empty).humans).toMatchObject({ alpha: null, withTies: { total: 0, share: null } });
  expect(compareReport(empty).steps).toEqual([]);
});

describe('whose verdicts count', () => {
  const votes = [
    wins('ash', 'birch', byJudge('owl', 1)),
    wins('birch', 'ash', { case: '1', voter: 'rater-1' }),
    vote('birch', 'ash', 'tie', byJudge('wordy', 1)),
  ];
  const facts = { judges: [{ name: 'wordy', rule: 'longer' }] };

  test('the judges, with the humans beside them', () => {
    const report = rank(votes, {}, facts);
    expect([winRateOf(report), winRateOf(report.humans)]).toEqual([1, 0]);
    expect(report.voters).toEqual({ kind: 'judge', judges: ['owl'], raters: 0 });
  });

  test('both, with a warning, when pooled', () => {
    const report = rank(votes, { pool: true }, facts);
    expect([winRateOf(report), report.humans]).toEqual([0.5, null]);
    expect(codesOf(report)).toEqual(expect.arrayContaining(['pooled', 'few-raters']));
  });

  test('the rule `longer` only alone or by name', () => {
    expect(rank(votes, { voter: ['*'] }, facts).voters.judges).toEqual(['owl']);
    expect(rank(votes, { voter: ['owl', 'wordy'] }, facts).voters.judges).toEqual(['owl', 'wordy']);
    expect(rank(votes.slice(1), {}, facts).voters.kind).toBe('human');
    expect(rank(votes.slice(2), {}, facts).voters.judges).toEqual(['wordy']);
  });

  test('only the current revision, unless asked', () => {
    const both = [
      wins('birch', 'ash', byJudge('owl', 1, { revision: 'old' })),
      wins('ash', 'birch', byJudge('owl', 1, { revision: 'new' })),
    ];
    const current = { judges: [{ name: 'owl', revision: 'new' }] };
    expect(rank(both, {}, current)).toMatchObject({
      voters: { judges: ['owl'] },
      excluded: { earlierRevisions: 1 },
    });
    expect(rank(both, { allRevisions: true }, current).voters.judges).toEqual(['owl@new', 'owl@old']);
    expect(winRateOf(rank(both, { allRevisions: true, voter: ['owl@old'] }, current))).toBe(0);
  });

  test('every revision, with a warning, where none is known to be current', () => {
    const both = ['old', 'new'].map((revision) => wins('ash', 'birch', byJudge('owl', 1, { revision })));
    expect(messageOf(rank(both), 'mixed-revisions')).toContain('owl@new and owl@old');
    for (const query of [{ voter: ['owl@new'] }, { allRevisions: true }])
      expect(codesOf(rank(both, query))).not.toContain('mixed-revisions');
  });

  test('not the dispute and calibration lanes', () => {
    const report = rank(['audit', 'dispute', 'calibration'].map((lane) => wins('ash', 'birch', { lane })));
    expect(report).toMatchObject({ counts: { votes: 1 }, excluded: { disputeLane: 1, calibrationLane: 1 } });
    expect(messageOf(report, 'not-random')).toContain('2 votes');
  });

  test('it takes three named raters to speak of other people', () => {
    const codesWith = (raters) =>
      codesOf(rank(times(20, (id) => wins('ash', 'birch', { voter: `r${id % raters}` }))));
    expect([2, 3].map((raters) => codesWith(raters).includes('few-raters'))).toEqual([true, false]);
  });
});

describe('filters', () => {
  const table = tableOf(
    [
      wins('ash', 'birch', { case: 'open', category: 'maths', voter: 'rater-1' }),
      wins('ash', 'birch', { case: 'open', turn: 2 }),
      wins('ash', 'cedar', { case: 'secret', category: 'ignored' }),
      wins('birch', 'ash', { case: 'open', criterion: 'tone' }),
    ],
    {
      cases: [{ case: 'secret', hidden: true, category: 'law' }],
      contestants: [
        { name: 'ash', tier: 'small' },
        { name: 'birch', tier: 'small' },
        { name: 'cedar', tier: 'large' },
      ],
    },
  );

  test.each([
    [{}, 3],
    [{ category: 'maths' }, 2],
    [{ category: 'law' }, 1],
    [{ turn: 2 }, 1],
    [{ criterion: 'tone' }, 1],
    [{ track: 'hidden' }, 1],
    [{ track: 'public' }, 2],
    [{ tier: 'small' }, 2],
    [{ voter: ['rater*'] }, 1],
    [{ kind: 'judge' }, 0],
  ])('%j keeps %i votes', (query, votes) => expect(rankReport(table, query).counts.votes).toBe(votes));

  test.each([
    [{ category: 'math' }, 'Did you mean "maths"?'],
    [{ criterion: 'style' }, 'Choose from tone.'],
    [{ tier: 'smal' }, 'Did you mean "small"?'],
    [{ voter: ['rater1'] }, 'Did you mean "rater-1"?'],
  ])('%j is refused', (query, cure) => expect(() => rankReport(table, query)).toThrow(cure));

  test('mixing tiers warns', () => {
    expect(codesOf(rankReport(table))).toContain('mixed-tiers');
    expect(codesOf(rankReport(table, { tier: 'small' }))).not.toContain('mixed-tiers');
  });
});

describe('battles with a flawed response', () => {
  const statuses = ['ok', 'refused', 'error', 'timeout'];
  const responses = statuses.flatMap((status, id) => [
    response(id, 'ash', { status, selfNaming: id === 0 }),
    response(id, 'birch'),
  ]);
  const votes = times(3, (id) => wins('ash', 'birch', byJudge('owl', id)));

  test('errors and timeouts can be left out, but a refusal is judged', () => {
    const report = rank(votes, { failedResponses: 'exclude' }, { responses });
    expect([report.counts.verdicts, winRateOf(report)]).toEqual([2, 1]);
    expect(report.excluded.failedResponses).toEqual({ battles: 2, rule: 'exclude' });
  });

  test('by default they are losses, whether or not anyone voted', () => {
    const report = rank(votes, {}, { responses });
    expect([report.counts.verdicts, winRateOf(report)]).toEqual([4, 0.5]);
    expect(messageOf(report, 'failed-responses')).toContain('counted as lost');
  });

  test('one that names its maker is counted, and can be left out', () => {
    const report = rank(
      votes,
      {},
      { responses, settings: { selfNaming: 'exclude', failedResponses: 'exclude' } },
    );
    expect([report.counts.verdicts, report.excluded.selfNaming.battles]).toEqual([1, 1]);
  });
});

test("an excluded rater's votes are counted apart, and enter no figure", () => {
  const votes = [wins('ash', 'birch', { voter: 'rater-1' }), wins('birch', 'ash', { voter: 'rater-2' })];
  const report = rankReport(new VoteTableBuilder().addRows({ votes }).excludeRater('rater-2').build());
  expect([winRateOf(report), report.excluded.excludedRaters]).toEqual([1, 1]);
  expect(codesOf(report)).toContain('excluded-raters');
});
