import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { keepAsWritten } from './as-written';
import { AS_TEXT, liftFormulas } from './formulas';

/** What a reader sees, with a tag around whatever is styled. */
function shown(text: string): string {
  const { markdown, formulas } = liftFormulas(text);
  const tree = fromMarkdown(markdown, { extensions: [AS_TEXT] });
  keepAsWritten(tree, markdown, formulas);
  return print(tree);
}

function print(node: Nodes): string {
  const inner = (gap: string) =>
    'children' in node ? node.children.map(print).join(gap) : 'value' in node ? node.value : '';
  if (node.type === 'break') return '\n';
  if (node.type === 'root') return inner('\n\n');
  if (node.type === 'list') return inner('\n');
  if (node.type === 'listItem') return `${node.data?.['hProperties'].dataMarker ?? '•'} ${inner('\n')}`;
  if (node.type === 'text' || node.type === 'paragraph' || node.data) return inner('');
  return `<${node.type}>${inner('')}</>`;
}

test.each([
  '5*25+3*37.5',
  'pi*r^2 and 2*pi*r',
  '2**3**2 and a**b + c**d',
  '(a+b)*(c+d)*(e)',
  'Call __init__ or _private_ on self.__dict__',
  'SELECT *, COUNT(*) FROM t',
  'Remove *.log and build/* first',
  'Use handlers[name](event) and [run](now)',
  'Match \\d+\\.\\d+ in C:\\temp\\*.txt, or \\\\server',
  'list\\[i\\] and \\[Your name\\] and \\(\\d{3}\\)',
  '&lt;b&gt; &amp; &#49; <https://example.com>',
  'Total\n=====',
  'I. Fruit\n    A. Kiwi\n\t- not a list',
  '1. one\n1. one again\n7. seven',
  '3) three\n4) four',
  '- 3x = 6\n- 2',
  '+ 40 apples',
])('%j is shown as it is', (text) => {
  expect(shown(text)).toBe(text);
});

test.each([
  'def area(r):\n    return pi*r**2\n\n# Try it\nprint(area(2))',
  'class A:\n    def __init__(self):\n        self.x = 1\n\n    def f(self):\n        pass',
  'function f($a) {\n  // $a$ twice\n  return `${a}`;\n\n  # done\n}',
  '/**\n * Adds a*b*c.\n */',
  '>>> 2 * 3\n6',
  '> 5',
  '    indented\n      further',
])('%j is shown as code', (text) => {
  expect(shown(text)).toBe(`<code>${text}</>`);
});

test.each([
  ['**Note:** it is *very* good (**5**).', '<strong>Note:</> it is <emphasis>very</> good (<strong>5</>).'],
  ['这是**重点**内容', '这是<strong>重点</>内容'],
  ['# Plan\n\n- Buy kiwi\n- Eat `it`', '<heading>Plan</>\n\n• Buy kiwi\n• Eat <inlineCode>it</>'],
  ['> Said **once**\n> and twice', '<blockquote>Said <strong>once</>\nand twice</>'],
  ['See [this](https://example.com)', 'See <link>this</>'],
  ['1. Run:\n   def f():\n       pass', '1. <code>Run:\ndef f():\n    pass</>'],
  ['```python\nx = 1\n```', '<code>x = 1</>'],
  ['```x = 1\ny = 2\n```', '<code>x = 1\ny = 2</>'],
])('%j is styled', (text, expected) => {
  expect(shown(text)).toBe(expected);
});

test('a percent sign hides nothing of a formula', () => {
  expect(liftFormulas('\\(50% + 5\\%\\)').formulas[0].tex).toBe('50\\% + 5\\%');
});

test('no mix of marks loses or moves a digit', () => {
  const marks = [
    '*',
    '**',
    '_',
    '`',
    '\\',
    '#',
    '# ',
    '> ',
    '- ',
    '+ ',
    '. ',
    ') ',
    '[',
    '](',
    ')',
    '!',
    '&#',
    ';',
  ];
  const piece = fc.constantFrom(
    ...marks,
    ' ',
    '    ',
    '\t',
    '\n',
    '\n',
    '\n\n',
    '\r\n',
    '{',
    '1',
    '27',
    '003',
  );
  const digitsOf = (text: string) => text.replace(/\D/g, '');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      fc.pre(!/\\\[|!\[/.test(text));
      expect(digitsOf(shown(text))).toBe(digitsOf(text));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
