import { Injectable } from '@nestjs/common';
import type { CallEstimate, SweepEstimate, Warning } from '@tiebreak/contracts';
import { estimateTokens } from '@tiebreak/providers';
import type { RecordSource } from '../../../arenas/records/record-source';
import { CallCacheService } from '../../../calls/cache/call-cache.service';
import type { Stage } from '../../stages/stage';
import { StagesService } from '../../stages/stages.service';
import { TextsRepository } from '../../stages/texts/texts.repository';
import { type CallerSpec, endpointOf, isMember, type SweepSpec } from '../sweep-spec';
import { AssumedTexts } from './assumed-texts';
import {
  addCalls,
  costRangeOf,
  emptyEstimate,
  extrapolate,
  sumEstimates,
} from '../../../calls/estimates/call-estimate';
import type { CallSizes } from '../../../calls/estimates/call-sizes';
import { CallSizesService } from './call-sizes.service';
import { asConfigured, type CallerWork } from './caller-work';
import { judgesForCascade, proposeCascade } from './cascade-advice';
import { CheapRecordRepository } from './cheap-record.repository';
import { estimateWarnings, IN_A_BATCH } from './estimate-warnings';
import { planPages, sizeOfWork } from './plan-pages';
import { PriceTally } from './price-tally';
import { adviseOnSavings } from './saving-advice';

interface CallerCount {
  /** At the price of direct, uncached calls. */
  calls: CallEstimate;
  /** Undefined if it has no call to make. */
  work?: CallerWork;
  sampledShare: number;
  /** Some of its calls are in a batch that is still out. */
  awaitsBatch: boolean;
  warning?: Warning;
}

/** Plans a sweep as a worker would, but stores nothing and makes no call. */
@Injectable()
export class EstimatesService {
  constructor(
    private readonly stages: StagesService,
    private readonly texts: TextsRepository,
    private readonly cache: CallCacheService,
    private readonly sizes: CallSizesService,
    private readonly cheapRecords: CheapRecordRepository,
  ) {}

  async estimate(spec: SweepSpec, source: RecordSource, signal?: AbortSignal): Promise<SweepEstimate> {
    const texts = new AssumedTexts(this.texts, spec, source);
    const counts = await this.countEach(spec, texts, signal);
    const callers = counts.map((count, index) => {
      const { settings, role } = spec.callers[index]!;
      return { name: settings.name, role, ...atConfiguredPrice(count) };
    });
    const total = sumEstimates(callers);
    const sampledShare = Math.min(1, ...counts.map((count) => count.sampledShare));
    const leftOut = counts.find(({ warning }) => warning)?.warning;
    return {
      ...total,
      callers,
      savings: await this.advise(spec, texts, worksIn(counts), signal),
      warnings: estimateWarnings(spec, total, sampledShare).concat(
        leftOut ?? [],
        counts.some(({ awaitsBatch }) => awaitsBatch) ? IN_A_BATCH : [],
      ),
    };
  }

  private async advise(spec: SweepSpec, texts: AssumedTexts, works: CallerWork[], signal?: AbortSignal) {
    const alone = spec.callers
      .filter(isMember)
      .filter(({ member }) => member.tier === 'strong')
      .map(({ member, ...judge }) => ({ ...judge, settings: { ...judge.settings, name: member.of.name } }));
    const withoutCascades = [
      ...works.filter(({ caller }) => !isMember(caller)),
      ...worksIn(await this.countEach({ ...spec, callers: alone }, texts, signal)),
    ];
    const { cheap, strong } = judgesForCascade(works);
    const record =
      cheap && strong && (await this.cheapRecords.load(texts.scope, cheap.caller, strong.caller));
    const proposal =
      spec.controls || spec.inquiry
        ? { note: 'Each judge has to answer these battles itself.' }
        : proposeCascade(works, spec.options.order, record, await this.texts.countLabels(texts.scope));
    return adviseOnSavings({ works, withoutCascades, proposal });
  }

  private async countEach(
    spec: SweepSpec,
    texts: AssumedTexts,
    signal?: AbortSignal,
  ): Promise<CallerCount[]> {
    const stages = this.stages.create(spec, texts, signal);
    // A judge's replies are measured on its ordinary votes, also for a sweep of controls or an inquiry.
    const measuredStages = this.stages.create(
      { ...spec, controls: undefined, inquiry: undefined },
      texts,
      signal,
    );
    const counts: CallerCount[] = [];
    for (const [index, caller] of spec.callers.entries()) {
      const measure = () =>
        this.sizes.measure(texts.scope, caller, endpointOf(caller)!, measuredStages[index]!);
      counts.push(await this.count(spec, caller, stages[index]!, measure, signal));
    }
    return counts;
  }

  private async count(
    spec: SweepSpec,
    caller: CallerSpec,
    stage: Stage,
    measure: () => Promise<CallSizes>,
    signal?: AbortSignal,
  ): Promise<CallerCount> {
    const endpoint = endpointOf(caller);
    const tally = endpoint && new PriceTally(endpoint);
    const sample = emptyEstimate();
    let sampled = 0;
    let awaitsBatch = false;
    let warning: Warning | undefined;
    let sizes: CallSizes | undefined;
    for await (const page of planPages(spec, caller, stage, signal)) {
      sampled += page.indexesPlanned;
      warning ??= page.warning;
      sample.reused += page.reused;
      sample.settled += page.settled;
      if (!tally) continue;
      const tasks = (await stage.prepare(page.wanted)).filter((task) => task !== undefined);
      for (const { question: task, cached, pending } of await this.cache.lookUp(endpoint, tasks)) {
        // A call in a batch is paid for, but the later turns of its conversation are not.
        const toMake = cached ? 0 : task.calls - Number(!!pending);
        sample.reused += task.calls - toMake;
        awaitsBatch ||= !cached && !!pending;
        if (toMake > 0) {
          sizes ??= await measure();
          const tokens = estimateTokens(task.request);
          addCalls(sample, endpoint, sizes, tokens, toMake);
          tally.add(sizes, tokens, toMake, task.prefixes);
        }
      }
    }
    if (endpoint && sizes) {
      const readsGenerated = caller.role === 'judge' && Object.keys(spec.generatedTrials).length > 0;
      sample.costRange = costRangeOf(sample, endpoint, sizes, readsGenerated);
      sample.measuredReplies = sizes.measuredReplies;
    }
    const size = sizeOfWork(spec, caller);
    const calls = extrapolate(sample, sampled, size);
    const work = sizes && tally && { caller, calls: calls.toMake, plainCost: calls.cost, tally };
    return { calls, work, warning, awaitsBatch, sampledShare: sampled < size ? sampled / size : 1 };
  }
}

const worksIn = (counts: CallerCount[]) => counts.flatMap(({ work }) => work ?? []);

/** The high end allows for a cache that is never hit. */
function atConfiguredPrice({ calls, work }: CallerCount): CallEstimate {
  const { cost, costRange } = calls;
  if (!work || cost === null || !costRange) return calls;
  const delivery = asConfigured(work);
  const [share, uncached] = [delivery, { ...delivery, cache: false }].map((one) => work.tally.shareOf(one));
  const high = costRange.high * Math.max(share!, uncached!);
  return { ...calls, cost: cost * share!, costRange: { low: costRange.low * share!, high } };
}
