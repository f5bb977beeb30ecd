import { randomBytes } from 'node:crypto';
import { preparedQuery } from '@tiebreak/database';
import { type EntityManager, IsNull } from 'typeorm';
import { CredentialEntity } from './credential.entity';
import { InviteEntity } from './invite.entity';
import { hashOf, newToken } from './secret';
import type { User } from './user';
import { UserEntity } from './user.entity';

type Kind = CredentialEntity['kind'];

const voterFor = (name: string) => `${name}#${randomBytes(4).toString('hex')}`;

export function toUser(row: Omit<User, 'owner' | 'serveLinkId'>, serveLinkId: number | null = null): User {
  const { id, name, voter, role, arenas, founder } = row;
  return { id, name, voter, role, arenas, founder, serveLinkId, owner: false };
}

export async function addUser(
  manager: EntityManager,
  fields: Pick<User, 'name' | 'role' | 'arenas'>,
): Promise<User> {
  const row = { ...fields, lastingArenas: fields.arenas, voter: voterFor(fields.name), founder: false };
  return toUser(await manager.save(UserEntity, row));
}

/** Sets a member's arenas to what their links still give them. `lasting` adds some for good. Null is every arena. */
export async function updateArenas(
  manager: EntityManager,
  id: number,
  lasting: string[] | null = [],
): Promise<string[] | null> {
  const user = await manager.findOneOrFail(UserEntity, {
    where: { id },
    lock: { mode: 'for_no_key_update' },
  });
  const accepted = await manager.findBy(InviteEntity, { acceptedBy: id, revokedAt: IsNull() });
  const lastingArenas = union([user.lastingArenas, lasting]);
  const arenas = union([lastingArenas, ...accepted.map((invite) => invite.arenas)]);
  await manager.update(UserEntity, id, { arenas, lastingArenas });
  return arenas;
}

function union(lists: (string[] | null)[]): string[] | null {
  return lists.includes(null) ? null : [...new Set(lists.flatMap((list) => list ?? []))];
}

export async function founder(manager: EntityManager): Promise<User> {
  const found = await manager.findOneBy(UserEntity, { founder: true });
  if (found) return toUser(found);
  const row = { name: 'Admin', voter: voterFor('Admin'), role: 'admin', founder: true } as const;
  await manager.createQueryBuilder().insert().into(UserEntity).values(row).orIgnore().execute();
  return founder(manager);
}

export async function addCredential(
  manager: EntityManager,
  kind: Kind,
  { id: userId, serveLinkId }: User,
  expiresAt: Date,
): Promise<string> {
  const token = newToken();
  await manager.insert(CredentialEntity, { tokenHash: hashOf(token), kind, userId, serveLinkId, expiresAt });
  return token;
}

export async function holderOf(manager: EntityManager, kind: Kind, token: string): Promise<User | undefined> {
  const [row] = await preparedQuery<User>(
    manager,
    `SELECT u.id, u.name, u.voter, u.role, u.arenas, u.founder, c.serve_link_id AS "serveLinkId"
       FROM credentials c JOIN users u ON u.id = c.user_id LEFT JOIN invites i ON i.id = c.serve_link_id
      WHERE c.token_hash = $1 AND c.kind = $2 AND c.expires_at > now()
        AND u.removed_at IS NULL AND i.revoked_at IS NULL`,
    [hashOf(token), kind],
  );
  return row && toUser(row, row.serveLinkId);
}
