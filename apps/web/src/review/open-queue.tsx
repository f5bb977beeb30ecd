import { counted, formatCount } from '@tiebreak/stats/wording';
import { CircleCheckBig, CloudOff, Scale, SkipForward, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { EmptyState, ErrorState, Loading } from '../design/states';
import { useArena } from '../shell/arena-context';
import { arenaPath } from '../shell/arena-path';
import { useShortcuts } from '../voting/shortcuts';
import { QueueBar } from './queue-bar';
import { type GivenRuling, RulingScreen } from './ruling-screen';
import { RULED } from './ruling-words';
import { useOpenQueue } from './use-open-queue';
import { useOutbox } from './use-outbox';
import { useReviewAddress } from './use-review-address';

export function OpenQueue() {
  const [address, go] = useReviewAddress();
  const [outbox] = useOutbox();
  const queue = useOpenQueue(address.disagree);
  const [given, setGiven] = useState<GivenRuling[]>([]);
  const last = given.at(-1);
  const ticket = address.battle ?? queue.shown;
  const closeBattle = () => address.battle && go({ ...address, battle: undefined });

  function onRuled(ruling: GivenRuling) {
    setGiven([...given, ruling]);
    queue.finish(ruling.ticket);
    closeBattle();
  }
  function undo() {
    if (!last) return;
    // Where it replaced a ruling, taking it back would not restore that one. The battle is only shown again.
    if (last.isFirst) outbox.undo(last.ticket);
    setGiven(given.slice(0, -1));
    queue.reopen(last.ticket);
    closeBattle();
  }
  useShortcuts({ u: undo });

  const undoButton = (
    <button className="button quiet" disabled={!last} onClick={undo} aria-keyshortcuts="U">
      <Undo2 aria-hidden /> <span className="label">Undo</span> <kbd aria-hidden>U</kbd>
    </button>
  );
  return (
    <>
      <QueueBar open={queue.left} ruled={queue.page?.ruled}>
        {last && `Last ruling: ${RULED[last.choice]}`}
      </QueueBar>
      {ticket ? (
        <RulingScreen
          ticket={ticket}
          title={queue.left === undefined ? 'Review' : `${formatCount(queue.left)} left`}
          tools={undoButton}
          onRuled={onRuled}
          onSkip={() => (address.battle ? closeBattle() : queue.skip())}
        />
      ) : (
        <NoBattle queue={queue}>{last && undoButton}</NoBattle>
      )}
    </>
  );
}

function NoBattle({ queue, children }: { queue: ReturnType<typeof useOpenQueue>; children: ReactNode }) {
  const { query, page } = queue;
  const root = `/${arenaPath(useArena().name)}`;
  const [, { unsent, error }] = useOutbox();
  if (error) {
    return (
      <EmptyState icon={CloudOff} title="Waiting for the connection">
        <p>Your rulings are kept on this device and will be sent by themselves.</p>
        {children}
      </EmptyState>
    );
  }
  if (query.error) return <ErrorState error={query.error} retry={() => void query.refetch()} />;
  if (!page || query.isFetching || unsent.length > 0) return <Loading />;
  const unlisted = page.withoutTexts > 0 && (
    <p>
      Not listed: {counted(page.withoutTexts, 'disagreement')} whose responses are not stored. Import them
      with their cases.
    </p>
  );
  if (page.open > 0) {
    return (
      <EmptyState icon={SkipForward} title={`${counted(page.open, 'battle')} still open`}>
        <p>You have come to the end of the queue.</p>
        <button className="button primary" onClick={() => queue.restart()}>
          Go through it again
        </button>
        {children}
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={page.ruled > 0 ? CircleCheckBig : Scale}
      title={page.ruled > 0 ? 'Nothing left to settle' : 'Nothing to review'}
    >
      <p>A battle is listed here when its raters disagree, or the judges disagree with them.</p>
      {unlisted}
      {page.ruled > 0 && (
        <div className="row">
          <Link className="button primary" to={`${root}/results/judges`}>
            See how the judges did
          </Link>
          <Link className="button" to={`${root}/results/judges/calibrate`}>
            Improve a judge
          </Link>
        </div>
      )}
      {children}
    </EmptyState>
  );
}
