import { useQuery } from '@tanstack/react-query';
import type { Invite, InviteKind, InviteRequest, NewInvite, Role } from '@tiebreak/contracts';
import { UserPlus } from 'lucide-react';
import { useState } from 'react';
import { api } from '../api/client';
import { arenasQuery, useChange } from '../api/queries';
import { Field } from '../design/controls';
import { CopyField } from '../design/copy-field';
import { formatDay } from '../design/dates';
import { Dialog } from '../design/dialog';
import { ErrorNotice, Notice } from '../design/states';

const KIND_CHOICES: Record<InviteKind, string> = {
  group: 'Link for a group',
  person: 'Link for one person',
  token: 'API token',
};

export const KIND_LABELS: Record<Invite['kind'], string> = {
  ...KIND_CHOICES,
  serve: 'Link printed by serve',
};

const ROLE_LABELS: Record<Role, string> = {
  rater: 'Rater: only votes',
  viewer: 'Viewer: reads reports',
  writer: 'Writer: only sends events',
  admin: 'Admin: does everything',
};

const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

/** The invite is for this arena, or for the only one there is, unless the admin says otherwise. */
export function InviteButton({ arena }: { arena?: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="button primary" onClick={() => setOpen(true)}>
        <UserPlus aria-hidden /> Invite
      </button>
      {open && (
        <Dialog title="Invite" onClose={() => setOpen(false)}>
          <InviteForm arena={arena} />
        </Dialog>
      )}
    </>
  );
}

function InviteForm({ arena }: { arena?: string }) {
  const { data: arenas = [] } = useQuery(arenasQuery);
  const [everywhere, setEverywhere] = useState(false);
  const [role, setRole] = useState<Role>('rater');
  const isWriter = role === 'writer';
  const usualDays = isWriter ? 365 : 14;
  const [ticked, setTicked] = useState<string[]>();
  const names = arenas.map(({ name }) => name);
  const chosen = ticked ?? (arena !== undefined ? [arena] : names.length === 1 ? names : []);
  const toggle = (name: string) =>
    setTicked(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
  const coversNothing = !everywhere && chosen.length === 0;
  const create = useChange(['listInvites'], (invite: InviteRequest) => api.createInvite({ body: invite }));
  if (create.data) return <CreatedInvite {...create.data} />;

  function submit(form: FormData) {
    create.mutate({
      kind: form.get('kind') as InviteKind,
      role,
      name: (form.get('name') as string).trim() || undefined,
      days: Number(form.get('days')),
      ...(everywhere ? { allArenas: true } : { arenas: chosen }),
    });
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit(new FormData(event.currentTarget));
      }}
    >
      <div className="fields">
        <Field label="Kind">
          <select name="kind">{optionsOf(isWriter ? { token: KIND_CHOICES.token } : KIND_CHOICES)}</select>
        </Field>
        <Field label="Role">
          <select name="role" value={role} onChange={({ target }) => setRole(target.value as Role)}>
            {optionsOf(ROLE_LABELS)}
          </select>
        </Field>
        <Field label="For whom (optional)">
          <input name="name" maxLength={60} autoComplete="off" />
        </Field>
        <Field label="Valid for (days)">
          <input
            key={usualDays}
            name="days"
            type="number"
            min={1}
            max={3650}
            defaultValue={usualDays}
            required
          />
        </Field>
      </div>
      <fieldset className="checks">
        <legend>Arenas</legend>
        <label>
          <input type="checkbox" checked={everywhere} onChange={() => setEverywhere(!everywhere)} />
          All, also those made later
        </label>
        {!everywhere &&
          names.map((name) => (
            <label key={name}>
              <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} /> {name}
            </label>
          ))}
      </fieldset>
      {coversNothing && <p className="soft">Tick the arenas that the invite is for.</p>}
      <ErrorNotice error={create.error} />
      <button className="button primary" disabled={create.isPending || coversNothing}>
        Make the invite
      </button>
    </form>
  );
}

function CreatedInvite({ kind, role, arenas, link, token, expiresAt }: NewInvite) {
  return (
    <>
      <p className="soft">It is shown only this once, and is valid until {formatDay(expiresAt)}.</p>
      {/^http:\/\/(127\.|localhost)/.test(link ?? '') && (
        <Notice tone="warn">
          This link works only on this machine. For others, whoever runs the server must start it again with{' '}
          <code>TIEBREAK_PUBLIC_URL</code> set to its address, as <code>tiebreak serve --host 0.0.0.0</code>.
        </Notice>
      )}
      <CopyField secret label={KIND_LABELS[kind]} value={link ?? token} />
      {role === 'writer' && (
        <p className="soft">
          Your application sends it as a bearer token with{' '}
          <code>POST /api/arenas/{encodeURIComponent(arenas?.[0] ?? 'ARENA')}/events</code>.
        </p>
      )}
    </>
  );
}
