import { Controller } from '@nestjs/common';
import type { Input } from '@tiebreak/contracts/api';
import { ClientSignal } from '../platform/http/client-signal.decorator';
import { Route } from '../platform/http/route.decorator';
import { AttendanceService } from './attendance/attendance.service';
import { RunProgressService } from './run-progress.service';

@Controller()
export class RunsController {
  constructor(
    private readonly progress: RunProgressService,
    private readonly attendance: AttendanceService,
  ) {}

  @Route('attendRun')
  async attend({ arena, run }: Input<'attendRun'>, @ClientSignal() connection: AbortSignal) {
    await this.attendance.attend(await this.progress.find(arena, run), connection);
  }

  @Route('advanceRun')
  advance({ arena, run, body }: Input<'advanceRun'>) {
    return this.progress.advance(arena, run, body);
  }
}
