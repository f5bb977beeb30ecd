import { Controller, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiConsumes } from '@nestjs/swagger';
import {
  type BatchQuery,
  batchQuerySchema,
  type ImportPart,
  nameSchema,
  type UploadPreview,
  type UploadQuery,
  uploadQuerySchema,
} from '@tiebreak/contracts';
import type { Request, Response } from 'express';
import { Allow } from '../access/allow.decorator';
import { CurrentUser, type User } from '../access/user';
import { answerWithEvents } from './import-events';
import { ImportsService } from './imports.service';
import { previewOf, previewUpload } from './upload-preview';
import { partsOfBatch, splitBatch } from './uploaded-batch';
import { UPLOAD_TYPE, withBodyOnDisk, withUploadedFile } from './uploaded-file';

/** For the web client, which sends a file as it is. */
@Controller()
export class UploadsController {
  constructor(private readonly imports: ImportsService) {}

  /** Says what a file holds, and stores nothing. */
  @Post('uploads/preview')
  @Allow('admin')
  @HttpCode(200)
  @ApiConsumes(UPLOAD_TYPE)
  preview(
    @Query({ schema: uploadQuerySchema }) query: UploadQuery,
    @Req() request: Request,
  ): Promise<UploadPreview> {
    return withUploadedFile(request, { ...query, skipBadRows: true }, previewUpload);
  }

  /** Imports a file as it is, all or nothing. Answers with a line for each event. */
  @Post('arenas/:arena/uploads')
  @Allow('admin')
  @ApiConsumes(UPLOAD_TYPE)
  upload(
    @CurrentUser() user: User,
    @Param('arena', { schema: nameSchema }) arena: string,
    @Query({ schema: uploadQuerySchema }) query: UploadQuery,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    return withUploadedFile(request, query, (rows) =>
      answerWithEvents(response, (onProgress, send) => {
        async function* parts(): AsyncGenerator<ImportPart> {
          yield { file: query.name, cases: [], responses: [], votes: [] };
          yield* rows;
          send({ file: previewOf(rows) });
        }
        return this.imports.import(user, arena, { replace: query.replace }, parts(), onProgress);
      }),
    );
  }

  /** Imports several files, all of them or none. Answers with a line for each event. */
  @Post('arenas/:arena/uploads/batch')
  @Allow('admin')
  @ApiConsumes(UPLOAD_TYPE)
  uploadBatch(
    @CurrentUser() user: User,
    @Param('arena', { schema: nameSchema }) arena: string,
    @Query({ schema: batchQuerySchema }) { listBytes, replace }: BatchQuery,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    return withBodyOnDisk(request, async (body) => {
      const parts = partsOfBatch(await splitBatch(body, listBytes));
      return answerWithEvents(response, (onProgress) =>
        this.imports.import(user, arena, { replace }, parts, onProgress),
      );
    });
  }
}
