import { z } from 'zod';
import { cascadeOf, cascadeTermKeys, requireOnlyOwnKeys } from './cascade.schema';
import { LIMITS } from './limits';
import { endpointSchema } from './endpoint.schema';
import { liveSettingsSchema } from './live-settings.schema';
import { nameSchema } from './name.schema';
import { RULES } from './records';
import { FAILED_RESPONSE_RULES, MISSING_CATEGORY_RULES } from './report-query';
import { judgeRubricSchema, rubricSchema } from './rubric.schema';

const endpointKeys = endpointSchema.partial().shape;

const labelKeys = {
  previous: nameSchema.optional(),
  released: z.iso.date({ error: 'expected a date such as 2026-09-01' }).optional(),
  vendor: nameSchema.optional(),
  tier: nameSchema.optional(),
  metadata: z.record(z.string(), z.unknown()).optional(),
};

/** What describes a contestant, and has no part in making its responses. */
export const CONTESTANT_LABELS = Object.keys(labelKeys) as (keyof typeof labelKeys)[];

const label = <Value extends z.ZodType>(key: z.ZodOptional<Value>) =>
  key.unwrap().nullish().describe('Left out, it keeps its stored value. Null clears it.');

export const contestantKeys = {
  name: nameSchema,
  ...labelKeys,
  ...endpointKeys,
  system: z.string().optional(),
  /** A template around each case's first prompt. It and `system` may also have `{{context}}` and `{{vars.NAME}}`. */
  prompt: z.string().includes('{{prompt}}', { error: 'expected {{prompt}} in the template' }).optional(),
  trials: z.int().min(1).max(LIMITS.generatedTrials).optional(),
};

/** As a config or an import gives them. */
export const contestantEntryKeys = {
  ...contestantKeys,
  previous: label(labelKeys.previous),
  released: label(labelKeys.released),
  vendor: label(labelKeys.vendor),
  tier: label(labelKeys.tier),
  metadata: label(labelKeys.metadata),
};

export function requireWholeEndpoint(
  { provider, model }: { provider?: string; model?: string },
  context: z.RefinementCtx,
): void {
  if ((provider === undefined) !== (model === undefined)) {
    context.addIssue({ code: 'custom', message: '"provider" and "model" go together; add the missing one' });
  }
}

/** Stands in for a local `command`, which the API never sees, so that a changed one is noticed. */
const commandHash = z.string().optional();

export const contestantSchema = z
  .strictObject({ ...contestantKeys, commandHash })
  .superRefine(requireWholeEndpoint);

const contestantEntrySchema = z
  .strictObject({ ...contestantEntryKeys, commandHash })
  .superRefine(requireWholeEndpoint);

const modelJudgeKeys = {
  structuredOutput: z.boolean().optional(),
  repeats: z.int().min(1).max(100).optional(),
  /** In place of the arena's. */
  rubric: judgeRubricSchema.optional(),
};

/** One of a cascade's two judges. */
export const cascadeMemberSchema = z.strictObject({
  name: nameSchema.optional(),
  vendor: labelKeys.vendor,
  ...endpointSchema.shape,
  ...modelJudgeKeys,
});

const judgeKeys = {
  name: nameSchema,
  rule: z.enum(RULES).optional(),
  vendor: labelKeys.vendor,
  ...endpointKeys,
  ...modelJudgeKeys,
  cascade: cascadeOf(cascadeMemberSchema),
  ...cascadeTermKeys,
};

/** As a config or an import gives them. */
export const judgeEntryKeys = { ...judgeKeys, vendor: label(labelKeys.vendor) };

export function requireRuleOrModel(
  judge: { rule?: string; provider?: string; model?: string; rubric?: unknown; cascade?: unknown },
  context: z.RefinementCtx,
): void {
  requireOnlyOwnKeys(judge, context);
  if (judge.cascade !== undefined) return;
  requireWholeEndpoint(judge, context);
  if ((judge.rule === undefined) === (judge.provider === undefined))
    context.addIssue({
      code: 'custom',
      message: 'a judge has either a "rule", or a "provider" and a "model", or a "cascade"',
    });
  if (judge.rule !== undefined && judge.rubric !== undefined)
    context.addIssue({
      code: 'custom',
      path: ['rubric'],
      message: 'a rule reads no rubric; remove this key',
    });
}

export const judgeSchema = z.strictObject(judgeKeys).superRefine(requireRuleOrModel);

export const judgeEntrySchema = z.strictObject(judgeEntryKeys).superRefine(requireRuleOrModel);

const weight = z.number().nonnegative();

export const weightsSchema = z.strictObject({
  categories: z.record(z.string(), weight).optional(),
  /** What a category counts for a contestant that has no verdict in it. */
  missing: z.enum(MISSING_CATEGORY_RULES).optional(),
  value: z.strictObject({ quality: weight, cost: weight, latency: weight }).partial().optional(),
});

/** How an arena's reports read its votes. */
export const reportSettingsSchema = z.strictObject({
  weights: weightsSchema.optional(),
  /** What becomes of a battle in which one side is an error or a timeout. */
  failedResponses: z.enum(FAILED_RESPONSE_RULES).optional(),
  /** What becomes of a battle in which a response names its own maker. */
  selfNaming: z.enum(['mask', 'keep', 'exclude']).optional(),
});

/** Everything about an arena but its rows. What is left out stays as it is. */
export const arenaSetupSchema = z.strictObject({
  rubric: rubricSchema.optional(),
  contestants: z.array(contestantSchema).optional(),
  judges: z.array(judgeSchema).optional(),
  settings: reportSettingsSchema.optional(),
  live: liveSettingsSchema.nullish().describe('Null turns chats off.'),
});

/** The same in a config or an import. An entry with only a name and labels refers to the stored contestant. */
export const importedSetupSchema = arenaSetupSchema.extend({
  contestants: z.array(contestantEntrySchema).optional(),
  judges: z.array(judgeEntrySchema).optional(),
});

export const arenaSummarySchema = z.object({
  name: z.string(),
  status: z.enum(['open', 'closed', 'archived']),
  createdAt: z.iso.datetime(),
});

export type Contestant = z.infer<typeof contestantSchema>;
export type Judge = z.infer<typeof judgeSchema>;
export type CascadeMember = z.infer<typeof cascadeMemberSchema>;
export type ReportSettings = z.infer<typeof reportSettingsSchema>;
export type ArenaSetup = z.infer<typeof arenaSetupSchema>;
export type ContestantEntry = z.infer<typeof contestantEntrySchema>;
export type JudgeEntry = z.infer<typeof judgeEntrySchema>;
export type ImportedSetup = z.infer<typeof importedSetupSchema>;
export type ArenaSummary = z.infer<typeof arenaSummarySchema>;
export type ArenaStatus = ArenaSummary['status'];
