import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { LatestReport } from '@tiebreak/contracts';
import { arenaQuery } from '../../api/queries';
import { useArena } from '../../shell/arena-frame';
import { searchOf } from '../links';
import type { ReportKind } from '../view';

const REFIT_POLL_MS = 1000;
const SWEEP_POLL_MS = 3000;

/** The latest report of its kind. The one before stays in view while a filter's change is fetched. */
export function useReport<Report>(kind: ReportKind, query: object, enabled = true) {
  return useQuery({
    ...arenaQuery<LatestReport<Report>>(useArena().name, `/latest/${kind}${searchOf(query)}`),
    enabled,
    placeholderData: keepPreviousData,
    // The end of a refit or of a sweep changes no vote, so the socket does not announce it.
    refetchInterval: ({ state: { data, error } }) =>
      !error && (data?.refitting ? REFIT_POLL_MS : data?.provisional && SWEEP_POLL_MS),
  });
}
