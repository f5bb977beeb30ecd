// What to do next about an arena. The terminal adds a command to each step, and the web app a link.
import type { AgreeReport } from '../agreement/agree-report';
import type { Assessment } from '../agreement/assessment';
import type { Comparison } from '../improvement/comparison';
import type { RankReport } from '../ranking/rank-report';
import { counted, listed } from '../wording';

/** What a run that has just ended adds to the reports. */
export interface RunFacts {
  /** The code of the reason for which it stopped short. */
  unfinished: string | undefined;
  sampled: boolean;
  hasJudges: boolean;
}

export interface ArenaSituation {
  rank: RankReport;
  agree: AgreeReport;
  /** Those that matter now, such as the newest step of each lineage. */
  comparisons: Comparison[];
  run?: RunFacts;
}

export type NextStep = { advice: string } & (
  | { code: 'run-again' | 'retry-votes' | 'add-cases' | 'invite-raters' | 'add-judge' | 'check-judges' }
  | { code: 'judge-directly' }
  | { code: 'read-regression'; baseline: string; candidate: string; category?: string }
  | { code: 'read-disagreements'; judge: string }
  | { code: 'read-lead'; leader: string; runnerUp: string }
);

const MOST_STEPS = 5;

const TO_FINISH = new Map([
  ['caller-paused', 'Fix what paused the run.'],
  ['checks-not-run', 'Fix the checks that could not run.'],
  ['budget-spent', 'The budget is spent, and the next run gets a fresh one.'],
  ['too-many-failures', 'Too many calls failed, and the next run tries them again.'],
]);

function onWork({ rank: { counts }, run }: ArenaSituation): NextStep[] {
  if (run?.unfinished)
    return [{ code: 'run-again', advice: TO_FINISH.get(run.unfinished) ?? 'The run is unfinished.' }];
  const steps: NextStep[] = [];
  if (run?.sampled)
    steps.push({ code: 'run-again', advice: 'Judge the other cases; the sample is not paid for again.' });
  // With no judge to ask, the failures were imported.
  if (counts.failed > 0 && run?.hasJudges !== false) {
    const advice = `${counted(counts.failed, 'vote')} failed, which may hide a contestant's losses.`;
    steps.push({ code: 'retry-votes', advice });
  }
  return steps;
}

function onComparison(comparison: Comparison): NextStep[] {
  const { baseline, candidate, categories, decision, basis, needsRaters } = comparison;
  const regression = { code: 'read-regression', baseline, candidate } as const;
  const steps: NextStep[] = categories
    .filter(({ flagged }) => flagged)
    .map(({ name }) => ({
      ...regression,
      category: name,
      advice: `${candidate} is worse than ${baseline} in ${name}.`,
    }));
  if (decision === 'worse')
    steps.unshift({ ...regression, advice: `Hold ${candidate} back: it is worse than ${baseline}.` });
  if (decision === 'undecided' && basis !== 'direct') {
    const advice = `Judge ${candidate} and ${baseline} directly against each other.`;
    steps.push({ code: 'judge-directly', advice });
  } else if (decision === 'undecided' && !needsRaters) {
    steps.push({ code: 'add-cases', advice: `It takes more cases to tell ${candidate} from ${baseline}.` });
  }
  return steps;
}

function onRaters({ warnings }: RankReport): NextStep[] {
  const advice = 'The raters differ in taste, so more raters would help more than more votes.';
  return warnings.some(({ code }) => code === 'more-raters') ? [{ code: 'invite-raters', advice }] : [];
}

function onJudges({ agree, run }: ArenaSituation): NextStep[] {
  const judges = agree.judges.filter(({ yardstick }) => !yardstick);
  const assessed = (wanted: Assessment) =>
    judges.filter(({ assessment }) => assessment === wanted).map(({ judge }) => judge);
  const unchecked = assessed('too-few-human-votes');
  const weak = (['worse-than-longer', 'no-better-than-chance', 'no-better-than-longer'] as const).flatMap(
    assessed,
  );
  const steps: NextStep[] = [];
  if (judges.length === 0 && !run?.hasJudges) {
    const advice = 'A model judge can cover the battles that people have no time for.';
    steps.push({ code: 'add-judge', advice });
  }
  if (unchecked.length > 0) {
    const advice = `Too few people have voted to vouch for ${listed(unchecked.map((name) => `“${name}”`))}.`;
    steps.push({ code: 'check-judges', advice });
  }
  if (weak.length > 0) {
    const advice = `Reword the rubric for ${listed(weak)}, or judge with another model: chance or length does as well.`;
    steps.push({ code: 'read-disagreements', judge: weak[0]!, advice });
  }
  return steps;
}

function onLead({ ratings: [first, second] }: RankReport): NextStep[] {
  if (!first?.worstRank || !second) return [];
  if (first.worstRank > 1)
    return [{ code: 'add-cases', advice: 'More cases would narrow the race for first place.' }];
  const [leader, runnerUp] = [first.contestant, second.contestant];
  const advice = `Before choosing ${leader}, read how it won against ${runnerUp}.`;
  return [{ code: 'read-lead', leader, runnerUp, advice }];
}

/** The most pressing first. */
export function nextSteps(situation: ArenaSituation): NextStep[] {
  const { rank, comparisons, run } = situation;
  // While planned work is left, it is too early to ask for other work.
  const isPremature = ({ code }: NextStep) =>
    (code === 'add-cases' || code === 'judge-directly') && (run?.unfinished !== undefined || run?.sampled);
  const onComparisons = comparisons.flatMap(onComparison);
  const isAdvised = ({ code }: NextStep) => onComparisons.some((step) => step.code === code);
  return [
    ...onWork(situation),
    ...onComparisons,
    ...onRaters(rank),
    ...onJudges(situation),
    ...onLead(rank).filter((step) => !isAdvised(step)),
  ]
    .filter((step) => !isPremature(step))
    .slice(0, MOST_STEPS);
}
