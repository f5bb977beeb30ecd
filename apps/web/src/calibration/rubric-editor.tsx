import type { CandidateSetup, Rubric } from '@tiebreak/contracts';
import { withChanges } from '@tiebreak/contracts/guideline-changes';
import { useEffect, useState } from 'react';
import { api } from '../api/client';
import { useChange } from '../api/queries';
import { Field } from '../design/controls';
import { Form, Refusal } from '../setup/form';
import { useArena } from '../shell/arena-context';
import { CostLine } from './cost-line';
import { differs, draftOf, priceOf, type RubricDraft, toRequest, useStoredDraft } from './rubric-draft';
import { SuggestButton } from './suggest-button';
import { useBudget } from './use-budget';
import { CALIBRATION_ROUTES, useCalibrationAddress, useEstimate } from './use-calibration';

const TYPING_PAUSE_MS = 400;

interface RubricEditorProps {
  candidates: CandidateSetup[];
  /** The one whose battles are listed. */
  shown: CandidateSetup | undefined;
  /** The ids of tries that stopped too early to be compared. */
  unfinished: string[];
  isAsking: boolean;
}

/** False from each change until the typing pauses. */
function useIsSteady(value: unknown): boolean {
  const [steady, setSteady] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSteady(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return steady === value;
}

export function RubricEditor({ candidates, shown, unfinished, isAsking }: RubricEditorProps) {
  const { name: arena } = useArena();
  const { change } = useCalibrationAddress();
  const [edited, keep] = useStoredDraft(arena);
  const [chosen, choose] = useState<string>();
  const editable = candidates.filter(({ rubric }) => rubric);
  const withId = (wanted: string | undefined) => editable.find(({ id }) => id === wanted);
  const usual = withId(shown?.id) ?? editable[0];
  const start = edited ? withId(edited.from) : (withId(chosen) ?? usual);
  const untouched = start && draftOf(start, candidates);
  const draft = edited ?? untouched;
  const isNew = edited !== undefined && differs(edited, untouched);
  // The one that it began as is asked too, where it has not been, so that the two can be compared.
  // A try that stopped may never finish, as with a mistyped model, so it is nobody's baseline.
  const baseline = start && unfinished.includes(start.id) ? usual : start;
  const also = baseline ? [baseline.id] : [];
  const { fields, options } = useBudget();
  const isReady = useIsSteady(edited) && isNew;
  const estimate = useEstimate(
    isReady ? { query: {}, body: { drafts: toRequest(edited), ask: also, options } } : undefined,
  );
  const attempt = useChange(CALIBRATION_ROUTES, async (tried: RubricDraft) => {
    const { ids } = await api.addCandidates({ arena, body: toRequest(tried) });
    await api.askCandidates({ arena, query: {}, body: { ask: [...ids, ...also], options } });
    keep(undefined);
    choose(ids[0]);
    change({ trying: ids[0], against: ids[0] === baseline?.id ? undefined : baseline?.id, show: undefined });
    // Its progress and its result are at the top.
    scrollTo(0, 0);
  });
  if (!draft) return null;

  const { rubric, settings } = draft;
  const setRubric = (changes: Partial<Rubric>) => keep({ ...draft, rubric: { ...rubric, ...changes } });
  return (
    <section className="card stack rubric-editor" aria-label="Edit the rubric">
      <div>
        <h2>Try another wording</h2>
        <p className="soft small">Raters and rankings see nothing of it until you adopt it.</p>
      </div>
      {start && editable.length > 1 && (
        <Field label="Start from" hint={isNew ? 'To start from another, discard the changes.' : undefined}>
          <select
            value={start.id}
            disabled={isNew}
            onChange={({ target }) => {
              keep(undefined);
              choose(target.value);
            }}
          >
            {editable.map(({ id, judge }) => (
              <option key={id} value={id}>
                {judge}
              </option>
            ))}
          </select>
        </Field>
      )}
      {start && !unfinished.includes(start.id) && rubric.prompt === undefined && (
        <SuggestButton
          candidate={start}
          onTake={(changes) => setRubric({ guidelines: withChanges(rubric.guidelines, changes) })}
        />
      )}
      <Form onSubmit={() => attempt.mutate(draft)}>
        {rubric.prompt === undefined ? (
          <>
            <Field label="Question">
              <textarea
                required
                rows={2}
                value={rubric.question}
                onChange={({ target }) => setRubric({ question: target.value })}
              />
            </Field>
            <Field label="Guidelines" hint="One on each line, the most important first.">
              <textarea
                rows={10}
                value={rubric.guidelines.join('\n')}
                onChange={({ target }) => setRubric({ guidelines: target.value.split('\n') })}
              />
            </Field>
          </>
        ) : (
          <Field
            label="Whole prompt"
            hint="With {{response_a}} and {{response_b}}. The judge gets only this."
          >
            <textarea
              required
              rows={14}
              value={rubric.prompt}
              onChange={({ target }) => setRubric({ prompt: target.value })}
            />
          </Field>
        )}
        <div className="fields">
          <Field label="Model">
            <input
              required
              value={settings.model}
              onChange={({ target }) => {
                const price = priceOf(target.value, settings, candidates);
                keep({ ...draft, settings: { ...settings, model: target.value, price } });
              }}
            />
          </Field>
          <Field label="Name of the candidate">
            <input
              required
              value={draft.name}
              onChange={({ target }) => keep({ ...draft, name: target.value })}
            />
          </Field>
        </div>
        <div className="stack rubric-actions">
          {fields}
          {isNew ? (
            <CostLine estimate={estimate} />
          ) : (
            <p className="soft small">Change something to see what a try costs.</p>
          )}
          <Refusal error={attempt.error} />
          <div className="row">
            <button className="button primary" disabled={!estimate.data || isAsking || attempt.isPending}>
              Try it
            </button>
            {edited && (
              <button type="button" className="button quiet" onClick={() => keep(undefined)}>
                Discard the changes
              </button>
            )}
          </div>
        </div>
      </Form>
    </section>
  );
}
