// What the API checks of the rows that it is sent. Files are checked by their readers, with kinder messages.
import { z } from 'zod';
import { cascadeStepSchema } from './cascade.schema';
import { caseEvidenceSchema } from './case-evidence.schema';
import { checkSchema } from './check.schema';
import { faultOfImages, imagesIn } from './images';
import { FILE_LIMITS, fitsAsMetadata, LIMITS } from './limits';
import type { Artifact, CaseFile, CaseRow, Lined, ResponseRow, VoteRow } from './records';
import { LOG_CHARACTERS } from './verifications';
import {
  faultOfRuling,
  FILE_CHANGES,
  FOLDER_KINDS,
  IMAGE_TYPES,
  MESSAGE_ROLES,
  RESPONSE_STATUSES,
  SETTLERS,
  VOTE_LANES,
  VOTER_KINDS,
  WINNERS,
} from './records';
import { artifactsOf, faultOfFolder } from './stored-files';

const name = z.string().min(1).max(LIMITS.nameLength);
const count = z.int32().nonnegative();
const ordinal = count.max(LIMITS.turnOrTrial);
const share = z.number().min(0).max(1);

/** A schema drops the keys that it lacks, and `ZodType` alone does not miss an optional one. */
type EveryKey<Row> = Record<keyof Lined<Row>, z.ZodType>;

const sourceSchema = z.object({ title: z.string().optional(), url: z.string().optional(), text: z.string() });
export const sourcesSchema = z.array(sourceSchema);
export const fieldsSchema = z.record(z.string(), z.unknown());

export const fileHashSchema = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 in hex');
const storedFileSchema = z.object({
  hash: fileHashSchema,
  size: count.max(FILE_LIMITS.folderBytes),
  data: z.string().optional().describe('In base64. It may be left out if the arena has the file.'),
});
const imageSchema = storedFileSchema.extend({ mediaType: z.enum(IMAGE_TYPES) });

const placeInFolder = { path: z.string(), executable: z.literal(true).optional() };
function checkFolder(entries: (CaseFile | Artifact)[], context: z.RefinementCtx): void {
  const fault = faultOfFolder(entries);
  if (fault) context.addIssue(fault);
}
const caseFilesSchema = z.array(storedFileSchema.extend(placeInFolder)).superRefine(checkFolder);
const artifactSchema = z.object({
  ...placeInFolder,
  change: z.enum(FILE_CHANGES),
  file: storedFileSchema.optional(),
  diff: z.string().optional(),
});

export const messageSchema = z.object({
  role: z.enum(MESSAGE_ROLES),
  content: z.string(),
  toolCalls: z.array(z.object({ id: count, name: z.string(), arguments: z.string() })).optional(),
  toolCallId: count.optional(),
  sources: sourcesSchema.optional(),
  images: z.array(imageSchema).optional(),
  artifacts: z.array(artifactSchema).optional(),
});
const responseContentSchema = z
  .union([z.string(), z.array(messageSchema)])
  .superRefine((content, context) => {
    const artifacts = artifactsOf(content);
    if (artifacts.some(({ change, file }) => (change === 'deleted') !== (file === undefined)))
      context.addIssue('an artifact has a "file" unless it is deleted');
    else if (artifacts.length > 0) checkFolder(artifacts, context);
  });

export const caseRowSchema = z.object({
  line: count,
  case: name,
  content: z.object({
    messages: z
      .array(messageSchema)
      .min(1)
      .superRefine((messages, context) => {
        const fault = faultOfImages(imagesIn(messages));
        if (fault) context.addIssue(fault);
      }),
    followUps: z.array(z.string()).max(LIMITS.turns - 1, `a case may have ${LIMITS.turns} turns at most`),
    references: z.array(z.string()),
    vars: fieldsSchema.optional(),
    context: z.union([z.string(), z.array(z.union([z.string(), sourceSchema]))]).optional(),
    files: caseFilesSchema.optional(),
  }),
  category: name.optional(),
  group: name.optional(),
  hidden: z.boolean().optional(),
  checks: z.array(checkSchema).optional(),
  byPrompt: z.boolean().optional(),
} satisfies EveryKey<CaseRow>) satisfies z.ZodType<Lined<CaseRow>>;

export const responseRowSchema = z
  .object({
    line: count,
    case: name.optional(),
    prompt: z.string().optional(),
    category: name.optional(),
    group: name.optional(),
    vars: fieldsSchema.optional(),
    hidden: z.boolean().optional(),
    contestant: name,
    trial: ordinal,
    status: z.enum(RESPONSE_STATUSES),
    content: responseContentSchema,
    failedResults: z.array(count).optional(),
    filesUnread: z.boolean().optional(),
    artifactsFrom: z.enum(FOLDER_KINDS).optional(),
    metadata: fieldsSchema
      .refine(fitsAsMetadata, `metadata may have ${LIMITS.metadataBytes} bytes at most`)
      .optional(),
    score: z.number().optional(),
    cost: z.number().nonnegative().optional(),
    latencyMs: z.number().nonnegative().optional(),
    inputTokens: count.optional(),
    outputTokens: count.optional(),
    verifications: z
      .array(
        z.object({
          name,
          score: share.nullable(),
          weight: z.number().positive(),
          required: z.boolean().optional(),
          revision: name.optional(),
          log: z.string().max(LOG_CHARACTERS).optional(),
        }),
      )
      .optional(),
  } satisfies EveryKey<ResponseRow>)
  .refine((row) => row.case !== undefined || row.prompt !== undefined, {
    error: 'a response needs a "case" or a "prompt"',
  }) satisfies z.ZodType<Lined<ResponseRow>>;

export const voteRowSchema = z
  .object({
    line: count,
    case: name.optional(),
    prompt: z.string().optional(),
    turn: ordinal.min(1),
    trial: ordinal,
    category: name.optional(),
    group: name.optional(),
    vars: fieldsSchema.optional(),
    hidden: z.boolean().optional(),
    modelA: name,
    modelB: name,
    winner: z.enum(WINNERS),
    preference: share.optional(),
    voter: name.optional(),
    kind: z.enum(VOTER_KINDS),
    criterion: name.optional(),
    repeat: count.optional(),
    revision: name.optional(),
    lane: z.enum(VOTE_LANES).optional(),
    orderKnown: z.boolean().optional(),
    excluded: z.boolean().optional(),
    justification: z.string().optional(),
    settledBy: z.enum(SETTLERS).optional(),
    cascadeStep: cascadeStepSchema.optional(),
    votedAt: z.iso.datetime({ offset: true }).optional(),
    responseA: responseContentSchema.optional(),
    responseB: responseContentSchema.optional(),
    evidence: caseEvidenceSchema.optional(),
  } satisfies EveryKey<VoteRow>)
  .refine((row) => row.modelA !== row.modelB, {
    error: 'a contestant cannot meet itself',
  })
  .superRefine((row, context) => {
    const fault = faultOfRuling(row);
    if (fault) context.addIssue(fault);
  }) satisfies z.ZodType<Lined<VoteRow>>;
