import { Injectable } from '@nestjs/common';
import type { UserEntity } from '../../../access/user.entity';
import { Database } from '../../../platform/store/database';
import { DELETED } from '../documents/edit-json';

export type StoredAccount = Pick<UserEntity, 'id' | 'name' | 'voter' | 'role' | 'founder' | 'arenaIds'>;

// `$1` is the arena and `$2` the user.
const OTHER_ARENAS = "ARRAY(SELECT id FROM arenas WHERE id <> $1 AND status <> 'draft')";
const without = (list: string) => `${list} = coalesce(array_remove(${list}, $1), ${OTHER_ARENAS})`;
const THEIR_INVITES = '$2 IN (user_id, accepted_by)';
const NOBODY = `'${DELETED}', '${DELETED}#' || gen_random_uuid(), 'rater', '{}'::int[], '{}'::int[], now()`;
const IDENTITY = 'name, voter, role, arena_ids, lasting_arena_ids, removed_at';

@Injectable()
export class AccountsRepository {
  constructor(private readonly database: Database) {}

  /** The users of this name or tagged name who may vote in the arena, or have. Removed ones too. */
  listNamed(arenaId: number, name: string): Promise<StoredAccount[]> {
    return this.database.rows(
      `SELECT id, name, voter, role, founder, arena_ids AS "arenaIds" FROM users
        WHERE $2 IN (name, voter) AND (role IN ('rater', 'admin') AND coalesce($1 = ANY(arena_ids), true)
          OR voter IN (SELECT voter FROM excluded_raters WHERE arena_id = $1)
          OR EXISTS (SELECT FROM assignments WHERE arena_id = $1 AND user_id = users.id)
          OR EXISTS (SELECT FROM chats WHERE arena_id = $1 AND user_id = users.id)
          OR EXISTS (SELECT FROM votes WHERE arena_id = $1 AND voter = users.voter)) ORDER BY id`,
      [arenaId, name],
    );
  }

  /** Access to every arena becomes access to the others that there are now. Invites first, as everywhere. */
  async revokeAccess(arenaId: number, userId: number): Promise<void> {
    for (const sql of [
      `UPDATE invites SET ${without('arena_ids')} WHERE ${THEIR_INVITES}`,
      `UPDATE users SET ${without('arena_ids')}, ${without('lasting_arena_ids')} WHERE id = $2`,
    ])
      await this.database.change(sql, [arenaId, userId]);
    await this.database.change(
      "DELETE FROM invites WHERE $1 IN (user_id, accepted_by) AND arena_ids = '{}'",
      [userId],
    );
  }

  /** Whether they can reach another arena, or have done anything in one. */
  async belongsElsewhere(arenaId: number, userId: number): Promise<boolean> {
    const { found } = await this.database.row<{ found: boolean }>(
      `SELECT removed_at IS NULL AND coalesce(arena_ids, ${OTHER_ARENAS}) && ${OTHER_ARENAS}
           OR EXISTS (SELECT FROM assignments WHERE user_id = $2 AND arena_id <> $1 AND state IN ('voted', 'skipped'))
           OR EXISTS (SELECT FROM chats WHERE arena_id <> $1 AND user_id = $2)
           OR EXISTS (SELECT FROM votes WHERE arena_id <> $1 AND voter = users.voter)
           OR EXISTS (SELECT FROM changes WHERE arena_id <> $1 AND actor_id = $2) AS found
         FROM users WHERE id = $2`,
      [arenaId, userId],
    );
    return found;
  }

  /** The row stays without a name, since a request of theirs may still be under way. */
  async erase({ id, name }: StoredAccount, arenaId: number): Promise<void> {
    await this.database.change(
      'DELETE FROM invites WHERE $1 IN (user_id, accepted_by) OR (user_id IS NULL AND name = $2 AND arena_ids <@ ARRAY[$3::int])',
      [id, name, arenaId],
    );
    for (const sql of [
      'DELETE FROM credentials WHERE user_id = $1',
      `UPDATE users SET (${IDENTITY}) = (${NOBODY}) WHERE id = $1`,
    ])
      await this.database.change(sql, [id]);
  }

  /** For one who keeps their account: what they did in this arena is put down to nobody. */
  async disown(arenaId: number, userId: number): Promise<void> {
    const theirs = 'arena_id = $1 AND actor_id = $2';
    await this.database.rows(
      `WITH nobody AS (
         INSERT INTO users (${IDENTITY}) SELECT ${NOBODY}
          WHERE EXISTS (SELECT FROM changes WHERE ${theirs}) OR EXISTS (SELECT FROM runs WHERE ${theirs})
             OR EXISTS (SELECT FROM holdout_records WHERE ${theirs}) RETURNING id
       ), of_runs AS (UPDATE runs SET actor_id = nobody.id FROM nobody WHERE ${theirs}),
       of_holdout AS (UPDATE holdout_records SET actor_id = nobody.id FROM nobody WHERE ${theirs})
       UPDATE changes SET actor_id = nobody.id FROM nobody WHERE ${theirs}`,
      [arenaId, userId],
    );
  }
}
