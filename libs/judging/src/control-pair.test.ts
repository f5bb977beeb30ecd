import { caseOf } from './battles.testing';
import { controlPair, controlTexts } from './control-pair';

const talk = (...texts: string[]) =>
  texts.map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content }));
const said = (content: string) => [{ role: 'assistant', content }];
const river = {
  caseContent: { ...caseOf('Name a river'), followUps: ['How long is it?'] },
  response: talk('Name a river', 'The Nile.', 'How long is it?', 'Very.'),
};
const fruit = {
  caseContent: caseOf('Name a fruit'),
  response: talk('A fruit, please', 'I am Birch. A plum.'),
};

test("a control shows the first turn, and nothing of the other case's prompt", () => {
  expect(controlPair(river, fruit, false, { name: 'birch' })).toEqual({
    context: river.caseContent.messages,
    a: said('I am [name]. A plum.'),
    b: said('The Nile.'),
  });
  expect(controlTexts(river)).toEqual({ prompt: 'Name a river', response: 'The Nile.' });
});
