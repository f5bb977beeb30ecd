import { ForbiddenException, Injectable, NotFoundException } from '@nestjs/common';
import type { Invite, InviteRequest, Member, NewInvite } from '@tiebreak/contracts';
import { InputError, signInLink } from '@tiebreak/contracts';
import { DataSource, IsNull } from 'typeorm';
import { ArenasService } from '../arenas/arenas.service';
import { InviteEntity, isSpent } from './invite.entity';
import { hashOf, inDays, newToken } from './secret';
import { reaches, type User } from './user';
import { UserEntity } from './user.entity';
import { addCredential, addUser, updateArenas } from './users.repository';

const notYourArenas = () => new ForbiddenException('You can invite only to your own arenas. Name them.');

/** An admin of some arenas sees and changes only the access that lies within them. */
@Injectable()
export class InvitesService {
  constructor(
    private readonly dataSource: DataSource,
    private readonly arenas: ArenasService,
  ) {}

  async create(admin: User, request: InviteRequest, base: string): Promise<NewInvite> {
    const { kind, role, name = null, days = kind === 'token' ? 365 : 14 } = request;
    const arenas = await this.arenasOf(admin, request);
    if (!reaches(admin, arenas)) throw notYourArenas();
    for (const arena of arenas ?? []) await this.arenas.byName(arena);

    return this.dataSource.transaction(async (manager) => {
      const expiresAt = inDays(days);
      const script =
        kind === 'token' ? await addUser(manager, { name: name ?? 'API token', role, arenas }) : null;
      const token = script ? await addCredential(manager, 'token', script, expiresAt) : newToken();
      const fields = { kind, role, name, arenas, expiresAt, tokenHash: hashOf(token), userId: script?.id };
      const invite = await manager.save(InviteEntity, fields);
      return { ...toInvite(invite), kind, token, link: script ? null : signInLink(base, token) };
    });
  }

  async list(admin: User): Promise<Invite[]> {
    const invites = await this.dataSource.manager.find(InviteEntity, { order: { id: 'DESC' } });
    return invites.filter(({ arenas }) => reaches(admin, arenas)).map(toInvite);
  }

  /**
   * A group's link takes no more people, and those who joined stay. Any other takes along what came by it: the user
   * that it made, the arenas that it added to a member's, or the sessions from a link that `serve` printed.
   */
  async revoke(admin: User, id: number): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const invite = await manager.findOne(InviteEntity, {
        where: { id },
        lock: { mode: 'pessimistic_write' },
      });
      if (!invite || !reaches(admin, invite.arenas)) throw new NotFoundException(`There is no invite ${id}.`);
      if (isSpent(invite) && invite.acceptedBy === null && invite.revokedAt === null) {
        throw new InputError(
          'holder-unknown',
          `Invite ${id} was accepted under an earlier Tiebreak, which did not record by whom. It signs nobody in. To end that person's access, remove the member under "People and invites".`,
        );
      }
      await manager.update(InviteEntity, id, { revokedAt: new Date() });
      if (invite.acceptedBy !== null) await updateArenas(manager, invite.acceptedBy);
      else if (invite.userId !== null && invite.kind !== 'serve')
        await manager.update(UserEntity, invite.userId, { removedAt: new Date() });
    });
  }

  async members(admin: User): Promise<Member[]> {
    const users = await this.dataSource.manager.find(UserEntity, {
      where: { founder: false, removedAt: IsNull() },
      order: { id: 'DESC' },
    });
    return users.filter(({ arenas }) => reaches(admin, arenas)).map(toMember);
  }

  async remove(admin: User, id: number): Promise<void> {
    const { manager } = this.dataSource;
    const user = await manager.findOneBy(UserEntity, { id, founder: false });
    if (!user || !reaches(admin, user.arenas)) throw new NotFoundException(`There is no member ${id}.`);
    await manager.update(UserEntity, id, { removedAt: new Date() });
    await manager.update(InviteEntity, { userId: id }, { revokedAt: new Date() });
  }

  /** Null is every arena, which a rater or viewer gets only when that is asked for. */
  private async arenasOf(admin: User, { role, arenas, allArenas }: InviteRequest): Promise<string[] | null> {
    if (arenas && allArenas) throw new InputError('bad-request', 'Give "arenas" or "allArenas", not both.');
    if (arenas) return arenas;
    if (allArenas ?? role === 'admin') return null;
    const names = (await this.arenas.list()).map(({ name }) => name);
    if (names.length === 1) return names;
    if (admin.arenas !== null) throw notYourArenas();
    const everyArena = 'cover all, also later ones, with --all-arenas ("allArenas" in the API)';
    throw new InputError(
      'arena-needed',
      names.length === 0
        ? `There is no arena to invite to yet. Make one first, or ${everyArena}.`
        : `There are several arenas: ${names.join(', ')}. Name those that the invite is for with --arena ("arenas"), or ${everyArena}.`,
    );
  }
}

function toInvite(invite: InviteEntity): Invite {
  const { id, kind, role, name, arenas, joined, createdAt, expiresAt, revokedAt } = invite;
  const status = revokedAt
    ? 'revoked'
    : isSpent(invite)
      ? 'used'
      : expiresAt < new Date()
        ? 'expired'
        : 'active';
  const dates = { createdAt: createdAt.toISOString(), expiresAt: expiresAt.toISOString() };
  return { id, kind, role, name, arenas, status, joined, ...dates };
}

function toMember({ id, name, voter, role, arenas, createdAt }: UserEntity): Member {
  return { id, name, voter, role, arenas, joinedAt: createdAt.toISOString() };
}
