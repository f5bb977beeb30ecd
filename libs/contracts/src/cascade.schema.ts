import { z } from 'zod';
import { CASCADE_ROUTES, type CascadeStep } from './cascade';

const share = z.number().min(0).max(1);

/** A smaller audit leaves intervals too wide to be of use. */
const SMALLEST_AUDIT = 0.01;

export const cascadeTermKeys = {
  audit: share
    .min(SMALLEST_AUDIT)
    .optional()
    .describe("The share of the cheap judge's consistent verdicts that the strong one checks."),
  minAudit: z.int().min(1).max(10_000).optional().describe('The fewest battles in the audit.'),
  minCategoryAudit: z
    .int()
    .min(0)
    .max(10_000)
    .optional()
    .describe('The fewest audited cases in each category and track, for each pair of contestants.'),
  maxOverruled: share
    .optional()
    .describe('If the strong judge overrules more than this share of the audit, it gets every battle.'),
};

export const cascadeStepSchema = z.object({
  route: z.enum(CASCADE_ROUTES),
  auditChance: share.min(SMALLEST_AUDIT).optional(),
  cheap: share.optional(),
  cheapOnCriteria: z.record(z.string(), share).optional(),
  minAudit: cascadeTermKeys.minAudit,
  maxOverruled: cascadeTermKeys.maxOverruled,
  waiting: z.literal(true).optional(),
}) satisfies z.ZodType<CascadeStep>;

/** The keys that a cascade has itself. All others belong to its members. */
const OWN_KEYS = ['name', 'vendor', 'cascade', ...Object.keys(cascadeTermKeys)];

export function requireOnlyOwnKeys(judge: Record<string, unknown>, context: z.RefinementCtx): void {
  const refuse = (key: string, message: string) => context.addIssue({ code: 'custom', path: [key], message });
  for (const key of Object.keys(judge).filter((name) => judge[name] !== undefined)) {
    if (judge.cascade === undefined && key in cascadeTermKeys)
      refuse(key, 'this key goes only with a "cascade"');
    if (judge.cascade !== undefined && !OWN_KEYS.includes(key))
      refuse(key, 'a cascade does not take this key; its two judges have their own settings');
  }
}

/** The cheap judge and then the strong one. */
export function cascadeOf<Member extends z.ZodType<{ name?: string }>>(member: Member) {
  return z
    .tuple([member, member], { error: 'expected two model judges: the cheap one, and then the strong one' })
    .refine(
      (members) => {
        const [cheap, strong] = members as { name?: string }[];
        return (cheap!.name ?? 'cheap') !== (strong!.name ?? 'strong');
      },
      { error: 'the two judges of a cascade need different names' },
    )
    .optional();
}
