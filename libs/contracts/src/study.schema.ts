// An arena's human study, as its admin sees it.
import { z } from 'zod';
import { nameSchema } from './name.schema';
import type { Lane } from './records';

const share = z.number().min(0).max(1);

export const studySettingsSchema = z
  .strictObject({
    /** Which pairs are the arena's battles. `swept` is those that its sweeps ask for, or all before any sweep. */
    pairs: z.enum(['swept', 'all', 'versions', 'baseline']).default('swept'),
    baseline: nameSchema.optional(),
    votesPerBattle: z.int().min(1).max(100).default(1),
    /** The share of audit battles that get at least two votes. */
    overlap: share.default(0.25),
    /** The shares of assignments in these lanes. The audit lane has the rest. */
    dispute: share.default(0),
    calibration: share.default(0),
    /** The voter whose verdicts are the known answers of the calibration lane. */
    answerKey: nameSchema.optional(),
    /** How many votes each rater is asked for. */
    quota: z.int32().positive().optional(),
  })
  .refine(({ pairs, baseline }) => (pairs === 'baseline') === (baseline !== undefined), {
    error: '"pairs: baseline" and "baseline" go together',
  })
  .refine(({ dispute, calibration }) => dispute + calibration <= 1, {
    error: 'the dispute and calibration shares add up to more than the whole',
  })
  .refine(({ calibration, answerKey }) => calibration === 0 || answerKey !== undefined, {
    error: 'the calibration lane needs an "answerKey": the voter whose verdicts are the known answers',
  });

export const exclusionSchema = z.strictObject({ voter: nameSchema, excluded: z.boolean() });
export const arenaStatusSchema = z.strictObject({ status: z.enum(['open', 'closed', 'archived']) });

export type StudySettings = z.infer<typeof studySettingsSchema>;
export type Exclusion = z.infer<typeof exclusionSchema>;

export interface RaterRecord {
  name: string;
  voter: string;
  votes: number;
  skips: number;
  medianMs: number | null;
  /** Votes for each side. Flagged when chance would hardly give such a split. */
  sides: { a: number; b: number; flagged: boolean };
  calibration: { right: number; total: number };
  lastAt: string;
}

export interface Study {
  settings: StudySettings;
  /** The arena's battles that can be shown, from which the audit lane is drawn. */
  battles: number;
  lanes: Record<Lane, { votes: number; battles: number }>;
  /** Audit battles that two or more raters voted on. */
  overlapping: number;
  /** Battles that the audit has passed without a vote: added later, skipped or abandoned. They are dealt first. */
  catchingUp: number;
  /** Responses that name their own maker, and battles that raters skipped for that reason. */
  selfNaming: {
    responses: number;
    reported: number;
    rule: 'mask' | 'keep' | 'exclude';
    /** Contestants with responses, whose maker's name cannot be looked for. */
    withoutVendor: string[];
  };
  raters: RaterRecord[];
  /** Voters who are left out of the statistics. */
  excluded: string[];
  contestants: string[];
  /** Voters who could be the answer key. An imported one may be named too. */
  answerKeys: string[];
}
