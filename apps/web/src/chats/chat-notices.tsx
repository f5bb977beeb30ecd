import type { LiveStatus } from '@tiebreak/contracts';
import { Notice } from '../design/states';
import type { ChatSession, ChatSessionState, Refusal } from './chat-session';

type Halt = Exclude<LiveStatus['status'], 'open'>;

/** The budget's day begins at midnight in UTC. */
function nextBudget(): string {
  const midnight = new Date(new Date().setUTCHours(24, 0, 0, 0));
  return midnight.toLocaleTimeString('en-US', { timeStyle: 'short' });
}

/** Why no message can be sent. */
export function describeHalt(status: Halt): string {
  return {
    off: 'Chats are turned off in this arena.',
    closed: 'The arena has closed, and takes no more messages or votes.',
    'budget-spent': `Today’s budget for chats is used up. There is a new one at ${nextBudget()}, your time.`,
    unavailable: 'The contestants cannot be reached just now. An admin can see why under Chats.',
  }[status];
}

const REASONS: Record<string, string> = {
  'too-many-messages': 'You have sent many messages within a minute. Wait a moment, and send it again.',
  'budget-spent': 'Too little of today’s budget is left for it.',
  'unknown-chat': 'The chat has been deleted.',
};

function describeRefusal({ of, code, message }: Refusal): string {
  const what = of === 'vote' ? 'Your vote was not kept.' : 'Your message was not sent, and is not lost.';
  return `${what} ${REASONS[code] ?? message}`;
}

interface DeliveryProps {
  session: ChatSession;
  state: ChatSessionState;
  chat: string;
}

/** What became of the rater's last message or vote in a chat, unless it simply arrived. */
export function DeliveryNotice({ session, state: { refusals, pending, error }, chat }: DeliveryProps) {
  const refusal = refusals.find((one) => one.chat === chat);
  const waiting = pending.find((one) => one.chat === chat);
  if (waiting && error) {
    return (
      <Notice tone="warn">
        Waiting for the connection. Your {'vote' in waiting ? 'vote' : 'message'} is kept on this device, and
        will be sent by itself.
      </Notice>
    );
  }
  return (
    refusal && (
      <Notice tone="bad">
        <p>{describeRefusal(refusal)}</p>
        <button className="button advice" onClick={() => session.dismissRefusal(chat)}>
          Dismiss
        </button>
      </Notice>
    )
  );
}
