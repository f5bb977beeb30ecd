import type { Assignment, RaterRubric } from '@tiebreak/contracts';
import { BookOpen, Undo2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { Segmented } from '../design/controls';
import { Markdown } from '../text/markdown';
import { PairView, type View, VIEWS } from '../text/pair-view';
import type { Booth, BoothState } from './booth';
import { describeAnswer } from './choices';
import { useShortcuts } from './shortcuts';
import { VoteBar } from './vote-bar';

interface VotingDeskProps {
  booth: Booth;
  state: BoothState;
  assignment: Assignment;
  rubric: RaterRubric;
}

export function VotingDesk({ booth, state, assignment: { ticket, pair }, rubric }: VotingDeskProps) {
  const [view, setView] = useState<View>('rendered');
  const guided = rubric.guidelines.length > 0;
  // A newcomer on a wide screen starts with the guidelines in view.
  const [guiding, setGuiding] = useState(() => state.hand?.votes === 0 && innerWidth >= 1200);
  const toggle = (wanted: View) => () => setView(view === wanted ? 'rendered' : wanted);
  useShortcuts({ r: toggle('raw'), d: toggle('diff'), g: () => setGuiding(!guiding) });

  // Each pair is read from its top, by eye or by a screen reader, and Space no longer presses the last button.
  const top = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    top.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [ticket]);

  const last = state.answered.at(-1);
  return (
    <>
      <div className="desk">
        <div className="desk-tools">
          <h1 ref={top} tabIndex={-1}>
            Pair {(state.hand?.votes ?? 0) + 1}
          </h1>
          <button className="button quiet" disabled={!last} onClick={booth.undo} aria-keyshortcuts="U">
            <Undo2 aria-hidden /> <span className="label">Undo</span> <kbd aria-hidden>U</kbd>
          </button>
          <span className="last soft small">{last && describeAnswer(last.answer)}</span>
          <Segmented label="View" options={VIEWS} value={view} onChange={setView} />
          {guided && (
            <button
              className="button quiet"
              aria-expanded={guiding}
              aria-keyshortcuts="G"
              onClick={() => setGuiding(!guiding)}
            >
              <BookOpen aria-hidden /> <span className="label">Guidelines</span> <kbd aria-hidden>G</kbd>
            </button>
          )}
        </div>
        <div className="desk-body">
          <PairView key={ticket} pair={pair} view={view} />
          {guided && guiding && (
            <aside className="guidelines" aria-label="Guidelines">
              <h2 className="eyebrow">Guidelines</h2>
              <ol>
                {rubric.guidelines.map((guideline, index) => (
                  <li key={index}>
                    <Markdown text={guideline} />
                  </li>
                ))}
              </ol>
            </aside>
          )}
        </div>
      </div>
      <VoteBar
        key={ticket}
        rubric={rubric}
        laterTurn={pair.laterTurn}
        initial={booth.drafts.get(ticket)}
        onDraft={(draft) => booth.drafts.put(ticket, draft)}
        onAnswer={booth.answer}
      />
    </>
  );
}
