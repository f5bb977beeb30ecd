// Rule 3: a judge that sees nothing finds every version equal, so only one that can tell certifies a pass.
import type { ControlTally } from '@tiebreak/contracts';
import type { Pairing } from '../improvement/pairing';
import { FLAG } from '../table/vote-table';
import { isForfeit, labelOf } from '../verdicts/verdicts';
import { counted, formatPercent, listed } from '../wording';
import { type Certifiers, type GateCheck, withheld } from './gate-rule';

const NEARLY_ALWAYS = 0.9;
/** Fewer votes than this may all fall alike by chance. */
const FEWEST_VOTES = 10;
const RIGHT_CONTROLS = 8;

/** Votes on responses that differ. `first` and `second` are those for a side that is known to be shown there. */
interface Habits {
  votes: number;
  bothBad: number;
  first: number;
  second: number;
  failed: number;
}

const noHabits = (): Habits => ({ votes: 0, bothBad: 0, first: 0, second: 0, failed: 0 });

function habitsByVoter({ table, selection: { rows, attempts } }: Pairing): Habits[] {
  const { score, flags, first } = table.votes;
  const habits = table.voters.map(noHabits);
  const forEachVote = (visit: (row: number, voter: number, battle: number) => void) =>
    attempts.voter.forEach((voter, i) => {
      // By battle and not by verdict, since each anonymous row is a verdict of its own.
      const battle = attempts.battle[i]! * habits.length + voter;
      if (isForfeit(table, attempts, i)) return;
      for (let place = attempts.from[i]!; place < attempts.to[i]!; place++)
        visit(rows[place]!, voter, battle);
    });
  const shownFirst = new Map<number, number>();
  const inBothOrders = new Set<number>();
  forEachVote((row, _, battle) => {
    if ((shownFirst.get(battle) ?? first[row]) !== first[row]) inBothOrders.add(battle);
    shownFirst.set(battle, first[row]!);
  });
  forEachVote((row, voter, battle) => {
    if (flags[row]! & FLAG.sameTexts) return;
    const tally = habits[voter]!;
    // A file's sides may only reflect how it was sorted.
    const isOrderKnown =
      flags[row]! & FLAG.orderFair || (inBothOrders.has(battle) && !(flags[row]! & FLAG.orderUnknown));
    tally.votes++;
    if (Number.isNaN(score[row])) tally.failed++;
    else if (flags[row]! & FLAG.bothBad) tally.bothBad++;
    else if (isOrderKnown && labelOf(score[row]!) !== 0) tally[score[row]! > 0.5 ? 'first' : 'second']++;
  });
  return habits;
}

/** What shows that a voter cannot tell the two apart, if anything does. Failed votes do not speak for it. */
function faultIn({ votes, bothBad, first, second, failed }: Habits): string | undefined {
  const position = Math.max(first, second);
  if (votes - failed < FEWEST_VOTES || bothBad + position + failed < NEARLY_ALWAYS * votes) return undefined;
  const share = (count: number) => formatPercent(count / (votes - failed));
  return bothBad > position
    ? `found both responses bad in ${share(bothBad)} of the votes`
    : `picked the response shown ${first > second ? 'first' : 'second'} in ${share(position)} of the votes`;
}

/** From the stored votes alone. Raters are not named, since a gate's reasons are passed on. */
export function certifiersOf(pairing: Pairing): Certifiers {
  const { table, selection, electorate } = pairing;
  const habits = habitsByVoter(pairing);
  const faults = habits.map(faultIn);
  const voters = [...table.voters.keys()];
  // Many raters with a few votes each can be as blind as one.
  const crowd = noHabits();
  for (const rater of voters.filter((voter) => electorate.isHuman(voter) && !faults[voter]))
    for (const habit of Object.keys(crowd) as (keyof Habits)[]) crowd[habit] += habits[rater]![habit];
  const crowdFault = faultIn(crowd);
  const faultOf = (voter: number) => faults[voter] ?? (electorate.isHuman(voter) ? crowdFault : undefined);

  const blind = voters.filter((voter) => electorate.counts(voter) && faultOf(voter));
  if (blind.length === 0) return { doubt: null, hasVoter: electorate.counts };
  const raters = blind.filter(electorate.isHuman);
  const reasons = [
    ...blind
      .filter(electorate.isJudge)
      .map((judge) => `the judge ${selection.scope.voterNames[judge]} ${faultOf(judge)}`),
    ...(raters.length > 0 ? [`${raters.length > 1 ? 'raters' : 'a rater'} ${faultOf(raters[0]!)}`] : []),
  ];
  const hasOthers = voters.some((voter) => electorate.counts(voter) && !faultOf(voter));
  const mayStepIn = (voter: number) => !hasOthers && (electorate.isJudge(voter) || electorate.isHuman(voter));
  return {
    doubt: listed(reasons),
    hasVoter: (voter) => (electorate.counts(voter) || mayStepIn(voter)) && !faultOf(voter),
  };
}

/** Of the judges that count, those that were asked control battles. None if no judge was. */
export function controlsCheck(
  { table, electorate, baseline }: Pairing,
  tallies: ControlTally[],
): GateCheck[] {
  const own = table.voters.flatMap(({ name, revision }, voter) => {
    const ofJudge = tallies.filter((tally) => tally.judge === name && tally.revision === revision);
    const latest =
      ofJudge.findLast((tally) => tally.baseline === table.contestants[baseline]!.name) ?? ofJudge.at(-1);
    return electorate.isJudge(voter) && electorate.counts(voter) && latest ? latest : [];
  });
  if (own.length === 0) return [];
  const describe = ({ judge, right, battles, failed }: ControlTally) =>
    `${judge} chose right in ${right} of ${counted(battles + failed, 'control battle')}${failed > 0 ? ` (${failed} failed)` : ''}`;
  const blind = own.filter(({ right }) => right < RIGHT_CONTROLS);
  if (blind.length === 0)
    return [{ name: 'controls', outcome: 'pass', message: `The judge ${listed(own.map(describe))}.` }];
  const cure = 'Use another judge, or --no-controls if relevance does not matter to the rubric.';
  const message = `The judge cannot tell a response from one to another case, so its ties certify nothing: ${listed(blind.map(describe))}, and ${RIGHT_CONTROLS} are needed. ${cure}`;
  return [withheld('controls', message)];
}
