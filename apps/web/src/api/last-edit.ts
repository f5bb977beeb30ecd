// Which edit this page made last, so that its Undo never takes back somebody else's.
import { useSyncExternalStore } from 'react';
import { openTabPath } from '../shell/arena-tabs';

export interface Edit {
  /** The id under which the history has its change, if it made one. */
  request: string;
  /** The arena's tab on which it was made. */
  tab: string | undefined;
}

let lastWrite: Edit | undefined;
let announced: Edit | undefined;
const listeners = new Set<() => void>();

export async function fetchAndNote(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  const request = response.headers.get('x-request-id');
  if (request && response.ok && init.method !== 'GET' && url.startsWith('/api/arenas/'))
    lastWrite = { request, tab: openTabPath() };
  return response;
}

/** Once the last write is complete, which for an upload is long after its answer has begun. */
export function announceEdit(): void {
  if (lastWrite) show(lastWrite);
  lastWrite = undefined;
}

export const forgetEdit = () => show(undefined);

function show(edit: Edit | undefined): void {
  announced = edit;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const useLastEdit = () => useSyncExternalStore(subscribe, () => announced);
