import { z } from 'zod';
import {
  localResponsesSchema,
  missingResponseSchema,
  missingResponsesSchema,
  unverifiedResponseSchema,
  unverifiedResponsesSchema,
} from '../local-work.schema';
import { rowIdSchema } from '../row-id.schema';
import { runAdvanceSchema } from '../run.schema';
import type { Routes } from './route';
import { runSchema } from './run-progress.schema';

export const runRoutes = {
  advanceRun: {
    method: 'POST',
    path: 'arenas/:arena/runs/:run/advance',
    allow: 'admin',
    summary: "Tells a run what its client's machine has done, and takes it as far as it can go.",
    internal: true,
    params: { run: rowIdSchema },
    body: runAdvanceSchema,
    response: runSchema,
  },
  attendRun: {
    method: 'POST',
    path: 'arenas/:arena/runs/:run/attendance',
    allow: 'admin',
    summary:
      'Tells a run that its command is alive. It is answered after some seconds, and to hang up is to leave.',
    internal: true,
    params: { run: rowIdSchema },
  },
  listMissingResponses: {
    method: 'POST',
    path: 'arenas/:arena/runs/:run/missing-responses',
    allow: 'admin',
    summary: 'The responses that a local command has yet to give.',
    internal: true,
    params: { run: rowIdSchema },
    body: missingResponsesSchema,
    response: z.object({ covered: z.int(), items: z.array(missingResponseSchema) }),
  },
  listUnverifiedResponses: {
    method: 'POST',
    path: 'arenas/:arena/runs/:run/unverified-responses',
    allow: 'admin',
    summary: 'The responses that the local checks have yet to verify.',
    internal: true,
    params: { run: rowIdSchema },
    body: unverifiedResponsesSchema,
    response: z.object({ covered: z.int(), items: z.array(unverifiedResponseSchema) }),
  },
  addLocalResponses: {
    method: 'POST',
    path: 'arenas/:arena/runs/:run/responses',
    allow: 'admin',
    summary: "Stores the results of a run's local commands and checks.",
    internal: true,
    params: { run: rowIdSchema },
    body: localResponsesSchema,
  },
} as const satisfies Routes;
