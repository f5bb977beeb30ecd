// Markdown may style what a model wrote. It may not change a digit, an operator, a name or the indentation.
import type { Code, List, Root, RootContent } from 'mdast';
import { type Formula, PLACEHOLDER } from './formulas';
import { restoreIndents, restoreMarks } from './inline-marks';
import { Source } from './source';
import { findVerbatim } from './unfenced-code';

const WORD = /\p{L}{3}|[^\p{ASCII}\P{L}]/u;

/** Corrects a tree that was parsed from `markdown`, which has placeholders for `formulas`. */
export function keepAsWritten(tree: Root, markdown: string, formulas: Formula[]): void {
  const source = new Source(markdown);
  const withFormulas = (text: string) =>
    text.replace(PLACEHOLDER, (_, index: string) => formulas[Number(index)]!.written);

  function correct<Block extends RootContent>(blocks: Block[], margin: number): (Block | Code)[] {
    const verbatim = findVerbatim(blocks, source, margin);
    return blocks.flatMap((block, at): (Block | Code)[] => {
      if (!verbatim[at]) {
        correctBlock(block, margin);
        return [block];
      }
      if (verbatim[at - 1]) return [];
      const next = verbatim.indexOf(false, at);
      const lines = source.linesOf(block, blocks.at(next < 0 ? -1 : next - 1)!, margin);
      return [{ type: 'code', value: withFormulas(lines.join('\n')) }];
    });
  }

  function correctBlock(block: RootContent, margin: number): void {
    switch (block.type) {
      case 'paragraph':
        block.children = restoreIndents(
          restoreMarks(block.children, source),
          source.linesOf(block, block, margin),
        );
        break;
      case 'heading':
        block.children = restoreMarks(block.children, source);
        break;
      case 'table':
        for (const cell of block.children.flatMap((row) => row.children))
          cell.children = restoreMarks(cell.children, source);
        break;
      case 'blockquote':
        block.children = correct(block.children, source.columnOf(block) + 2);
        break;
      case 'list':
        correctList(block);
        break;
      case 'code':
        // Whatever follows the fence is hidden, which is right only for the name of a language.
        if (block.meta || !/^([a-z][\w+#-]*)?$/i.test(block.lang ?? ''))
          block.value = `${[block.lang, block.meta].filter(Boolean).join(' ')}\n${block.value}`;
    }
  }

  /** A browser would number the items itself, and turn the sign in `- 3x` into a bullet. */
  function correctList({ ordered, children: items }: List): void {
    const isProse = items.every((item) => WORD.test(source.of(item)));
    for (const item of items) {
      const [start, marker] = /^\s*(\d+[.)]|[-+*])(?: {1,4}(?! )|\s?)/.exec(source.of(item))!;
      if (ordered || marker === '+' || !isProse) item.data = { hProperties: { dataMarker: marker } };
      item.children = correct(item.children, source.columnOf(item) + start.length);
    }
  }

  tree.children = correct(tree.children, 0);
}
