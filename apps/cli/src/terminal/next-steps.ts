import type { Warning } from '@tiebreak/contracts';
import type { AgreeReport, StepsReport } from '@tiebreak/stats';

/** Safe to paste into a shell. */
export const shellWord = (word: string) =>
  /^[\w./:@+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

interface Situation {
  arena: string;
  config: string;
  unfinished: Warning | undefined;
  sampled: boolean;
  hasJudges: boolean;
  agree: AgreeReport;
  compare: StepsReport;
}

const TO_GO_ON = new Map([
  ['caller-paused', 'Mend what is reported above, and finish the run'],
  ['checks-not-run', 'Mend the checks that could not run, and try them again'],
  ['budget-spent', 'Go on with a fresh budget'],
  ['too-many-failures', 'Try the failed calls again'],
]);

export function nextSteps({
  arena,
  config,
  unfinished,
  sampled,
  hasJudges,
  agree,
  compare,
}: Situation): string {
  const again = `tiebreak run ${shellWord(config)}`;
  const compared = (baseline: string, candidate: string) =>
    `tiebreak compare --arena ${shellWord(arena)} --baseline ${shellWord(baseline)} --candidate ${shellWord(candidate)}`;
  const last = compare.steps.at(-1);
  const checked = agree.judges.some(({ withTies }) => withTies.total > 0);

  const steps: ([what: string, command: string] | false)[] = [
    unfinished !== undefined && [TO_GO_ON.get(unfinished.code) ?? 'Finish the run', again],
    !unfinished && sampled && ['Judge the other cases; the sample is not paid for again', again],
    !hasJudges && ['Add a judge to the config, and run it again', again],
    [
      checked
        ? 'Vote on blind pairs, and read the reports'
        : 'Vote on some blind pairs, to learn whether the judges agree with people',
      'tiebreak serve',
    ],
    last
      ? ['Look into the latest step', compared(last.baseline, last.candidate)]
      : ['Compare two contestants, or give them "previous" to track versions', compared('OLD', 'NEW')],
  ];
  return steps.flatMap((step) => (step ? `${step[0]}:\n  ${step[1]}` : [])).join('\n');
}
