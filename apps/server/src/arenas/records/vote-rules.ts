// Which votes count, and for how much. In the SQL, `vote` names a row of votes, and `$1` is the arena's id.
// libs/stats applies the same rules to files, and `vote-rules.test.ts` holds the two against each other.
import { type Rule, RULING } from '@tiebreak/contracts';

/** The rule that prefers the longer response. It is also the revision of its votes. */
export const LENGTH_RULE: Rule = 'longer';

/** Stored with each ruling, so that its key differs from that of the same person's vote as a rater. Never shown. */
export const RULING_REVISION = 'ruling';

/** A vote's `cascade_step` as reports and exports get it. */
export const SHOWN_CASCADE_STEP = `(cascade_step - 'cheapCalls')`;

/** Never NULL, so it can be negated. */
export const isRuling = (vote: string) => `(${vote}.lane IS NOT DISTINCT FROM '${RULING}')`;

/** For ORDER BY: of a battle's rulings, the one that stands comes first. */
export const latestRulingFirst = (vote: string) => `${vote}.voted_at DESC NULLS LAST, ${vote}.id DESC`;

/**
 * A table of the ruling that stands on each battle, with the columns of `votes`, which is a `RecordSource`'s. `test`
 * may narrow it to whole battles, such as those of some cases, and calls the row `ruling`.
 */
export function standingRulings(votes: string, test = 'true'): string {
  const battle = 'case_key, turn, trial, least(model_a, model_b), greatest(model_a, model_b)';
  return `(SELECT DISTINCT ON (${battle}) * FROM ${votes} AS ruling
            WHERE arena_id = $1 AND lane = '${RULING}' AND ${test} ORDER BY ${battle}, ${latestRulingFirst('ruling')})`;
}

const judgesWhere = (columns: string, test = 'true') =>
  `(SELECT ${columns} FROM judges WHERE arena_id = $1 AND ${test})`;

const ARENA_JUDGES = {
  all: judgesWhere('name'),
  byLength: judgesWhere('name', `current AND revision = '${LENGTH_RULE}'`),
};

/** True of a vote whose judge has not since been revised or removed. */
export const byCurrentVoter = (vote: string) => `(${vote}.kind = 'human' OR ${vote}.revision = ''
  OR ${vote}.voter IS NULL OR ${vote}.voter NOT IN ${judgesWhere('name')}
  OR (${vote}.voter, ${vote}.revision) IN ${judgesWhere('name, revision', 'current')})`;

/** True of a named judge's vote that counts whatever the setup says of that judge, as one from a file may. */
export const isByImportedJudge = (vote: string) => `(${vote}.kind = 'judge' AND ${vote}.voter IS NOT NULL
  AND (${vote}.revision = '' OR ${vote}.voter NOT IN ${judgesWhere('name')}))`;

/** To exclude someone as a rater leaves their rulings standing. */
export const byExcludedRater = (vote: string) =>
  `(${vote}.kind = 'human' AND NOT ${isRuling(vote)}
    AND EXISTS (SELECT FROM excluded_raters WHERE arena_id = $1 AND voter = ${vote}.voter))`;

/**
 * An imported vote may have no revision. Then the judge of that name decides, or else the name itself. `judges` are
 * two queries of names, for the arena's judges unless a run's are given.
 */
export const byLengthRule = (vote: string, judges = ARENA_JUDGES) =>
  `(${vote}.kind = 'judge' AND (${vote}.revision = '${LENGTH_RULE}'
    OR ${vote}.revision = '' AND ${vote}.voter IS NOT NULL AND (
      ${vote}.voter IN ${judges.byLength} OR ${vote}.voter = '${LENGTH_RULE}' AND ${vote}.voter NOT IN ${judges.all})))`;

/** The votes that reports show. Failures, and votes on criteria and in any lane of a study, are among them. Rulings are not. */
export const byCountedVoter = (vote: string) =>
  `(${byCurrentVoter(vote)} AND NOT ${byExcludedRater(vote)} AND NOT ${isRuling(vote)})`;

/** A counted voter's overall vote, which did not fail. */
export const isUsableVote = (vote: string) =>
  `(${vote}.criterion = '' AND ${vote}.winner <> 'error' AND ${byCountedVoter(vote)})`;

/** A rater's or a judge's word on which response is better. A calibration vote only tests its rater. */
export const isOpinion = (vote: string) =>
  `(${vote}.winner <> 'error' AND ${vote}.lane IS DISTINCT FROM 'calibration' AND NOT ${isRuling(vote)})`;

/** A counted voter's overall opinion. The length rule is only there for judges to be compared with. */
export const countsInRanking = (vote: string) =>
  `(${vote}.criterion = '' AND ${isOpinion(vote)} AND ${byCurrentVoter(vote)}
    AND NOT ${byExcludedRater(vote)} AND NOT ${byLengthRule(vote)})`;

export const isLengthRule = ({ rule }: { rule?: string }) => rule === LENGTH_RULE;

/** Those of these voters who decide a result: the length rule does only where it is alone. */
export function decidingVoters<Voter>(voters: Voter[], usesLength: (voter: Voter) => boolean): Voter[] {
  const others = voters.filter((voter) => !usesLength(voter));
  return others.length > 0 ? others : voters;
}

/** From 0 to 1, for the contestant whose name sorts first, so that both orders can be averaged. Null for a failure. */
export function scoreOfFirstByName(vote: string): string {
  const forA = `coalesce(${vote}.preference, CASE ${vote}.winner WHEN 'model_a' THEN 1 WHEN 'model_b' THEN 0 ELSE 0.5 END)`;
  return `CASE WHEN ${vote}.winner = 'error' THEN NULL WHEN ${vote}.model_a < ${vote}.model_b THEN ${forA} ELSE 1 - ${forA} END`;
}
