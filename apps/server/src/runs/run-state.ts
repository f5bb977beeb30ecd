import type { GateQuery, GateRunQuery, SweepProgress, SweepScope, Warning } from '@tiebreak/contracts';
import type { KeptBattle } from '../reports/fitting/changed-battles.repository';
import type { SweepStart, SweepWork } from './sweeps/sweep-spec';

/** What a run is to do. It is fixed at the start. */
export interface RunManifest {
  scope: SweepScope;
  /** What decides the kinds of step that it needs. */
  has: Record<'localClient' | 'commands' | 'commandChecks' | 'generatingModels' | 'modelJudges', boolean>;
  /** What a gate was asked. `gate` is made from it before the first round. */
  gateRequest?: { query: GateRunQuery; hasRequiredLocalChecks: boolean };
  gate?: GateManifest;
}

/** A contestant that answers on the client's machine, such as a command. */
export interface RunCommand {
  hash: string;
  /** It has `sources` or a `version`, so the same hash is the same program. */
  versioned: boolean;
  /** The run takes none of the responses that the arena has. */
  anew: boolean;
  /** Nor those of a run that it resumes. */
  neverReused?: true;
  /** The config's files give responses of it too, which the command did not make. */
  inFiles: boolean;
}

export interface GateManifest {
  query: GateQuery & { maxFailureRate: number };
  stopsEarly: boolean;
  /** Its interval allows for stopping early, as it must once any gate has done so on the same votes. */
  isSequential: boolean;
  /** The fewest cases in a round that keep the judges busy. */
  smallestRound: number;
  /** Each round waits for a batch, so it has a few large ones. */
  inBatches?: true;
  /** A required check or a pass rate is about every response, also those that need not be judged. */
  needsAllResponses: boolean;
  /** Providers' messages may quote a hidden case, and a gate's output goes to logs. */
  withholdsMessages: boolean;
}

export type PlannedStep =
  | { kind: 'commands' | 'checks'; cases: string[] }
  | ({ kind: 'sweep' } & Pick<SweepWork, 'cases' | 'judges' | 'generate' | 'controls' | 'inquiry'> &
      SweepStart);

/** How far a gate has come. */
export interface GateState {
  /** How many cases the earlier rounds took. */
  casesDone: number;
  /** The cases that no round has taken yet, in the order in which they count. */
  casesLeft: string[];
  /** The extra steps that are required before a pass, and have been planned since the last round. */
  confirmations: ('all-responses' | 'controls')[];
  /** This round takes the earlier cases again, for a cascade's strong judge. */
  isHandover?: boolean;
}

/** How far a run has come. It is saved after every step, so the run outlasts a restart of its server. */
export interface RunState {
  /** The first is under way. When none is left, the run ends or its gate plans more. */
  steps: PlannedStep[];
  stepsDone: number;
  /** Those that have ended. */
  sweeps: SweepProgress[];
  interrupted?: boolean;
  /** Its command has left it waiting for a batch. A server takes it as far as it can without that command. */
  detached?: true;
  /** The first of the detached runs that came right before it. Their attempts at a call count as its own. */
  continuesRun?: number;
  commandGaveUp?: boolean;
  commandsUnfinished?: Warning;
  /** It has taken what earlier runs left for it. */
  begun?: boolean;
  gate?: GateState;
  /** Set at its end: the battles on which people had voted only on other texts. */
  changedBattles?: KeptBattle[];
}
