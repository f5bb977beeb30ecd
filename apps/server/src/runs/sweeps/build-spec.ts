import type { Judge, SweepOptions } from '@tiebreak/contracts';
import { callersOfJudge, hasEndpoint, InputError, isCascade, TIERS } from '@tiebreak/contracts';
import { type CaseGroups, createPlan, pairsOf } from '@tiebreak/scheduling';
import { suggest } from '@tiebreak/text';
import { revisionOfContestant, revisionOfJudge, type StoredSetup } from '../../arenas/setup/stored-setup';
import { checkCostCanBeBounded } from '../../calls/limits/reservation';
import { type CallerSpec, endpointsOf, type JudgeSpec, type SweepSpec, type SweepWork } from './sweep-spec';

/** Refuses a sweep that could not be carried out, before anything is paid for. */
export function buildSpec(
  arenaId: number,
  setup: StoredSetup,
  arenaCases: string[],
  groups: CaseGroups,
  request: SweepWork,
): SweepSpec {
  const { controls } = request;
  const options = controls ? controlOptions(request.options) : request.options;
  const cases = choose('case', new Map(arenaCases.map((key) => [key, key])), request.cases);
  const named = choose('contestant', setup.contestants, controls ? [controls.baseline] : request.contestants);
  const judges = choose('judge', setup.judges, request.judges).filter((judge) => !controls || !judge.rule);
  if (request.inquiry) judges.forEach(refuseCascade);

  const policy = options.pairs === 'best' || options.pairs === 'ranking' ? 'all' : options.pairs;
  const pairs = judges.length > 0 && !controls ? pairsOf(policy, named, options.baseline) : [];
  const paired = new Set(pairs.flat());
  const contestants = pairs.length > 0 ? named.filter(({ name }) => paired.has(name)) : named;
  const callers: CallerSpec[] = [
    ...(request.generate === false || controls ? [] : contestants)
      .filter(hasEndpoint)
      .map((settings) => ({ role: 'contestant' as const, settings })),
    // The audit holds a cascade to its strong judge, so that one takes the controls.
    ...judges
      .flatMap((judge) => callersOf(judge, setup))
      .filter(({ member }) => !controls || member?.tier !== 'cheap'),
  ];
  if (options.maxCost !== undefined) endpointsOf({ callers }).forEach(checkCostCanBeBounded);

  return {
    arenaId,
    options,
    rubric: setup.rubric,
    cases: createPlan(cases, pairs, options.seed, request.sample, groups).cases,
    contestants: contestants.map(({ name }) => name),
    pairs,
    callers,
    generatedTrials: Object.fromEntries(
      contestants.filter(revisionOfContestant).map(({ name, trials = 1 }) => [name, trials]),
    ),
    failuresLose: setup.settings.failedResponses !== 'exclude',
    skipsSelfNaming: setup.settings.selfNaming === 'exclude',
    // Under `exclude` too, which misses a response whose vendor was set after it was stored.
    masked:
      setup.settings.selfNaming !== 'keep'
        ? contestants.map(({ name, vendor, model }) => ({ name, vendor, model }))
        : [],
    retriesFailures: true,
    generate: request.generate,
    controls,
  };
}

function callersOf(judge: Judge, setup: StoredSetup): JudgeSpec[] {
  const revision = revisionOfJudge(setup, judge);
  return callersOfJudge(judge).map((settings, at) => ({
    role: 'judge',
    settings,
    revision,
    ...(isCascade(judge) && { member: { of: judge, tier: TIERS[at]! } }),
  }));
}

function refuseCascade({ name, cascade }: Judge): void {
  if (!cascade) return;
  throw new InputError(
    'cascade-not-allowed',
    `"${name}" is a cascade, which votes only in runs and gates. Name its two judges one by one instead.`,
  );
}

/** The seed and the limits hold for controls too. How battles are chosen and shown does not. */
function controlOptions(options: SweepOptions): SweepOptions {
  return { ...options, pairs: 'all', baseline: undefined, order: 'both' };
}

function choose<Item>(what: string, known: Map<string, Item>, names: string[] | undefined): Item[] {
  return [...new Set(names ?? known.keys())].map((name) => {
    const item = known.get(name);
    if (item !== undefined) return item;
    throw new InputError(
      `unknown-${what}`,
      `The arena has no ${what} "${name}". ${suggest(name, [...known.keys()])}`,
    );
  });
}
