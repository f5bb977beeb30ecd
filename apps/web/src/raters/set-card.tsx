import type { Study } from '@tiebreak/contracts';
import { setHeadline, setOutlook, setRemarks } from '@tiebreak/stats';
import { Link } from 'react-router';
import { Notice } from '../design/states';
import { useArena } from '../shell/arena-context';
import { arenaPath } from '../shell/arena-path';

/** What is left of the fixed set, if the study has one. */
export function SetCard(study: Study) {
  const { set, settings, raters } = study;
  const root = `/${arenaPath(useArena().name)}`;
  if (!set) return null;
  const outlook = setOutlook(set, settings);
  const tone = set.votesShort === 0 ? 'good' : raters.length > 0 ? 'warn' : undefined;
  return (
    <section className="card stack" aria-label="The fixed set">
      <div>
        <span className="eyebrow">Fixed set</span>
        <h2>{setHeadline(set)}</h2>
      </div>
      {set.battles > 0 && (
        <progress
          value={set.votesWanted - set.votesLeft}
          max={set.votesWanted}
          aria-label="Votes on the set"
          style={{ width: '100%' }}
        />
      )}
      {outlook && <Notice tone={tone}>{outlook}</Notice>}
      {setRemarks(set, study).map((remark) => (
        <p key={remark} className="soft small">
          {remark}
        </p>
      ))}
      {set.votesShort > 0 && raters.some(({ skips }) => skips > 0) && (
        <p className="soft small">
          A rater never gets a pair again after skipping it. You can vote on it yourself.
        </p>
      )}
      {set.votesLeft < set.votesWanted && (
        <div className="row">
          <Link className="button" to={`${root}/review`}>
            Settle disagreements
          </Link>
          <Link className="button" to={`${root}/results/judges`}>
            See how the judges did
          </Link>
        </div>
      )}
    </section>
  );
}
