import { caseEvidenceSchema } from '@tiebreak/contracts';
import { evidenceToExport } from '../index';
import { range, times, vote } from '../votes.testing';
import { answers, crashesIf, gate, gateTable, votesOf } from './gate.testing';

const carriers = (votes, { facts = {}, ...arena }) =>
  evidenceToExport(gateTable(votes, arena), facts, false).flatMap(({ evidence, ...ofCase }) =>
    evidence.map((cell) => {
      const written = caseEvidenceSchema.parse(JSON.parse(JSON.stringify({ ...cell, noVote: true })));
      return vote('v1', 'v2', 'error', { ...ofCase, evidence: written });
    }),
  );
const WINS = votesOf('+'.repeat(50), { revision: 'r1' });
const sequence = (finished) => ({
  sequences: [{ pair: ['v1', 'v2'], cases: range(100).map(String), finished }],
});
const required = (score) => ({ checks: [{ name: 'safe', score, weight: 1, required: true }] });

test.each([
  [
    'crashes beside a sample',
    WINS,
    {
      responses: answers(
        400,
        crashesIf((id) => id >= 100),
      ),
    },
    'fail',
  ],
  [
    'a broken baseline',
    WINS,
    {
      responses: answers(
        100,
        undefined,
        crashesIf((id) => id >= 50),
      ),
    },
    'undecided',
  ],
  ['unanswered cases', WINS, { responses: answers(100, (id) => id < 50 && {}) }, 'undecided'],
  [
    'missing turns',
    WINS,
    {
      responses: answers(
        50,
        () => ({ turns: 1 }),
        () => ({ turns: 3 }),
      ),
    },
    'fail',
  ],
  [
    'missing scores',
    WINS,
    {
      responses: answers(50, undefined, () => ({ scored: true })),
      judges: [{ name: 'reward', rule: 'score' }],
    },
    'undecided',
  ],
  ['a required check', WINS, { responses: answers(50, (id) => required(Number(id > 0))) }, 'fail'],
  ['an early stop', votesOf('+-'.repeat(42) + '+'.repeat(16)), { facts: sequence(100) }, 'undecided'],
  [
    'an early stop that has not seen a category',
    WINS,
    {
      facts: sequence(50),
      cases: times(100, (id) => ({ case: `${id}`, category: id < 90 ? 'chat' : 'safety' })),
    },
    'undecided',
  ],
  [
    'failed controls',
    votesOf('='.repeat(150), { revision: 'r1' }),
    {
      responses: answers(150),
      facts: {
        controls: [{ judge: 'owl', revision: 'r1', baseline: 'v1', battles: 10, right: 2, failed: 0 }],
      },
    },
    'undecided',
  ],
])('after %s, the votes alone would pass, and the export does not', (_, votes, arena, outcome) => {
  const { gate: onArena, reason, net, low } = gate(votes, arena);
  expect([gate(votes).gate, onArena]).toEqual(['pass', outcome]);
  expect(gate([...votes, ...carriers(votes, arena)])).toMatchObject({ gate: outcome, reason, net, low });
});

test('nothing is added where the votes say it all', () => {
  expect(carriers(WINS, { responses: answers(80) })).toEqual([]);
});

test("no cell is too long for a spreadsheet, or names a hidden case's check", () => {
  const responses = times(500, (id) => ({
    case: '0',
    contestant: `m${id}`,
    trial: 1,
    status: 'ok',
    ...required(1),
  }));
  const cells = carriers([], { responses, cases: [{ case: '0', hidden: true }] }).map(
    ({ evidence }) => evidence,
  );
  expect(cells.flatMap((cell) => cell.responses ?? [])).toHaveLength(500);
  for (const cell of cells.map((one) => JSON.stringify(one)))
    expect([cell.length < 32_000, cell.includes('safe')]).toEqual([true, false]);
});
