import './history.css';
import { useQuery } from '@tanstack/react-query';
import { Redo2, Undo2, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { type Edit, forgetEdit } from '../api/last-edit';
import { apiQuery } from '../api/queries';
import { ErrorNotice } from '../design/states';
import { useArena } from '../shell/arena-context';
import { openTabPath } from '../shell/arena-tabs';
import type { UndoResult } from '@tiebreak/contracts';
import { useUndo } from './use-undo';

/** Stays until it is closed, the next edit is made, or the admin goes to another tab. */
export function UndoOffer({ request, tab, onUndone }: Edit & { onUndone: () => void }) {
  const { data } = useQuery(apiQuery('getHistory', { arena: useArena().name, query: { request } }));
  const undo = useUndo();
  const [done, setDone] = useState<UndoResult>();
  useEffect(() => () => void (openTabPath() === tab || forgetEdit()), [tab]);

  const change = done?.change ?? data?.changes[0];
  const offersRedo = change?.kind === 'undo';
  function onSuccess(result: UndoResult) {
    setDone(result);
    onUndone();
  }
  return (
    <div aria-live="polite" className="undo-offer">
      {change && change.kind !== 'deletion' && (
        <section className="card" aria-label="Your last change">
          <p>{[change.summary, ...(done?.notes ?? [])].join(' ')}</p>
          <button
            className="button"
            disabled={undo.isPending}
            onClick={() => undo.mutate(change.id, { onSuccess })}
          >
            {offersRedo ? <Redo2 aria-hidden /> : <Undo2 aria-hidden />}
            {offersRedo ? 'Redo' : 'Undo'}
          </button>
          <button className="button quiet" aria-label="Dismiss" onClick={forgetEdit}>
            <X aria-hidden />
          </button>
          <ErrorNotice error={undo.error} />
        </section>
      )}
    </div>
  );
}
