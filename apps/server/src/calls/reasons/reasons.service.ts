import { Injectable } from '@nestjs/common';
import {
  addKnown,
  type Endpoint,
  type ExplainQuery,
  hasEndpoint,
  InputError,
  type Judge,
  type JustifiedLosses,
  LIMITS,
  type ReasonsEstimate,
  type ReasonsReport,
  type ReasonsRequest,
} from '@tiebreak/contracts';
import {
  type ReasonNumber,
  chunksOfLosses,
  countReasons,
  readAssignments,
  readReasons,
} from '@tiebreak/judging';
import { type Comparison, justifiedLosses } from '@tiebreak/stats';
import { suggest } from '@tiebreak/text';
import type { User } from '../../access/user';
import { ArenasService } from '../../arenas/arenas.service';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import { ComparisonsService } from '../../reports/comparisons/comparisons.service';
import { CallCacheService } from '../cache/call-cache.service';
import { CallBudget } from '../direct/call-budget';
import type { DirectResults } from '../direct/direct-call';
import { DirectCallsService } from '../direct/direct-calls.service';
import { KeyAddressesService } from '../keys/key-addresses.service';
import { assignmentQuestions, proposalQuestion } from './reason-questions';

/** For an estimate, until the model has proposed its own. */
const USUAL_REASONS = Array.from(
  { length: 6 },
  (_, place) => `A reason of about the usual length, number ${place}`,
);
const USUAL_OUTPUT_TOKENS = 250;

function callsOf(rounds: DirectResults[]): Pick<ReasonsReport, 'calls' | 'unfinished'> {
  const failures = rounds.flatMap(({ answers }) => answers.flatMap((one) => (one.ok ? [] : one.failure)));
  const total = (field: 'made' | 'reused') => rounds.reduce((sum, round) => sum + round[field], 0);
  const cost = rounds.map((round) => round.cost).reduce(addKnown, 0);
  return {
    calls: { made: total('made'), reused: total('reused'), failed: failures.length, cost },
    unfinished: rounds.find(({ stopped }) => stopped)?.stopped ?? failures[0] ?? null,
  };
}

/** Has a model group the judges' justifications on the cases that a candidate lost. Only its replies are stored. */
@Injectable()
export class ReasonsService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly setup: SetupRepository,
    private readonly comparisons: ComparisonsService,
    private readonly cache: CallCacheService,
    private readonly direct: DirectCallsService,
    private readonly addresses: KeyAddressesService,
  ) {}

  async estimate(
    arena: string,
    query: ExplainQuery,
    request: ReasonsRequest,
    user: User,
  ): Promise<ReasonsEstimate> {
    const judge = await this.judgeOf(arena, query, request);
    const { cases } = await this.lossesOf(arena, query, request, user);
    const proposal = proposalQuestion(cases);
    const [{ cached } = {}] = await this.cache.lookUp(judge, [proposal]);
    const reasons = cached ? readReasons(cached.reply)! : USUAL_REASONS;
    const questions = [proposal, ...assignmentQuestions(cases, reasons)];
    const estimate = await this.direct.estimate({ judge, questions }, USUAL_OUTPUT_TOKENS);
    const { planned, reused, toMake, cost, costRange } = estimate;
    return { judge: judge.name, cases: cases.length, planned, reused, toMake, cost, costRange };
  }

  async find(
    arena: string,
    query: ExplainQuery,
    request: ReasonsRequest,
    user: User,
  ): Promise<ReasonsReport> {
    const { id: arenaId } = await this.arenas.byName(arena);
    const judge = await this.judgeOf(arena, query, request);
    const { cases, counts } = await this.lossesOf(arena, query, request, user);
    // The owner's config pairs its judge's key with its address, as when it is run.
    if (typeof request.judge !== 'string')
      for (const pair of await this.addresses.pairsMadeBy(user, { judges: [judge] }))
        await this.addresses.pair(user, pair);
    const calls = {
      arenaId,
      judge,
      keys: request.keys,
      budget: new CallBudget({ maxCalls: request.maxCalls, maxCost: request.maxCost }),
      present: await this.direct.listPresent(
        arenaId,
        cases.map((loss) => loss.case),
      ),
    };

    const proposed = await this.direct.ask({ ...calls, questions: [proposalQuestion(cases)] });
    const proposal = proposed.answers[0]!;
    const labels = proposal.ok ? readReasons(proposal.reply)! : [];
    const assigned = await this.direct.ask({ ...calls, questions: assignmentQuestions(cases, labels) });
    const assignments = chunksOfLosses(cases).flatMap((chunk, place): ReasonNumber[] => {
      const answer = assigned.answers[place];
      if (answer?.ok) return readAssignments(answer.reply, chunk.length, labels.length)!;
      // A model that proposes no reason has said that none fits.
      return chunk.map(() => (proposal.ok && !answer ? 0 : null));
    });
    const { reasons, ...tally } = countReasons(cases, labels, assignments);
    return { judge: judge.name, reasons, counts: { ...counts, ...tally }, ...callsOf([proposed, assigned]) };
  }

  private async judgeOf(
    arena: string,
    { run }: ExplainQuery,
    request: ReasonsRequest,
  ): Promise<Judge & Endpoint> {
    const judge =
      typeof request.judge === 'string' ? await this.storedJudge(arena, run, request.judge) : request.judge;
    if (hasEndpoint(judge)) return judge;
    if (judge.cascade)
      throw new InputError(
        'cascade-not-allowed',
        `"${judge.name}" is a cascade, and finding reasons takes one model. Name a judge that has a model of its own.`,
      );
    throw new InputError(
      'no-endpoint',
      `The judge "${judge.name}" calls no model, so it cannot find reasons.`,
    );
  }

  /** The arena's own comes before a run's, since its address may have been put right since. */
  private async storedJudge(arena: string, run: number | undefined, name: string): Promise<Judge> {
    const { judges } = await this.setup.load(await this.arenas.view(arena));
    const ofRun = (await this.arenas.view(arena, run)).run?.setup.judges;
    const judge = judges.get(name) ?? ofRun?.get(name);
    if (judge) return judge;
    const known = [...judges.keys(), ...(ofRun?.keys() ?? [])];
    const advice =
      known.length > 0 ? suggest(name, known) : 'Add a model judge to it, or name one in --config.';
    throw new InputError('unknown-judge', `The arena "${arena}" has no judge "${name}". ${advice}`);
  }

  private async lossesOf(
    arena: string,
    query: ExplainQuery,
    request: ReasonsRequest,
    user: User,
  ): Promise<JustifiedLosses> {
    const whole = { ...query, regressions: LIMITS.listedRegressions };
    const losses =
      request.losses ?? justifiedLosses((await this.comparisons.compare(arena, whole, user)) as Comparison);
    if (losses.cases.length > 0) return losses;
    const why =
      losses.counts.regressed === 0
        ? `${query.candidate} lost no case`
        : `No public case that ${query.candidate} lost has a justification from a judge whose votes count here`;
    throw new InputError('no-justifications', `${why}, so there is nothing to group into reasons.`);
  }
}
