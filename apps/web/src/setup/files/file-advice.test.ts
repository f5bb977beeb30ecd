import { adviceIn } from './file-advice';

test.each([
  ['it lacks case. Name it, as in --map case=COLUMN.', 'it lacks case.', ['map']],
  [
    'a.csv, line 2: stored. Or pass --replace.\nNothing was stored.',
    'a.csv, line 2: stored.\nNothing was stored.',
    ['replace'],
  ],
  ['the case "--label" is empty. Fill it.', 'the case "--label" is empty. Fill it.', []],
])('%j offers controls in place of flags', (message, finding, actions) => {
  expect(adviceIn(message)).toEqual({ finding, actions });
});
