import type { Warning } from './errors';
import type { SweepProgress } from './sweep.schema';

/** A provider's message may quote its prompt, and so a hidden case. This puts `message` in its place. */
export function withoutProviderMessages(progress: SweepProgress, message: string): SweepProgress {
  const masked = <Told extends Warning>(told: Told) => ({ ...told, message });
  const callers = progress.callers.map((caller) => ({
    ...caller,
    paused: caller.paused && masked(caller.paused),
    lastError: caller.lastError && masked(caller.lastError),
    failures: caller.failures.map(masked),
  }));
  return { ...progress, callers };
}
