import type { StatedVote } from './reviewed-battles.repository';
import { toOpinions } from './statement.mapper';

const NOTE = 'A scored 1 and B scored 0.';

function shownWith(first: string, changes: Partial<StatedVote> = {}) {
  const vote: StatedVote = {
    ...{ id: 1, voter: 'score', kind: 'judge', modelA: 'ash', winner: 'model_a' },
    ...{ orderKnown: false, justification: NOTE, settledBy: 'score', ...changes },
  };
  return toOpinions([vote], { first, maskNote: (note) => note, revealsContestant: () => false })[0];
}

test("a rule's note is about the sides as shown, and has no mark that tells who is first", () => {
  expect(shownWith('ash')).toMatchObject({ choice: 'A', note: NOTE, noteOrder: 'same' });
  expect(shownWith('birch')).toMatchObject({
    choice: 'B',
    note: 'A scored 0 and B scored 1.',
    noteOrder: 'same',
  });
});

test.each([{ settledBy: null }, { justification: 'A wins.' }])(
  'a note with %j stays as written',
  (changes) => {
    for (const first of ['ash', 'birch'])
      expect(shownWith(first, changes)).toMatchObject({
        note: changes.justification ?? NOTE,
        noteOrder: 'unknown',
      });
  },
);
