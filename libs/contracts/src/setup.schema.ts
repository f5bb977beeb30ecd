import { z } from 'zod';
import { arenaSetupSchema, contestantSchema, judgeSchema, reportSettingsSchema } from './arena.schema';
import { endpointSchema } from './endpoint.schema';
import { warningSchema } from './errors.schema';
import { exportQuerySchema } from './file-transfer.schema';
import { liveSettingsSchema } from './live-settings.schema';
import { CHOICES, rubricSchema } from './rubric.schema';
import { sweepOptionsSchema } from './sweep.schema';

/** Each contestant or judge in it takes the place of the one with its name. */
export const setupChangeSchema = z.strictObject({
  ...arenaSetupSchema.shape,
  /** Archive the responses of a contestant whose generation has changed, with their votes. */
  replace: z.boolean().optional(),
  /** Human votes on the earlier question go on counting, if the rubric asks another. By default they are archived. */
  keepHumanVotes: z.boolean().optional(),
});

export const rubricPreviewSchema = z.object({
  humanVotes: z.int().describe('Those that belong to the present question, if this rubric asks another.'),
  sweeps: z
    .array(
      z.object({
        id: z.int(),
        runId: z.int(),
        callsLeft: z.int().describe('About how many it has yet to pay for.'),
        costLeft: z
          .number()
          .nullable()
          .describe('In dollars, within its budget. Null if a price is unknown.'),
      }),
    )
    .describe('The running sweeps whose votes the reports would not show under this rubric.'),
});

export const keyQuerySchema = endpointSchema.pick({ provider: true, baseUrl: true, apiKeyEnv: true });
/** The key in this variable may go to this address. */
export const keyAddressSchema = z.strictObject({
  variable: endpointSchema.shape.apiKeyEnv.unwrap(),
  address: endpointSchema.shape.baseUrl.unwrap(),
});
export const configQuerySchema = exportQuerySchema.omit({ format: true, allRevisions: true });

/** All that the API ever tells of a key. */
export const keyStatusSchema = z.object({
  variable: z.string().nullable().describe('Null if the endpoint is sent no key.'),
  set: z.boolean(),
  paired: z
    .boolean()
    .describe("False if the key may not go to this address until the store's owner pairs the two."),
});

const costProblemSchema = z.enum(['unknown-price', 'unbounded-output']);
const endpointState = {
  key: keyStatusSchema.nullable(),
  costProblem: costProblemSchema.nullable().describe('Why the most that a call may cost is not known.'),
};

export const arenaStateSchema = z.object({
  cases: z.int(),
  hiddenCases: z.int(),
  hasVotes: z.boolean(),
  contestants: z.array(
    z.object({
      settings: contestantSchema,
      responses: z.int().describe('Without errors and timeouts.'),
      ...endpointState,
    }),
  ),
  judges: z.array(z.object({ settings: judgeSchema, ...endpointState })),
  rubric: rubricSchema,
  settings: reportSettingsSchema,
  live: liveSettingsSchema.nullable(),
  builtInRubrics: z.array(rubricSchema),
  formats: z.array(z.string()).readonly().describe('The formats that a file can be read as.'),
  latestSweep: z.int().nullable(),
  sweepOptions: sweepOptionsSchema
    .nullable()
    .describe("For a new sweep: the latest one's options, with the whole budget of its run."),
});

export const connectionTestSchema = z
  .object({
    model: z.string().nullable(),
    latencyMs: z.number(),
    verdict: z.enum(CHOICES).nullable(),
    failure: warningSchema.nullable(),
    reply: z.string().nullable(),
  })
  .describe("One call, on a small made-up battle under the judge's rubric.");

export type SetupChange = z.infer<typeof setupChangeSchema>;
export type RubricPreview = z.infer<typeof rubricPreviewSchema>;
export type KeyQuery = z.infer<typeof keyQuerySchema>;
export type KeyAddress = z.infer<typeof keyAddressSchema>;
export type ConfigQuery = z.infer<typeof configQuerySchema>;
export type KeyStatus = z.infer<typeof keyStatusSchema>;
export type CostProblem = z.infer<typeof costProblemSchema>;
export type ArenaState = z.infer<typeof arenaStateSchema>;
export type ConnectionTest = z.infer<typeof connectionTestSchema>;
