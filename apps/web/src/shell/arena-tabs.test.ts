import { tabAt, tabsOf } from './arena-tabs';

test('a rater has only voting, and a viewer only what is read', () => {
  expect(tabsOf('rater').map(({ label }) => label)).toEqual(['Vote']);
  expect(tabsOf('viewer').map(({ label }) => label)).toEqual(['Results', 'Battles', 'Runs', 'Method']);
});

test.each([
  ['results/judges', 'Results'],
  ['results/judges/calibrate', 'Calibrate'],
  ['setup/chats/', 'Chats'],
  ['setup/judges', 'Setup'],
  ['vote/chat/1', 'Vote'],
  ['voters', undefined],
  ['', undefined],
])('%s is under %s', (path, label) => expect(tabAt(path)?.label).toBe(label));
