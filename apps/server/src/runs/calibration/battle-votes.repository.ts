import { Injectable } from '@nestjs/common';
import { type BattleName, battleKey } from '@tiebreak/stats';
import { basisInCase, basisInResponse } from '../../arenas/archive/vote-basis';
import type { ArenaView } from '../../arenas/arena-view';
import { LIVE_BY_KEY, type RecordSource, STAGED } from '../../arenas/records/record-source';
import { IS_ANSWER } from '../../arenas/records/response.mapper';
import type { VoteEntity } from '../../arenas/records/vote.entity';
import { byExcludedRater, isOpinion, isRuling, latestRulingFirst } from '../../arenas/records/vote-rules';
import { Database } from '../../platform/store/database';
import { IN_ARENA } from '../stages/in-arena';
import type { InquiryVoteEntity } from '../stages/inquiry/inquiry-vote.entity';

type VoteFields = 'modelA' | 'winner' | 'preference' | 'orderKnown' | 'voter' | 'justification';

/** A judge's overall vote, under the arena's present names. `battle` is a place in the list that was asked about. */
export interface ListedJudgeVote extends Pick<
  VoteEntity,
  VoteFields | 'revision' | 'repeat' | 'settledBy' | 'failure' | 'callId'
> {
  battle: number;
  cost: number | null;
  isOfCascade?: boolean;
  /** The inquiry that it is from. Null for one of the arena's own votes. */
  runId: number | null;
  criteria?: InquiryVoteEntity['criteria'];
}

export type HumanVote = Pick<VoteEntity, VoteFields> & { battle: number; isRuling: boolean };

const PAGE_BATTLES = 500;
const PROMPT_CHARACTERS = 300;

type Records = Pick<ArenaView, 'id' | 'staged'>;

const sourceOf = ({ staged }: Records) => (staged ? STAGED : LIVE_BY_KEY);

const LISTED = `unnest($2::text[], $3::text[], $4::text[], $5::int[], $6::int[])
  WITH ORDINALITY AS listed(key, x, y, listed_turn, listed_trial, at)`;

/** OFFSET 0 keeps this one index probe for each order. */
const votesOnListed = (
  source: RecordSource,
) => `${LISTED}, LATERAL (VALUES (x, y), (y, x)) AS shown(first, second),
  LATERAL (SELECT * FROM ${source.votes} AS votes
            WHERE ${IN_ARENA} AND case_key = key AND model_a = first AND model_b = second
              AND turn = listed_turn AND trial = listed_trial AND criterion = '' OFFSET 0) AS vote`;

const SHOWN = `at::int - 1 AS battle, model_a AS "modelA", winner, preference, order_known AS "orderKnown", voter`;

const BASIS = { case: basisInCase('vote'), response: basisInResponse('vote') };

/** The response that the judge was shown, if the arena still has that text. Its row has the present name. */
const unchangedResponse = (source: RecordSource, side: string) => `LATERAL (
  SELECT contestant FROM responses AS shown
   WHERE id = (SELECT response_id FROM run_responses
                WHERE (run_id, case_key, contestant, trial) = (vote.run_id, vote.case_key, vote.${side}, vote.trial))
     AND ${BASIS.response} = (SELECT ${BASIS.response} FROM ${source.responses} AS live
       WHERE ${IN_ARENA} AND case_key = shown.case_key AND contestant = shown.contestant AND trial = shown.trial)
  OFFSET 0)`;

const hasSameCase = (source: RecordSource) => `
  (SELECT ${BASIS.case} FROM cases
    WHERE id = (SELECT case_id FROM run_cases WHERE (run_id, case_key) = (vote.run_id, vote.case_key)))
  = (SELECT ${BASIS.case} FROM ${source.cases} AS live WHERE ${IN_ARENA} AND case_key = vote.case_key)`;

/** Reads what is known of listed battles, a page at a time. Texts are left out unless they are asked for. */
@Injectable()
export class BattleVotesRepository {
  constructor(private readonly database: Database) {}

  /** Of every named judge, in every revision. A cascade's vote names only one of its calls, so its cost is unknown. */
  listStored(arena: Records, battles: BattleName[], withTexts: boolean): Promise<ListedJudgeVote[]> {
    return this.onListed(
      arena.id,
      battles,
      `SELECT ${SHOWN}, revision, repeat, settled_by AS "settledBy", vote.failure, call_id AS "callId",
              CASE WHEN cascade_step IS NULL THEN cost END AS cost, cascade_step IS NOT NULL AS "isOfCascade",
              NULL AS "runId", ${withTexts ? 'justification' : 'NULL'} AS justification
         FROM ${votesOnListed(sourceOf(arena))} LEFT JOIN calls ON calls.id = call_id WHERE kind = 'judge' AND voter IS NOT NULL`,
    );
  }

