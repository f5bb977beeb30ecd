import { fromMarkdown } from 'mdast-util-from-markdown';
import { SKIP, visit } from 'unist-util-visit';

export interface Formula {
  tex: string;
  display: boolean;
  /** With its delimiters. */
  written: string;
}

/** Stands for a formula while the rest is parsed as Markdown. These noncharacters have no use in real text. */
export const PLACEHOLDER = /\uFDD0(\d+)\uFDD1/g;

/** Each of these would take characters off the page, so they are read as plain text. */
export const AS_TEXT = {
  disable: {
    null: [
      ...['htmlFlow', 'htmlText', 'definition', 'gfmFootnoteDefinition', 'autolink'],
      ...['characterEscape', 'characterReference', 'hardBreakEscape', 'setextUnderline'],
    ],
  },
};

const FORMULA = new RegExp(
  [
    String.raw`\\[\\$]`,
    String.raw`\$\$(?=\s*[^\s$,.)])((?:[^$\n]|\n(?!\n)){1,2000}?)\$\$`,
    // `list\[i\]` is an index whose brackets were escaped.
    String.raw`(?<![\w\]])\\\[((?:[^\n]|\n(?!\n)){1,2000}?)\\\]`,
    String.raw`\\\(([^\n]{1,500}?)\\\)`,
    // "$4 or $9" is two prices: a formula has no space inside its dollars, and no letter or digit just outside.
    String.raw`(?<![\w$])\$(?![\s,.;:)])([^$\n]{1,500})(?<![\s([/~–-])\$(?![\w{$])`,
  ].join('|'),
  'g',
);

/** A regular expression, such as `\(\d{3}\)`. */
const NOT_TEX = /\\[dws](?![a-z])/i;
/** A blank to fill in, such as `\[Your name\]`. */
const ONLY_WORDS = /^[\p{L}\s'’,./]*\p{L}{3}[\p{L}\s'’,./]*$/u;

/** Takes out formulas in all four notations that models use, so that they render alike. Code is left alone. */
export function liftFormulas(source: string): { markdown: string; formulas: Formula[] } {
  const text = source.replace(/^\uFEFF/, '').replace(/[\uFDD0\uFDD1]/g, '\uFFFD');
  const formulas: Formula[] = [];
  if (!/\$|\\[[(]/.test(text)) return { markdown: text, formulas };

  const lift = (prose: string) =>
    prose.replace(FORMULA, (whole, dollars?: string, brackets?: string, round?: string, dollar?: string) => {
      const tex = dollars ?? brackets ?? round ?? dollar;
      if (tex === undefined || (dollar !== undefined && isPrice(dollar))) return whole;
      if (NOT_TEX.test(tex) || (brackets !== undefined && ONLY_WORDS.test(tex))) return whole;
      // In TeX, a bare % would hide the rest of its line.
      const shown = tex.trim().replace(/(?<!\\)%/g, '\\%');
      formulas.push({ tex: shown, display: (dollars ?? brackets) !== undefined, written: whole });
      return `\uFDD0${formulas.length - 1}\uFDD1`;
    });

  let [markdown, at] = ['', 0];
  visit(fromMarkdown(text, { extensions: [AS_TEXT] }), ['code', 'inlineCode', 'link', 'image'], (node) => {
    const [start, end] = [node.position!.start.offset!, node.position!.end.offset!];
    markdown += lift(text.slice(at, start)) + text.slice(start, end);
    at = end;
    return SKIP;
  });
  return { markdown: markdown + lift(text.slice(at)), formulas };
}

/** "$5 here and 6$" and "$5, or **$" are not formulas. */
const isPrice = (tex: string) =>
  /^[\d.,]+(\*\*|\s+\p{L}{2,}\s)|\*\*$|\p{Script=Han}|\p{Script=Hiragana}/u.test(tex) && !tex.includes('\\');
