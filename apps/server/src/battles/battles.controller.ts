import { Controller, Get, Param, Query } from '@nestjs/common';
import type { Battle, BattleFilterChoices, BattleKey, BattlePage, BattleQuery } from '@tiebreak/contracts';
import { battleKeySchema, battleQuerySchema, type JudgePrompt } from '@tiebreak/contracts';
import { z } from 'zod';
import { Allow } from '../access/allow.decorator';
import { CurrentUser, passes, type User } from '../access/user';
import { BattleSearchService } from './battle-search.service';
import { BattleService } from './battle.service';

/** Only admins read hidden cases, and what a failed command or call has left. */
const isAdmin = (user: User) => passes(user, 'admin');

@Controller('arenas/:arena/battles')
export class BattlesController {
  constructor(
    private readonly search: BattleSearchService,
    private readonly battle: BattleService,
  ) {}

  /** One page of the battles that match the filters. */
  @Get()
  @Allow('viewer')
  page(
    @Param('arena') arena: string,
    @Query({ schema: battleQuerySchema }) query: BattleQuery,
    @CurrentUser() user: User,
  ): Promise<BattlePage> {
    return this.search.page(arena, query, isAdmin(user));
  }

  /** The values that the filters of battles can take. */
  @Get('filters')
  @Allow('viewer')
  filters(@Param('arena') arena: string): Promise<BattleFilterChoices> {
    return this.search.choices(arena);
  }

  /** One battle, with its texts and every vote. */
  @Get('one')
  @Allow('viewer')
  one(
    @Param('arena') arena: string,
    @Query({ schema: battleKeySchema }) key: BattleKey,
    @CurrentUser() user: User,
  ): Promise<Battle> {
    return this.battle.inFull(arena, key, isAdmin(user));
  }

  /** The exact prompt behind a vote of a judge. */
  @Get('prompts/:vote')
  @Allow('viewer')
  prompt(
    @Param('arena') arena: string,
    @Param('vote', { schema: z.coerce.number().pipe(z.int().positive()) }) vote: number,
    @CurrentUser() user: User,
  ): Promise<JudgePrompt> {
    return this.battle.promptOf(arena, vote, isAdmin(user));
  }
}
