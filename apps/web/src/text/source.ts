import type { Nodes } from 'mdast';

const TAB = 4;

/** The text that a tree was parsed from. */
export class Source {
  private readonly lines: string[];

  constructor(readonly text: string) {
    this.lines = text.split(/\r\n|\r|\n/);
  }

  of(node: Nodes): string {
    return this.text.slice(startOf(node), endOf(node));
  }

  /** A line, counted from 1, without the first `margin` columns, which belong to the lists and quotes around it. */
  line(number: number, margin: number): string {
    const line = this.lines[number - 1] ?? '';
    if (margin === 0) return line;
    const spaced = line.replace(/^[ \t]+/, (indent) => ' '.repeat(widthOf(indent)));
    const outer = /^(?:[ >]|[-+*](?= )|\d{1,9}[.)](?= ))*/.exec(spaced)![0];
    return spaced.slice(Math.min(margin, outer.length));
  }

  linesOf(first: Nodes, last: Nodes, margin: number): string[] {
    const start = firstLineOf(first);
    return Array.from({ length: lastLineOf(last) - start + 1 }, (_, at) => this.line(start + at, margin));
  }

  /** The column at which a node starts, counted from 0. */
  columnOf(node: Nodes): number {
    return widthOf(this.lines[firstLineOf(node) - 1]!.slice(0, node.position!.start.column - 1));
  }
}

const widthOf = (text: string) =>
  [...text].reduce((width, character) => width + (character === '\t' ? TAB - (width % TAB) : 1), 0);

export const startOf = (node: Nodes) => node.position!.start.offset!;
export const endOf = (node: Nodes) => node.position!.end.offset!;
export const firstLineOf = (node: Nodes) => node.position!.start.line;
export const lastLineOf = (node: Nodes) => node.position!.end.line;
