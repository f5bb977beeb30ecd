import fc from 'fast-check';
import { BareWords, parseJson, standardWord, stringifyJson } from './exact-json';

test.each(['12345678901234567891', '-9007199254740993', '0.12345678901234567891', '12345678.123456789012'])(
  '%s keeps its digits',
  (number) => {
    const json = `{"a":[${number}],"b":"${number}"}`;
    expect(stringifyJson(parseJson(json))).toBe(json);
  },
);

test('any JSON that JavaScript writes comes back as it was', () => {
  fc.assert(
    fc.property(
      fc.json(),
      (json) => void expect(stringifyJson(parseJson(json))).toBe(JSON.stringify(JSON.parse(json))),
    ),
    { seed: 3, numRuns: 500 },
  );
});

test('only a bare NaN is rewritten, wherever the text is cut', () => {
  const text = String.raw`{"a": NaN, "b": "\\", "c": "say \" NaN ", "NaN": [-Infinity,NaN]}`;
  const right = String.raw`{"a": null, "b": "\\", "c": "say \" NaN ", "NaN": ["-Infinity",null]}`;
  for (let cut = 0; cut <= text.length; cut++) {
    const words = new BareWords(standardWord);
    const pieces = [text.slice(0, cut), '', text.slice(cut)].map((piece) => words.rewrite(piece, false));
    expect(pieces.join('') + words.rewrite('', true)).toBe(right);
  }
  expect(() => parseJson('{"a": "NaN", "b": NaNa}')).toThrow(SyntaxError);
});
