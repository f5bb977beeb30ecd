import { Injectable } from '@nestjs/common';
import { isOverruled, memberOf, termsOf, type Tier } from '@tiebreak/contracts';
import { beginPartAudit, type PartAudit, partSizes } from '@tiebreak/scheduling';
import { sourceOfRun } from '../../../arenas/records/record-source';
import { CallCacheService } from '../../../calls/cache/call-cache.service';
import { asVoter, isMember, type MemberSpec, type SweepSpec } from '../../sweeps/sweep-spec';
import { type CallerState, type LockedSweep, restart } from '../../sweeps/sweep-state';
import type { ResponseChecks } from '../check/response-checks';
import { toJudgeVote } from '../judge/judge-vote.mapper';
import { JudgeVotesRepository } from '../judge/judge-votes.repository';
import { JudgeStage } from '../judge/judge.stage';
import type { Stage } from '../stage';
import type { StepResults } from '../step-results';
import type { SweepTexts } from '../texts/sweep-texts';
import { type TextScope, TextsRepository } from '../texts/texts.repository';
import { BattleRouter } from './battle-router';
import { CascadeBattles, placesOf } from './cascade-battles';
import type { CascadePhase, CascadeProgress } from './cascade-progress';
import { mirrored, waitingVote } from './cascade-step';
import { CascadeVotesRepository } from './cascade-votes.repository';
import { CheapStage } from './cheap.stage';
import { StrongStage } from './strong.stage';

/** In one step of the sweep. */
const BATTLES_HANDED_OVER = 1000;

interface CascadeInSweep {
  judge: MemberSpec;
  scope: TextScope;
  cheap: CallerState;
  strong: CallerState;
}

/** A sweep of control battles has only the strong member, which works as a plain judge. */
function cascadesIn({ runId, spec, state }: LockedSweep): CascadeInSweep[] {
  const scope = { arenaId: spec.arenaId, source: sourceOfRun(runId) };
  return spec.callers.flatMap((judge, at) =>
    isMember(judge) && judge.member.tier === 'cheap'
      ? { judge, scope, cheap: state.callers[at]!, strong: state.callers[at + 1]! }
      : [],
  );
}

/** Takes a sweep's cascades through the phases of each round. */
@Injectable()
export class CascadesService {
  constructor(
    private readonly cascadeVotes: CascadeVotesRepository,
    private readonly judgeVotes: JudgeVotesRepository,
    private readonly texts: TextsRepository,
    private readonly cache: CallCacheService,
  ) {}

  createStage(spec: SweepSpec, judge: MemberSpec, texts: SweepTexts, checks: ResponseChecks): Stage {
    const alone = (tier: Tier) => {
      const settings = { ...memberOf(judge.member.of, tier), name: judge.member.of.name };
      return new JudgeStage(spec, { ...asVoter(judge), settings }, texts, this.judgeVotes, checks);
    };
    let progress: Promise<CascadeProgress> | undefined;
    const outlook = () => (progress ??= this.firstProgress(texts.scope, judge));
    const battles = new CascadeBattles(spec, judge, texts, this.judgeVotes, checks);
    const cheap = new CheapStage(spec, judge, battles, alone('cheap'), this.cache, outlook);
    if (judge.member.tier === 'cheap') return cheap;
    return new StrongStage(
      spec,
      judge,
      battles,
      new BattleRouter(spec, judge, cheap),
      alone('strong'),
      outlook,
    );
  }

  /** Call it once all the judges are at the start of a round. Each strong member waits for its cheap one. */
  async beginRound(sweep: LockedSweep): Promise<void> {
    for (const { judge, scope, cheap, strong } of cascadesIn(sweep)) {
      strong.cascade = await this.firstProgress(scope, judge);
      for (const idle of strong.cascade.isOverruled ? [cheap, strong] : [strong])
        Object.assign(idle, { cursor: sweep.state.roundSize, finished: true });
    }
  }

