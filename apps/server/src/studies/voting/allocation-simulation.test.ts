// Whole studies with the real rules, on a queue in memory that is read as the repositories read theirs.
import { studySettingsSchema } from '@tiebreak/contracts';
import { draw } from '@tiebreak/scheduling';
import { votesWantedInSet } from '../queue/fixed-set';
import { allocate } from './allocation';
import { FinishingPlan, isNearTheEnd, MAX_PLANNED_BATTLES } from './finishing-plan';
import { allowsExtraVotes, hasFewSecondVotes, sharedBattlesWanted } from './sharing';

const range = (length: number) => Array.from({ length }, (_, index) => index);

/** Which of the raters who are still at work acts next. */
const ARRIVALS: Record<string, (working: number[], step: number, random: number) => number> = {
  'one after another': (working) => working[0],
  'in turns': (working, step) => working[step % working.length],
  'at random': (working, _, random) => working[Math.floor(random * working.length)],
  'two at a time': (working, _, random) => working[Math.floor(random * Math.min(2, working.length))],
  'at very different speeds': (working, _, random) => working[Math.floor(random ** 3 * working.length)],
};

function simulate(given: object, people: number, arrival: string, seed: number, patience = Infinity) {
  const settings = studySettingsSchema.parse(given);
  const { battles: size, votesPerBattle, overlap, quota = Infinity } = settings;
  const queue = range(size ?? 400).map((queuedId) => ({
    queuedId,
    wanted: size
      ? votesWantedInSet(settings, queuedId, size)
      : Math.max(votesPerBattle, draw(seed, 'overlap', queuedId) < overlap ? 2 : 1),
    hadBy: [] as number[],
    voters: [] as number[],
  }));
  type Battle = (typeof queue)[number];
  const raters = range(people).map(() => ({ held: [] as Battle[], voted: [] as Battle[] }));
  const freeOf = ({ wanted, hadBy }: Battle) => wanted - hadBy.length;
  const asRead = (list: Battle[]) =>
    list.map((one) => ({ ...one, place: 0, free: freeOf(one), votedElsewhere: {} }));
  const fewestFirst = (list: Battle[]) => list.toSorted((x, y) => x.hadBy.length - y.hadBy.length);

  function offerTo(userId: number, slots: number) {
    const open = queue.filter((one) => freeOf(one) > 0);
    const present = raters
      .map(({ held, voted }, id) => ({ userId: id, left: quota - held.length - voted.length }))
      .filter((one) => one.left > 0 && (one.left < quota || one.userId === userId));
    const plan =
      size && quota < Infinity && isNearTheEnd(asRead(open))
        ? new FinishingPlan(asRead(open), present, quota)
        : undefined;
    const first = (list: Battle[]) =>
      asRead(
        list.filter(({ hadBy }) => !hadBy.includes(userId)).slice(0, plan ? MAX_PLANNED_BATTLES : slots),
      );
    const shareable = [
      ...first(open.filter(({ voters }) => voters.length > 0)),
      ...first(hasFewSecondVotes(settings) ? open.filter(({ hadBy }) => hadBy.length > 0) : []),
      ...first(
        allowsExtraVotes(settings) ? fewestFirst(queue.filter(({ voters }) => voters.length > 0)) : [],
      ),
    ];
    return {
      open: first(size ? fewestFirst(open) : open),
      shareable,
      extraVotes: allowsExtraVotes(settings),
      plan,
    };
  }

  const sharedBy = (userId: number, list: Battle[], by: 'hadBy' | 'voters') =>
    list.filter((one) => one[by].some((other) => other !== userId)).length;

  function topUp(userId: number) {
    const { held, voted } = raters[userId];
    const shared = sharedBy(userId, [...held, ...voted], hasFewSecondVotes(settings) ? 'hadBy' : 'voters');
    const slots = range(Math.min(3, quota - voted.length) - held.length).map((position) => ({
      ...{ userId, voter: '', counted: true, votes: voted.length },
      toShare: sharedBattlesWanted(settings, voted.length + held.length + position + 1) - shared,
    }));
    for (const queuedId of allocate(slots, offerTo(userId, slots.length)).filled.values()) {
      queue[queuedId].hadBy.push(userId);
      held.push(queue[queuedId]);
    }
  }

  // A rater who runs out of patience leaves with the battles that they hold.
  for (let working = range(people), step = 0; working.length > 0; step++) {
    const userId = ARRIVALS[arrival](working, step, draw(seed, 'step', step));
    const { held, voted } = raters[userId];
    const battle = held.shift();
    battle?.voters.push(userId);
    if (battle) voted.push(battle);
    topUp(userId);
    if (held.length === 0 || voted.length === patience) working = working.filter((other) => other !== userId);
  }
  return {
    missing: queue.filter(({ wanted, voters }) => voters.length < wanted).length,
    leastShared: Math.min(...raters.map(({ voted }, userId) => sharedBy(userId, voted, 'voters'))),
  };
}

describe.each(Object.keys(ARRIVALS))('raters who work %s', (arrival) => {
  const seeds = range(arrival === 'one after another' || arrival === 'in turns' ? 1 : 3);

  test.each([
    [20, 3, 15, 4],
    [20, 2, 4, 10],
    [21, 3, 9, 7],
    [12, 4, 8, 6],
    [10, 3, 10, 3],
    [20, 1, 5, 5],
    [40, 1, 10, 5],
  ])(
    'finish %i battles of %i votes with quotas of %i that just suffice',
    (battles, votesPerBattle, quota, people) => {
      for (const seed of seeds) {
        const { missing, leastShared } = simulate({ battles, votesPerBattle, quota }, people, arrival, seed);
        expect([seed, missing, leastShared > 0]).toEqual([seed, 0, true]);
      }
    },
  );

  test.each([
    [{}, 4, 12, 5],
    [{}, 9, 12, 5],
    [{ quota: 6 }, 5, Infinity, 2],
    [{ votesPerBattle: 3, quota: 15 }, 4, Infinity, 5],
    [{ battles: 200, votesPerBattle: 3, quota: 15 }, 4, Infinity, 5],
    [{ battles: 200 }, 4, 12, 5],
    [{ battles: 200, votesPerBattle: 2 }, 5, 6, 1],
  ])('each share battles with others under %j', (settings, people, patience, least) => {
    for (const seed of seeds)
      expect(simulate(settings, people, arrival, seed, patience).leastShared).toBeGreaterThanOrEqual(least);
  });
});

test.each([
  [110, 4, 88, 5],
  [150, 2, 100, 3],
])(
  'raters one after another finish %i battles of %i votes, too many to plan for',
  (battles, votesPerBattle, quota, people) => {
    expect(simulate({ battles, votesPerBattle, quota }, people, 'one after another', 0).missing).toBe(0);
  },
);
