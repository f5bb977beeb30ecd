import type { ArenaState, LiveSettings } from '@tiebreak/contracts';
import { useState } from 'react';
import { Link } from 'react-router';
import { api } from '../../api/client';
import { useChange } from '../../api/queries';
import { Field } from '../../design/controls';
import { Notice } from '../../design/states';
import { useArena } from '../../shell/arena-context';
import { arenaPath } from '../../shell/arena-path';
import { CostProblemLine } from '../cost-problem-line';
import { useDraft } from '../draft';
import { Form, Refusal } from '../form';

const DEFAULTS = {
  contestants: [],
  messagesPerMinute: 30,
  reveal: 'on-close',
} satisfies Partial<LiveSettings>;

export function LiveForm({ live, contestants }: Pick<ArenaState, 'live' | 'contestants'>) {
  const { name: arena } = useArena();
  const draft = useDraft<LiveSettings>(live ?? DEFAULTS);
  const [isShort, setShort] = useState(false);
  const save = useChange(['getSetup', 'getLiveOverview', 'getLiveStatus'], (wanted: LiveSettings | null) =>
    api.changeSetup({ arena, body: { live: wanted } }),
  );
  // A local config may also have listed applications and commands.
  const models = contestants.flatMap(({ settings }) => (settings.model ? settings.name : []));
  const offered = [...new Set([...models, ...(live?.contestants ?? [])])];
  const { contestants: chosen = [] } = draft.value;

  if (offered.length < 2) {
    return (
      <Notice>
        A chat needs two contestants whose replies a model writes.{' '}
        <Link to={`/${arenaPath(arena, '/setup/contestants')}`}>Add them</Link>, and come back. Applications
        and commands can chat too, from a config that is given to <code>tiebreak serve --config</code>.
      </Notice>
    );
  }

  const unbudgeted = contestants.flatMap(({ settings: { name }, costProblem }) =>
    costProblem && chosen.includes(name) ? { name, code: costProblem } : [],
  );
  function submit() {
    setShort(chosen.length < 2);
    // The form requires the other keys.
    if (chosen.length >= 2) save.mutate(draft.value as LiveSettings);
  }
  const tick = (name: string, ticked: boolean) =>
    draft.set({ contestants: offered.filter((one) => (one === name ? ticked : chosen.includes(one))) });

  return (
    <div className="card" onChange={save.reset}>
      <Form onSubmit={submit}>
        <fieldset className="checks">
          <legend>Who answers</legend>
          {offered.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={chosen.includes(name)}
                onChange={({ target }) => tick(name, target.checked)}
              />
              <bdi>{name}</bdi>
            </label>
          ))}
        </fieldset>
        {unbudgeted.length > 0 && (
          <Notice tone="warn">
            <p>The day’s budget can be kept only for models with a price and a limit on their output.</p>
            {unbudgeted.map((one) => (
              <CostProblemLine key={one.name} role="contestant" {...one} />
            ))}
          </Notice>
        )}
        <div className="fields">
          <Field label="Budget for a day ($)" hint="It is never passed. A day begins at midnight in UTC.">
            <input {...draft.number('maxCostPerDay')} min={0.000001} step="any" required />
          </Field>
          <Field label="Messages in a minute" hint="The most for each rater.">
            <input {...draft.number('messagesPerMinute')} min={1} max={10_000} required />
          </Field>
          <Field label="Reveal names" hint="A rater who sees names learns each contestant’s style.">
            <select {...draft.text('reveal')}>
              <option value="on-close">When the arena closes</option>
              <option value="after-vote">After each vote</option>
            </select>
          </Field>
        </div>
        {isShort && chosen.length < 2 && <Notice tone="bad">Choose at least two contestants.</Notice>}
        <Refusal error={save.error} />
        <div className="row">
          <button className="button primary" disabled={save.isPending}>
            {live ? 'Save' : 'Turn chats on'}
          </button>
          {live && (
            <button
              type="button"
              className="button"
              disabled={save.isPending}
              onClick={() => save.mutate(null)}
            >
              Turn chats off
            </button>
          )}
          <span className="soft small" role="status">
            {save.isSuccess && (save.variables ? 'Saved.' : 'Chats are off. The stored ones stay.')}
          </span>
        </div>
      </Form>
    </div>
  );
}
