import type { Nodes, RootContent } from 'mdast';
import { firstLineOf, lastLineOf, type Source } from './source';

/** Lines that hardly occur in prose. */
const CODE_LINE = new RegExp(
  [
    String.raw`^\s*(?:async )?(?:def|function) \w+\(`,
    String.raw`^\s*class \w+(?:\(.*\))?:\s*$`,
    String.raw`^\s*(?:import [\w.]+(?: as \w+)?;?|from [\w.]+ import .+)\s*$`,
    String.raw`^\s*(?:if|elif|for|while|with) .*[=<>([].*:\s*$`,
    String.raw`^\s*(?:#include\b|#!/|/\*|>>> )`,
    String.raw`\{\s*$`,
    String.raw`^\s*\}[,;)]*\s*$`,
  ].join('|'),
);
/** Lines that are code when they stand beside code, and may be mathematics when they do not. */
const STATEMENT = /^\s*(?:[\w.[\], ]+ ?[-+*/]?= ?\S.*|[\w.]+\(.*\);?|return\b.*|\/\/.*|.*;)\s*$/;

const isFenced = (node: Nodes, source: Source) => node.type === 'code' && /^(```|~~~)/.test(source.of(node));

const spansLines = (node: Nodes): boolean =>
  node.type === 'inlineCode' || node.type === 'link' || node.type === 'image'
    ? node.position !== undefined && firstLineOf(node) !== lastLineOf(node)
    : 'children' in node && node.children.some(spansLines);

/** For each block, whether it must be shown as it was written: code without a fence, and what Markdown would cut. */
export function findVerbatim(blocks: RootContent[], source: Source, margin: number): boolean[] {
  const lines = blocks.map((block) => source.linesOf(block, block, margin));
  const touches = (at: number) =>
    at > 0 && at < blocks.length && firstLineOf(blocks[at]!) === lastLineOf(blocks[at - 1]!) + 1;
  const isComment = (at: number) => blocks[at]?.type === 'heading' && /^\s*# /.test(lines[at]![0]!);
  const isStatements = (at: number) =>
    blocks[at]?.type === 'paragraph' && lines[at]!.every((line) => STATEMENT.test(line));

  const verbatim = blocks.map((block, at) => {
    switch (block.type) {
      case 'code':
        return !isFenced(block, source);
      case 'paragraph':
        return spansLines(block) || lines[at]!.some((line) => CODE_LINE.test(line));
      case 'heading':
        return (
          /^\s\s|\s#+\s*$/.test(lines[at]![0]!) || (isComment(at) && touches(at + 1) && isStatements(at + 1))
        );
      case 'blockquote':
        return lines[at]!.some((line) => /^\s*>(?:[>=]| *[-.]?\d[\d.]*(?![\d.]))/.test(line));
      case 'table':
        return block.children.some(({ children }) => children.length > block.children[0]!.children.length);
      default:
        return false;
    }
  });

  // Code goes on through its comments and plain statements, in both directions.
  const joins = (at: number) => isComment(at) || isStatements(at);
  for (let at = 1; at < blocks.length; at++) {
    const isIndented = blocks[at]!.type === 'paragraph' && /^\s\s/.test(lines[at]![0]!);
    const isStarredComment = blocks[at]!.type === 'list' && touches(at) && /^\s+\*/.test(lines[at]![0]!);
    verbatim[at] ||= verbatim[at - 1]! && (joins(at) || isIndented || isStarredComment);
  }
  for (let at = blocks.length - 2; at >= 0; at--) verbatim[at] ||= verbatim[at + 1]! && joins(at);
  return verbatim;
}
