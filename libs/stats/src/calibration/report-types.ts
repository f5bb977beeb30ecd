import type { Warning } from '@tiebreak/contracts';
import type { CandidateName } from './calibration-data';
import type { CandidateScores, CandidateStanding } from './candidate-scores';
import type { CalibrationPart, HoldoutRecord } from './holdout';
import type { CandidateComparison, Disagreement } from './listed-battles';
import type { PossibleCascade } from './possible-cascades';

export type CandidateReport = CandidateName & CandidateScores & CandidateStanding;

export interface CalibrationReport {
  summary: string;
  /** The labelled cases that the figures are about. */
  part: CalibrationPart;
  /** What all of `judges` were asked about, and how many battles of this part have a settled label. */
  counts: { cases: number; battles: number; ruled: number; labelledBattles: number };
  warnings: Warning[];
  /** The best first. */
  judges: CandidateReport[];
  /** Candidates that were asked about too few of those battles. */
  notCompared: (CandidateName & { battles: number })[];
  /** Null with fewer than two candidates. */
  comparison: CandidateComparison | null;
  disagreements: { candidate: string; battles: Disagreement[] } | null;
  /** What pairs of `judges` would have scored and cost as a cascade, the largest saving first. */
  cascades: PossibleCascade[];
  holdout: { share: number; cases: number; openings: HoldoutRecord[] };
}

export type CalibrationFigures = Omit<CalibrationReport, 'summary' | 'warnings'>;
