import { Controller, Param, Post, Req, Res } from '@nestjs/common';
import { ApiConsumes } from '@nestjs/swagger';
import { nameSchema } from '@tiebreak/contracts';
import type { Request, Response } from 'express';
import { Allow } from '../access/allow.decorator';
import { CurrentUser, type User } from '../access/user';
import { answerWithEvents } from './import-events';
import { readImportStream } from './import-stream';
import { ImportsService } from './imports.service';

@Controller('arenas/:arena/imports')
export class ImportsController {
  constructor(private readonly imports: ImportsService) {}

  /** Imports JSON Lines, all or nothing: a header, parts with rows, and {"end": true}. Answers with a line for each event. */
  @Post()
  @Allow('admin')
  @ApiConsumes('application/x-ndjson')
  async import(
    @CurrentUser() user: User,
    @Param('arena', { schema: nameSchema }) arena: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const { header, parts } = await readImportStream(request);
    await answerWithEvents(response, (onProgress) =>
      this.imports.import(user, arena, header, parts, onProgress),
    );
  }
}
