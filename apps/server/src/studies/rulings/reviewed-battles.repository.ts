import { Injectable } from '@nestjs/common';
import type { VoterKind, Winner } from '@tiebreak/contracts';
import { LIVE_BY_KEY } from '../../arenas/records/record-source';
import { countsInRanking } from '../../arenas/records/vote-rules';
import { Database } from '../../platform/store/database';
import type { NamedBattle } from './review-ticket';

export const NAMED_BATTLE = `id AS "voteId", case_key AS "caseKey", turn, trial, least(model_a, model_b) AS x,
  greatest(model_a, model_b) AS y`;

export const STATED_VOTE = `id, voter, kind, model_a AS "modelA", winner, order_known AS "orderKnown", justification,
  settled_by AS "settledBy"`;

/** In SQL, with the values of `valuesOf`. */
export const ON_BATTLE = `arena_id = $1 AND case_key = $2 AND turn = $3 AND trial = $4
  AND model_a = ANY($5) AND model_b = ANY($5)`;

export const valuesOf = (arenaId: number, { caseKey, turn, trial, x, y }: NamedBattle) => [
  arenaId,
  caseKey,
  turn,
  trial,
  [x, y],
];

export interface StatedVote {
  id: number;
  voter: string | null;
  kind: VoterKind;
  modelA: string;
  winner: Winner;
  orderKnown: boolean | null;
  justification: string | null;
  /** Set if Tiebreak wrote the justification itself, without a call. */
  settledBy: string | null;
}

export type CountedVote = StatedVote & { preference: number | null; revision: string; category: null };

const hashOfResponse = (contestant: string) => `(
  SELECT content_hash FROM ${LIVE_BY_KEY.responses} AS responses
   WHERE (arena_id, case_key, contestant, trial) = ($1, "caseKey", ${contestant}, battle.trial) LIMIT 1)`;

@Injectable()
export class ReviewedBattlesRepository {
  constructor(private readonly database: Database) {}

  /** A vote that has since been taken back still leads to its battle. */
  async findByVote(arenaId: number, voteId: number): Promise<NamedBattle | undefined> {
    const sql = `SELECT ${NAMED_BATTLE} FROM votes WHERE arena_id = $1 AND id = $2::bigint`;
    return (await this.database.rows<NamedBattle>(sql, [arenaId, voteId]))[0];
  }

  /** Whether the arena still has a vote on it, or both of its responses. */
  async isLive(arenaId: number, battle: NamedBattle): Promise<boolean> {
    const { isLive } = await this.database.row<{ isLive: boolean }>(
      `SELECT EXISTS (SELECT FROM live_votes WHERE ${ON_BATTLE}) OR 2 = (
         SELECT count(DISTINCT contestant) FROM ${LIVE_BY_KEY.responses} AS responses
          WHERE arena_id = $1 AND case_key = $2 AND trial = $4 AND contestant = ANY($5)) AS "isLive"`,
      valuesOf(arenaId, battle),
    );
    return isLive;
  }

  /** Adds the hashes of each battle's case and responses, as they are now. */
  async withHashes<Battle extends NamedBattle>(arenaId: number, battles: Battle[]) {
    const rows = await this.database.rows<{ hashes: string }>(
      `SELECT concat((SELECT content_hash FROM ${LIVE_BY_KEY.cases} AS cases
                       WHERE (arena_id, case_key) = ($1, "caseKey") LIMIT 1),
                     ':', ${hashOfResponse('x')}, ':', ${hashOfResponse('y')}) AS hashes
         FROM json_to_recordset($2) AS battle (at int, "caseKey" text, trial int, x text, y text) ORDER BY at`,
      [
        arenaId,
        JSON.stringify(battles.map(({ caseKey, trial, x, y }, at) => ({ at, caseKey, trial, x, y }))),
      ],
    );
    return battles.map((battle, at) => ({ ...battle, hashes: rows[at]!.hashes }));
  }

  /** Those that say which response is better, the raters' first. */
  listVotes(arenaId: number, battle: NamedBattle, first: string): Promise<CountedVote[]> {
    return this.database.rows(
      `SELECT ${STATED_VOTE}, preference, revision, NULL AS category FROM live_votes AS vote
        WHERE ${ON_BATTLE} AND ${countsInRanking('vote')} ORDER BY kind, voter, model_a <> $6, id`,
      [...valuesOf(arenaId, battle), first],
    );
  }
}
