import 'katex/dist/katex.min.css';
import './prose.css';
import katex from 'katex';
import type { Root } from 'mdast';
import { findAndReplace } from 'mdast-util-find-and-replace';
import { Component, memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import rehypeHighlight from 'rehype-highlight';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import type { Processor } from 'unified';
import { keepAsWritten } from './as-written';
import { AS_TEXT, type Formula, liftFormulas, PLACEHOLDER } from './formulas';

/** Parsing more than this would freeze the page. */
const MOST_CHARACTERS = 60_000;

export function RawText({ children }: { children: ReactNode }) {
  return (
    <div className="raw" dir="auto">
      {children}
    </div>
  );
}

/** A model's text. Nothing in it runs or is fetched, and raw tags show as they were written. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  const raw = <RawText>{text}</RawText>;
  if (text.length > MOST_CHARACTERS) return raw;
  return (
    <OrElse key={text} fallback={raw}>
      <Prose text={text} />
    </OrElse>
  );
});

function Prose({ text }: { text: string }) {
  const { markdown, formulas } = liftFormulas(text);
  return (
    <div className="prose">
      <ReactMarkdown
        remarkPlugins={[[remarkGfm, { singleTilde: false }], [remarkModelText, formulas], remarkBreaks]}
        rehypePlugins={[highlighting]}
        components={COMPONENTS}
      >
        {markdown}
      </ReactMarkdown>
    </div>
  );
}

// Setting the highlighter up registers every language, so it is done once.
const highlight = rehypeHighlight();
const highlighting = () => highlight;

function remarkModelText(this: Processor, formulas: Formula[]) {
  ((this.data() as { micromarkExtensions?: object[] }).micromarkExtensions ??= []).push(AS_TEXT);
  return (tree: Root, markdown: { toString(): string }) => {
    keepAsWritten(tree, String(markdown), formulas);
    findAndReplace(tree, [
      PLACEHOLDER,
      (_: string, index: string) => {
        const { tex, display, written } = formulas[Number(index)]!;
        const hProperties = {
          value: tex,
          title: written,
          className: display ? ['formula', 'display'] : ['formula'],
        };
        return { type: 'emphasis', children: [], data: { hName: 'data', hProperties } };
      },
    ]);
  };
}

function Mathematics({ tex, written, className = '' }: { tex: string; written: string; className?: string }) {
  const place = useRef<HTMLSpanElement>(null);
  const displayMode = className.includes('display');
  useLayoutEffect(() => {
    try {
      katex.render(tex, place.current!, { displayMode, strict: false, maxSize: 10 });
    } catch {
      place.current!.textContent = written;
    }
  }, [tex, written, displayMode]);
  return <span ref={place} className={className} tabIndex={displayMode ? 0 : undefined} />;
}

const COMPONENTS: Components = {
  data: ({ value, title, className }) => (
    <Mathematics tex={String(value)} written={title!} className={className} />
  ),
  img: ({ alt, src }) => <span className="image">{`Image: ${[alt, src].filter(Boolean).join(', ')}`}</span>,
  a: ({ href, children }) =>
    /^https?:\/\//.test(href ?? '') ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <span title={href}>{children}</span>
    ),
  input: ({ checked }) => <span>{checked ? '☑' : '☐'}</span>,
  p: ({ children }) => <p dir="auto">{children}</p>,
  ul: ({ children }) => <ul dir="auto">{children}</ul>,
  ol: ({ children, start }) => (
    <ol dir="auto" start={start}>
      {children}
    </ol>
  ),
  li: ({ node, children }) => {
    const marker = node?.properties.dataMarker as string | undefined;
    return <li style={marker ? { listStyleType: `"${marker} "` } : undefined}>{children}</li>;
  },
  pre: ({ children }) => <pre dir="ltr">{children}</pre>,
  table: ({ children }) => (
    <table dir="auto" tabIndex={0}>
      {children}
    </table>
  ),
};

/** Text that is nested thousands deep overflows the parser's stack. */
class OrElse extends Component<{ fallback: ReactNode; children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
