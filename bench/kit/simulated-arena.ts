// Three contestants before a judge and some people, where cases may come in groups and raters may differ in taste.
import type { VoteRow } from '@tiebreak/contracts';
import { type VoteTable, VoteTableBuilder } from '@tiebreak/stats';
import type { seededRandom } from './random';

type Random = ReturnType<typeof seededRandom>;

export interface Design {
  groupSizes: number[];
  /** Whether the cases of a group are related. Their gains then have a correlation of about 0.3. */
  related: boolean;
  /** Each rater's share of the work. Without any, each vote is by someone else. */
  raterShares: number[];
}

export const CONTESTANTS = ['ash', 'birch', 'cedar'];
const STRENGTHS = [0.4, 0, -0.4];
const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
] as const;
/** Standard deviations of what adds to one contestant's log-odds. A difference of two has √2 times these. */
const SPREAD = { group: 1.2, case: 0.5, taste: 0.6 / Math.SQRT2 };
const TIES = 0.15;
/** The share of the cases on which two people vote. */
const HUMAN_SAMPLE = 0.5;

function drawRaters(shares: number[], { uniform }: Random): number[] {
  const draw = () => {
    let left = uniform() * shares.reduce((sum, share) => sum + share, 0);
    return shares.findIndex((share) => (left -= share) < 0);
  };
  const raters = new Set([draw()]);
  while (raters.size < 2) raters.add(draw());
  return [...raters];
}

export function simulatedArena({ groupSizes, related, raterShares }: Design, random: Random): VoteTable {
  const { uniform, normal } = random;
  const effects = (spread: number) => STRENGTHS.map(() => spread * normal());
  const tastes = raterShares.map(() => effects(SPREAD.taste));
  const builder = new VoteTableBuilder();
  builder.addJudge({ name: 'owl', vendor: 'acme' }).addContestant({ name: 'ash', vendor: 'acme' });

  groupSizes.forEach((size, group) => {
    const ofGroup = effects(related ? SPREAD.group : 0);
    for (let member = 0; member < size; member++) {
      const id = `${group}-${member}`;
      builder.addCase({
        case: id,
        category: uniform() < 0.5 ? 'chat' : 'code',
        group: related ? `${group}` : undefined,
      });
      const lengths = effects(0.4).map((effect, i) => Math.round(400 * Math.exp(effect + 0.1 * i)));
      const quality = effects(SPREAD.case).map(
        (own, i) => STRENGTHS[i]! + ofGroup[i]! + own + 0.5 * Math.log(lengths[i]!),
      );
      CONTESTANTS.forEach((contestant, i) => {
        const measures = {
          turns: [{ length: lengths[i]!, headers: 0, listItems: 0, boldSpans: 0 }],
          toolCalls: 0,
        };
        const cost = 10 + quality[i]!;
        builder.addResponse({
          case: id,
          contestant,
          trial: 1,
          status: uniform() < 0.1 ? 'refused' : 'ok',
          cost,
          measures,
        });
      });
      const cast = (a: number, b: number, leaning: number, by: Pick<VoteRow, 'kind' | 'voter'>) => {
        const firstWins = uniform() < 1 / (1 + Math.exp(quality[b]! - quality[a]! - leaning));
        const winner = uniform() < TIES ? 'tie' : firstWins ? 'model_a' : 'model_b';
        builder.addVote({
          case: id,
          turn: 1,
          trial: 1,
          modelA: CONTESTANTS[a]!,
          modelB: CONTESTANTS[b]!,
          winner,
          ...by,
        });
      };
      const raters =
        uniform() >= HUMAN_SAMPLE ? [] : tastes.length > 0 ? drawRaters(raterShares, random) : [-1, -1];
      const leanings = raters.map((rater) => tastes[rater] ?? effects(SPREAD.taste));
      for (const [a, b] of PAIRS) {
        // The judge favours the first position, and its own vendor.
        const kin = a === 0 ? 0.5 : 0;
        cast(a, b, 0.3 + kin, { kind: 'judge', voter: 'owl' });
        cast(b, a, 0.3 - kin, { kind: 'judge', voter: 'owl' });
        for (const [at, rater] of raters.entries()) {
          const taste = leanings[at]!;
          cast(a, b, taste[a]! - taste[b]!, {
            kind: 'human',
            voter: rater < 0 ? undefined : `rater-${rater}`,
          });
        }
      }
    }
  });
  return builder.build();
}
