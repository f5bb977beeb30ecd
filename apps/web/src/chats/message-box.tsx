import { CHAT_LIMITS } from '@tiebreak/contracts/limits';
import { formatCount } from '@tiebreak/stats/wording';
import { ArrowUp } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import { isHeaderMenuOpen } from '../shell/header';
import type { ChatSession } from './chat-session';

/** A message that is too long can still be shortened, but must fit in the browser's storage. */
const LONGEST_DRAFT = 10 * CHAT_LIMITS.messageCharacters;

const hasKeyboard = () => matchMedia('(pointer: fine)').matches;

interface MessageBoxProps {
  session: ChatSession;
  chat: string;
  /** The turn that a message would open, counted from 1. */
  turn: number;
  /** The rater can write meanwhile. */
  mustWait: boolean;
}

export function MessageBox({ session, chat, turn, mustWait }: MessageBoxProps) {
  const draft = useSyncExternalStore(session.subscribe, () => session.draftOf(chat));
  const box = useRef<HTMLTextAreaElement>(null);
  const hint = useId();
  const excess = draft.length - CHAT_LIMITS.messageCharacters;
  const canSend = !mustWait && draft.trim() !== '' && excess <= 0;

  // Outside the box, the first letters of a message would be votes.
  useEffect(() => {
    if (hasKeyboard() && !isHeaderMenuOpen()) box.current!.focus({ preventScroll: true });
  }, [chat]);
  useLayoutEffect(() => {
    const { style } = box.current!;
    style.height = '0';
    style.height = `${box.current!.scrollHeight}px`;
  }, [draft]);

  function send() {
    if (!canSend) return;
    session.send(chat, turn);
    if (hasKeyboard()) box.current!.focus({ preventScroll: true });
    else box.current!.blur();
  }

  function onKeyDown(event: KeyboardEvent) {
    // Safari ends a composition before it reports the key that ended it.
    if (event.nativeEvent.isComposing || event.nativeEvent.keyCode === 229) return;
    if (event.key === 'Escape') box.current!.blur();
    if (event.key !== 'Enter' || event.shiftKey || !(hasKeyboard() || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    send();
  }

  return (
    <form
      className="message-box"
      onSubmit={(event) => {
        event.preventDefault();
        send();
      }}
    >
      <div>
        <textarea
          ref={box}
          aria-label="Your message"
          aria-describedby={hint}
          aria-invalid={excess > 0}
          placeholder={turn === 1 ? 'Ask anything' : 'Ask both a follow-up, or vote'}
          value={draft}
          onChange={({ target }) => session.setDraft(chat, target.value)}
          onKeyDown={onKeyDown}
          dir="auto"
          rows={1}
          maxLength={LONGEST_DRAFT}
        />
        <button className="button primary" disabled={!canSend}>
          <ArrowUp aria-hidden /> Send
        </button>
      </div>
      <p id={hint} className="soft small">
        {excess > 0 ? (
          <span className="too-long" role="alert">
            A message has at most {formatCount(CHAT_LIMITS.messageCharacters)} characters. This one has{' '}
            {formatCount(draft.length)}.
          </span>
        ) : (
          <span>
            Chats are stored until you delete them. Admins can read them. After your vote so can judges, and
            whoever sees the results, who also sees your name.
          </span>
        )}{' '}
        <span className="keys">
          Shift+Enter adds a line.{turn > 1 && ' Esc leaves the box, so that you can vote by key.'}
        </span>
      </p>
    </form>
  );
}
