import './publish.css';
import { useQuery } from '@tanstack/react-query';
import type { Publication } from '@tiebreak/contracts';
import { LESS_BLIND, localLinkNote, WHAT_IS_PUBLISHED } from '@tiebreak/contracts/publishing-words';
import { api } from '../../api/client';
import { arenaQuery, queryClient, useChange } from '../../api/queries';
import { CopyField } from '../../design/copy-field';
import { Dialog } from '../../design/dialog';
import { ErrorNotice, Loaded, Notice } from '../../design/states';
import { useAccount } from '../../session/account';
import { useArena } from '../../shell/arena-context';

function Links({ arena, links }: { arena: string; links: NonNullable<Publication['links']> }) {
  const note = localLinkNote(links.page);
  return (
    <>
      <CopyField label="Its link" value={links.page} />
      <CopyField label="Its badge, in Markdown" value={links.markdown} />
      <p className="row">
        <img className="public-badge" src={api.urlOf('publicBadge', { name: arena })} alt="The badge" />
        <a href={links.page} target="_blank" rel="noreferrer">
          Open the page
        </a>
      </p>
      {note && <p className="soft small">{note}</p>}
    </>
  );
}

export function PublishDialog({ onClose }: { onClose: () => void }) {
  const arena = useArena().name;
  const admin = useAccount().role === 'admin';
  const query = arenaQuery('getPublication', { arena });
  const change = useChange(['getPublication'], async (published: boolean) => {
    queryClient.setQueryData(query.queryKey, await api.setPublication({ arena, body: { published } }));
  });
  return (
    <Dialog title="Public leaderboard" onClose={onClose}>
      <p className="soft">
        A live page on the whole arena, without the filters that are set here. {WHAT_IS_PUBLISHED}
      </p>
      <Notice tone="warn">{LESS_BLIND}</Notice>
      <Loaded query={useQuery(query)}>
        {({ published, links }) => (
          <>
            {admin ? (
              <label className="switch">
                <input
                  type="checkbox"
                  role="switch"
                  checked={change.isPending ? change.variables : published}
                  onChange={() => change.isPending || change.mutate(!published)}
                />
                Publish the leaderboard
              </label>
            ) : (
              <p>{published ? 'It is published.' : 'It is not published. An admin can change that.'}</p>
            )}
            <ErrorNotice error={change.error} />
            {links && !change.isPending && <Links arena={arena} links={links} />}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
