import type { CaseRow, Check, ResponseRow, VoteRow } from '@tiebreak/contracts';
import { fingerprint } from '@tiebreak/judging';
import { isAnswer } from '../../../arenas/records/response.mapper';
import { isOwnCase } from '../staging/cases/case-rules';
import type { KeyedVote } from '../staging/votes/vote.mapper';

interface ResponsePlace {
  case: string;
  contestant: string;
  trial: number;
}

/** A batch of a config's rows. What is implied stands beside a response or a vote. */
export interface ConfigRows {
  cases?: CaseRow[];
  impliedCases?: CaseRow[];
  mentions?: { case: string; group?: string }[];
  responses?: (ResponseRow & ResponsePlace)[];
  impliedResponses?: ResponsePlace[];
  votes?: (VoteRow & { case: string })[];
  evidence?: { case: string }[];
}

export interface StatedCase {
  /** Missing if the files give only its key. */
  contentHash?: string;
  implied: boolean;
  category?: string;
  group?: string;
  checks?: Check[];
}

export const FIGURES = ['score', 'cost', 'latencyMs', 'inputTokens', 'outputTokens'] as const;
export type StatedResponse = Pick<ResponseRow, 'status' | 'verifications' | (typeof FIGURES)[number]>;

export const responseKey = (caseKey: string, contestant: string, trial: number) =>
  `${caseKey}\0${contestant}\0${trial}`;

/** Without `repeat`, which the store gives to a second vote in one file. */
function voteKey(vote: VoteRow | KeyedVote, caseKey: string): string {
  const { turn, trial, modelA, modelB, winner, preference, voter, criterion, revision } = vote;
  const battle = [isOwnCase(caseKey) ? '' : caseKey, turn, trial, modelA, modelB];
  return [...battle, winner, preference, voter, criterion, revision].join('\0');
}

/** What a fresh store would hold after a config's import, without the texts. */
export class ConfigContents {
  readonly cases = new Map<string, StatedCase>();
  /** By `responseKey`. */
  readonly responses = new Map<string, StatedResponse>();
  /** The cases that a file of responses names. */
  readonly answeredCases = new Set<string>();
  readonly casesWithEvidence = new Set<string>();
  readonly excludedRaters = new Set<string>();
  private readonly votes = new Map<string, number>();

  add(rows: ConfigRows): void {
    for (const row of rows.cases ?? []) this.addCase(row);
    for (const row of rows.impliedCases ?? []) this.addImpliedCase(row);
    for (const { case: key, group } of rows.mentions ?? []) this.caseOf(key).group ??= group;
    for (const row of rows.responses ?? []) {
      this.answeredCases.add(row.case);
      this.addResponse(row, row);
    }
    for (const place of rows.impliedResponses ?? []) this.addResponse(place);
    for (const vote of rows.votes ?? []) {
      const key = voteKey(vote, vote.case);
      this.votes.set(key, (this.votes.get(key) ?? 0) + 1);
      if (vote.excluded && vote.voter && vote.kind === 'human') this.excludedRaters.add(vote.voter);
    }
    for (const row of rows.evidence ?? []) this.casesWithEvidence.add(row.case);
  }

  get hasUnclaimedVotes(): boolean {
    return [...this.votes.values()].some((left) => left > 0);
  }

  /** Whether the files have this stored vote. Each row answers for one only. */
  claimVote(vote: KeyedVote): boolean {
    const key = voteKey(vote, vote.caseKey);
    const left = this.votes.get(key) ?? 0;
    if (left > 0) this.votes.set(key, left - 1);
    return left > 0;
  }

  private caseOf(key: string): StatedCase {
    if (!this.cases.has(key)) this.cases.set(key, { implied: true });
    return this.cases.get(key)!;
  }

  private addCase({ case: key, content, category, group, checks }: CaseRow): void {
    const earlier = this.caseOf(key);
    this.cases.set(key, {
      contentHash: fingerprint(content),
      implied: false,
      category: category ?? earlier.category,
      group: group ?? earlier.group,
      checks: checks ?? earlier.checks,
    });
  }

  private addImpliedCase({ case: key, content, category }: CaseRow): void {
    const stated = this.caseOf(key);
    if (!stated.implied) return;
    stated.contentHash ??= fingerprint(content);
    stated.category ??= category;
  }

  /** Without a `row`, it is the text beside a vote. */
  private addResponse(place: ResponsePlace, row?: StatedResponse): void {
    const key = responseKey(place.case, place.contestant, place.trial);
    const earlier = this.responses.get(key);
    const answer = earlier && isAnswer(earlier) ? earlier : undefined;
    if (answer && !(row && isAnswer(row))) return;
    const stated: StatedResponse = { status: row?.status ?? 'ok' };
    for (const figure of FIGURES) stated[figure] = row?.[figure] ?? answer?.[figure];
    stated.verifications = row?.verifications ?? answer?.verifications;
    this.responses.set(key, stated);
  }
}
