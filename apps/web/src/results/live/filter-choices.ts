import type { RankReport } from '@tiebreak/stats';

/** For the values whose own names say too little. */
const ORIGIN_LABELS: Record<string, string> = { live: 'Live cases', fixed: 'Fixed cases' };

/** The filters that choose one value from a list. One without options is not offered. */
export function filterChoices(available: Partial<RankReport['available']> = {}) {
  const { categories = [], criteria = [], tracks = [], origins = [], tiers = [] } = available;
  return [
    { key: 'category', label: 'Category', none: 'All categories', options: categories },
    { key: 'criterion', label: 'Criterion', none: 'Overall', options: criteria },
    { key: 'track', label: 'Track', none: 'Public and hidden', options: tracks.length > 1 ? tracks : [] },
    { key: 'origin', label: 'Cases', none: 'Live and fixed', options: origins, labels: ORIGIN_LABELS },
    { key: 'tier', label: 'Tier', none: 'All tiers', options: tiers },
  ] as const;
}
