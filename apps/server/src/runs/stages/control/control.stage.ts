import type { BlindPair, Fields, Rubric, Warning } from '@tiebreak/contracts';
import {
  controlPair,
  controlTexts,
  type CaseAndResponse,
  fingerprint,
  fitsInControl,
  rubricOfJudge,
} from '@tiebreak/judging';
import { type ControlCandidate, chooseControlCases, CONTROL_BATTLES } from '@tiebreak/scheduling';
import { WINNER_BY_CHOICE } from '../../../arenas/records/vote.entity';
import { type JudgeSpec, makerOf, type SweepSpec } from '../../sweeps/sweep-spec';
import { verdictQuestion } from '../judge/verdict-question';
import { earlierFailure, emptyPage, type PlanPage, type PlanRequest, type Stage, type Task } from '../stage';
import type { StepResults } from '../step-results';
import type { SweepTexts } from '../texts/sweep-texts';
import type { ControlSetKey, ControlVoteEntity } from './control-vote.entity';
import type { ControlVotesRepository } from './control-votes.repository';

type ShownControl = Pick<ControlVoteEntity, 'caseKey' | 'otherCaseKey' | 'ownFirst'>;

/** Controls are chosen among the first so many cases that the baseline has answered. */
const POOL_CASES = 200;
const CASES_AT_ONCE = 50;
/** Where texts are long, the pool ends after so many pages of them, once it has the smallest useful size. */
const POOL_PAGES = 12;
const SMALLEST_POOL = 3 * CONTROL_BATTLES;

const hasVerdict = ({ winner }: ControlVoteEntity) => winner !== null && winner !== 'error';

/** One model judge's votes on its control battles. They are planned all at once. */
export class ControlStage implements Stage<ControlVoteEntity> {
  private readonly key: ControlSetKey;
  private readonly rubric: Rubric;

  constructor(
    private readonly spec: SweepSpec,
    { settings, revision, member }: JudgeSpec,
    baseline: string,
    private readonly texts: SweepTexts,
    private readonly votes: ControlVotesRepository,
  ) {
    const judge = (member?.of ?? settings).name;
    // An estimate has no run, and stores nothing.
    this.key = { runId: spec.runId ?? 0, arenaId: spec.arenaId, judge, revision, baseline };
    this.rubric = rubricOfJudge(settings, spec.rubric);
  }

  async plan({ indexes }: PlanRequest, results: StepResults): Promise<PlanPage<ControlVoteEntity>> {
    const page = emptyPage<ControlVoteEntity>(indexes.length);
    const stored = await this.votes.findSet(this.key);
    const isCurrent = await this.isCurrent(stored);
    const cases = new Set(this.spec.cases);
    // A set is kept while it can be, so that neither more cases nor another seed draws it again.
    const isKept =
      isCurrent && stored.every((vote) => cases.has(vote.caseKey) && cases.has(vote.otherCaseKey));
    const votes = isKept ? stored : await this.draw();
    if (votes.length === 0) {
      page.warning = skipped(this.key.baseline);
      // A sweep over too few cases must not erase what a judge has shown on more.
      if (isCurrent && stored.every(hasVerdict))
        results.controlVotes.push(...stored.map((vote) => ({ ...vote, ...this.key })));
    }
    results.plannedControls = true;
    const plannedAt = new Date().toISOString();
    for (const vote of votes.map((one) => ({ ...one, ...this.key, plannedAt }))) {
      results.controlVotes.push(vote);
      if (hasVerdict(vote)) page.reused++;
      else if (vote.failure !== null && !this.spec.retriesFailures)
        page.failures.push(earlierFailure(vote.failure));
      else page.wanted.push(vote);
    }
    return page;
  }

  async prepare(wanted: ControlVoteEntity[]): Promise<(Task<ControlVoteEntity> | undefined)[]> {
    const pairs = await this.loadPairs(wanted);
    const cases = await this.texts.loadCases(wanted.map(({ caseKey }) => caseKey));
    return wanted.map(
      (vote, at) => pairs[at] && this.taskFor(vote, pairs[at], cases.get(vote.caseKey)?.content.vars),
    );
  }

