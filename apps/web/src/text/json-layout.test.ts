import { layOutJson } from './json-layout';

test('JSON is indented, and keeps every digit, escape and repeated key', () => {
  expect(layOutJson('{"id":12345678901234567891,"id":[1.50, {}],"s":"a, \\"{b}\\": \\u00e9"}')).toBe(
    '{\n  "id": 12345678901234567891,\n  "id": [\n    1.50,\n    {}\n  ],\n  "s": "a, \\"{b}\\": \\u00e9"\n}',
  );
});

test.each(['[1, 2', '{not: json}', '12.0', ''])('%j is left alone', (text) => {
  expect(layOutJson(text)).toBe(text);
});
