import { Injectable } from '@nestjs/common';
import { Transactional } from '@nestjs-cls/transactional';
import { InputError } from '@tiebreak/contracts';
import { ArenasRepository } from '../../arenas/arenas.repository';
import { BatchesRepository } from '../../calls/batches/batches.repository';
import { RunsRepository } from '../../runs/runs.repository';
import { SweepsRepository } from '../../runs/sweeps/sweeps.repository';
import { BackupsRepository } from './backups.repository';

export interface Restored {
  rows: number;
  arenas: string[];
}

@Injectable()
export class RestoreService {
  constructor(
    private readonly backups: BackupsRepository,
    private readonly arenas: ArenasRepository,
    private readonly sweeps: SweepsRepository,
    private readonly runs: RunsRepository,
    private readonly batches: BatchesRepository,
  ) {}

  @Transactional()
  async restore(path: string): Promise<Restored> {
    await this.backups.lockArenas();
    const [present] = await this.arenas.list();
    if (present) {
      throw new InputError(
        'store-not-empty',
        `The store already has the arena "${present.name}", and a restore needs an empty one. Nothing was changed. ` +
          'Point TIEBREAK_DATA_DIR at a new folder, or TIEBREAK_DATABASE_URL at a new database.',
      );
    }
    const rows = await this.backups.load(path);
    // Their jobs are gone, and a copy must not start to spend by itself.
    const reason = { code: 'restored', message: 'It had not finished when the backup was made.' };
    await this.sweeps.pauseAllRunning(reason);
    await this.runs.endUnfinished(reason);
    await this.batches.markAllRestored();
    return { rows, arenas: (await this.arenas.list()).map(({ name }) => name) };
  }
}
