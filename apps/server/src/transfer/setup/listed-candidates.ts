import { type Judge, LIMITS } from '@tiebreak/contracts';
import { revisionOfJudge, type StoredSetup } from '../../arenas/setup/stored-setup';
import type { NewCandidate } from '../../runs/calibration/candidates.repository';
import { settingsUnder } from '../../runs/calibration/roster';

/** The judges that are being tried, as a config's `candidates`. `tried` has the latest first. */
export function candidatesToList(tried: NewCandidate[], setup: StoredSetup): Judge[] {
  const names = new Set(setup.judges.keys());
  return tried.flatMap((candidate) => {
    const { name, revision, basedOn } = candidate;
    const settings = settingsUnder(setup.rubric, candidate);
    const judge = setup.judges.get(basedOn ?? name);
    const isAdopted = judge !== undefined && revisionOfJudge(setup, judge) === revision;
    if (!settings || isAdopted) return [];
    // An arena tells revisions of one name apart, and a config needs a name for each.
    const suffix = `-${revision.slice(0, 8)}`;
    const own = names.has(name) ? name.slice(0, LIMITS.nameLength - suffix.length) + suffix : name;
    names.add(own);
    return { ...settings, name: own };
  });
}
