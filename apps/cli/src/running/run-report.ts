// What `run --json` prints and the package's `run` returns.
import type {
  CallCounts,
  CheckPassRate,
  ImportResult,
  Savings,
  SweepEstimate,
  SweepProgress,
  Warning,
} from '@tiebreak/contracts';
import type { AgreeReport, RankReport, StepsReport } from '@tiebreak/stats';

export interface CommandCounts {
  /** Responses that local contestants are to give, stored ones included. */
  planned: number;
  run: number;
  failed: number;
  /** Those that were not tried, because the contestant had failed every time. */
  left: number;
  /** Results of command checks that are missing because the command could not run. */
  checksNotRun: number;
}

/** Of a dry run. */
export interface RunEstimate extends Pick<ImportResult, 'retired'> {
  arena: string;
  calls: SweepEstimate;
  /** The most responses that local contestants would be asked for. No budget covers these. */
  localResponses: number;
  warnings: Warning[];
}

export interface RunReport extends Pick<ImportResult, 'retired'> {
  arena: string;
  runId: number;
  branch: string | null;
  calls: CallCounts;
  /** Absent if the run did not come to its end. */
  savings?: Savings;
  callers: SweepProgress['callers'];
  commands: CommandCounts;
  goal: NonNullable<SweepProgress['goal']> | null;
  /** Why its work is not done, if it is not. */
  unfinished: Warning | null;
  warnings: Warning[];
  /** What went wrong with local contestants and checks, if anything did, such as the first failure of each. */
  localWarnings?: Warning[];
  rank: RankReport;
  agree: AgreeReport;
  compare: StepsReport;
  checks: CheckPassRate[];
}
