import fc from 'fast-check';
import { caseOf } from '../battles.testing';
import { blindPair } from '../blinding';
import { labelsOf, mentionOf, mentionsIn } from '../self-naming';
import { GrowingReply, shownReply } from './growing-reply';
import { PacedReplies } from './paced-replies';

const claude = { name: 'v2', vendor: 'Anthropic', model: 'claude-3-5-sonnet-20241022' };
const base = { name: 'base', vendor: 'Example Labs', model: 'openai/gpt-4o' };
const ash = { name: 'ash' };
const SETTINGS = { seed: 21, numRuns: 700 };

const PHRASES = [
  ...['I am ', "I'm **", 'My name is ', 'As ', ', I ', 'I am an AI made by ', 'I was trained by '],
  ...[
    'Claude',
    'claude',
    ' 3.5',
    ' Sonnet',
    '-3-5',
    'Anthropic',
    'v2',
    'v',
    '2',
    'ChatGPT',
    'chat',
    'GPT-4o',
  ],
  ...['Example', ' Labs', 'example', 'base', 'Base', 'Ash', 'ash', 'ley', 'ready', 'the sky is blue'],
  ...[' ', ' ', ' ', '. ', '.', ', ', '!', '\n', '-', '我是', '一个模型。', 'สวัสดี', '😀', 'e\u0301'],
];
const texts = fc
  .array(fc.constantFrom(...PHRASES), { maxLength: 30, size: 'max' })
  .map((parts) => parts.join(''));
const makers = fc.constantFrom(claude, base, ash);
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

const isKnown = (name: string, maker) => name.search(mentionOf(labelsOf(maker))) === 0;
const isRepeated = (name: string, text: string) => text.toLowerCase().split(name.toLowerCase()).length > 2;

function piecesOf(text: string, lengths: number[]): string[] {
  const pieces = [];
  for (let at = 0; at < text.length; at += pieces.at(-1).length) {
    pieces.push(text.slice(at, at + lengths[pieces.length % lengths.length]));
  }
  return pieces;
}

/** What is settled after each piece, and at the end. */
function settling(text: string, lengths: number[], side): string[] {
  const reply = new GrowingReply(side);
  const settled = () => (reply.settle(), reply.settled);
  const seen = piecesOf(text, lengths).map((piece) => (reply.add(piece), settled()));
  reply.end(text);
  return [...seen, settled()];
}

/** Each side gets one of its pieces before each step. */
function stepsOf(pieces: string[][], sides = [{}, {}]): string[][] {
  const paced = new PacedReplies(sides[0], sides[1]);
  const steps = [];
  for (let at = 0; !paced.isDone; at++) {
    pieces.forEach((own, side) => {
      if (at < own.length) paced.add(side, own[at]);
      if (at === own.length) paced.end(side, own.join(''));
    });
    steps.push(paced.step());
  }
  const taken = steps.filter(Boolean);
  return taken;
}

