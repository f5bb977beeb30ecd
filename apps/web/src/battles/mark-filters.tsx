import { useSearchParams } from 'react-router';
import { describeSetting, isOn, type ViewKey, viewOf } from '../results/view';
import { comparesVerdicts, partsOfMark } from './mark-words';
import { SearchBox } from './search-box';

export const MARK_FILTERS = [
  ...[
    'behind',
    'contestant',
    'by',
    'inCategory',
    'inTrack',
    'inCriterion',
    'case',
    'outcome',
    'differing',
    'q',
  ],
  ...['category', 'criterion', 'track', 'tier', 'turn', 'voter', 'allRevisions'],
  ...['kind', 'pool', 'failedResponses', 'styleControl', 'corrected'],
];

/** A figure's own filters are shown and not offered: with others, the list would be behind no figure. */
export function MarkFilters({ filters }: { filters: URLSearchParams }) {
  const [, setSearch] = useSearchParams();
  const settings = Object.entries(viewOf(filters)).map(([key, value]) =>
    describeSetting(key as ViewKey, value),
  );

  function set(key: string, value: string) {
    const next = new URLSearchParams(filters);
    if (value) next.set(key, value);
    else next.delete(key);
    setSearch(next);
  }

  return (
    <form
      className="battle-filters"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        set('q', (new FormData(event.currentTarget).get('q') as string).trim());
      }}
    >
      <SearchBox words={filters.get('q')} />
      <div className="row small">
        {comparesVerdicts(filters) && (
          <label className="row">
            <input
              type="checkbox"
              checked={isOn(filters.get('differing'))}
              onChange={({ target }) => set('differing', target.checked ? 'true' : '')}
            />
            Only where they disagree
          </label>
        )}
        {[...partsOfMark(filters), ...settings].map((text) => (
          <span key={text} className="badge">
            {text}
          </span>
        ))}
        <button type="button" className="badge filter-chip" onClick={() => setSearch({})}>
          Clear filters
        </button>
      </div>
    </form>
  );
}
