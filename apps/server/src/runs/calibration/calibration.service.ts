import { Injectable } from '@nestjs/common';
import {
  type CalibrationQuery,
  type CalibrationScope,
  type CandidateSetup,
  InputError,
  type SweepProgress,
} from '@tiebreak/contracts';
import { rubricOfJudge } from '@tiebreak/judging';
import {
  type CalibrationData,
  type CalibrationReport,
  calibrationReport,
  shareEvent,
  usualShare,
} from '@tiebreak/stats';
import type { User } from '../../access/user';
import { ArenasService } from '../../arenas/arenas.service';
import { SweepsService } from '../sweeps/sweeps.service';
import { CalibrationReader, type CalibrationState, type VotingEntry } from './calibration-reader';
import { toCandidateVote } from './candidate-votes';
import { CandidatesRepository } from './candidates.repository';
import { HoldoutRepository } from './holdout.repository';

/** Only the revision of an id lasts through a rename or an adoption. */
const lastingPart = (id: string) => /@([0-9a-f]{8})$/.exec(id)?.[1] ?? id;

/** A look at any other candidate's holdout would be missing from the record. */
function openedAmong({ records, candidates }: CalibrationState): VotingEntry[] {
  const openings = records.slice(records.findLastIndex(({ kind }) => kind !== 'opened') + 1);
  if (openings.length === 0)
    throw new InputError('holdout-sealed', 'The holdout is sealed. Open it first, which is recorded.');
  const opened = new Set(openings.flatMap((opening) => opening.candidates.map(lastingPart)));
  return candidates.filter(({ id }) => opened.has(lastingPart(id)));
}

function dataOf({ battles, others, candidates }: CalibrationState): CalibrationData {
  return {
    battles: [...battles, ...others],
    candidates: candidates.map(({ judge, id, origin, votes }) => ({
      judge,
      id,
      origin,
      votes: new Map(
        [...votes].map(([at, own]) => [at, own.map((vote) => toCandidateVote(battles[at]!, vote))]),
      ),
    })),
  };
}

function toSetup({ arena }: CalibrationState, entry: VotingEntry): CandidateSetup {
  const { id, judge, origin, basedOn, settings, missing } = entry;
  const rubric = settings && !settings.rule ? rubricOfJudge(settings, arena.rubric) : null;
  return { id, judge, origin, basedOn, settings, rubric, missing: missing.length };
}

/** Reports on an arena's candidates, and keeps its holdout's share. */
@Injectable()
export class CalibrationService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly reader: CalibrationReader,
    private readonly holdouts: HoldoutRepository,
    private readonly candidates: CandidatesRepository,
    private readonly sweeps: SweepsService,
  ) {}

  async get(user: User, name: string, query: CalibrationQuery) {
    // Read first: a page stops asking once the sweep has ended, so the report must then have all its votes.
    const sweep = await this.latestSweep(name, (await this.arenas.byName(name)).id);
    const { state, report } = await this.report(user, name, query);
    const candidates = state.candidates.map((entry) => toSetup(state, entry));
    return { report, candidates, sweep };
  }

  async listCandidates(name: string, scope: CalibrationScope): Promise<CandidateSetup[]> {
    const state = await this.reader.read(name, scope);
    return state.candidates.map((entry) => toSetup(state, entry));
  }

  /** The first report on any labelled battle seals the holdout. */
  async report(
    user: User,
    name: string,
    query: CalibrationQuery,
  ): Promise<{ state: CalibrationState; report: CalibrationReport }> {
    const { part = 'open', baseline, candidate, judge } = query;
    const state = await this.reader.read(name, query);
    if (part === 'holdout') state.candidates = openedAmong(state);
    await this.sealIfNew(user, state);
    const { share, records } = state;
    const options = { share, part, records, baseline, candidate, areChosen: judge !== undefined };
    return { state, report: calibrationReport(dataOf(state), options) };
  }

  async sealIfNew(user: User, { arena, share, records, battles, others }: CalibrationState): Promise<void> {
    if (records.length === 0 && battles.length + others.length > 0)
      await this.holdouts.add(arena.id, user.id, shareEvent(records, share, [])!);
  }

  async setShare(user: User, name: string, share: number | undefined): Promise<void> {
    const { arena, records, candidates } = await this.reader.read(name, {});
    const ids = candidates.map(({ id }) => id);
    const event = shareEvent(records, share ?? usualShare(records), ids);
    if (event) await this.holdouts.add(arena.id, user.id, event);
  }

  async latestSweep(name: string, arenaId: number): Promise<SweepProgress | null> {
    const id = await this.candidates.findLatestSweep(arenaId);
    return id === undefined ? null : this.sweeps.progress(name, id);
  }
}