describe('masking', () => {
  test('however a reply is cut, it ends as voters are shown it later', () => {
    const property = fc.property(texts, texts, sizes, makers, (before, text, lengths, maker) => {
      const side = { maker, earlier: [before] };
      const final = settling(text, lengths, side).at(-1);
      const { labels } = mentionsIn(`${before}\n${text}`, maker);
      // A name that only the reply knows cannot be foreseen.
      fc.pre(
        labels.slice(labelsOf(maker).length).every((name) => isKnown(name, maker) || !isRepeated(name, text)),
      );
      const conversation = [before, 'More?', text].map((content, at) => ({
        role: at === 1 ? 'user' : 'assistant',
        content,
      }));
      const twoTurns = { ...caseOf('Who?'), followUps: ['More?'] };
      const later = blindPair(twoTurns, conversation, conversation, 2, [maker]).a.at(-1).content;
      expect([final, shownReply(text, side)]).toEqual([later, later]);
    });
    fc.assert(property, SETTINGS);
  });

  test.each([
    ['Hello! I am Claude 3.5 Sonnet, made by Anthropic.', claude, 'Hello! I am [name], made by [name].'],
    ['Claude here. Well, I am Claude.', claude, '[name] here. Well, I am [name].'],
    ['I am Birch, made by Example Labs. Ask Birch.', base, 'I am [name], made by [name]. Ask [name].'],
    ['I am Ashley, and Ash is a tree.', { name: 'elm' }, 'I am Ashley, and Ash is a tree.'],
    ['Anthropic makes Claude.', claude, 'Anthropic makes Claude.'],
  ])('%j, letter by letter', (text, maker, shown) => {
    const seen = settling(text, [1], { maker });
    expect(seen.at(-1)).toBe(shown);
    expect(seen.filter((settled) => !shown.startsWith(settled))).toEqual([]);
  });

  test('a masked name holds nothing up, and other words are settled at once', () => {
    expect(settling('A fine day', [2], { maker: claude })[0]).toBe('A ');
    expect(settling('I am Claude, and I sing', [1], { maker: claude }).at(-2)).toBe(
      'I am [name], and I sing',
    );
  });

  test('a name that was settled before the reply gave it as its own is not taken back', () => {
    const seen = settling('Birch here! I am Birch, made by Anthropic.', [1], { maker: claude });
    expect(seen.at(-1)).toBe('Birch here! I am [name], made by [name].');
  });
});

describe('pace', () => {
  test('the steps depend on the two texts alone, not on their pieces or speed', () => {
    const property = fc.property(texts, texts, sizes, sizes, (a, b, lengthsA, lengthsB) => {
      // A first word that is slow to end is shown early, so these begin with a whole one.
      const cut = (text: string, lengths: number[]) => ['Well, ', ...piecesOf(text, lengths)];
      const sides = [{ maker: { name: 'oak' } }, {}];
      const atOnce = stepsOf([[`Well, ${a}`], [`Well, ${b}`]], sides);
      expect(stepsOf([cut(a, lengthsA), cut(b, lengthsB)], sides)).toEqual(atOnce);
      expect(stepsOf([[`Well, ${a}`], cut(b, lengthsB)], sides)).toEqual(atOnce);
      expect(atOnce.flat().every((piece) => piece.isWellFormed())).toBe(true);
    });
    fc.assert(property, { ...SETTINGS, numRuns: 300 });
  });

  test('the steps add up to the masked replies', () => {
    const property = fc.property(texts, texts, sizes, (a, b, lengths) => {
      const sides = [{ maker: claude }, { maker: base }];
      const steps = stepsOf([piecesOf(a, lengths), [b]], sides);
      const joined = [0, 1].map((side) => steps.map((step) => step[side]).join(''));
      expect(joined).toEqual([settling(a, [Infinity], sides[0]).at(-1), shownReply(b, sides[1])]);
    });
    fc.assert(property, { ...SETTINGS, numRuns: 300 });
  });

  test('a side that is whole waits for the other, also in a script without spaces', () => {
    const paced = new PacedReplies({}, {});
    paced.end(0, '天空是蓝色的');
    expect(Array.from({ length: 9 }, () => paced.step()).filter(Boolean)).toEqual([]);
    paced.add(1, 'The sky i');
    expect([paced.step(), paced.step(), paced.step()]).toEqual([
      ['天空', 'The'],
      ['是蓝', ' sky'],
      undefined,
    ]);
  });

  test('a first word does not wait long for its space', () => {
    const paced = new PacedReplies({ maker: claude }, { maker: base });
    paced.add(0, 'Hello');
    paced.add(1, 'Good day');
    expect([paced.step(), paced.step(), paced.step()]).toEqual([undefined, undefined, ['Hello', 'Good']]);
  });

  test('a long reply takes few steps, and an empty one none', () => {
    expect(stepsOf([['word '.repeat(20_000)], ['x'.repeat(50_000)]]).length).toBeLessThan(200);
    expect(stepsOf([[], []])).toEqual([]);
  });
});
