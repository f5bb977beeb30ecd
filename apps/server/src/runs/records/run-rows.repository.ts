import { Injectable } from '@nestjs/common';
import { runAsksTheSame } from '../../arenas/archive/question';
import { isAmongEvents, isVoteOfEvent } from '../../arenas/history/imports.repository';
import { LIVE_BY_KEY, type RecordSource, VOTE_KEY_COLUMNS } from '../../arenas/records/record-source';
import { byCurrentVoter, byExcludedRater } from '../../arenas/records/vote-rules';
import { Database } from '../../platform/store/database';
import { isOnSameTexts } from './same-texts';

/** Which of an arena's rows a run takes at its start. */
export interface RowChoice {
  /** Null for all. */
  cases: string[] | null;
  contestants: string[];
  /** The last trial that counts, for the contestants that are generated. */
  lastTrials: Record<string, number>;
  /** The revision of each of its judges. */
  judges: Record<string, string>;
  /** The voters in its own files, whose votes it takes on any case. An anonymous one is ''. Null for everybody. */
  voters: string[] | null;
  /** Of all that events have brought, it takes only these votes and the cases that it names. Null for everything. */
  eventVotes: number[] | null;
}

/** Few enough that a rater never waits long for the embedded store's one connection. */
const PAGE_ROWS = 4000;
const ROWS_WORTH_ANALYSING = 500;

const RESPONSE_KEY = 'case_key, contestant, trial';

// `$1` is the arena, `$2` the run, and `$3` the choice as JSON.
const listed = (key: string) => `(SELECT jsonb_array_elements_text(nullif($3::jsonb -> '${key}', 'null')))`;
const isAll = (key: string) => `(SELECT $3::jsonb -> '${key}' = 'null')`;
const IS_RUNS_CASE = `(${isAll('cases')} OR case_key IN ${listed('cases')})`;
const isRunsResponse = (contestant: string) => `${contestant} IN ${listed('contestants')}
  AND trial <= coalesce(((SELECT $3::jsonb -> 'lastTrials') ->> ${contestant})::int, trial)`;
const MAY_TAKE_ROW = `(${isAll('eventVotes')} OR NOT ${isAmongEvents('page')})`;
const ITS_REVISION = "(SELECT $3::jsonb -> 'judges') ->> voter";
/** A cascade's revision changes with its members' repeats, so all its votes are wanted. */
const ITS_REPEATS = `(SELECT CASE WHEN judge ? 'cascade' THEN repeat + 1 ELSE coalesce((judge ->> 'repeats')::int, 1) END
  FROM runs, jsonb_array_elements(setup -> 'judges') AS judge WHERE runs.id = $2 AND judge ->> 'name' = voter)`;

/** Raters' votes are taken too, though no config names them: they are evidence on the same texts. */
const IS_RUNS_VOTE = `${isRunsResponse('model_a')} AND ${isRunsResponse('model_b')} AND NOT ${byExcludedRater('vote')}
  AND (kind = 'human' OR revision IN ('', coalesce(${ITS_REVISION}, revision))
                         AND (${ITS_REVISION} IS NOT NULL OR ${byCurrentVoter('vote')}))
  AND (${IS_RUNS_CASE} AND (kind = 'human' OR ${ITS_REVISION} IS NOT NULL OR ${isAll('voters')})
       OR coalesce(voter, '') IN ${listed('voters')})
  AND (${isAll('eventVotes')} OR NOT ${isVoteOfEvent('vote')} OR vote.id::text IN ${listed('eventVotes')})`;

const HAS_ITS_CASE =
  'EXISTS (SELECT FROM run_cases WHERE run_id = (SELECT $2::int) AND case_key = page.case_key OFFSET 0)';

/** In SQL: adds the votes in `from` to a run's list. */
export const listVotes = (from: string, run: string) => `
  INSERT INTO run_votes (run_id, vote_id, ${VOTE_KEY_COLUMNS}) SELECT ${run}, id, ${VOTE_KEY_COLUMNS} FROM ${from}`;

/** Keeps each run's list of its rows. */
@Injectable()
export class RunRowsRepository {
  constructor(private readonly database: Database) {}

  /** Votes come first, so that no vote which arrives meanwhile is listed without its texts. */
  async takeRows(arenaId: number, runId: number, source: RecordSource, choice: RowChoice): Promise<void> {
    const values = [arenaId, runId, JSON.stringify(choice)];
    await this.inPages(
      source.votes,
      `${listVotes('page AS vote', '$2')} WHERE ${IS_RUNS_VOTE}
       ON CONFLICT (run_id, ${VOTE_KEY_COLUMNS}) DO UPDATE SET vote_id = excluded.vote_id`,
      values,
    );
    const isNamed = `(${isAll('cases')} AND ${MAY_TAKE_ROW} OR case_key IN ${listed('cases')} OR EXISTS (
      SELECT FROM run_votes WHERE run_id = (SELECT $2::int) AND case_key = page.case_key OFFSET 0))`;
    await this.inPages(
      source.cases,
      `INSERT INTO run_cases (run_id, case_key, case_id) SELECT $2, case_key, id FROM page WHERE ${isNamed}`,
      values,
    );
    const responses = await this.inPages(
      source.responses,
      `INSERT INTO run_responses (run_id, ${RESPONSE_KEY}, names_its_maker, response_id)
       SELECT $2, ${RESPONSE_KEY}, names_its_maker, id FROM page WHERE ${isRunsResponse('contestant')} AND ${isNamed}
          AND ${MAY_TAKE_ROW} AND (${isAll('eventVotes')} OR NOT ${isAll('cases')} OR ${HAS_ITS_CASE})
       ON CONFLICT (run_id, ${RESPONSE_KEY}) DO UPDATE SET response_id = excluded.response_id`,
      values,
    );
    // With no statistics, the planner reads a large run's whole list for each look-up in it.
    if (responses >= ROWS_WORTH_ANALYSING)
      await this.database.rows('ANALYZE (SKIP_LOCKED) run_cases, run_responses, run_votes');
    // Evidence comes with exported votes, and tells also of cases that have none.
    if (choice.voters?.length === 0) return;
    await this.inPages(
      source.evidence,
      `INSERT INTO run_evidence (run_id, evidence_id) SELECT $2, id FROM page
        WHERE contestant IS NULL OR ${isRunsResponse('contestant')}`,
      values,
    );
  }

