import { Injectable } from '@nestjs/common';
import { Transactional } from '@nestjs-cls/transactional';
import { type Deleted, InputError, type Warning } from '@tiebreak/contracts';
import type { User } from '../../../access/user';
import type { Arena } from '../../../arenas/arena.entity';
import { ArenasRepository } from '../../../arenas/arenas.repository';
import { ArenasService } from '../../../arenas/arenas.service';
import { ExcludedRatersRepository } from '../../../arenas/records/excluded-raters.repository';
import { CallDeletionService } from '../calls/call-deletion.service';
import { ChatDeletionService } from '../chat/chat-deletion.service';
import { DocumentsService } from '../documents/documents.service';
import { withoutRater } from '../documents/without-rater';
import { type StoredAccount, AccountsRepository } from './accounts.repository';
import { RaterRowsRepository } from './rater-rows.repository';

interface Rater {
  voter: string;
  /** None for one who came with a file. */
  account?: StoredAccount;
  /** Others whom the same name could have meant. */
  namesakes: StoredAccount[];
}

/** An admin of some arenas must not narrow what reaches all, and nobody may lock out an owner or themselves. */
function mayRevoke(caller: User, { id, role, founder, arenaIds }: StoredAccount): boolean {
  return !founder && id !== caller.id && (arenaIds !== null || (caller.arenas === null && role !== 'admin'));
}

const voters = (accounts: StoredAccount[]) => accounts.map(({ voter }) => `"${voter}"`).join(', ');

const kept = (why: string): Warning[] => [{ code: 'account-kept', message: `Their account stays, ${why}` }];

@Injectable()
export class RaterDeletionService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly locks: ArenasRepository,
    private readonly excluded: ExcludedRatersRepository,
    private readonly rows: RaterRowsRepository,
    private readonly accounts: AccountsRepository,
    private readonly documents: DocumentsService,
    private readonly chats: ChatDeletionService,
    private readonly calls: CallDeletionService,
  ) {}

  async delete(user: User, { id, name: arena }: Arena, name: string): Promise<Deleted> {
    const rater = await this.find(id, name);
    const { voter, account, namesakes } = rater;
    const asJudgeToo = await this.rows.wasTakenForJudge(id, voter);
    const scrub = withoutRater({ voter, hasAccount: account !== undefined, asJudgeToo });

    await this.arenas.exclusively(arena, () => this.withdraw(user, id, rater));
    const ofChats = account && (await this.chats.deleteOfRater(user, { id, name: arena }, account.id));
    await this.documents.forEachRun(id, async (runId) => {
      await this.rows.removeFromRun(runId, voter, asJudgeToo);
      await this.documents.scrubRun(runId, scrub);
    });
    await this.documents.scrubLabels({ id, name: arena }, account?.name ?? voter);
    return this.arenas.exclusively(arena, async () => {
      await this.documents.scrubSnapshotsAndHistory(id, scrub);
      const ofNotes = await this.calls.deleteOfRater(user, id, voter);
      const asJudge = asJudgeToo ? await this.rows.deleteAsJudge(id, voter) : 0;
      const votes = asJudge + (await this.rows.deleteVotes(id, voter));
      const late = await this.finish(user, id, rater);
      const message = `Others of the same name were left as they are: ${voters(namesakes)}.`;
      const warnings = [...late.warnings, ...(namesakes.length > 0 ? [{ code: 'same-name', message }] : [])];
      return {
        responses: ofChats?.responses ?? 0,
        votes: votes + late.votes + (ofChats?.votes ?? 0),
        calls: ofNotes.calls + (ofChats?.calls ?? 0),
        warnings: [...warnings, ...ofNotes.warnings, ...(ofChats?.warnings ?? [])],
      };
    });
  }

  /** No run takes the votes of a rater who is left out. That row is also what a second try finds them by. */
  @Transactional()
  private async withdraw(user: User, arenaId: number, { voter, account }: Rater): Promise<void> {
    await this.locks.lock(arenaId);
    await this.excluded.add(arenaId, [voter]);
    await this.rows.removeAsAnswerKey(arenaId, voter);
    if (account) await this.rows.deleteAssignments(arenaId, account.id);
    if (account && mayRevoke(user, account)) await this.accounts.revokeAccess(arenaId, account.id);
    await this.locks.markChanged(arenaId);
  }

  /** Also deletes what the rater has done in the meantime. */
  @Transactional()
  private async finish(user: User, arenaId: number, { voter, account }: Rater) {
    await this.locks.lock(arenaId);
    if (account) await this.rows.deleteAssignments(arenaId, account.id);
    const votes = await this.rows.deleteVotes(arenaId, voter);
    await this.rows.deleteExclusion(arenaId, voter);
    const warnings = account ? await this.deleteAccount(user, arenaId, account) : [];
    await this.documents.record(arenaId, user.id, 'rater');
    return { votes, warnings };
  }

  private async deleteAccount(user: User, arenaId: number, account: StoredAccount): Promise<Warning[]> {
    if (!mayRevoke(user, account))
      return kept("with its name and its access, since it is yours, the owner's, or one for every arena.");
    if (await this.accounts.belongsElsewhere(arenaId, account.id)) {
      await this.accounts.disown(arenaId, account.id);
      return kept('with its name, since it belongs to another arena. Delete the rater there too.');
    }
    await this.accounts.erase(account, arenaId);
    return [];
  }

  /** A name as votes have it comes first, since nothing else can stand for an imported rater. */
  private async find(arenaId: number, name: string): Promise<Rater> {
    const accounts = await this.accounts.listNamed(arenaId, name);
    const account = accounts.find(({ voter }) => voter === name);
    if (account || (await this.rows.hasVoted(arenaId, name)))
      return { voter: name, account, namesakes: accounts.filter((other) => other !== account) };
    if (accounts.length === 1) return { voter: accounts[0]!.voter, account: accounts[0], namesakes: [] };
    if (accounts.length === 0) throw new InputError('unknown-rater', `The arena has no rater "${name}".`);
    throw new InputError(
      'ambiguous-rater',
      `Several raters have that name. Give one of ${voters(accounts)}.`,
    );
  }
}
