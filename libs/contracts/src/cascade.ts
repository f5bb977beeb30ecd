// A cascade is one voter made of a cheap judge and a strong one. These are its terms, and what its votes record.

export interface CascadeTerms {
  /** The share of the cheap judge's consistent verdicts that the strong one checks. */
  audit: number;
  minAudit: number;
  /** The fewest cases to check in each category and track, for each pair. */
  minCategoryAudit: number;
  /** Past this share of the audit, the strong judge gets every battle. */
  maxOverruled: number;
}

export const CASCADE_DEFAULTS: CascadeTerms = {
  audit: 0.15,
  minAudit: 20,
  minCategoryAudit: 10,
  maxOverruled: 0.2,
};

/** The terms that decide whether an audit overrules the cheap judge. */
export type OverrulingTerms = Pick<CascadeTerms, 'minAudit' | 'maxOverruled'>;

/** A category or track with fewer cases is not clearly worse by itself, even if the candidate loses them all. */
export const FEWEST_CASES_TO_FAIL = 6;

export const TIERS = ['cheap', 'strong'] as const;
export type Tier = (typeof TIERS)[number];

/**
 * How a battle was decided: `settled` without a call, or by the cheap judge because its orders `agreed`. The others
 * go to the strong judge: in the `audit`, because the cheap one `disagreed` with itself or `failed`, or because the
 * audit has `overruled` it.
 */
export const CASCADE_ROUTES = ['settled', 'agreed', 'audit', 'disagreed', 'failed', 'overruled'] as const;
export type CascadeRoute = (typeof CASCADE_ROUTES)[number];

/** What a cascade's vote records of its battle, so that the votes alone give every report. */
export interface CascadeStep extends Partial<OverrulingTerms> {
  route: CascadeRoute;
  /** That a consistent verdict on this battle would be audited. Absent if the cheap judge was not asked. */
  auditChance?: number;
  /** The cheap judge's consistent verdict, from 0 to 1 for `modelA`, where the strong judge has the battle. */
  cheap?: number;
  /** The same for each criterion, until the strong judge's votes on those are there. */
  cheapOnCriteria?: Record<string, number>;
  /** The cheap judge's calls, which are part of the battle's cost. They never leave the store. */
  cheapCalls?: string[];
  /** The strong judge has not been asked yet. The vote's winner is `error`. */
  waiting?: true;
}

export const goesToStrong = (route: CascadeRoute) => route !== 'settled' && route !== 'agreed';

export type WithCascade<Entry extends { cascade?: unknown }> = Entry & {
  cascade: NonNullable<Entry['cascade']>;
};

export const isCascade = <Entry extends { cascade?: unknown }>(judge: Entry): judge is WithCascade<Entry> =>
  judge.cascade !== undefined;

export function termsOf({
  audit,
  minAudit,
  minCategoryAudit,
  maxOverruled,
}: Partial<CascadeTerms>): CascadeTerms {
  return {
    audit: audit ?? CASCADE_DEFAULTS.audit,
    minAudit: minAudit ?? CASCADE_DEFAULTS.minAudit,
    minCategoryAudit: minCategoryAudit ?? CASCADE_DEFAULTS.minCategoryAudit,
    maxOverruled: maxOverruled ?? CASCADE_DEFAULTS.maxOverruled,
  };
}

/** A member without a name is called by its tier. */
export function memberOf<Member extends { name?: string }>({ cascade }: { cascade: Member[] }, tier: Tier) {
  const member = cascade[TIERS.indexOf(tier)]!;
  return { ...member, name: member.name ?? tier };
}

/** What calls models for a judge: itself, or a cascade's members, each named `CASCADE/MEMBER`. */
export function callersOfJudge<Entry extends { name: string; cascade?: { name?: string }[] }>(
  judge: Entry,
): (Entry | (NonNullable<Entry['cascade']>[number] & { name: string }))[] {
  const { cascade } = judge;
  if (!cascade) return [judge];
  return TIERS.map((tier) => memberOf({ cascade }, tier)).map((member) => ({
    ...member,
    name: `${judge.name}/${member.name}`,
  }));
}

/** How much of an audit the strong judge has overruled: a reversed winner counts 1, and a tie for a winner ½. */
export interface AuditTally {
  audited: number;
  overruled: number;
}

/** An audit that is short of its minimum counts as if the rest of that had agreed. */
export function isOverruled({ audited, overruled }: AuditTally, terms: OverrulingTerms): boolean {
  return overruled > terms.maxOverruled * Math.max(audited, terms.minAudit) + 1e-9;
}
