import { Injectable } from '@nestjs/common';
import { type UnseenBattle, unseenBattleKey } from '@tiebreak/stats';
import { before, type Lookup, textsOf } from '../../arenas/archive/vote-basis';
import type { ArenaView } from '../../arenas/arena-view';
import { isVoteOfEvent, UNDONE_IMPORTS } from '../../arenas/history/imports.repository';
import { LIVE_BY_KEY } from '../../arenas/records/record-source';
import { countsInRanking } from '../../arenas/records/vote-rules';
import { Database } from '../../platform/store/database';
import { voteRulesOf } from '../counted-votes';

// `$1` is the arena. The subquery hides it from the planner, and OFFSET 0 keeps each look-up one by key.
const IN_ARENA = 'arena_id = (SELECT $1::int)';
const COLUMNS = 'vote.id, import_id, voted_at, vote.case_key, turn, trial, model_a, model_b';

const isInSample = (vote: string, counts = countsInRanking) =>
  `${vote}.kind = 'human' AND ${vote}.lane IS DISTINCT FROM 'dispute' AND ${counts(vote)}`;

/** It starts from the archive, so an arena with nothing archived reads no vote. */
const ARCHIVED_VOTES = `
  SELECT ${COLUMNS}, entry.texts FROM archived_votes AS entry,
         LATERAL (SELECT * FROM votes WHERE id = entry.vote_id OFFSET 0) AS vote
   WHERE entry.arena_id = $1 AND entry.texts <> '' AND ${isInSample('vote')}
     AND retracted_at IS NULL AND coalesce(import_id, 0) NOT IN ${UNDONE_IMPORTS}`;

/** The arena's own votes, on the cases in which the run has a row that the arena does not show. */
function votesBesideRun(runId: number): string {
  const unshown = (noun: string) => `SELECT case_key FROM run_${noun}s WHERE run_id = (SELECT ${runId})
    AND (SELECT replaced_by FROM ${noun}s WHERE id = ${noun}_id) IS NOT NULL`;
  return `
    SELECT ${COLUMNS}, ${textsOf(before, 'vote')} FROM (${unshown('case')} UNION ${unshown('response')}) AS own,
           LATERAL (SELECT * FROM ${LIVE_BY_KEY.votes} AS votes
                     WHERE ${IN_ARENA} AND case_key = own.case_key OFFSET 0) AS vote
     WHERE ${isInSample('vote')}`;
}

/** A run would not have had later votes, or those of events, even on the same texts. */
const earlierVotesOf = (runId: number) => `
  SELECT vote.* FROM (${ARCHIVED_VOTES} UNION ALL ${votesBesideRun(runId)}) AS vote, runs
   WHERE runs.id = ${runId} AND NOT ${isVoteOfEvent('vote')}
     AND coalesce(vote.import_id <= runs.import_id, vote.voted_at <= runs.started_at)`;

const sourceByKey = (view: ArenaView) => (view.run ? view.source : LIVE_BY_KEY);

/** Whether the battle `lost` is outside the humans' sample. */
const lacksHumanVote = (view: ArenaView) => `NOT EXISTS (
  SELECT FROM ${sourceByKey(view).votes} AS kept
   WHERE ${IN_ARENA} AND case_key = lost.case_key AND turn = lost.turn AND trial = lost.trial
     AND model_a IN (lost.model_a, lost.model_b) AND model_b IN (lost.model_a, lost.model_b)
     AND ${isInSample('kept', voteRulesOf(view).countsInRanking)} OFFSET 0)`;

/** As a run keeps it: with no case's id or rater's name, so that deleting either takes it out of the run too. */
export interface KeptBattle {
  pair: UnseenBattle['pair'];
  voteIds: number[];
}

/** Finds the battles that have dropped out of the humans' sample because a text changed. */
@Injectable()
export class ChangedBattlesRepository {
  constructor(private readonly database: Database) {}

  async list(view: ArenaView): Promise<UnseenBattle[]> {
    const kept = view.run && (await this.listKeptBy(view.run.id));
    const own = kept ?? (await this.find(view)).map(({ voteIds, ...battle }) => battle);
    // An arena that was given its own export knows a battle in both ways.
    const all = [...own, ...(await this.listImported(view))];
    return [...new Map(all.map((battle) => [unseenBattleKey(battle), battle])).values()];
  }

  /** For a run that ends. They are found among the arena's votes, which a later rename or undo would change. */
  async listToKeep(run: ArenaView): Promise<KeptBattle[]> {
    return (await this.find(run)).map(({ pair, voteIds }) => ({ pair, voteIds }));
  }

  /** Null if the run has not come to its end. */
  private async listKeptBy(runId: number): Promise<UnseenBattle[] | null> {
    const { battles } = await this.database.row<{ battles: UnseenBattle[] | null }>(
      `SELECT (SELECT coalesce(json_agg(json_build_object('case', case_key, 'turn', turn, 'trial', trial, 'pair', pair)), '[]')
                 FROM jsonb_to_recordset(state -> 'changedBattles') AS kept(pair jsonb, "voteIds" bigint[]),
                      LATERAL (SELECT case_key, turn, trial FROM votes WHERE id = ANY("voteIds") LIMIT 1) AS vote
               HAVING state ? 'changedBattles') AS battles
         FROM runs WHERE id = $1`,
      [runId],
    );
    return battles;
  }

  /** Those that changed in another arena, by an export of its votes, and that have no human vote here either. */
  private listImported(view: ArenaView): Promise<UnseenBattle[]> {
    return this.database.rows(
      `SELECT case_key AS "case", turn, trial, pair
         FROM (SELECT case_key, battle.*, pair ->> 0 AS model_a, pair ->> 1 AS model_b
                 FROM ${view.source.evidence} AS evidence,
                      jsonb_to_record(content #> '{changed,0}') AS battle(pair jsonb, turn int, trial int)
                WHERE ${IN_ARENA} AND subject LIKE '["changed",%' OFFSET 0) AS lost
        WHERE ${lacksHumanVote(view)}`,
      [view.id],
    );
  }

  /** Those with a counted human vote on other texts, and none on these. A failed response needs no vote. */
  private find(view: ArenaView): Promise<(UnseenBattle & KeptBattle)[]> {
    const source = sourceByKey(view);
    const present: Lookup = (table, value, key) =>
      `(SELECT ${value} FROM ${source[table]} AS records WHERE ${IN_ARENA} AND ${key} LIMIT 1)`;
    const isAnswered = (side: string) =>
      present(
        'responses',
        "status NOT IN ('error', 'timeout')",
        `case_key = lost.case_key AND contestant = lost.${side} AND trial = lost.trial`,
      );
    return this.database.rows(
      `SELECT case_key AS "case", turn, trial, ARRAY[least(model_a, model_b), greatest(model_a, model_b)] AS pair,
              json_agg(id) AS "voteIds"
         FROM (${view.run ? earlierVotesOf(view.run.id) : ARCHIVED_VOTES} OFFSET 0) AS lost
        WHERE texts <> ${textsOf(present, 'lost')} AND ${isAnswered('model_a')} AND ${isAnswered('model_b')}
          AND ${lacksHumanVote(view)}
        GROUP BY 1, 2, 3, 4`,
      [view.id],
    );
  }
}
