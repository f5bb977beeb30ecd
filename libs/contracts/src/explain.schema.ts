import { z } from 'zod';
import { judgeSchema } from './arena.schema';
import { warningSchema } from './errors.schema';
import { type ExplainQuery, REASON_LIMITS } from './explain-query';
import { LIMITS } from './limits';
import { nameSchema } from './name.schema';
import { compareQuerySchema } from './report-query.schema';
import { sweepEstimateSchema, sweepRequestSchema } from './sweep.schema';

export const explainQuerySchema = compareQuerySchema
  .omit({ margin: true, candidates: true, regressions: true, by: true })
  .required({ baseline: true, candidate: true }) satisfies z.ZodType<ExplainQuery>;

const count = z.int().nonnegative();

const lossCountsSchema = z.object({
  regressed: count.describe('The cases on which the candidate lost more than it won.'),
  hidden: count.describe('Those of them that are hidden, whose justifications are never sent.'),
  unjustified: count.describe("Those with no judge's justification against the candidate."),
  beyondLimit: count.describe('Those beyond the worst 1,000.'),
});

const lossSchema = z.strictObject({
  case: z.string().max(LIMITS.nameLength),
  justifications: z.array(z.string().max(2 * REASON_LIMITS.characters)).max(REASON_LIMITS.justifications),
});

const lossesSchema = z.strictObject({
  counts: lossCountsSchema,
  cases: z.array(lossSchema).max(LIMITS.listedRegressions),
});

export const reasonsRequestSchema = z.strictObject({
  judge: z
    .union([nameSchema, judgeSchema])
    .describe("One of the arena's judges by name, or a model's settings."),
  maxCalls: z.int().nonnegative().optional(),
  maxCost: z.number().nonnegative().optional(),
  keys: sweepRequestSchema.shape.keys,
  losses: lossesSchema.optional().describe("From files, in place of the arena's own justifications."),
});

export const reasonsEstimateSchema = sweepEstimateSchema
  .pick({ planned: true, reused: true, toMake: true, cost: true, costRange: true })
  .extend({ judge: z.string(), cases: count.describe('The cases whose justifications would be sent.') });

export const reasonsReportSchema = z.object({
  judge: z.string(),
  reasons: z
    .array(z.object({ label: z.string(), count, cases: z.array(z.string()) }))
    .describe("The most common first. The labels and the assignments are the model's, and are not tested."),
  counts: lossCountsSchema.extend({
    assigned: count,
    other: count.describe('The cases to which, the model says, no reason fits.'),
    unassigned: count.describe('Those with a missing, unreadable, contradictory or invented assignment.'),
  }),
  calls: z.object({ made: count, reused: count, failed: count, cost: z.number().nullable() }),
  unfinished: warningSchema.nullable().describe('Why some call has no usable reply. Asking again resumes.'),
});

/** The cases that a candidate lost, with what the judges said against it. */
export type JustifiedLosses = z.infer<typeof lossesSchema>;
export type JustifiedLoss = z.infer<typeof lossSchema>;
export type ReasonsRequest = z.infer<typeof reasonsRequestSchema>;
export type ReasonsEstimate = z.infer<typeof reasonsEstimateSchema>;
export type ReasonsReport = z.infer<typeof reasonsReportSchema>;
