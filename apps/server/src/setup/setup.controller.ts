import { Body, Controller, Delete, Get, HttpCode, Param, Post, Put, Query, Res } from '@nestjs/common';
import type { ArenaState, ConfigQuery, ConnectionTest, Judge } from '@tiebreak/contracts';
import type { KeyQuery, KeyStatus, SetupChange } from '@tiebreak/contracts';
import { configQuerySchema, judgeSchema, keyQuerySchema } from '@tiebreak/contracts';
import { nameSchema, setupChangeSchema } from '@tiebreak/contracts';
import type { Response } from 'express';
import { Allow } from '../access/allow.decorator';
import { CurrentUser, type User } from '../access/user';
import { downloadName } from '../exports/download-name';
import { sendDownload } from '../exports/send-download';
import { ConfigArchiveService } from './config-archive.service';
import { SetupService } from './setup.service';

@Controller('arenas/:arena')
export class SetupController {
  constructor(
    private readonly setup: SetupService,
    private readonly archive: ConfigArchiveService,
  ) {}

  /** Makes an empty arena. */
  @Post()
  @Allow('admin')
  create(
    @CurrentUser() user: User,
    @Param('arena', { schema: nameSchema }) arena: string,
  ): Promise<{ name: string }> {
    return this.setup.create(user, arena);
  }

  /** The arena's rubric, contestants, judges and settings. */
  @Get('setup')
  @Allow('admin')
  state(@Param('arena') arena: string): Promise<ArenaState> {
    return this.setup.state(arena);
  }

  /** Changes the arena's setup. What is left out stays. */
  @Put('setup')
  @Allow('admin')
  @HttpCode(204)
  change(
    @CurrentUser() user: User,
    @Param('arena') arena: string,
    @Body({ schema: setupChangeSchema }) change: SetupChange,
  ): Promise<void> {
    return this.setup.change(user, arena, change);
  }

  /** Takes a judge's votes out of the reports. They stay stored. */
  @Delete('setup/judges/:judge')
  @Allow('admin')
  @HttpCode(204)
  removeJudge(
    @Param('arena') arena: string,
    @Param('judge', { schema: nameSchema }) judge: string,
  ): Promise<void> {
    return this.setup.removeJudge(arena, judge);
  }

  /** Which variable holds an endpoint's key, whether it is set, and whether it may go there. */
  @Get('setup/key')
  @Allow('admin')
  key(@Query({ schema: keyQuerySchema }) endpoint: KeyQuery): Promise<KeyStatus> {
    return this.setup.keyStatus(endpoint);
  }

  /** Tries a judge with one call. */
  @Post('setup/connection')
  @Allow('admin')
  @HttpCode(200)
  connection(
    @CurrentUser() user: User,
    @Param('arena') arena: string,
    @Body({ schema: judgeSchema }) judge: Judge,
  ): Promise<ConnectionTest> {
    return this.setup.testConnection(user, arena, judge);
  }

  /** Downloads the arena as a config with its files. */
  @Get('config')
  @Allow('admin')
  config(
    @Param('arena') arena: string,
    @Query({ schema: configQuerySchema }) query: ConfigQuery,
    @Res() response: Response,
  ): Promise<void> {
    return sendDownload(response, downloadName(arena, 'config.zip'), this.archive.zip(arena, query));
  }
}
