import type { PhrasingContent, Text } from 'mdast';
import { endOf, type Source, startOf } from './source';

// These scripts have no spaces, so emphasis stands right beside a word.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\u3000-\u303f\uff00-\uff65ー`;
const BEFORE = new RegExp(String.raw`^$|[\s(\["'“‘«|*_~:—–${UNSPACED}]`, 'u');
const AFTER = new RegExp(String.raw`^$|[\s)\]"'”’»|*_~.,;:!?—–${UNSPACED}]`, 'u');
/** As in `*, COUNT(*` or `*.py and src/*`. */
const CODE_INSIDE = /^[.,;:)\]/=]|[([/=\\]$/;

const text = (value: string): Text => ({ type: 'text', value });

/** Puts back the marks that Markdown took for emphasis or a link, and that are operators or part of a name. */
export function restoreMarks(nodes: PhrasingContent[], source: Source): PhrasingContent[] {
  return nodes.flatMap((node): PhrasingContent[] => {
    // A bare address that became a link has no position, and has lost nothing.
    if (!node.position) return [node];
    const written = source.of(node);
    const before = source.text.charAt(startOf(node) - 1);
    if (node.type === 'image') return /^!\[[^\]]*\]\(\S+\)$/.test(written) ? [node] : [text(written)];
    if (!('children' in node)) return [node];

    const children = restoreMarks(node.children, source);
    if (node.type === 'link') {
      const isLink = /^https?:\/\//.test(node.url) && !node.title && !/[\w\])]/.test(before);
      return isLink || !written.startsWith('[') ? [{ ...node, children }] : [text(written)];
    }
    const mark = written.slice(0, node.type === 'emphasis' ? 1 : 2);
    const isStyle =
      // `__init__` cannot be told from bold.
      !mark.startsWith('_') &&
      BEFORE.test(before) &&
      AFTER.test(source.text.charAt(endOf(node))) &&
      !CODE_INSIDE.test(written.slice(mark.length, -mark.length));
    return isStyle ? [{ ...node, children }] : [text(mark), ...children, text(mark)];
  });
}

/** Markdown drops the spaces at the start of a paragraph's lines. `lines` are those lines as written. */
export function restoreIndents(nodes: PhrasingContent[], lines: string[]): PhrasingContent[] {
  let line = 0;
  function indent(): PhrasingContent[] {
    const spaces = /^[ \t]*/.exec(lines[line++] ?? '')![0];
    const data = { hName: 'span', hProperties: { className: ['indent'] } };
    // The empty text takes the trimming that follows a line break.
    return spaces ? [text(''), { type: 'emphasis', children: [text(spaces)], data }] : [];
  }
  const walk = (siblings: PhrasingContent[]): PhrasingContent[] =>
    siblings.flatMap((node): PhrasingContent[] => {
      if (node.type === 'break') return [node, ...indent()];
      if ('children' in node) return [{ ...node, children: walk(node.children) }];
      if (node.type !== 'text') return [node];
      return node.value
        .split(/\r\n|\r|\n/)
        .flatMap((part, at) => (at === 0 ? [text(part)] : [{ type: 'break' }, ...indent(), text(part)]));
    });
  return [...indent(), ...walk(nodes)];
}
