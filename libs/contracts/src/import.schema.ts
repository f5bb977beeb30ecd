import { z } from 'zod';
import { importedSetupSchema } from './arena.schema';
import { stagedCalibrationSchema } from './calibration.schema';
import type { ErrorBody, Warning } from './errors';
import type { LocalCase } from './local-work.schema';
import type { RowBatch } from './records';
import { caseRowSchema, responseRowSchema, voteRowSchema } from './records.schema';
import type { NamesByKind } from './retired-kinds';
import { configRunSchema } from './run.schema';
import { type SweepEstimate, sweepRequestSchema, type SweepScope } from './sweep.schema';

/** An import is sent as JSON Lines: this header, then parts, then `{"end": true}`. */
export const importHeaderSchema = z
  .strictObject({
    /** Published together with the rows. */
    setup: importedSetupSchema.optional(),
    /** Archive what has changed under an existing name, with its votes. */
    replace: z.boolean().optional(),
    /** Human votes on the earlier question go on counting, if the setup's rubric asks another. */
    keepHumanVotes: z.boolean().optional(),
    /** With `run`, retire what the arena holds beyond its config. */
    prune: z.boolean().optional(),
    /** Check everything and store nothing. */
    dryRun: z.boolean().optional(),
    /** Store no judge's vote. A later import of the same files adds those, and nothing twice. */
    withoutJudgeVotes: z.boolean().optional(),
    /** A dry run estimates asking these candidates, as if the rows were stored. */
    calibration: stagedCalibrationSchema.optional(),
    /** The sweep that is to follow, checked before anything is stored. A dry run estimates it. */
    sweep: sweepRequestSchema.optional(),
    /** With `sweep`, stores a run of exactly what is imported. */
    run: configRunSchema.optional(),
  })
  .refine(({ run, sweep }) => !run || sweep, { error: 'a "run" needs its "sweep"' })
  .refine(({ calibration, dryRun }) => !calibration || dryRun, { error: 'a "calibration" needs "dryRun"' })
  .refine(({ run, withoutJudgeVotes }) => !run || !withoutJudgeVotes, { error: 'a "run" takes every vote' })
  .refine(({ run, prune }) => !prune || run, { error: '"prune" needs a "run"' });

export const importPartSchema = z.strictObject({
  /** A file's parts follow one another; a part that opens a file names it. */
  file: z.string().min(1).optional(),
  cases: z.array(caseRowSchema).default([]),
  responses: z.array(responseRowSchema).default([]),
  votes: z.array(voteRowSchema).default([]),
  end: z.literal(true).optional(),
});

export type ImportHeader = z.infer<typeof importHeaderSchema>;
export type ImportPart = RowBatch & { file?: string };

export interface ImportCounts {
  added: number;
  /** Already stored, and left as they are. */
  known: number;
  /** Stored again with other labels, or in place of a failure. */
  updated: number;
  /** Archived with their votes, and stored anew. */
  replaced: number;
}

/** What local contestants would be asked. */
export interface LocalWorkPreview {
  missing: { contestant: string; responses: number; cases: string[] }[];
  /** The first of those cases, up to a few megabytes. */
  cases: LocalCase[];
}

export interface ImportResult {
  arena: string;
  created: boolean;
  cases: ImportCounts;
  responses: ImportCounts;
  votes: ImportCounts;
  archivedVotes: number;
  /** Archived votes that count again, since their texts or their question are back. */
  returnedVotes: number;
  /** What `prune` has retired, or in a dry run would retire. */
  retired?: NamesByKind;
  warnings: Warning[];
  /** The header's sweep, narrowed to the cases, contestants and judges that this import names. */
  sweep?: SweepScope;
  /** The number of that sweep's cases in each group. A case without a group is a group of 1. */
  groupSizes?: number[];
  estimate?: SweepEstimate;
  /** In the dry run of a config that has local contestants. */
  localWork?: LocalWorkPreview;
  runId?: number;
}

/** The answer is JSON Lines too: progress, and then the result or the error. */
export type ImportEvent =
  { progress: { stored: number; total: number } } | { result: ImportResult } | { error: ErrorBody };
