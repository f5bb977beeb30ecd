// What the command line asks of the server in order to run local commands.
import { z } from 'zod';
import { LIMITS } from './limits';
import { nameSchema } from './name.schema';
import { caseRowSchema, responseRowSchema } from './records.schema';

export const CASES_IN_A_REQUEST = 200;
const cases = z.array(nameSchema).max(CASES_IN_A_REQUEST);

export const missingResponsesSchema = z.strictObject({
  cases,
  contestant: nameSchema,
  trials: z.int().min(1).max(LIMITS.generatedTrials),
});

const checkRevisionsSchema = z.strictObject({
  /** The revisions of the command checks, in order. */
  revisions: z.array(z.string()),
  /** Those of them whose checks are required, in order. */
  required: z.array(z.string()).default([]),
});

export const unverifiedResponsesSchema = checkRevisionsSchema.extend({
  cases,
  contestants: z.array(nameSchema),
  /** The revisions for a case that has files or a response with artifacts, if they are others. */
  onFiles: checkRevisionsSchema.optional(),
});

const localCaseSchema = z.object({
  case: z.string(),
  content: caseRowSchema.shape.content,
  category: z.string().nullable(),
  hidden: z.boolean(),
});

export const missingResponseSchema = localCaseSchema.extend({ trial: z.int() });
export const unverifiedResponseSchema = localCaseSchema.extend({
  /** Whether the request's `onFiles` holds for its case. */
  isOnFiles: z.boolean(),
  response: z.object(responseRowSchema.shape).omit({ line: true }),
});

/** A command's response, or a stored one with the results of the local checks. */
export const localResponsesSchema = z.strictObject({
  responses: z.array(z.object(responseRowSchema.shape).omit({ line: true }).extend({ case: nameSchema })),
});

export type LocalResponse = z.infer<typeof localResponsesSchema>['responses'][number];
export type MissingResponsesRequest = z.infer<typeof missingResponsesSchema>;
export type UnverifiedResponsesRequest = z.infer<typeof unverifiedResponsesSchema>;
export type LocalCase = z.infer<typeof localCaseSchema>;
