import { useEffect } from 'react';
import { useBlocker } from 'react-router';
import { Dialog } from '../design/dialog';

/** While it is rendered, leaving the page takes a confirmation. */
export function LeaveGuard({ loss }: { loss: string }) {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) => currentLocation.pathname !== nextLocation.pathname,
  );
  useEffect(() => {
    const ask = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, []);
  if (blocker.state !== 'blocked') return null;
  return (
    <Dialog title="Leave this page?" onClose={blocker.reset}>
      <p className="soft">{loss}</p>
      <div className="row">
        <button type="button" className="button primary" onClick={() => blocker.reset()}>
          Stay
        </button>
        <button type="button" className="button" onClick={() => blocker.proceed()}>
          Leave anyway
        </button>
      </div>
    </Dialog>
  );
}
