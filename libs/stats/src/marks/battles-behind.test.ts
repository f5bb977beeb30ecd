import { agreeReport, battlesBehind, compareReport, cursorOf, netTables, rankReport } from '../index';
import { byJudge, range, response, seeded, tableOf, vote, wins } from '../votes.testing';

const NAMES = ['ash', 'birch', 'cedar', 'dune'];
const random = seeded(7);
const winner = () => ['model_a', 'model_b', 'tie'][random.below(3)];

/** Every filter has something to take away: turns, a criterion, tracks, tiers, lanes, revisions and a failure. */
const votes = range(36).flatMap((id) =>
  NAMES.flatMap((a, place) =>
    NAMES.slice(place + 1).flatMap((b) =>
      [1, 2].flatMap((turn) => {
        const rated = (voter, more = {}) => vote(a, b, winner(), { case: String(id), turn, voter, ...more });
        const judged = (voter, more = {}) => rated(voter, { kind: 'judge', revision: 'new', ...more });
        const some = (share, ...rows) => (random.uniform() < share ? rows : []);
        return [
          ...some(0.7, judged('owl'), judged('owl', { modelA: b, modelB: a })),
          ...some(0.5, judged('lark')),
          ...some(0.1, judged('owl', { revision: 'old' })),
          ...some(0.05, judged('wren', { winner: 'error' })),
          ...some(0.3, judged('lark', { criterion: 'tone' })),
          ...some(0.4, rated('rater-1')),
          ...some(0.4, rated('rater-2')),
          ...some(0.1, rated('rater-3', { lane: 'dispute' })),
        ];
      }),
    ),
  ),
);
const said = (text) => ({ role: 'assistant', content: text });
const table = tableOf(votes, {
  cases: range(36).map((id) => ({
    case: String(id),
    category: ['law', 'maths'][id % 2],
    hidden: id % 3 === 0,
  })),
  responses: range(30).flatMap((id) =>
    NAMES.map((name) =>
      response(id, name, {
        content: [
          said('x'.repeat(1 + random.below(4))),
          { role: 'user', content: '?' },
          said('x'.repeat(1 + random.below(4))),
        ],
      }),
    ),
  ),
  contestants: NAMES.map((name, place) => ({ name, tier: place < 3 ? 'small' : 'large', vendor: name })),
  judges: [{ name: 'owl', revision: 'new', vendor: 'ash' }],
});

const FILTERS = [
  {},
  { turn: 2 },
  { criterion: 'tone' },
  { track: 'hidden' },
  { tier: 'small' },
  { category: 'law' },
  { voter: ['l*', 'rater-?'] },
  { allRevisions: true },
];
const VIEWS = [...FILTERS, { kind: 'human' }, { pool: true }];

const sizeOf = ({ first, tie, second }) => first + tie + second;
const sum = (battles, count) => battles.reduce((total, { verdicts }) => total + count(verdicts), 0);
const verdictsIn = (battles) => sum(battles, ({ judge, human }) => sizeOf(judge) + sizeOf(human));
const casesIn = (battles) => new Set(battles.map((battle) => battle.case)).size;

test.each([...VIEWS, { styleControl: true }, { corrected: true }])(
  'the marks of a ranking under %j',
  (view) => {
    const behind = (mark) => battlesBehind(table, { ...view, ...mark }).battles;
    const { ratings, headToHead } = rankReport(table, { ...view, headToHead: true });
    expect(ratings.length).toBeGreaterThan(2);
    for (const { contestant, verdicts, cases } of ratings) {
      const battles = behind({ behind: 'rating', contestant: [contestant] });
      expect([verdictsIn(battles), casesIn(battles)]).toEqual([verdicts, cases]);
    }
    for (const { contestant, opponent, verdicts, won } of headToHead) {
      const record = { behind: 'record', contestant: [contestant, opponent] };
      expect(verdictsIn(behind(record))).toBe(verdicts);
      expect(
        sum(behind({ ...record, outcome: 'win' }), ({ judge, human }) => judge.first + human.first),
      ).toBe(won);
    }
  },
);

test.each(VIEWS)('the marks of a comparison under %j', (view) => {
  const report = compareReport(table, { ...view, baseline: 'ash', candidate: 'birch' });
  const behind = (mark) =>
    battlesBehind(table, { ...view, behind: 'net', contestant: ['birch', 'ash'], ...mark }).battles;
  const rows = netTables(report).flatMap(([, own]) => own);
  expect(rows.length).toBeGreaterThan(1);
  for (const { name, mark, cases } of rows) expect([name, casesIn(behind(mark))]).toEqual([name, cases]);
  if (report.basis === 'direct') expect(behind({})).toHaveLength(report.counts.battles);
});