  /** Call it when no caller can do more, and the step's votes are stored. True if a cascade has more to do. */
  async advance(sweep: LockedSweep, results: StepResults): Promise<boolean> {
    let goesOn = false;
    for (const cascade of cascadesIn(sweep)) {
      const { cheap, strong } = cascade;
      const progress = strong.cascade;
      if (!progress || progress.phase === 'done' || !cheap.finished || !strong.finished) continue;
      progress.phase = await this.nextPhase(cascade, progress, sweep.spec, results);
      if (progress.phase !== 'done') goesOn = true;
      if (progress.phase !== 'done' && progress.phase !== 'hand-over') restart(strong);
    }
    return goesOn;
  }

  /** Whether battles of earlier rounds may now wait for a strong judge. */
  hasHandedOver(sweep: LockedSweep): boolean {
    return cascadesIn(sweep).some(({ strong }) => strong.cascade?.hasHandedOver);
  }

  private async nextPhase(
    { judge, scope }: CascadeInSweep,
    progress: CascadeProgress,
    spec: SweepSpec,
    results: StepResults,
  ): Promise<CascadePhase> {
    const { phase } = progress;
    if (phase === 'cheap' && !progress.isOverruled)
      return progress.lacking > 0 || progress.parts ? 'count' : 'route';
    if (phase === 'count') return 'route';
    if (phase === 'route') {
      delete progress.parts;
      return 'ask';
    }
    if (phase === 'ask-rest') return 'done';
    if (phase === 'ask') {
      if (progress.isOverruled || !(await this.auditSoFar(scope, judge)).isOverruled) return 'done';
      progress.isOverruled = progress.hasHandedOver = true;
    }
    if (await this.handOver(spec, judge, scope, results)) return 'hand-over';
    return progress.hasHandedOver ? 'ask-rest' : 'route';
  }

  private async firstProgress(scope: TextScope, judge: MemberSpec): Promise<CascadeProgress> {
    const audit = await this.auditSoFar(scope, judge);
    const parts = audit.isOverruled ? undefined : await this.partAuditSoFar(scope, judge);
    return { phase: 'cheap', ...audit, draws: [], parts };
  }

  private async partAuditSoFar(scope: TextScope, judge: MemberSpec): Promise<PartAudit | undefined> {
    if (termsOf(judge.member.of).minCategoryAudit === 0) return undefined;
    const sizes = partSizes(await this.texts.countLabels(scope));
    if (Object.keys(sizes).length === 0) return undefined;
    return beginPartAudit(sizes, await this.cascadeVotes.countAuditedCases(scope, asVoter(judge)));
  }

  private async auditSoFar(scope: TextScope, judge: MemberSpec) {
    const terms = termsOf(judge.member.of);
    const audit = await this.cascadeVotes.loadAudit(scope, asVoter(judge));
    // A battle that still waits counts as upheld, so that an audit which was cut short decides nothing early.
    const tally = { ...audit, audited: Math.min(audit.drawn, audit.audited + audit.waiting) };
    return {
      isOverruled: audit.wasOverruled || isOverruled(tally, terms),
      lacking: Math.max(0, terms.minAudit - audit.drawn),
    };
  }

  /** Makes some of the run's battles that the cheap judge has decided wait for the strong one. False if none is left. */
  private async handOver(spec: SweepSpec, judge: MemberSpec, scope: TextScope, results: StepResults) {
    const voter = asVoter(judge);
    const battles = await this.cascadeVotes.listCheapBattles(scope, voter, BATTLES_HANDED_OVER);
    for (const battle of battles) {
      const step = {
        ...battle.step,
        route: 'overruled' as const,
        cheap: battle.score,
        cheapCalls: battle.calls,
      };
      results.retractedVotes.push(...battle.ids);
      for (const place of placesOf(spec, judge, 'strong', battle)) {
        const content = waitingVote(place.modelA === battle.pair[0] ? step : mirrored(step));
        results.votes.push(toJudgeVote(spec.arenaId, voter, place, content));
      }
    }
    return battles.length > 0;
  }
}
