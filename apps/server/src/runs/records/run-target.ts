import type { RunCommand } from '../run-state';

/** What must be known of a run to store a row for it. */
export interface RunTarget {
  id: number;
  arenaId: number;
  importId: number;
  actorId: number;
  commands: Record<string, RunCommand>;
  /** Its entry in the arena's history, once it has changed something. */
  changeId: number | null;
  /** False on a branch, and once it is undone. */
  isShown: boolean;
  hasEnded: boolean;
  /** The arena's, when this was loaded. See `ImportsRepository.lastPublication`. */
  lastPublication: string;
}
