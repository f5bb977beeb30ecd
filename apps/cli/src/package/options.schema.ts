import { gateOptionsSchema, LIMITS, nameSchema } from '@tiebreak/contracts';
import { z } from 'zod';
import type { GateOptions, RunOptions } from './option-types';

type SchemasOf<Options> = Record<keyof Options, z.ZodType>;

const flag = z.boolean().optional();
const names = z.array(nameSchema).optional();
const path = z.string().min(1).optional();

/** One message for all the forms that a value may take. */
const whole = <Value>(schema: z.ZodType<Value>, message: string) =>
  z.custom<Value>((value) => schema.safeParse(value).success, message).optional();

const sharedKeys = {
  // It stays in the program, and is listed for the sake of those who misspell it.
  signal: z.never({ error: 'expected an AbortSignal' }).optional(),
  dryRun: flag,
  maxCalls: z.int32().min(0).optional(),
  maxCost: z.number().min(0).optional(),
  wait: flag,
  branch: whole(z.union([nameSchema, z.literal(false)]), 'expected a name, or false'),
  regenerate: names,
  replace: flag,
  prune: flag,
  keepHumanVotes: flag,
};

export const runOptionsSchema = z
  .strictObject({
    ...sharedKeys,
    sample: z.int32().min(1).optional(),
    live: flag,
  } satisfies SchemasOf<RunOptions>)
  .refine(({ live, prune }) => !(live && prune), { path: ['prune'], error: 'cannot be used with "live"' });

export const gateCallOptionsSchema = z.strictObject({
  ...sharedKeys,
  ...gateOptionsSchema.shape,
  baseline: nameSchema,
  candidate: nameSchema,
  apart: names,
  margin: whole(gateOptionsSchema.shape.margin, 'expected a fraction from 0 to 1, or "auto"'),
  regressions: z.int().min(0).max(LIMITS.listedRegressions).optional(),
  includeHidden: flag,
  fixed: flag,
  markdown: path,
  junit: path,
} satisfies SchemasOf<GateOptions>);
