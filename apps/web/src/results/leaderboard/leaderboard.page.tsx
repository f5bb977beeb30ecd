import type { RankReport } from '@tiebreak/stats';
import { Segmented } from '../../design/controls';
import { ErrorNotice } from '../../design/states';
import { FilterBar, useWholeRanking } from '../live/filter-bar';
import { LiveReport } from '../live/live-report';
import { useFilters } from '../live/use-filters';
import { useReport } from '../live/use-report';
import { LeaderboardView } from './leaderboard.view';

const VOTERS = [
  ['judge', 'Judges'],
  ['human', 'Humans'],
  ['corrected', 'Corrected'],
] as const;

function MethodControls() {
  const { search, change } = useFilters();
  const whole = useWholeRanking();
  const leading = whole?.voters.kind === 'human' ? 'human' : 'judge';
  const hasBothKinds = !!whole?.humans || whole?.warnings.some(({ code }) => code === 'few-judged');
  const kind = search.get('kind') ?? leading;
  const voters = search.has('corrected') ? 'corrected' : kind === 'human' ? 'human' : 'judge';
  const joint = search.get('joint') === 'true';
  const styled = search.has('styleControl');
  return (
    <>
      {hasBothKinds && (
        <Segmented
          label="Voters"
          options={VOTERS}
          value={voters}
          onChange={(chosen) =>
            change(
              chosen === 'corrected'
                ? { corrected: 'true', kind: '', styleControl: '' }
                : { corrected: '', kind: chosen === leading ? '' : chosen },
            )
          }
        />
      )}
      <label className="switch" title="Take out what length and formatting have won">
        <input
          type="checkbox"
          checked={styled}
          onChange={() => change({ styleControl: styled ? '' : 'true', corrected: '' })}
        />
        Style control
      </label>
      <label className="switch" title="Widen the ranges of ranks until they all hold at once">
        <input type="checkbox" checked={joint} onChange={() => change({ joint: joint ? '' : 'true' })} />
        Joint ranks
      </label>
    </>
  );
}

export function LeaderboardPage() {
  const { shared, search, pick, change } = useFilters();
  const query = { ...shared, ...pick('kind', 'corrected', 'styleControl', 'joint', 'anchor', 'pool') };
  const ranking = useReport<RankReport>('rank', query);
  const composite = !shared.category && (ranking.data?.report.available.categories.length ?? 0) > 1;
  // These take longer than the ranking, which does not wait for them.
  const details = useReport<RankReport>(
    'rank',
    { ...query, headToHead: true, history: true, ...(composite && { composite, ...pick('categoryWeight') }) },
    ranking.isSuccess && !ranking.isPlaceholderData,
  );
  return (
    <LiveReport
      query={ranking}
      beside={[details.data]}
      filters={
        <FilterBar>
          <MethodControls />
        </FilterBar>
      }
    >
      {(report) => (
        <>
          <LeaderboardView
            report={report}
            details={details.data?.report}
            weighing={{
              chosen: search.getAll('categoryWeight'),
              onChange: (categoryWeight) => change({ categoryWeight }, true),
            }}
          />
          <ErrorNotice error={details.error} />
        </>
      )}
    </LiveReport>
  );
}
