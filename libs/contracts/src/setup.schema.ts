import { z } from 'zod';
import { arenaSetupSchema, type Contestant, type Judge, type ReportSettings } from './arena.schema';
import { endpointSchema } from './endpoint.schema';
import type { Warning } from './errors';
import { exportQuerySchema } from './file-transfer.schema';
import type { Choice, Rubric } from './rubric.schema';

/** Each contestant or judge in it takes the place of the one with its name. */
export const setupChangeSchema = z.strictObject({
  ...arenaSetupSchema.shape,
  /** Archive the responses of a contestant whose generation has changed, with their votes. */
  replace: z.boolean().optional(),
});

export const keyQuerySchema = endpointSchema.pick({ provider: true, baseUrl: true, apiKeyEnv: true });
export const keyAddressSchema = z.strictObject({
  variable: endpointSchema.shape.apiKeyEnv.unwrap(),
  address: endpointSchema.shape.baseUrl.unwrap(),
});
export const configQuerySchema = exportQuerySchema.omit({ format: true, allRevisions: true });

export type SetupChange = z.infer<typeof setupChangeSchema>;
export type KeyQuery = z.infer<typeof keyQuerySchema>;
/** The key in this variable may go to this address. */
export type KeyAddress = z.infer<typeof keyAddressSchema>;
export type ConfigQuery = z.infer<typeof configQuerySchema>;

/** All that the API ever tells of a key. Without a variable, the endpoint is sent no key. */
export interface KeyStatus {
  variable: string | null;
  set: boolean;
  /** False if the key may not go to this address until the store's owner pairs the two. */
  paired: boolean;
}

/** Why the most that a call may cost is not known. */
export type CostProblem = 'unknown-price' | 'unbounded-output';

export interface ArenaState {
  cases: number;
  hiddenCases: number;
  hasVotes: boolean;
  /** `responses` leaves out errors and timeouts. */
  contestants: {
    settings: Contestant;
    responses: number;
    key: KeyStatus | null;
    costProblem: CostProblem | null;
  }[];
  judges: { settings: Judge; key: KeyStatus | null; costProblem: CostProblem | null }[];
  rubric: Rubric;
  settings: ReportSettings;
  builtInRubrics: Rubric[];
  formats: readonly string[];
  latestSweep: number | null;
}

/** One call, on a small made-up battle under the arena's rubric. */
export interface ConnectionTest {
  model: string | null;
  latencyMs: number;
  verdict: Choice | null;
  failure: Warning | null;
  reply: string | null;
}
