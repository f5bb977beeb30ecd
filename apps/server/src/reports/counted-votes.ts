// Which votes count in a view, as SQL. A run chose its votes when it took them, so all of them count, whatever has
// become of their judges and raters in the arena since.
import type { ArenaView } from '../arenas/arena-view';
import {
  byCountedVoter,
  byCurrentVoter,
  byExcludedRater,
  byLengthRule,
  countsInRanking,
  isOpinion,
  isRuling,
  LENGTH_RULE,
} from '../arenas/records/vote-rules';

type VoteRule = (vote: string) => string;

const ARENA_RULES = { byCountedVoter, byCurrentVoter, byExcludedRater, byLengthRule, countsInRanking };

function rulesOfRun(runId: number): Record<keyof typeof ARENA_RULES, VoteRule> {
  const judgesWhere = (test: string) =>
    `(SELECT judge ->> 'name' FROM runs, jsonb_array_elements(setup -> 'judges') AS judge
       WHERE runs.id = ${runId} AND ${test})`;
  const judges = { all: judgesWhere('true'), byLength: judgesWhere(`judge ->> 'rule' = '${LENGTH_RULE}'`) };
  const byLength: VoteRule = (vote) => byLengthRule(vote, judges);
  return {
    byCountedVoter: (vote) => `(NOT ${isRuling(vote)})`,
    byCurrentVoter: () => 'true',
    byExcludedRater: () => 'false',
    byLengthRule: byLength,
    countsInRanking: (vote) => `(${vote}.criterion = '' AND ${isOpinion(vote)} AND NOT ${byLength(vote)})`,
  };
}

export const voteRulesOf = ({ run }: ArenaView) => (run ? rulesOfRun(run.id) : ARENA_RULES);
