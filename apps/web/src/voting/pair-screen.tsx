import type { BlindPair } from '@tiebreak/contracts';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Segmented } from '../design/controls';
import { isHeaderMenuOpen } from '../shell/header';
import { type FileSource, FileSourceContext } from '../text/file-address';
import { PairView, type View, VIEWS } from '../text/pair-view';
import { Guidelines, GuidelinesButton } from './guidelines';
import { useShortcuts } from './shortcuts';

interface PairScreenProps {
  ticket: string;
  pair: BlindPair;
  files: FileSource;
  title: string;
  /** What stands between the title and the choice of view. */
  tools: ReactNode;
  sideTitles?: [ReactNode, ReactNode];
  guidelines: string[];
  guidesAtFirst?: boolean;
  /** Below the pair. */
  children?: ReactNode;
}

/** A blind pair with its views and the guidelines, for a rater's vote or an admin's ruling. */
export function PairScreen(props: PairScreenProps) {
  const {
    ticket,
    pair,
    files,
    title,
    tools,
    sideTitles,
    guidelines,
    guidesAtFirst = false,
    children,
  } = props;
  const [view, setView] = useState<View>('rendered');
  const guided = guidelines.length > 0;
  const [guiding, setGuiding] = useState(guidesAtFirst);
  const toggle = (wanted: View) => () => setView(view === wanted ? 'rendered' : wanted);
  useShortcuts({ r: toggle('raw'), d: toggle('diff'), g: () => setGuiding(!guiding) });

  // Each pair is read from its top, by eye or by a screen reader, and Space no longer presses the last button.
  const top = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!isHeaderMenuOpen()) top.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [ticket]);

  return (
    <div className="voting-screen">
      <div className="voting-tools">
        <h1 ref={top} tabIndex={-1}>
          {title}
        </h1>
        {tools}
        <Segmented label="View" options={VIEWS} value={view} onChange={setView} />
        {guided && <GuidelinesButton open={guiding} onClick={() => setGuiding(!guiding)} />}
      </div>
      <div className="voting-body">
        <FileSourceContext value={files}>
          <PairView key={ticket} pair={pair} view={view} titles={sideTitles} />
        </FileSourceContext>
        {guided && guiding && <Guidelines guidelines={guidelines} />}
      </div>
      {children}
    </div>
  );
}
