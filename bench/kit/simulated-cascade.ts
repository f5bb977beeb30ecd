// A cascade's votes as its sweeps would leave them, for judges whose errors are known.
import { CASCADE_DEFAULTS, type CascadeStep, isOverruled, type VoteRow } from '@tiebreak/contracts';
import {
  addDraws,
  auditChance,
  beginPartAudit,
  partChance,
  partSizes,
  roundSize,
  routeOf,
} from '@tiebreak/scheduling';

/** Scores are for the second of the pair. */
export interface SimulatedBattle {
  case: string;
  pair: [string, string];
  category?: string;
  strong: number;
  cheap: number | 'disagreed';
  draw: number;
}

export interface SimulatedJudges {
  /** The strong judge's own net for the second of the pair. */
  net: number;
  /** The share of battles that the first wins, and the cheap judge gives to the second. */
  favours?: number;
  /** The share of the cheap judge's verdicts that are reversed, whoever wins. */
  slips?: number;
  /** The share of battles on which the cheap judge's orders disagree. */
  inconsistency?: number;
  /** The share of the strong judge's ties on which the cheap one sees a winner, as when only its orders disagree. */
  strongNoise?: number;
  /** The share of battles that the first wins, and the cheap judge calls a tie. */
  overlooks?: number;
  /** The share of the strong judge's verdicts that are ties. */
  ties?: number;
}

export const SMALLEST_ROUND = 20;

export function simulatedBattles(
  cases: number,
  {
    net,
    favours = 0,
    slips = 0,
    inconsistency = 0.15,
    strongNoise = 0,
    overlooks = 0,
    ties = 0.3,
  }: SimulatedJudges,
  uniform: () => number,
  pair: [string, string] = ['old', 'new'],
): SimulatedBattle[] {
  const losses = (1 - ties - net) / 2;
  return Array.from({ length: cases }, (_, id) => {
    const outcome = uniform();
    const strong = outcome < ties ? 0.5 : outcome < ties + losses ? 0 : 1;
    let cheap: number = strong === 0 && uniform() < favours / losses ? 1 : strong;
    if (overlooks > 0 && strong === 0 && uniform() < overlooks / losses) cheap = 0.5;
    if (strong === 0.5 && uniform() < strongNoise) cheap = Math.round(uniform());
    if (uniform() < slips) cheap = 1 - cheap;
    return {
      case: `${id}`,
      pair,
      strong,
      cheap: uniform() < inconsistency ? 'disagreed' : cheap,
      draw: uniform(),
    };
  });
}

/** One vote stands for both orders. It shows the second of the pair first. */
export function voteOn(
  { case: id, pair, category }: SimulatedBattle,
  score: number,
  cascadeStep?: CascadeStep,
): VoteRow {
  const winner = score === 0.5 ? 'tie' : score === 1 ? 'model_a' : 'model_b';
  return {
    case: id,
    category,
    turn: 1,
    trial: 1,
    modelA: pair[1],
    modelB: pair[0],
    winner,
    voter: 'ladder',
    kind: 'judge',
    cascadeStep,
  };
}

export interface SimulatedCascade {
  /** Of the rounds before the one that overruled the cheap judge, or of all. */
  votes: VoteRow[];
  /** If it was overruled: the votes on all the battles from then on, and how many had been judged by then. */
  overruled?: { votes: VoteRow[]; after: number };
}

const labelled = (battle: SimulatedBattle) => ({
  ...battle,
  category: battle.category ?? null,
  hidden: false,
  cases: 1,
});

/** `inRounds` goes through the battles as a gate does that may stop early. */
export function simulatedCascade(
  battles: SimulatedBattle[],
  inRounds: boolean,
  terms = CASCADE_DEFAULTS,
  sizeOfRound = (done: number) => roundSize(done, SMALLEST_ROUND),
): SimulatedCascade {
  const { minAudit, maxOverruled } = terms;
  const votes: VoteRow[] = [];
  const audit = { audited: 0, overruled: 0 };
  const sizes = partSizes(battles.map(labelled));
  while (votes.length < battles.length) {
    const size = inRounds ? sizeOfRound(votes.length) : battles.length;
    const round = battles.slice(votes.length, votes.length + size);
    const consistent = round.filter(({ cheap }) => cheap !== 'disagreed').map(labelled);
    const ofWhole = auditChance(
      terms,
      minAudit - audit.audited,
      consistent.map(({ draw }) => draw),
    );
    const audited = battles.filter((_, at) => votes[at]?.cascadeStep!.route === 'audit');
    const parts = beginPartAudit(sizes, audited.map(labelled));
    addDraws(terms, parts, consistent);
    const fresh = round.map((battle) => {
      const { cheap, strong, draw } = battle;
      const chance = Math.max(ofWhole, partChance(terms, parts, labelled(battle)));
      const step = { route: routeOf(cheap, draw, chance), auditChance: chance };
      if (cheap === 'disagreed') return voteOn(battle, strong, step);
      if (step.route === 'agreed') return voteOn(battle, cheap, step);
      audit.audited++;
      audit.overruled += Math.abs(strong - cheap);
      return voteOn(battle, strong, { ...step, cheap, minAudit, maxOverruled });
    });
    if (isOverruled(audit, terms)) {
      const steps = [...votes, ...fresh].map(({ cascadeStep }) => cascadeStep!);
      const handedOver = (step?: CascadeStep) =>
        step && step.route !== 'agreed' ? step : { ...step, route: 'overruled' as const };
      const all = battles.map((battle, at) => voteOn(battle, battle.strong, handedOver(steps[at])));
      return { votes, overruled: { votes: all, after: votes.length + round.length } };
    }
    votes.push(...fresh);
  }
  return { votes };
}

/** After one sweep over all the battles. */
export function votesAfterSweep(battles: SimulatedBattle[], terms = CASCADE_DEFAULTS): VoteRow[] {
  const { votes, overruled } = simulatedCascade(battles, false, terms);
  return overruled?.votes ?? votes;
}
