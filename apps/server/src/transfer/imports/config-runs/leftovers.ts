// Where the arena, with a config imported, holds more than that config gives. Pure: `LeftoversService` acts on it.
import { isDeepStrictEqual } from 'node:util';
import type { Settler } from '@tiebreak/contracts';
import { haveSameResults } from '../../../arenas/records/check-results';
import { isAnswer } from '../../../arenas/records/response.mapper';
import type { StoredCaseHead } from '../staging/cases/staged-cases.repository';
import type { ResponseHead } from '../staging/responses/staged-responses.repository';
import type { KeyedVote } from '../staging/votes/vote.mapper';
import { type ConfigContents, FIGURES, responseKey } from './config-contents';

export type StoredResponseHead = ResponseHead & { id: number; isEvent: boolean };
export type StoredCaseLabels = Pick<
  StoredCaseHead,
  'implied' | 'category' | 'groupName' | 'hidden' | 'checks'
>;
export type ResponseFigures = Pick<ResponseHead, 'status' | 'verifications' | (typeof FIGURES)[number]>;

/** What a config takes from the arena on purpose. */
export interface References {
  /** Cases that the files need not describe. `all` where they name none. */
  cases: Set<string> | 'all';
  /** For those that the config generates, how many trials. Their stored responses are not paid for again. */
  generated: Map<string, number>;
  /** Contestants with no response in the files, and no way to make one. */
  contestants: Set<string>;
  /** The cases that the arena hides, where this import cannot change that. */
  hidden: Set<string>;
  /** Events' responses count like others. Otherwise a run takes none, only a copy of one that its files hold. */
  takesEvents: boolean;
}

/** `all` if the text is gone, and else the rules whose votes no longer hold. */
type Outdated = 'all' | Settler[];

export class Leftovers {
  /** The rows that the run must not take. */
  readonly ids = { cases: [] as number[], responses: [] as number[] };
  /** Rows that it takes with other labels or figures. */
  readonly caseCopies: (StoredCaseLabels & { id: number; bytes: number })[] = [];
  readonly responseCopies: (ResponseFigures & { id: number })[] = [];
  /** Cases of which it has only the prompt, or no text at all. */
  readonly casesFromFiles = new Map<string, StoredCaseLabels>();
  /** By `responseKey`: the files give a failure, where the arena keeps an answer. */
  readonly failures = new Set<string>();
  /** The cases on which some votes no longer hold. */
  readonly affectedCases = new Set<string>();
  /** By a case's key or by `responseKey`. */
  private readonly outdated = new Map<string, Outdated>();

  constructor(
    private readonly contents: ConfigContents,
    private readonly references: References,
  ) {}

  compareCase(stored: StoredCaseHead): void {
    const { id, bytes, caseKey } = stored;
    const { cases, hidden } = this.references;
    const stated = this.contents.cases.get(caseKey);
    const isReferredTo = cases === 'all' || cases.has(caseKey) || this.contents.answeredCases.has(caseKey);
    if (!stated || (stated.contentHash === undefined && isReferredTo)) return;

    const { implied, category = null, group: groupName = null, checks = [] } = stated;
    const labels = { implied, category, groupName, hidden: stored.hidden || hidden.has(caseKey), checks };
    // Two prompts that differ only in the space around them are one.
    const isSameText =
      stated.contentHash === undefined
        ? stored.promptHash === ''
        : (stored.implied && !stored.isEvent) || stored.contentHash === stated.contentHash;
    if (isSameText && hasValues(stored, labels)) return;
    this.ids.cases.push(id);
    if (isSameText) this.caseCopies.push({ ...labels, id, bytes });
    else this.casesFromFiles.set(caseKey, labels);
    this.outdate(caseKey, caseKey, !isSameText ? 'all' : hasValues(stored, { checks }) ? [] : ['checks']);
  }

  /** Call it after `compareCase` on the response's case. */
  compareResponse(stored: StoredResponseHead): void {
    const { id, caseKey, contestant, trial } = stored;
    const key = responseKey(caseKey, contestant, trial);
    const stated = this.contents.responses.get(key);
    const trials = this.references.generated.get(contestant);
    const isOnSameCase = !this.casesFromFiles.has(caseKey);
    const isGenerated = trials !== undefined && trial <= trials && isOnSameCase;
    const isForeign = stored.isEvent && !this.references.takesEvents;

    if (!stated || (isAnswer(stored) && !isAnswer(stated))) {
      const isReferredTo = isGenerated || (this.references.contestants.has(contestant) && isOnSameCase);
      if (isReferredTo && !isForeign) return;
      if (stated) this.failures.add(key);
      this.ids.responses.push(id);
      return this.outdate(caseKey, key, 'all');
    }
    const { status, score = null, cost = null, latencyMs = null } = stated;
    const { inputTokens = null, outputTokens = null } = stated;
    // A result with a revision is a local command's, and the run's own step of checks keeps or clears it.
    const verifications = stated.verifications ?? stored.verifications.filter(({ revision }) => revision);
    const figures = { status, score, cost, latencyMs, inputTokens, outputTokens, verifications };
    if (!isForeign && hasValues(stored, figures)) return;
    this.ids.responses.push(id);
    this.responseCopies.push({ ...figures, id });
    this.outdate(caseKey, key, [
      ...(hasValues(stored, { score }) ? [] : (['score'] as const)),
      ...(haveSameResults(stored.verifications, verifications) ? [] : (['checks'] as const)),
    ]);
  }

  /** Whether the vote was cast on a text, a score or checks that the run does not have. */
  restsOnOne({
    caseKey,
    modelA,
    modelB,
    trial,
    settledBy,
  }: KeyedVote & { settledBy: Settler | null }): boolean {
    return [caseKey, responseKey(caseKey, modelA, trial), responseKey(caseKey, modelB, trial)].some((key) => {
      const outdated = this.outdated.get(key) ?? [];
      return outdated === 'all' || (settledBy !== null && outdated.includes(settledBy));
    });
  }

  private outdate(caseKey: string, key: string, votes: Outdated): void {
    if (votes.length === 0) return;
    this.affectedCases.add(caseKey);
    this.outdated.set(key, votes);
  }
}

const hasValues = <Row>(row: Row, values: Partial<Row>) =>
  Object.entries(values).every(([field, value]) => isDeepStrictEqual(row[field as keyof Row], value));
