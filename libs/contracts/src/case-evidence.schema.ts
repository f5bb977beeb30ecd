import { z } from 'zod';
import { gateOptionsSchema, skippedWorkSchema } from './gate-options.schema';
import { LIMITS } from './limits';
import { RESPONSE_STATUSES, RULES } from './records';
import { FAILED_RESPONSE_RULES } from './report-query';

const name = z.string().min(1).max(LIMITS.nameLength);
const count = z.int32().nonnegative();
const amount = z.number().nonnegative().optional();

const responseSchema = z.object({
  contestant: name,
  trial: count.max(32_767),
  status: z.enum(RESPONSE_STATUSES),
  /** How many of the case's turns it answers. */
  turns: count.max(32_767),
  scored: z.boolean().optional(),
  retried: z.boolean().optional(),
  selfNaming: z.boolean().optional(),
  /** Equal for the responses to this case that have the same text. */
  text: count.optional(),
  cost: amount,
  latencyMs: amount,
  checks: z
    .array(
      z.object({
        name: z.string(),
        score: z.number().min(0).max(1).nullable(),
        weight: z.number().positive(),
        required: z.boolean().optional(),
      }),
    )
    .optional(),
});

/**
 * What a gate needs of a case beside its votes, as an exported vote carries it. It holds no text of a prompt or a
 * response, and may be spread over several rows.
 */
export const caseEvidenceSchema = z.object({
  /** The row is no vote. It is there because the case has too few votes to carry this. */
  noVote: z.literal(true).optional(),
  responses: z.array(responseSchema).optional(),
  /** The case's place, from 0, in each order that a gate has drawn to stop early, and whether it was judged. */
  sequences: z.array(z.object({ pair: z.tuple([name, name]), place: count, ended: z.boolean() })).optional(),
  /** Its battles on which people have voted only on other texts. */
  changed: z.array(z.object({ pair: z.tuple([name, name]), turn: count, trial: count })).optional(),
  /** The case is one of those that the exported run was to gate on. */
  gated: z.literal(true).optional(),
  /** In the export of a run, on one of its rows. */
  run: z
    .object({
      maxFailureRate: z.number().min(0).max(1),
      unfinished: z.object({ code: z.string(), message: z.string() }).nullable(),
      gate: z
        .object({
          pair: z.array(name),
          apart: z.array(z.string()),
          judges: z.array(name),
          options: gateOptionsSchema,
          skipped: skippedWorkSchema,
          outcome: z.enum(['pass', 'fail', 'undecided', 'unfinished']).optional(),
        })
        .optional(),
    })
    .optional(),
  /** Of the whole arena, on one of its rows. */
  arena: z
    .object({
      failedResponses: z.enum(FAILED_RESPONSE_RULES).optional(),
      selfNaming: z.enum(['mask', 'exclude', 'keep']).optional(),
      ruleJudges: z.array(z.object({ name, rule: z.enum(RULES) })),
      controls: z.array(
        z.object({
          judge: name,
          revision: name,
          baseline: name,
          battles: count,
          right: count,
          failed: count,
        }),
      ),
    })
    .optional(),
});

export type CaseEvidence = z.infer<typeof caseEvidenceSchema>;
