// Random changes to one arena, through the API.
import { draw } from '@tiebreak/scheduling';
import type { arenaOn } from '../kit/changing-arena';
import { until } from '../kit/until';
import { caseOf } from '../kit/voting';

type Arena = ReturnType<typeof arenaOn>;

const CONTESTANTS = ['ash', 'birch', 'cedar', 'dogwood'];
const KEYS = ['c0', 'c1', 'c2', 'c3', 'c4', 'c5'];
const JUDGES = [
  { name: 'length', rule: 'longer' },
  { name: 'points', rule: 'score' },
  { name: 'tests', rule: 'checks' },
];

export function randomSource(seed: number) {
  let drawn = 0;
  const next = () => draw(seed, 'change', String(drawn++));
  const shuffled = <Item>(items: Item[]) =>
    items
      .map((item) => [next(), item] as const)
      .sort(([x], [y]) => x - y)
      .map(([, item]) => item);
  const one = <Item>(items: Item[]) => items[Math.floor(next() * items.length)];
  return { shuffled, one, some: <Item>(items: Item[], count: number) => shuffled(items).slice(0, count) };
}

/** As the command line does, with no local work. */
export function finishRun(arena: Pick<Arena, 'done'>, id: number) {
  let done: number | undefined;
  return until('the run ends', async () => {
    const { step, result } = await arena.done(`runs/${id}/advance`, { done });
    done = step?.number;
    return result;
  });
}

/** Each may be refused, or change nothing, as a user's might. */
export function randomChanges(arena: Arena, { one, some }: ReturnType<typeof randomSource>) {
  const replace = { replace: true };
  const checks = () => [{ type: 'contains', value: one(['kiwi', 'plum']) }];
  const cases = (keys: string[]) => keys.map((key) => ({ ...caseOf(key), checks: checks() }));
  const responses = (keys: string[], contestants: string[]) =>
    keys.flatMap((key) =>
      contestants.map((contestant) => ({
        ...{ case: key, contestant, score: one([1, 2, 3]), status: one(['ok', 'ok', 'ok', 'ok', 'error']) },
        content: one(['A kiwi.', 'A ripe plum.', 'I am Acme, and like a kiwi.']),
      })),
    );
  const votes = (fields: (key: string) => object) =>
    some(KEYS, 4).map((key) => {
      const [modelA, modelB] = some(CONTESTANTS.slice(0, 3), 2);
      const winner = one(['model_a', 'model_b', 'tie']);
      return { case: key, modelA, modelB, winner, kind: 'human', ...fields(key) };
    });
  const rubric = () => ({ name: 'ours', question: one(['Which is better?', 'Which is kinder?']) });
  async function config(header: object) {
    const [keys, names] = [some(KEYS, 4), some(CONTESTANTS, 3)];
    const setup = { judges: some(JUDGES, 2), rubric: rubric() };
    const rows = { cases: cases(keys), responses: responses(keys, names) };
    await finishRun(arena, (await arena.config(rows, { setup, ...replace, ...header })).runId);
  }

  return {
    start: () =>
      arena.add(
        { cases: cases(KEYS), responses: responses(KEYS, CONTESTANTS.slice(0, 3)) },
        { setup: { judges: JUDGES.slice(0, 2) } },
      ),
    kinds: {
      responses: () => arena.add({ responses: responses(some(KEYS, 3), some(CONTESTANTS, 2)) }, replace),
      caseTexts: () => arena.add({ cases: [caseOf(one(KEYS), one(['Why?', 'How?']))] }, replace),
      labels: () =>
        arena.add(
          { cases: cases(some(KEYS, 2)).map((row) => ({ ...row, category: one(['x', 'y']) })) },
          replace,
        ),
      namedVotes: () => arena.add({ votes: votes(() => ({ voter: one(['rater-1', 'rater-2']) })) }, replace),
      anonymousVotes: () => arena.add({ votes: votes(() => ({})) }),
      restatedKinds: () => {
        const kind = one(['human', 'judge']);
        return arena.add({ votes: votes(() => ({ voter: 'rater-2', kind })) }, replace);
      },
      excludingVotes: () =>
        arena.add({ votes: votes(() => ({ voter: 'rater-3', excluded: true })) }, replace),
      exclusion: () =>
        arena.done('exclusions', { voter: 'rater-1', excluded: one([true, true, false]) }, 'PUT'),
      contestant: () =>
        arena.edit({ contestants: [{ name: one(CONTESTANTS), vendor: one(['Acme', 'Other']) }] }),
      lineage: () => arena.edit({ contestants: [{ name: 'birch', previous: one(['ash', 'cedar']) }] }),
      model: () => {
        const contestant = { name: one(CONTESTANTS), commandHash: one(['1', '2']) };
        return arena.edit({ contestants: [contestant], ...replace });
      },
      settings: () => arena.edit({ settings: { selfNaming: one(['exclude', 'mask']) } }),
      rubric: () => arena.edit({ rubric: rubric() }),
      judge: () => arena.edit({ judges: [one(JUDGES)] }),
      removal: () => arena.done(`setup/judges/${one(JUDGES).name}`, undefined, 'DELETE'),
      status: () => arena.done('status', { status: one(['open', 'closed']) }, 'PUT'),
      study: () => arena.done('study', { quota: one([5, 10]) }, 'PUT'),
      sweep: async () => finishRun(arena, (await arena.done('sweeps', {})).runId),
      config: () => config({}),
      prune: () => config({ prune: true }),
      keptVotes: () => arena.edit({ rubric: rubric(), keepHumanVotes: true }),
      retiredCase: () => arena.retire('case', one(KEYS)),
      retiredContestant: () => arena.retire('contestant', one(CONTESTANTS)),
      renamedContestant: () =>
        arena.done('renames', { kind: 'contestant', from: one(CONTESTANTS), to: 'elm' }),
      renamedJudge: () => arena.done('renames', { kind: 'judge', from: one(JUDGES).name, to: 'arbiter' }),
      branch: () => config({ branch: 'pr' }),
    },
  };
}
