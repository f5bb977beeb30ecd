import { type CascadeRoute, type CascadeStep, type CascadeTerms, termsOf } from '@tiebreak/contracts';
import {
  addDraws,
  auditChance,
  auditDraw,
  expectedPartShare,
  expectedStrongShare,
  type LabelledBattle,
  lowestDraws,
  partChance,
  routeOf,
  USUAL_INCONSISTENCY,
} from '@tiebreak/scheduling';
import { WINNER_BY_CHOICE } from '../../../arenas/records/vote.entity';
import { asVoter, type MemberSpec, type SweepSpec } from '../../sweeps/sweep-spec';
import type { Settlement } from '../check/battle-settler';
import { failedVote, toJudgeVote, type VoteContent, type VotePlace } from '../judge/judge-vote.mapper';
import type { PlanPage } from '../stage';
import type { StepResults } from '../step-results';
import { type CascadeBattle, isOpen, placesOf } from './cascade-battles';
import type { CascadeProgress } from './cascade-progress';
import { mirrored, waitingVote } from './cascade-step';
import type { CheapReading, CheapStage } from './cheap.stage';

const CHANCE_DIGITS = 4;

const labelled = ({ case: caseKey, pair, text: { category, hidden } }: CascadeBattle): LabelledBattle => ({
  case: caseKey,
  pair,
  category,
  hidden,
});

/** Decides who has the last word on each open battle, from the cheap judge's replies and the audit's draw. */
export class BattleRouter {
  private readonly terms: CascadeTerms;

  constructor(
    private readonly spec: SweepSpec,
    private readonly judge: MemberSpec,
    private readonly cheap: CheapStage,
  ) {
    this.terms = termsOf(judge.member.of);
  }

  /** False once the audit's own share is known to fill it. A part's battles may be anywhere in the round. */
  needsMoreDraws({ lacking, draws, parts }: CascadeProgress): boolean {
    return parts !== undefined || auditChance(this.terms, lacking, draws) > this.terms.audit;
  }

  async count(battles: CascadeBattle[], progress: CascadeProgress): Promise<void> {
    const open = battles.filter(isOpen);
    const readings = await this.cheap.read(open);
    const consistent = open.filter((_, at) => typeof readings[at]!.verdict === 'number');
    const draws = consistent.map((battle) => this.drawOf(battle));
    progress.draws = lowestDraws([...progress.draws, ...draws], progress.lacking);
    if (!progress.parts) return;
    const drawn = consistent.map((battle, at) => ({ ...labelled(battle), draw: draws[at]! }));
    addDraws(this.terms, progress.parts, drawn);
  }

  async route(
    battles: CascadeBattle[],
    progress: CascadeProgress,
    page: PlanPage<unknown>,
    results: StepResults,
  ) {
    const { lacking, draws, parts } = progress;
    const ofWhole = auditChance(this.terms, lacking, draws);
    const chanceOf = (battle: CascadeBattle) =>
      Math.max(ofWhole, parts ? partChance(this.terms, parts, labelled(battle)) : 0);
    const drawn = (battle: CascadeBattle) =>
      progress.isOverruled ? {} : { auditChance: Number(chanceOf(battle).toFixed(CHANCE_DIGITS)) };
    for (const { outdated } of battles) results.retractedVotes.push(...outdated);
    for (const battle of battles.filter(({ settlement }) => settlement))
      this.settle(battle, battle.settlement!, { route: 'settled', ...drawn(battle) }, page, results);

    const open = battles.filter(isOpen);
    if (progress.isOverruled)
      return open.forEach((battle) => this.passOn(battle, { route: 'overruled' }, results));
    for (const [at, reading] of (await this.cheap.read(open)).entries()) {
      const battle = open[at]!;
      const step = {
        route: routeOf(reading.verdict, this.drawOf(battle), chanceOf(battle)),
        ...drawn(battle),
      };
      if (step.route === 'agreed')
        results.votes.push(...reading.votes.map((vote) => ({ ...vote, cascadeStep: step })));
      else this.passOn(battle, { ...step, ...this.recordOf(reading, step.route) }, results);
    }
  }

  /** For an estimate: the open battles that would go to the strong judge. Where the cheap one is yet to be asked, a guess. */
  async expectedForStrong(battles: CascadeBattle[], progress: CascadeProgress, roundSize: number) {
    const open = battles.filter(isOpen);
    if (progress.isOverruled) return open;
    const terms = { ...this.terms, minAudit: progress.lacking };
    const [ofUnknown, ofConsistent] = [undefined, 0].map((share) =>
      expectedStrongShare(terms, roundSize, share),
    );
    const readings = await this.cheap.read(open);
    return open.filter((battle, at) => {
      const { verdict } = readings[at]!;
      const forParts = progress.parts ? expectedPartShare(terms, progress.parts, labelled(battle)) : 0;
      const share =
        verdict === 'failed'
          ? Math.max(ofUnknown!, USUAL_INCONSISTENCY + forParts)
          : Math.max(ofConsistent!, forParts);
      return verdict === 'disagreed' || this.drawOf(battle) < share;
    });
  }

  private drawOf(battle: CascadeBattle): number {
    return auditDraw(this.spec.options.seed, battle);
  }

  private recordOf({ verdict, onCriteria, votes }: CheapReading, route: CascadeRoute): Partial<CascadeStep> {
    const cheapCalls = votes.flatMap(({ criterion, callId }) => (!criterion && callId ? callId : []));
    if (route !== 'audit') return { cheapCalls };
    const { minAudit, maxOverruled } = this.terms;
    const hasCriteria = Object.keys(onCriteria).length > 0;
    return {
      cheapCalls,
      cheap: verdict as number,
      ...(hasCriteria && { cheapOnCriteria: onCriteria }),
      minAudit,
      maxOverruled,
    };
  }

  private settle(
    battle: CascadeBattle,
    settlement: Settlement,
    step: CascadeStep,
    page: PlanPage<unknown>,
    results: StepResults,
  ) {
    const { case: caseKey, turn, trial, pair } = battle;
    const place = { caseKey, turn, trial, modelA: pair[0], modelB: pair[1], repeat: 0 };
    const marks = { settledBy: settlement.settledBy, cascadeStep: step };
    if ('failure' in settlement) {
      page.failures.push(settlement.failure);
      this.record(place, { ...failedVote(settlement.failure), ...marks }, results);
    } else {
      const { choice, justification } = settlement;
      page.settled++;
      this.record(place, { winner: WINNER_BY_CHOICE[choice], justification, ...marks }, results);
    }
  }

  private passOn(battle: CascadeBattle, step: CascadeStep, results: StepResults): void {
    for (const place of placesOf(this.spec, this.judge, 'strong', battle))
      this.record(place, waitingVote(place.modelA === battle.pair[0] ? step : mirrored(step)), results);
  }

  private record(place: VotePlace, content: VoteContent, results: StepResults): void {
    results.votes.push(toJudgeVote(this.spec.arenaId, asVoter(this.judge), place, content));
  }
}