  /** Of these inquiries, the latest first, where the arena still has the texts that were judged. */
  async listAsked(
    arena: Records,
    runIds: number[],
    battles: BattleName[],
    withTexts: boolean,
  ): Promise<ListedJudgeVote[]> {
    const source = sourceOf(arena);
    const places = new Map(battles.map((battle, place) => [battleKey(battle), place]));
    const cases = [...new Set(battles.map((battle) => battle.case))];
    const votes: ListedJudgeVote[] = [];
    for (let from = 0; runIds.length > 0 && from < cases.length; from += PAGE_BATTLES) {
      const rows = await this.database.rows<ListedJudgeVote & BattleName>(
        `SELECT case_key AS case, ARRAY[a.contestant, b.contestant] AS pair, turn, trial, a.contestant AS "modelA",
                winner, NULL AS preference, settled_by IS NULL AS "orderKnown", judge AS voter, revision, repeat,
                settled_by AS "settledBy", vote.failure, calls.id AS "callId", cost, run_id AS "runId",
                ${withTexts ? 'justification, criteria' : 'NULL AS justification'}
           FROM inquiry_votes AS vote LEFT JOIN calls ON calls.id = call_id,
                ${unchangedResponse(source, 'model_a')} AS a, ${unchangedResponse(source, 'model_b')} AS b
          WHERE run_id = ANY($2) AND case_key = ANY($3) AND ${hasSameCase(source)} ORDER BY run_id DESC`,
        [arena.id, runIds, cases.slice(from, from + PAGE_BATTLES)],
      );
      for (const { case: key, pair, turn, trial, ...vote } of rows) {
        const battle = places.get(battleKey({ case: key, pair: pair.sort(), turn, trial }));
        if (battle !== undefined) votes.push({ ...vote, battle });
      }
    }
    return votes;
  }

  /** The places of those whose case and two answers are stored. */
  async listWithTexts(arena: Records, battles: BattleName[]): Promise<Set<number>> {
    const source = sourceOf(arena);
    const hasAnswer = (name: string) => `EXISTS (SELECT FROM ${source.responses} AS responses
      WHERE ${IN_ARENA} AND case_key = key AND contestant = ${name} AND trial = listed_trial AND ${IS_ANSWER} OFFSET 0)`;
    const rows = await this.onListed(
      arena.id,
      battles,
      `SELECT at::int - 1 AS battle FROM ${LISTED} WHERE ${hasAnswer('x')} AND ${hasAnswer('y')}
          AND EXISTS (SELECT FROM ${source.cases} AS cases WHERE ${IN_ARENA} AND case_key = key OFFSET 0)`,
    );
    return new Set(rows.map(({ battle }) => battle));
  }

  /** Raters' opinions and rulings, with their notes. Of a battle's rulings, the one that stands comes first. */
  listHuman(arenaId: number, battles: BattleName[]): Promise<HumanVote[]> {
    return this.onListed(
      arenaId,
      battles,
      `SELECT ${SHOWN}, justification, ${isRuling('vote')} AS "isRuling" FROM ${votesOnListed(LIVE_BY_KEY)}
        WHERE kind = 'human' AND (${isRuling('vote')} OR ${isOpinion('vote')} AND NOT ${byExcludedRater('vote')})
        ORDER BY "isRuling" DESC, ${latestRulingFirst('vote')}`,
    );
  }

  listPrompts(arenaId: number, battles: BattleName[]): Promise<{ battle: number; prompt: string | null }[]> {
    return this.onListed(
      arenaId,
      battles,
      `SELECT at::int - 1 AS battle, prompt FROM ${LISTED}, LATERAL (
         SELECT left(content #>> '{messages,-1,content}', ${PROMPT_CHARACTERS}) AS prompt
           FROM ${LIVE_BY_KEY.cases} AS cases WHERE ${IN_ARENA} AND case_key = key OFFSET 0) AS stored`,
    );
  }

  private async onListed<Row extends { battle: number }>(
    arenaId: number,
    battles: BattleName[],
    sql: string,
  ) {
    const pages: Row[][] = [];
    for (let from = 0; from < battles.length; from += PAGE_BATTLES) {
      const page = battles.slice(from, from + PAGE_BATTLES);
      const rows = await this.database.rows<Row>(sql, [
        arenaId,
        page.map((battle) => battle.case),
        ...[0, 1].map((side) => page.map(({ pair }) => pair[side])),
        page.map(({ turn }) => turn),
        page.map(({ trial }) => trial),
      ]);
      pages.push(rows.map((row) => ({ ...row, battle: from + row.battle })));
    }
    return pages.flat();
  }
}
