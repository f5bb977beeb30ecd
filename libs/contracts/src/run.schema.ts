import { z } from 'zod';
import { warningSchema } from './errors.schema';
import { nameSchema } from './name.schema';
import { flag } from './query-fields.schema';
import { gateQuerySchema } from './report-query.schema';
import { gitStateSchema } from './run-outcome.schema';
import { sweepRequestSchema } from './sweep.schema';

/** The work that only the client's machine can do. The server is told of it by name, and never sees a command. */
const localWorkSchema = z.strictObject({
  /** The contestants that answer there, such as commands. */
  contestants: z.array(nameSchema),
  /** Those of them that have `sources` or a `version`, so that their hash tells of every change. */
  versioned: z.array(nameSchema).default([]),
  /** Those of them whose hash tells nothing, so that no response of an earlier run may stand for theirs. */
  neverReused: z.array(nameSchema).optional(),
  /** Those of them whose stored responses are archived if their hash has changed, where others are refused. */
  replaceable: z.array(nameSchema).optional(),
  /** Those of them whose stored responses are to be made anew. */
  regenerate: z.array(nameSchema).default([]),
  checks: z.array(z.strictObject({ required: z.boolean() })),
  /** Why no check can run on artifacts there. A config's run with any files is refused with this message. */
  noSandbox: z.string().max(100_000).optional(),
});

const gateRunQuerySchema = gateQuerySchema.omit({ run: true }).extend({
  /** Judge every case, and do not stop early. */
  fixed: flag,
});

/** In JSON a flag is true or false, where a URL has those words. */
const flagsAsWords = (query: unknown) =>
  Object.fromEntries(
    Object.entries(query ?? {}).map(([key, value]) => [
      key,
      typeof value === 'boolean' ? String(value) : value,
    ]),
  );

/** Makes the import of a config the start of a run. */
export const configRunSchema = z.strictObject({
  /** The arena shows nothing of a run on a branch. */
  branch: nameSchema.optional(),
  git: gitStateSchema.optional(),
  local: localWorkSchema,
  /** The run is on the arena's live cases, in place of the config's. */
  live: z.boolean().optional(),
  gate: z.preprocess(flagsAsWords, gateRunQuerySchema).optional(),
});

export const runAdvanceSchema = sweepRequestSchema.pick({ keys: true }).extend({
  /** The number of the local step that the client has done. */
  done: z.int().optional(),
  /** A local contestant failed every time, so the client did not run it on the other cases. */
  commandGaveUp: z.boolean().optional(),
  /** Why the commands' work is worth repeating, if it is. */
  commandsUnfinished: warningSchema.optional(),
  /** Start nothing more, and report on what is there. */
  interrupted: z.boolean().optional(),
  /** If the run only waits for batches, the client leaves it to any server, and gets a result that is unfinished. */
  detach: z.boolean().optional(),
});

export type GateRunQuery = z.infer<typeof gateRunQuerySchema>;
export type ConfigRun = z.infer<typeof configRunSchema>;
export type LocalWork = ConfigRun['local'];
export type RunAdvance = z.infer<typeof runAdvanceSchema>;
