import { Injectable } from '@nestjs/common';
import { InputError, type LinkPreview, type SignIn } from '@tiebreak/contracts';
import { DataSource, type EntityManager, IsNull, LessThan, MoreThan } from 'typeorm';
import { CredentialEntity } from './credential.entity';
import { InviteEntity, isSpent } from './invite.entity';
import { hashOf, inDays, newToken } from './secret';
import { SESSION_DAYS } from './session-cookie';
import { reaches, type User } from './user';
import { UserEntity } from './user.entity';
import { addCredential, addUser, founder, holderOf, toUser, updateArenas } from './users.repository';

const LINK_DAYS = 7;

const badLink = () =>
  new InputError(
    'bad-link',
    'This link has expired, was revoked, was used or is incomplete. Ask for a new one.',
  );

@Injectable()
export class SessionsService {
  constructor(private readonly dataSource: DataSource) {}

  preview(token: string): Promise<LinkPreview> {
    return this.dataSource.transaction(async (manager) => {
      const target = await follow(manager, token);
      const { role, arenas, name } = target;
      if (!(target instanceof InviteEntity)) return { role, arenas, name, asksName: false };
      return { role, arenas, name: target.kind === 'person' ? name : null, asksName: true };
    });
  }

  signIn({ token, name }: SignIn, current: User | undefined): Promise<{ user: User; session: string }> {
    return this.dataSource.transaction(async (manager) => {
      const target = await follow(manager, token);
      const user = target instanceof InviteEntity ? await join(manager, target, name, current) : target;
      await manager.increment(InviteEntity, { kind: 'serve', tokenHash: hashOf(token) }, 'joined', 1);
      return { user, session: await addCredential(manager, 'session', user, inDays(SESSION_DAYS)) };
    });
  }

  async signOut(session: string): Promise<void> {
    await this.dataSource.manager.delete(CredentialEntity, { tokenHash: hashOf(session), kind: 'session' });
  }

  /** The token of a link that signs this user in. */
  async linkToken(user: User): Promise<string> {
    const { manager } = this.dataSource;
    await manager.delete(CredentialEntity, { expiresAt: LessThan(new Date()) });
    return addCredential(manager, 'link', user, inDays(LINK_DAYS));
  }

  /** The token of a link that signs the store's owner in. It is listed among the invites. */
  async serveLinkToken(): Promise<string> {
    const { manager } = this.dataSource;
    // Each start adds one, so those that no longer let anyone in are forgotten.
    await manager.delete(CredentialEntity, { expiresAt: LessThan(new Date()) });
    await manager.query(
      `DELETE FROM invites i WHERE kind = 'serve' AND expires_at < now()
          AND NOT EXISTS (SELECT FROM credentials WHERE serve_link_id = i.id)`,
    );
    const token = newToken();
    await manager.insert(InviteEntity, {
      kind: 'serve',
      role: 'admin',
      tokenHash: hashOf(token),
      userId: (await founder(manager)).id,
      expiresAt: inDays(LINK_DAYS),
    });
    return token;
  }
}

/** A link leads to the user whose it is, or to an invite that is still open. */
async function follow(manager: EntityManager, token: string): Promise<User | InviteEntity> {
  const linked = await holderOf(manager, 'link', token);
  if (linked) return linked;
  const invite = await manager.findOne(InviteEntity, {
    where: { tokenHash: hashOf(token), revokedAt: IsNull(), expiresAt: MoreThan(new Date()) },
    lock: { mode: 'pessimistic_write' },
  });
  if (!invite || isSpent(invite)) throw badLink();
  if (invite.userId === null) return invite;
  const user = await manager.findOneBy(UserEntity, { id: invite.userId, removedAt: IsNull() });
  // Whoever made the link holds it too, and must not gain the arenas that its person has joined since.
  if (!user || invite.kind === 'token' || !reaches(invite, user.arenas)) throw badLink();
  return toUser(user, invite.kind === 'serve' ? invite.id : null);
}

async function join(
  manager: EntityManager,
  invite: InviteEntity,
  name: string | undefined,
  current: User | undefined,
): Promise<User> {
  const { id, kind, role, arenas } = invite;
  let user: User;
  if (name !== undefined) {
    user = await addUser(manager, { name, role, arenas });
  } else if (current?.role !== role) {
    throw new InputError('name-needed', 'Give your name to join.');
  } else if (reaches(current, arenas)) {
    return current;
  } else {
    // One person stays one voter, whatever the number of their invites.
    if (kind === 'person') await manager.update(InviteEntity, id, { acceptedBy: current.id });
    user = { ...current, arenas: await updateArenas(manager, current.id, kind === 'group' ? arenas : []) };
  }
  await manager.update(InviteEntity, id, {
    joined: invite.joined + 1,
    // A link that led to an account from before it would give that account to whoever holds the link.
    userId: kind === 'person' && name !== undefined ? user.id : null,
  });
  return user;
}
