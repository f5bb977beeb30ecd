import '../setup.css';
import './chats.css';
import { useQuery } from '@tanstack/react-query';
import type { ArenaState } from '@tiebreak/contracts';
import { lazy, Suspense } from 'react';
import { Link, useSearchParams } from 'react-router';
import { arenaQuery } from '../../api/queries';
import { Loaded, Loading } from '../../design/states';
import { useArena } from '../../shell/arena-context';
import { chatPath } from '../../voting/voting-modes';
import { StepHeading } from '../step-parts';
import { ChatList, REFRESH_MS } from './chat-list';
import { LiveForm } from './live-form';
import { LiveFigures } from './live-figures';

const OpenedChat = lazy(async () => ({ default: (await import('./opened-chat')).OpenedChat }));

export function ChatsPage() {
  const query = useQuery(arenaQuery('getSetup', { arena: useArena().name }));
  return (
    <Loaded query={query}>
      {(state) => (
        <div className="page setup chats-page">
          <Chats state={state} />
        </div>
      )}
    </Loaded>
  );
}

function Chats({ state }: { state: ArenaState }) {
  const { name: arena } = useArena();
  const opened = useSearchParams()[0].get('chat');
  const overview = useQuery({ ...arenaQuery('getLiveOverview', { arena }), refetchInterval: REFRESH_MS });
  const tryIt = state.live && (
    <Link className="button" to={chatPath(arena)}>
      Try a chat
    </Link>
  );
  return (
    <>
      <Suspense fallback={<Loading />}>{opened && <OpenedChat key={opened} id={opened} />}</Suspense>
      {/* Only hidden, so that the chats that were ticked stay so. */}
      <div className="stack chats-admin" hidden={opened !== null}>
        <StepHeading title="Chats" action={tryIt}>
          Raters bring their own questions, talk to two unnamed contestants, and vote. Their votes count in
          the same reports.
        </StepHeading>
        <LiveForm live={state.live} contestants={state.contestants} />
        <Loaded query={overview}>
          {(known) => {
            const hasChats = Object.values(known.chats).some((count) => count > 0);
            return (
              <>
                {(known.settings || hasChats) && <LiveFigures {...known} />}
                {hasChats && <ChatList />}
              </>
            );
          }}
        </Loaded>
      </div>
    </>
  );
}
