import type { GateQuery } from '@tiebreak/contracts';
import { FEWEST_AUDITED, isDisputed, isThinlyAudited, strongSamples } from '../cascade/strong-sample';
import { recordsBy } from '../improvement/breakdowns';
import type { Comparison } from '../improvement/comparison';
import { describeNet } from '../improvement/net-improvement';
import type { Pairing } from '../improvement/pairing';
import { changedBattles } from '../verdicts/changed-battles';
import { counted, listed } from '../wording';
import { type GateCheck, withheld } from './gate-rule';
import { type Part, splitsOf } from './parts';

/** A random sample that should hold this many of a part's cases misses them all less than once in 1,000 times. */
const EXPECTED_IN_SAMPLE = 7;

function titleOf({ kind, name }: Pick<Part, 'kind' | 'name'>): string {
  if (kind === 'category') return name ? `on ${name}` : 'on the cases without a category';
  if (kind === 'track') return `on the ${name} cases`;
  return kind === 'judge' ? `by the judge ${name}` : `by ${name}`;
}

/** "on safety at -100% (95%: …) over 20 cases", worst first. */
export const describeParts = (parts: Part[]) =>
  listed(
    parts
      .toSorted((x, y) => x.high - y.high)
      .map(
        (part) =>
          `${titleOf(part)}${part.by ? ` by ${part.by}` : ''} at ${describeNet(part)} over ${counted(part.cases, 'case')}`,
      ),
  );

const CHECKS: [GateCheck['name'], Part['kind'][], passed: string][] = [
  ['categories', ['category'], 'No category is clearly worse.'],
  ['tracks', ['track'], 'Neither the public nor the hidden cases are clearly worse.'],
  ['humans', ['humans', 'corrected'], 'The humans do not find it clearly worse.'],
  ['judges', ['judge'], 'No single judge finds it clearly worse.'],
  ['other-cases', ['other-cases'], 'The verdicts that are not in the net do not make it clearly worse.'],
];

export function partChecks(parts: Part[], { candidate, sampleGap }: Comparison): GateCheck[] {
  return CHECKS.flatMap(([name, kinds, passed]): GateCheck[] => {
    const own = parts.filter(({ kind }) => kinds.includes(kind));
    const flagged = own.filter((part) => part.flagged);
    const message =
      name === 'humans' && sampleGap
        ? `The humans have not seen ${changedBattles(sampleGap)}. On those that they saw, they do not find it clearly worse.`
        : passed;
    if (flagged.length === 0) return own.length > 0 ? [{ name, outcome: 'pass', message }] : [];
    return [{ name, outcome: 'fail', message: `${candidate} is clearly worse ${describeParts(flagged)}.` }];
  });
}

/** Whoever asks for the categories by name expects there to be some. */
export function uncategorisedCheck({ categories }: Comparison, { failOnCategory }: GateQuery): GateCheck[] {
  const message = 'No compared case has a category.';
  return failOnCategory && categories.length === 0
    ? [{ name: 'categories', outcome: 'undecided', message }]
    : [];
}

/** The net speaks for the unjudged cases only if the judged ones are a random sample. */
export function unseenPartsCheck(pairing: Pairing, query: GateQuery): GateCheck[] {
  const { table, electorate } = pairing;
  const hasVoter = (voter: number) => electorate.isJudge(voter) || electorate.isHuman(voter);
  const answered = pairing.records({ hasVoter }).filter(({ sound }) => sound > 0);
  const judgedShare = answered.filter(({ opinion }) => opinion).length / answered.length;
  const unseen = splitsOf(table, query).flatMap(({ kind, column, names }) =>
    [...recordsBy(column, answered)]
      .filter(
        ([, own]) => own.length * judgedShare >= EXPECTED_IN_SAMPLE && !own.some(({ opinion }) => opinion),
      )
      .map(([key, own]) => `${titleOf({ kind, name: names[key]! })} (${counted(own.length, 'case')})`),
  );
  const message = `Nobody has voted ${listed(unseen)}, so the judged cases are no random sample. Add a judge or checks for those, or narrow the gate with a filter.`;
  return unseen.length > 0 ? [withheld('unseen-cases', message)] : [];
}

/**
 * A small part has too few audited battles to be clearly worse, but enough to discredit a cheap judge there. A filter,
 * a new category for old cases or a low `minCategoryAudit` can leave it with too few for that too.
 */
export function partAuditCheck(pairing: Pairing, query: GateQuery): GateCheck[] {
  const parts = [...strongSamples(pairing)].flatMap(([cascade, all]) =>
    splitsOf(pairing.table, query).flatMap(({ kind, column, names }) => {
      const split = [...recordsBy(column, all)];
      // The net's interval allows for the audit of the whole.
      return split.length < 2
        ? []
        : split.map(([key, gains]) => ({
            title: `of ${cascade} ${titleOf({ kind, name: names[key]! })}`,
            gains,
          }));
    }),
  );
  const disputed = parts.filter(({ gains }) => isDisputed(gains, pairing.margin));
  const thin = parts.filter((part) => isThinlyAudited(part.gains) && !disputed.includes(part));
  const doubts = [
    [disputed, `The audit turned too many of the verdicts that it checked against ${query.candidate}`],
    [thin, `The audit checked fewer than ${FEWEST_AUDITED} of the cases`],
  ] as const;
  const reasons = doubts
    .filter(([some]) => some.length > 0)
    .map(
      ([some, why]) =>
        `${why}, so the cheap judge ${listed(some.map(({ title }) => title))} certifies nothing.`,
    );
  const cure = `Raise the cascade's "minCategoryAudit" or "audit", or use its strong judge alone.`;
  return reasons.length > 0 ? [withheld('cascade-audit', [...reasons, cure].join(' '))] : [];
}
