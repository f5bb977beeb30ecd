import type { MarkQuery } from '@tiebreak/contracts';
import { rankEvidence } from '../ranking/rank-report';
import type { VoteTable } from '../table/vote-table';
import { battleStyles } from '../verdicts/battle-styles';
import { evidenceOf } from '../verdicts/evidence';
import { type MarkedVerdicts, placesBetween } from './marked-verdicts';

/** A `rating` rests on what its estimator reads. A `record` is the main voters' verdicts as they are. */
export function rankingVerdicts(table: VoteTable, query: MarkQuery): MarkedVerdicts {
  const { selection, electorate, evidence } = rankEvidence(table, query);
  if (query.behind === 'record')
    return { selection, verdicts: evidenceOf(selection, electorate.counts).verdicts, pick: placesBetween };
  const { verdicts } = evidence;
  const styles = query.styleControl ? battleStyles(selection) : undefined;
  return {
    selection,
    verdicts,
    pick: (from, to) => (styles && !styles.a[verdicts.battle[from]!] ? [] : placesBetween(from, to)),
  };
}
