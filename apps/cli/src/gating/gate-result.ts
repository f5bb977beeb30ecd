// What `gate --json` prints and the package's `gate` returns.
import type { CallCounts, Savings, Warning } from '@tiebreak/contracts';
import type { SparedWork } from '@tiebreak/contracts/api';
import type { GateReport } from '@tiebreak/stats';
import type { CommandCounts, RunEstimate } from '../running/run-report';

/** A gate on a config also tells of its work. */
interface GateWork {
  arena: string;
  runId: number;
  branch: string | null;
  calls: CallCounts;
  commands: CommandCounts;
  saved?: SparedWork;
  savings?: Savings;
  /** What went wrong with local contestants and checks, if anything did, such as the first failure of each. */
  localWarnings?: Warning[];
}

export type ConfigGateResult = GateReport & GateWork;
export type GateResult = GateReport & Partial<GateWork>;

/** Of a dry run. */
export interface GateEstimate extends RunEstimate {
  cases: number;
  groups: number;
  margin: number;
  /** The smallest that these cases can be expected to settle. */
  smallestMargin: number;
}
