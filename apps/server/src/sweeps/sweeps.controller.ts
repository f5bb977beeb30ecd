import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import {
  type ResumeRequest,
  resumeRequestSchema,
  type SweepEstimate,
  type SweepProgress,
  withoutProviderMessages,
} from '@tiebreak/contracts';
import { type SweepRequest, sweepRequestSchema } from '@tiebreak/contracts';
import { z } from 'zod';
import { Allow } from '../access/allow.decorator';
import { CurrentUser, type User } from '../access/user';
import { type SweepId, SweepsService } from './sweeps.service';

const Sweep = () =>
  Param('sweep', { schema: z.union([z.literal('latest'), z.coerce.number().pipe(z.int32())]) });

@Controller('arenas/:arena/sweeps')
export class SweepsController {
  constructor(private readonly sweeps: SweepsService) {}

  /** Starts a sweep, which spends money. */
  @Post()
  @Allow('admin')
  start(
    @Param('arena') arena: string,
    @Body({ schema: sweepRequestSchema }) request: SweepRequest,
  ): Promise<SweepProgress> {
    return this.sweeps.start(arena, request);
  }

  /** The calls, tokens and cost of a sweep. Makes no call. */
  @Post('estimate')
  @Allow('admin')
  @HttpCode(200)
  estimate(
    @Param('arena') arena: string,
    @Body({ schema: sweepRequestSchema }) request: SweepRequest,
  ): Promise<SweepEstimate> {
    return this.sweeps.estimate(arena, request);
  }

  /** Progress, spend and failures of a sweep, by its id or as "latest". */
  @Get(':sweep')
  @Allow('viewer')
  async progress(
    @Param('arena') arena: string,
    @Sweep() id: SweepId,
    @CurrentUser() user: User,
  ): Promise<SweepProgress> {
    const progress = await this.sweeps.progress(arena, id);
    return user.role === 'admin'
      ? progress
      : withoutProviderMessages(progress, 'Only an admin sees the message.');
  }

  /** Stops a sweep once its calls in flight are stored. */
  @Post(':sweep/pause')
  @Allow('admin')
  @HttpCode(200)
  pause(@Param('arena') arena: string, @Sweep() id: SweepId): Promise<SweepProgress> {
    return this.sweeps.stop(arena, id, 'paused');
  }

  /** Stops a sweep, and gives up its calls in flight. */
  @Post(':sweep/cancel')
  @Allow('admin')
  @HttpCode(200)
  cancel(@Param('arena') arena: string, @Sweep() id: SweepId): Promise<SweepProgress> {
    return this.sweeps.stop(arena, id, 'cancelled');
  }

  /** Starts a new sweep for what this one left undone, without what failed. */
  @Post(':sweep/resume')
  @Allow('admin')
  resume(
    @Param('arena') arena: string,
    @Sweep() id: SweepId,
    @Body({ schema: resumeRequestSchema }) { keys }: ResumeRequest,
  ): Promise<SweepProgress> {
    return this.sweeps.resume(arena, id, keys, false);
  }

  /** Starts a new sweep for what this one left undone, with what failed. */
  @Post(':sweep/retry')
  @Allow('admin')
  retry(
    @Param('arena') arena: string,
    @Sweep() id: SweepId,
    @Body({ schema: resumeRequestSchema }) { keys }: ResumeRequest,
  ): Promise<SweepProgress> {
    return this.sweeps.resume(arena, id, keys, true);
  }
}