  async removeReplacedBy(runId: number, importIds: number[]): Promise<void> {
    for (const noun of ['vote', 'response']) {
      await this.database.change(
        `DELETE FROM run_${noun}s WHERE run_id = $1
            AND (SELECT replaced_by FROM ${noun}s WHERE id = ${noun}_id) = ANY($2)`,
        [runId, importIds],
      );
    }
  }

  /** For responses that the run's vendors and models mark differently than the arena's. */
  async invertSelfNaming(runId: number, responseIds: number[]): Promise<void> {
    await this.database.change(
      'UPDATE run_responses SET names_its_maker = NOT names_its_maker WHERE run_id = $1 AND response_id = ANY($2)',
      [runId, responseIds],
    );
  }

  /** Each takes the place of the run's earlier one under its key. */
  async addResponses(runId: number, ids: number[]): Promise<void> {
    await this.database.rows(
      `INSERT INTO run_responses (run_id, ${RESPONSE_KEY}, names_its_maker, response_id)
       SELECT $1, ${RESPONSE_KEY}, names_its_maker, id FROM responses WHERE id = ANY($2)
       ON CONFLICT (run_id, ${RESPONSE_KEY})
       DO UPDATE SET response_id = excluded.response_id, names_its_maker = excluded.names_its_maker`,
      [runId, ids],
    );
  }

  /** Takes the raters' and its own judges' votes on these responses, where the arena has the same texts as the run. */
  async takeVotesOn(
    arenaId: number,
    runId: number,
    responseIds: number[],
    judges: RowChoice['judges'],
  ): Promise<void> {
    const from = `(SELECT DISTINCT vote.* FROM responses AS response,
        LATERAL (SELECT id, import_id, kind, lane, settled_by, ${VOTE_KEY_COLUMNS} FROM ${LIVE_BY_KEY.votes} AS votes
                  WHERE arena_id = $1 AND case_key = response.case_key AND trial = response.trial
                    AND response.contestant IN (model_a, model_b) OFFSET 0) AS vote
       WHERE response.id = ANY($3)) AS vote`;
    await this.database.rows(
      `${listVotes(from, '$2')}
        WHERE (kind = 'human' AND ${runAsksTheSame('$2')} OR revision = $4::jsonb ->> voter AND repeat < ${ITS_REPEATS})
          AND NOT ${byExcludedRater('vote')} AND NOT ${isVoteOfEvent('vote')}
          AND ${isOnSameTexts('vote', runId)}
          AND NOT EXISTS (SELECT FROM run_votes WHERE (run_id, vote_id) = ($2, vote.id))
       ON CONFLICT DO NOTHING`,
      [arenaId, runId, responseIds, JSON.stringify(judges)],
    );
  }

  async removeVotes(runId: number, ids: number[]): Promise<void> {
    await this.database.change('DELETE FROM run_votes WHERE run_id = $1 AND vote_id = ANY($2)', [runId, ids]);
  }

  /** For responses with new results of their checks. */
  async removeVotesByChecks(runId: number, responseIds: number[]): Promise<void> {
    await this.database.change(
      `DELETE FROM run_votes AS vote USING responses
        WHERE run_id = $1 AND responses.id = ANY($2) AND contestant IN (model_a, model_b)
          AND (vote.case_key, vote.trial) = (responses.case_key, responses.trial)
          AND (SELECT settled_by FROM votes WHERE id = vote_id) = 'checks'`,
      [runId, responseIds],
    );
  }

  /** Runs `insert` on each `page` of a table's rows, and gives the number of rows that it has read. */
  private async inPages(table: string, insert: string, values: unknown[]): Promise<number> {
    for (let [after, read] = [0, 0]; ;) {
      const { last, rows } = await this.database.row<{ last: number; rows: number }>(
        `WITH page AS (SELECT * FROM ${table} AS records WHERE arena_id = $1 AND id > $4 ORDER BY id LIMIT ${PAGE_ROWS}),
              taken AS (${insert})
         SELECT max(id) AS last, count(*) AS rows FROM page`,
        [...values, after],
      );
      [after, read] = [last, read + rows];
      if (rows < PAGE_ROWS) return read;
    }
  }
}