test.each(FILTERS)('the marks of agreement under %j', (view) => {
  const behind = (mark, by?, more?) => battlesBehind(table, { ...view, behind: mark, by, ...more }).battles;
  const pairs = ({ judge, human }) => sizeOf(judge) * sizeOf(human);
  const differing = (all) =>
    pairs(all) -
    ['first', 'tie', 'second'].reduce((same, side) => same + all.judge[side] * all.human[side], 0);
  const report = agreeReport(table, view);
  for (const { judge, withTies, length, shownFirst, selfPreference, verdicts, failed } of report.judges) {
    expect(sum(behind('agreement', [judge]), pairs)).toBe(withTies.total);
    const disagreements = behind('agreement', [judge], { differing: true });
    expect(sum(disagreements, differing)).toBe(withTies.total - withTies.agree);
    expect(disagreements.every((battle) => differing(battle.verdicts) > 0)).toBe(true);
    expect(behind('length-bias', [judge])).toHaveLength(length?.total ?? 0);
    expect(casesIn(behind('self-preference', [judge]))).toBe(selfPreference?.cases ?? 0);
    expect(behind('verdicts', [judge])).toHaveLength(verdicts);
    expect(behind('verdicts', [judge], { outcome: 'failed' })).toHaveLength(failed);
    const picks = shownFirst ? shownFirst.won + shownFirst.lost : 0;
    // A battle holds one pick or two.
    expect(behind('order-bias', [judge]).length).toBeLessThanOrEqual(picks);
    expect(behind('order-bias', [judge]).length).toBeGreaterThanOrEqual(picks / 2);
  }
  for (const { voters, withTies } of report.pairs) {
    expect(behind('agreement', voters)).toHaveLength(withTies.total);
    expect(behind('agreement', voters, { differing: true })).toHaveLength(withTies.total - withTies.agree);
  }
  for (const { rater, withTies } of report.raters)
    expect(behind('agreement', [rater])).toHaveLength(withTies.total);
  const { total, agree } = report.humans.withTies;
  expect(behind('human-agreement')).toHaveLength(total);
  expect(behind('human-agreement', undefined, { differing: true })).toHaveLength(total - agree);
  const humansIn = (battles) => sum(battles, ({ human }) => sizeOf(human));
  expect(humansIn(behind('longer-agreement'))).toBe(report.longer?.withTies.total ?? 0);
  if (report.panel) expect(humansIn(behind('panel-agreement'))).toBe(report.panel.withTies.total);
  expect(behind('verdicts')).toHaveLength(report.counts.battles);
});

test('pages hold each battle once, and know the total', () => {
  const { battles: all } = battlesBehind(table, { behind: 'rating' });
  const paged = [];
  for (let after, hasMore = true; hasMore; after = cursorOf(paged.at(-1))) {
    const page = battlesBehind(table, { behind: 'rating' }, {}, { after, most: 50 });
    expect(page.total).toBe(all.length);
    paged.push(...page.battles);
    ({ hasMore } = page);
  }
  expect(paged).toEqual(all);
});

test('a forfeit stands behind a rating, though nobody voted on it', () => {
  const responses = [1, 2].flatMap((id) => [
    response(id, 'ash'),
    response(id, 'birch', id === 2 ? { status: 'error' } : {}),
  ]);
  const failing = tableOf([wins('birch', 'ash', byJudge('owl', 1))], { responses });
  const lost = (more) =>
    battlesBehind(failing, { behind: 'rating', contestant: ['birch'], outcome: 'loss', ...more });
  expect(lost({}).battles).toMatchObject([{ case: '2', contestant: ['birch', 'ash'] }]);
  expect(lost({ failedResponses: 'exclude' }).total).toBe(0);
});

test('an indirect figure rests on both sides’ battles against the opponents that they share', () => {
  const indirect = tableOf([
    ...range(4).map((id) => wins('birch', 'base', byJudge('owl', id))),
    ...range(3).map((id) => vote('ash', 'base', id === 0 ? 'model_b' : 'model_a', byJudge('owl', id))),
    wins('birch', 'other', byJudge('owl', 0)),
  ]);
  const behind = (more) => battlesBehind(indirect, { behind: 'net', contestant: ['birch', 'ash'], ...more });
  expect(behind({}).total).toBe(6);
  expect(behind({ outcome: 'win' }).battles.map(cursorOf)).toEqual([
    ['0', 'ash', 'base', 1, 1],
    ['0', 'birch', 'base', 1, 1],
  ]);
});
