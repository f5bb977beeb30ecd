import { Controller, Get, Param } from '@nestjs/common';
import type { CheckPassRate } from '@tiebreak/contracts';
import { Allow } from '../access/allow.decorator';
import { ChecksService } from './checks.service';

@Controller('arenas/:arena')
export class ChecksController {
  constructor(private readonly checks: ChecksService) {}

  /** The pass rate of each check, for each contestant. */
  @Get('reports/checks')
  @Allow('viewer')
  passRates(@Param('arena') arena: string): Promise<CheckPassRate[]> {
    return this.checks.passRates(arena);
  }
}
