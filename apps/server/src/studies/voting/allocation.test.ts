import { allocate } from './allocation';

const slot = (userId: number, counted = true) => ({
  userId,
  voter: `rater-${userId}`,
  counted,
  toShare: 0,
  votes: 0,
});
const battle = (queuedId: number, free: number, rest = {}) => ({
  ...{ queuedId, place: 0, free, hadBy: [], votedElsewhere: {} },
  ...rest,
});
const leasesOf = ({ filled }) => [...filled].map(([{ userId }, queuedId]) => `${userId}:${queuedId}`);

test('a battle goes to as many raters as it wants, and to nobody twice', () => {
  const slots = [1, 1, 2, 3, 3].map((userId) => slot(userId));
  const open = [battle(10, 2, { hadBy: [2] }), battle(11, 2)];
  expect(leasesOf(allocate(slots, { open }))).toEqual(['1:10', '1:11', '2:11', '3:10']);
});

test('a rater who is left out takes no battle from the others', () => {
  expect(leasesOf(allocate([slot(1, false), slot(2)], { open: [battle(10, 1)] }))).toEqual(['1:10', '2:10']);
});

test('a vote from another lane stands for the battle, and its rater gets the next', () => {
  const open = [battle(10, 1, { votedElsewhere: { 1: 'earlier' } }), battle(11, 2)];
  const allocation = allocate([slot(1), slot(2)], { open });
  expect(leasesOf(allocation)).toEqual(['1:11', '2:11']);
  expect(allocation.moves).toEqual([{ assignmentId: 'earlier', queuedId: 10, voter: 'rater-1' }]);
});

test.each([
  [false, ['1:10', '2:11']],
  [true, ['1:10', '2:10']],
])('with extraVotes %s, two raters who ask at once for a shared battle get %j', (extraVotes, leases) => {
  const slots = [1, 2].map((userId) => ({ ...slot(userId), toShare: 1, votes: 1 }));
  const [shared, other] = [battle(10, 1, { hadBy: [3] }), battle(11, 2)];
  expect(leasesOf(allocate(slots, { open: [shared, other], shareable: [shared], extraVotes }))).toEqual(
    leases,
  );
});
