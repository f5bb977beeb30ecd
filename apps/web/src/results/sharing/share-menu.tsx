import { useQuery } from '@tanstack/react-query';
import { searchParamsOf } from '@tiebreak/client';
import { Camera, FileDown, Globe, History, Share } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { api } from '../../api/client';
import { arenaQuery, useChange } from '../../api/queries';
import { Field } from '../../design/controls';
import { CopyField } from '../../design/copy-field';
import { Dialog } from '../../design/dialog';
import { Menu, MenuItem } from '../../design/menu';
import { ErrorNotice } from '../../design/states';
import { Checkbox } from '../../setup/step-parts';
import { useAccount } from '../../session/account';
import { useArena } from '../../shell/arena-context';
import { arenaPath } from '../../shell/arena-path';
import { useShownRun, withRun } from '../../shell/shown-run';
import { useAddress } from '../live/use-address';
import { viewToFreeze } from '../view';
import { PublishDialog } from './publish-dialog';

export const snapshotPath = (arena: string, id: string) => `/${arenaPath(arena, `/results/snapshots/${id}`)}`;

function FreezeDialog({ query, onClose }: { query: URLSearchParams; onClose: () => void }) {
  const arena = useArena().name;
  const [name, setName] = useState('');
  const [includeTexts, setIncludeTexts] = useState(false);
  const frozen = new URLSearchParams([...query, ...searchParamsOf(includeTexts ? { includeTexts } : {})]);
  const freeze = useChange(['listSnapshots'], () =>
    api.createSnapshot({ arena, query: frozen, body: { name: name.trim() || undefined } }),
  );
  return (
    <Dialog title="Freeze a snapshot" onClose={onClose}>
      <p className="soft">
        A snapshot keeps these reports as they are now, with the filters, switches and weights that you have
        set. Its link opens for this arena's viewers and admins, and raters appear in it under pseudonyms.
      </p>
      {freeze.data ? (
        <CopyField secret label="Its link" value={location.origin + snapshotPath(arena, freeze.data.id)} />
      ) : (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            freeze.mutate();
          }}
        >
          <Field label="Name" hint="Optional, such as the release that it decides.">
            <input value={name} maxLength={200} onChange={({ target }) => setName(target.value)} />
          </Field>
          {query.has('candidate') && (
            <Checkbox checked={includeTexts} onChange={setIncludeTexts}>
              Include the two prompts, and the examples’ responses
            </Checkbox>
          )}
          <ErrorNotice error={freeze.error} />
          <button className="button primary" disabled={freeze.isPending}>
            {freeze.isPending ? 'Freezing…' : 'Freeze'}
          </button>
        </form>
      )}
    </Dialog>
  );
}

export function ShareMenu() {
  const { name } = useArena();
  const [freezing, setFreezing] = useState(false);
  const [publishing, setPublishing] = useState(false);
  const published = useQuery(arenaQuery('getPublication', { arena: name })).data?.published;
  const run = useShownRun();
  const admin = useAccount().role === 'admin';
  const query = searchParamsOf(viewToFreeze(useAddress().view));
  return (
    <>
      {published && (
        <button className="button quiet published" onClick={() => setPublishing(true)}>
          <Globe aria-hidden /> Published
        </button>
      )}
      <Menu
        align="end"
        trigger={
          <button className="button share" aria-label="Share">
            {published && <Globe className="published if-narrow" aria-hidden />}
            <Share aria-hidden /> <span className="if-wide">Share</span>
          </button>
        }
      >
        <MenuItem asChild>
          <a href={api.urlOf('downloadReport', { arena: name, query })} download>
            <FileDown aria-hidden /> Download as one HTML file
          </a>
        </MenuItem>
        {admin && (
          <MenuItem onSelect={() => setFreezing(true)}>
            <Camera aria-hidden /> Freeze a snapshot
          </MenuItem>
        )}
        <MenuItem asChild>
          <Link to={withRun(`/${arenaPath(name, '/results/snapshots')}`, run)}>
            <History aria-hidden /> Earlier snapshots
          </Link>
        </MenuItem>
        <MenuItem onSelect={() => setPublishing(true)}>
          <Globe aria-hidden /> Public leaderboard {published && <span className="badge warn">on</span>}
        </MenuItem>
      </Menu>
      {publishing && <PublishDialog onClose={() => setPublishing(false)} />}
      {freezing && <FreezeDialog query={query} onClose={() => setFreezing(false)} />}
    </>
  );
}
