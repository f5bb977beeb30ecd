import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import {
  type CompareQuery,
  compareQuerySchema,
  type GateQuery,
  gateQuerySchema,
  type GateScope,
  gateScopeSchema,
  type GateSetting,
  type SequenceRequest,
  sequenceRequestSchema,
  type SequenceState,
} from '@tiebreak/contracts';
import type { CompareReport, GateReport } from '@tiebreak/stats';
import { Allow } from '../access/allow.decorator';
import { CurrentUser, type User } from '../access/user';
import { ComparisonsService } from './comparisons.service';

@Controller('arenas/:arena')
export class ComparisonsController {
  constructor(private readonly comparisons: ComparisonsService) {}

  /** The net improvement of one contestant over another, or of every version step. */
  @Get('reports/compare')
  @Allow('viewer')
  compare(
    @Param('arena') arena: string,
    @Query({ schema: compareQuerySchema }) query: CompareQuery,
    @CurrentUser() user: User,
  ): Promise<CompareReport> {
    return this.comparisons.compare(arena, query, user);
  }

  /** Whether a candidate passes the gate, on the stored votes. */
  @Get('reports/gate')
  @Allow('viewer')
  gate(
    @Param('arena') arena: string,
    @Query({ schema: gateQuerySchema }) query: GateQuery,
    @CurrentUser() user: User,
  ): Promise<GateReport> {
    return this.comparisons.gate(arena, query, user);
  }

  /** The same within the given cases. */
  @Post('reports/gate')
  @Allow('admin')
  @HttpCode(200)
  gateWithin(
    @Param('arena') arena: string,
    @Query({ schema: gateQuerySchema }) query: GateQuery,
    @Body({ schema: gateScopeSchema }) scope: GateScope,
    @CurrentUser() user: User,
  ): Promise<GateReport> {
    return this.comparisons.gate(arena, query, user, scope);
  }

  /** Whether the arena has hidden cases or required checks, which change how a gate on a config works. */
  @Get('gate-setting')
  @Allow('admin')
  gateSetting(@Param('arena') arena: string): Promise<GateSetting> {
    return this.comparisons.gateSetting(arena);
  }

  /** Records the order of cases for a sequential comparison, or gives the one recorded. */
  @Post('sequences')
  @Allow('admin')
  beginSequence(
    @Param('arena') arena: string,
    @Body({ schema: sequenceRequestSchema }) request: SequenceRequest,
  ): Promise<SequenceState> {
    return this.comparisons.beginSequence(arena, request);
  }
}
