import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import {
  type BundleQuery,
  bundleQuerySchema,
  type SnapshotRequest,
  snapshotRequestSchema,
  type SnapshotSummary,
} from '@tiebreak/contracts';
import { reportPage } from '@tiebreak/formats';
import type { FrozenReport } from '@tiebreak/stats';
import type { Response } from 'express';
import { Allow } from '../access/allow.decorator';
import { downloadName } from '../exports/download-name';
import { SharingService } from './sharing.service';

async function sendPage(response: Response, frozen: FrozenReport): Promise<void> {
  const page = await reportPage(frozen);
  response.attachment(downloadName(frozen.source, `report-${frozen.madeAt.slice(0, 10)}.html`)).send(page);
}

@Controller('arenas/:arena')
export class SharingController {
  constructor(private readonly sharing: SharingService) {}

  /** Downloads the reports as one self-contained page. */
  @Get('report.html')
  @Allow('viewer')
  async page(
    @Param('arena') arena: string,
    @Query({ schema: bundleQuerySchema }) query: BundleQuery,
    @Res() response: Response,
  ): Promise<void> {
    await sendPage(response, await this.sharing.freeze(arena, query));
  }

  /** Freezes the reports under a permanent id. */
  @Post('snapshots')
  @Allow('admin')
  takeSnapshot(
    @Param('arena') arena: string,
    @Query({ schema: bundleQuerySchema }) query: BundleQuery,
    @Body({ schema: snapshotRequestSchema }) { name }: SnapshotRequest,
  ): Promise<SnapshotSummary> {
    return this.sharing.takeSnapshot(arena, query, name);
  }

  /** The arena's snapshots. */
  @Get('snapshots')
  @Allow('viewer')
  snapshots(@Param('arena') arena: string): Promise<SnapshotSummary[]> {
    return this.sharing.snapshots(arena);
  }

  /** The reports as they were frozen. */
  @Get('snapshots/:id')
  @Allow('viewer')
  snapshot(@Param('arena') arena: string, @Param('id') id: string): Promise<FrozenReport> {
    return this.sharing.snapshot(arena, id);
  }

  /** Deletes a snapshot for good. */
  @Delete('snapshots/:id')
  @Allow('admin')
  @HttpCode(204)
  deleteSnapshot(@Param('arena') arena: string, @Param('id') id: string): Promise<void> {
    return this.sharing.deleteSnapshot(arena, id);
  }

  /** Downloads a snapshot as one self-contained page. */
  @Get('snapshots/:id/report.html')
  @Allow('viewer')
  async snapshotPage(
    @Param('arena') arena: string,
    @Param('id') id: string,
    @Res() response: Response,
  ): Promise<void> {
    await sendPage(response, await this.sharing.snapshot(arena, id));
  }
}