  private taskFor(wanted: ControlVoteEntity, pair: BlindPair, vars?: Fields): Task<ControlVoteEntity> {
    const { request, fault, answerIn } = verdictQuestion(this.rubric, pair, vars);
    return {
      wanted,
      caseKey: wanted.caseKey,
      request,
      repeat: 0,
      calls: 1,
      fault,
      accept: ({ reply }, results) => {
        results.controlVotes.push({
          ...wanted,
          winner: WINNER_BY_CHOICE[answerIn(reply).choice],
          failure: null,
        });
        return undefined;
      },
      fail: ({ code }, _call, results) => {
        results.controlVotes.push({ ...wanted, winner: 'error', failure: code });
        return true;
      },
    };
  }

  /** Whether there is a set, and the judge would still be shown the same. */
  private async isCurrent(stored: ControlVoteEntity[]): Promise<boolean> {
    const pairs = await this.loadPairs(stored);
    return stored.length > 0 && stored.every(({ pairHash }, at) => pairHash === fingerprint(pairs[at]));
  }

  private async loadPool(): Promise<ControlCandidate[]> {
    const { cases } = this.spec;
    const pool: ControlCandidate[] = [];
    let pagesRead = 0;
    for (let from = 0; from < cases.length && pool.length < POOL_CASES; from += CASES_AT_ONCE) {
      const items = cases
        .slice(from, from + CASES_AT_ONCE)
        .map((key) => ({ case: key, pair: [this.key.baseline] }));
      for (const page of await this.texts.pages(items)) {
        if (pagesRead++ >= POOL_PAGES && pool.length >= SMALLEST_POOL) return pool;
        for (const [key, exchange] of await this.loadExchanges(page.map((item) => item.case)))
          pool.push({ case: key, ...controlTexts(exchange) });
      }
    }
    return pool;
  }

  private async draw(): Promise<Omit<ControlVoteEntity, 'plannedAt'>[]> {
    const pool = await this.loadPool();
    const shown = chooseControlCases(pool).flatMap((control) =>
      [true, false].map((ownFirst) => ({ caseKey: control.case, otherCaseKey: control.other, ownFirst })),
    );
    const pairs = await this.loadPairs(shown);
    return shown.map((vote, at) => ({
      ...this.key,
      ...vote,
      pairHash: fingerprint(pairs[at]),
      winner: null,
      failure: null,
    }));
  }

  private async loadPairs(shown: ShownControl[]): Promise<(BlindPair | undefined)[]> {
    const exchanges = await this.loadExchanges(
      shown.flatMap(({ caseKey, otherCaseKey }) => [caseKey, otherCaseKey]),
    );
    return shown.map(({ caseKey, otherCaseKey, ownFirst }) => {
      const [own, other] = [exchanges.get(caseKey), exchanges.get(otherCaseKey)];
      return own && other && controlPair(own, other, ownFirst, makerOf(this.spec, this.key.baseline));
    });
  }

  /** In the order of the keys. A refusal is left out, since a judge may rightly like any answer better. */
  private async loadExchanges(keys: string[]): Promise<Map<string, CaseAndResponse>> {
    const { baseline } = this.key;
    const answersOf = await this.texts.loadAnswers(keys.map((key) => ({ case: key, pair: [baseline] })));
    const answerTo = (key: string) =>
      answersOf(key, baseline).find(
        ({ status, namesItsMaker }) => status === 'ok' && !(this.spec.skipsSelfNaming && namesItsMaker),
      );
    const cases = await this.texts.loadCases(keys.filter(answerTo));
    return new Map(
      keys
        .filter((key) => cases.has(key))
        .map(
          (key) => [key, { caseContent: cases.get(key)!.content, response: answerTo(key)!.content }] as const,
        )
        .filter(([, exchange]) => fitsInControl(exchange)),
    );
  }
}

const skipped = (baseline: string): Warning => ({
  code: 'controls-skipped',
  message: `No judge was tried on control battles: the responses of "${baseline}" are too few or too alike to make ${CONTROL_BATTLES}.`,
});
