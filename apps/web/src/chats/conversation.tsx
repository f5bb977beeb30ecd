import './conversation.css';
import type { Chat } from '@tiebreak/contracts';
import { memo, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Clamp } from '../text/clamp';
import { GrowingMarkdown } from '../text/growing-markdown';
import { RawText } from '../text/markdown';
import { Marked, type View } from '../text/pair-view';
import { SideCard } from '../text/side-card';
import { Transcript } from '../text/transcript';
import { wordDiff } from '../text/word-diff';

const MARKS = ['A', 'B'] as const;
type Mark = (typeof MARKS)[number];

interface ConversationProps extends Pick<Chat, 'turns' | 'state' | 'names'> {
  view: View;
}

/** Each message at full width, with both replies below it. A narrow screen shows one side of every turn. */
export function Conversation({ turns, state, names, view }: ConversationProps) {
  const [shown, setShown] = useState<Mark>('A');
  return (
    <div className={`pair conversation shows-${shown}`}>
      {turns.map((turn, at) => (
        <Turn
          key={at}
          {...turn}
          number={at + 1}
          state={at === turns.length - 1 ? state : 'ready'}
          nameA={names?.A}
          nameB={names?.B}
          view={view}
          awaitsVoteOn={at === turns.length - 1 && state === 'ready' ? shown : undefined}
          onShow={setShown}
        />
      ))}
    </div>
  );
}

type TurnProps = Chat['turns'][number] & {
  number: number;
  state: Chat['state'];
  nameA?: string;
  nameB?: string;
  view: View;
  /** On the turn that the vote is about: the side that a narrow screen shows. */
  awaitsVoteOn?: Mark;
  onShow: (mark: Mark) => void;
};

const asReply = (content: string) => [{ role: 'assistant' as const, content }];

const Turn = memo(function Turn(props: TurnProps) {
  const { message, A, B, number, state, nameA, nameB, view, awaitsVoteOn, onShow } = props;
  const answering = state === 'answering';
  const raw = view !== 'rendered';
  const compares = view === 'diff' && !answering;
  const diff = useMemo(() => (compares ? wordDiff(asReply(A), asReply(B)) : undefined), [compares, A, B]);
  const { sides, switchFrom } = useSwitch(onShow);

  function reply(text: string, side: number) {
    if (answering) return raw ? <RawText>{text}</RawText> : text && <GrowingMarkdown text={text} />;
    if (diff) return <Marked pieces={diff[side]!} messages={[]} />;
    return <Transcript messages={asReply(text)} raw={raw} />;
  }

  return (
    <div className="turn">
      <section className="own-message" aria-label={`Message ${number}`}>
        <Clamp what="message">
          <p dir="auto">{message}</p>
        </Clamp>
      </section>
      {state !== 'failed' && (
        <div className="sides" ref={sides} aria-busy={answering}>
          {MARKS.map((mark, side) => (
            <SideCard
              key={mark}
              mark={mark}
              label={`Response ${mark} to message ${number}`}
              title={side === 0 ? nameA : nameB}
              onSwitch={() => switchFrom(side)}
            >
              {reply(side === 0 ? A : B, side)}
              {/* On both sides until both are whole, so that it does not tell which is faster. */}
              {answering && <span className="writing" aria-hidden />}
            </SideCard>
          ))}
        </div>
      )}
      {awaitsVoteOn && (
        <button className="button other-side" onClick={() => switchFrom(MARKS.indexOf(awaitsVoteOn))}>
          Compare with response {awaitsVoteOn === 'A' ? 'B' : 'A'}
        </button>
      )}
    </div>
  );
});

/** Shows the other side of a turn, at the place where its reader left it. */
function useSwitch(onShow: (mark: Mark) => void) {
  const sides = useRef<HTMLDivElement>(null);
  const places = useRef([0, 0]);
  function switchFrom(side: number) {
    const top = () => sides.current!.getBoundingClientRect().top;
    const before = top();
    places.current[side] = Math.max(0, -before);
    flushSync(() => onShow(MARKS[1 - side]!));
    scrollBy({ top: top() - (before > 0 ? before : -places.current[1 - side]!), behavior: 'instant' });
    sides.current!.children[1 - side]!.querySelector('button')!.focus({ preventScroll: true });
  }
  return { sides, switchFrom };
}
