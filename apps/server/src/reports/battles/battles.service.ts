import { ForbiddenException, Injectable, NotFoundException } from '@nestjs/common';
import {
  type Battle,
  type BattleFilterChoices,
  type BattleKey,
  hasEndpoint,
  type JudgePrompt,
} from '@tiebreak/contracts';
import { blindPair, canonicalMessages, judgeRequest, type Maker } from '@tiebreak/judging';
import { callKey } from '@tiebreak/providers';
import type { User } from '../../access/user';
import { ArenasService } from '../../arenas/arenas.service';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import { criteriaOf } from '../../arenas/setup/stored-setup';
import { noSuchFile, type VisiblePair } from '../pair-files/pair-files.service';
import { readsPrivateText } from '../text-access';
import { toBattle } from './battle.mapper';
import { BattlesRepository } from './battles.repository';

@Injectable()
export class BattlesService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly setup: SetupRepository,
    private readonly battles: BattlesRepository,
  ) {}

  async filterChoices(name: string, run?: number): Promise<BattleFilterChoices> {
    const arena = await this.arenas.view(name, run);
    const setup = await this.setup.load(arena);
    const { contestants, judges } = setup;
    return {
      contestants: [...contestants.keys()],
      categories: await this.battles.listCategories(arena),
      criteria: criteriaOf(setup),
      judges: [...judges.keys()],
    };
  }

  async get(name: string, key: BattleKey, user: User, run?: number): Promise<Battle> {
    const arena = await this.arenas.view(name, run);
    const votes = await this.battles.listVotes(arena, key);
    const texts = await this.battles.loadTexts(arena, key);
    if (votes.length === 0 && !texts.responses.every(Boolean)) {
      throw new NotFoundException('There is no such battle. Its case or a response may have been replaced.');
    }
    return toBattle(key, texts, votes, readsPrivateText(user));
  }

  /** The pair of the battle's page, and so only the files that this user may read. */
  async shownPair(name: string, key: BattleKey, user: User, run?: number): Promise<VisiblePair> {
    const arena = await this.arenas.view(name, run);
    const texts = await this.battles.loadTexts(arena, key);
    const { pair } = toBattle(key, texts, [], readsPrivateText(user));
    if (!pair) throw noSuchFile();
    return { arenaId: arena.id, pair, caseFiles: texts.stored?.content.files };
  }

  /** Prompts are not stored, so this one is rendered again. */
  async judgePrompt(name: string, voteId: number, user: User, run?: number): Promise<JudgePrompt> {
    const arena = await this.arenas.view(name, run);
    const call = await this.battles.findJudgedCall(arena, voteId);
    const {
      stored,
      hidden,
      responses: [first, second] = [],
    } = call ? await this.battles.loadTexts(arena, call) : {};
    if (!call || !hasEndpoint(call.judge) || !stored || !first || !second) {
      throw new NotFoundException('No call to a judge is stored for this vote.');
    }
    if (hidden && !readsPrivateText(user))
      throw new ForbiddenException('Only admins may read a hidden case.');
    const { rubric, turn, repeat } = call;
    const judge = call.judge;
    const render = (makers: (Maker | undefined)[]): JudgePrompt => {
      const request = judgeRequest(
        rubric,
        blindPair(stored.content, first.content, second.content, turn, makers),
        stored.content.vars,
      );
      const messages = call.canonicalPrompt ? canonicalMessages(request) : request.messages;
      return { messages, matches: callKey(judge, request, repeat) === call.callKey };
    };
    // The setting may have changed since the call, so its hash decides whether the judge saw names masked.
    const unmasked = render([]);
    if (unmasked.matches) return unmasked;
    const { contestants } = await this.setup.load(arena);
    return render(call.contestant.map((contestant) => contestants.get(contestant)));
  }
}
