import { type AgreeReport, type Comparison, counted, listed, type RankReport } from '@tiebreak/stats';
import type { Links } from '../links';
import { markOf } from '../versions/steps';

interface NextStep {
  advice: string;
  action: string;
  href: string | undefined;
}

const MOST_STEPS = 5;

function onFailures({ counts }: RankReport, { page }: Links): NextStep[] {
  const advice = `${counted(counts.failed, 'vote')} failed, which may hide a contestant's losses.`;
  return counts.failed > 0 ? [{ advice, action: 'Retry them', href: page('setup/sweep') }] : [];
}

function onRaters({ warnings }: RankReport, { page }: Links): NextStep[] {
  const advice = 'The raters differ in taste, so more raters would help more than more votes.';
  return warnings.some(({ code }) => code === 'more-raters')
    ? [{ advice, action: 'Invite raters', href: page('raters') }]
    : [];
}

function onStep(step: Comparison, { battles, page }: Links): NextStep[] {
  const { candidate, baseline, categories, decision } = step;
  const steps = categories
    .filter(({ flagged }) => flagged)
    .map(({ name }) => ({
      advice: `${candidate} is worse than ${baseline} in ${name}.`,
      action: 'Read those battles',
      href: battles(markOf(step, { inCategory: [name] })),
    }));
  if (decision === 'worse') {
    const advice = `Hold ${candidate} back: it is worse than ${baseline}.`;
    steps.unshift({ advice, action: 'Read their battles', href: battles(markOf(step)) });
  }
  if (decision === 'undecided' && step.basis !== 'direct') {
    const advice = `Judge ${candidate} and ${baseline} directly against each other.`;
    steps.push({ advice, action: 'Start a sweep', href: page('setup/sweep') });
  } else if (decision === 'undecided' && !step.needsRaters) {
    const advice = `It takes more cases to tell ${candidate} from ${baseline}.`;
    steps.push({ advice, action: 'Add cases', href: page('setup') });
  }
  return steps;
}

function onJudges({ judges: all }: AgreeReport, { battles, page }: Links): NextStep[] {
  const judges = all.filter(({ yardstick }) => !yardstick);
  const assessed = (start: string) =>
    judges.filter(({ assessment }) => assessment.startsWith(start)).map(({ judge }) => judge);
  const [unchecked, weak] = [assessed('too-few'), [...assessed('worse-than'), ...assessed('no-better')]];
  const steps: (NextStep | false)[] = [
    judges.length === 0 && {
      advice: 'A model judge can cover the battles that people have no time for.',
      action: 'Add a judge',
      href: page('setup/judges'),
    },
    unchecked.length > 0 && {
      advice: `Too few people have voted to vouch for ${listed(unchecked.map((name) => `“${name}”`))}.`,
      action: 'Vote on blind pairs',
      href: page('vote'),
    },
    weak.length > 0 && {
      advice: `Reword the rubric for ${listed(weak)}, or judge with another model: chance or length does as well.`,
      action: 'Read the disagreements',
      href: battles({ behind: 'agreement', by: weak.slice(0, 1), differing: true }),
    },
  ];
  return steps.filter((step) => step !== false);
}

function onLead({ ratings: [leader, second] }: RankReport, { battles, page }: Links): NextStep[] {
  if (!leader?.worstRank || !second) return [];
  return [
    leader.worstRank > 1
      ? {
          advice: 'More cases would narrow the race for first place.',
          action: 'Add cases',
          href: page('setup'),
        }
      : {
          advice: `Before choosing ${leader.contestant}, read how it won against ${second.contestant}.`,
          action: 'Open their battles',
          href: battles({ behind: 'rating', contestant: [leader.contestant, second.contestant] }),
        },
  ];
}

/** The most pressing first. */
export function nextSteps(
  reports: { rank: RankReport; steps: Comparison[]; agree: AgreeReport },
  links: Links,
): NextStep[] {
  const { rank, steps, agree } = reports;
  return [
    ...onFailures(rank, links),
    ...steps.flatMap((step) => onStep(step, links)),
    ...onRaters(rank, links),
    ...onJudges(agree, links),
    ...onLead(rank, links),
  ].slice(0, MOST_STEPS);
}
