import type { CascadeMember, Judge, Tier } from '@tiebreak/contracts';
import { CASCADE_DEFAULTS, memberOf, termsOf } from '@tiebreak/contracts/cascade';
import { Field } from '../design/controls';
import { Dialog } from '../design/dialog';
import { Notice } from '../design/states';
import { ConnectionResult, useConnectionTest } from './connection-test';
import { named, numberIn, type SettingsDraft, useDraft, useSaveSetup } from './draft';
import { EndpointFields, PROVIDER_OPTIONS } from './endpoint-fields';
import { Form, Refusal } from './form';
import { NameField } from './name-field';
import { Checkbox, More } from './step-parts';

const NEW_MEMBER: Partial<CascadeMember> = { provider: 'openai' };

const TITLES: Record<Tier, string> = { cheap: 'The cheap judge', strong: 'The strong judge' };

const whatDecides = (judge: Partial<Judge>) =>
  JSON.stringify([
    termsOf(judge),
    judge.cascade?.map(({ provider, model, params = {}, rubric, repeats = 1 }) => [
      provider,
      model,
      params,
      rubric,
      repeats,
    ]),
  ]);

export function CascadeDialog(props: { initial: Partial<Judge>; names: string[]; onClose: () => void }) {
  const { initial, names, onClose } = props;
  const { value, set, number } = useDraft<Judge>(initial);
  const cheap = useDraft<CascadeMember>(initial.cascade?.[0] ?? NEW_MEMBER);
  const strong = useDraft<CascadeMember>(initial.cascade?.[1] ?? NEW_MEMBER);
  const save = useSaveSetup();
  // The form requires each one's provider and model.
  const judge = { ...named(value), cascade: [cheap.value, strong.value] as Judge['cascade'] };
  const percent = (key: 'audit' | 'maxOverruled') => ({
    type: 'number',
    max: 100,
    step: 'any',
    placeholder: `${100 * CASCADE_DEFAULTS[key]}`,
    defaultValue: initial[key] === undefined ? undefined : Number((100 * initial[key]).toPrecision(12)),
    onChange({ target }: { target: HTMLInputElement }) {
      const typed = numberIn(target.value);
      set({ [key]: typed && typed / 100 });
    },
  });
  return (
    <Dialog title={initial.name ?? 'Add a cascade'} onClose={onClose}>
      <Form onSubmit={() => save.mutate({ judges: [judge] }, { onSuccess: onClose })}>
        <p className="soft">
          The cheap judge sees every battle in both orders. The strong one decides where those disagree or
          fail, and checks a random share of the rest. Together they are one voter.
        </p>
        {initial.name === undefined && (
          <div className="fields">
            <NameField taken={names} onChange={(name) => set({ name })} />
          </div>
        )}
        <MemberFields tier="cheap" draft={cheap} cascade={judge.name} initial={initial.cascade?.[0]} />
        <MemberFields tier="strong" draft={strong} cascade={judge.name} initial={initial.cascade?.[1]} />
        <More title="The audit">
          <div className="fields">
            <Field label="Percent to audit" hint="Of the cheap judge’s consistent verdicts.">
              <input min={1} {...percent('audit')} />
            </Field>
            <Field label="Fewest battles to audit">
              <input min={1} placeholder={`${CASCADE_DEFAULTS.minAudit}`} {...number('minAudit')} />
            </Field>
            <Field label="Fewest cases to audit in a category" hint="For each pair of contestants.">
              <input
                min={0}
                placeholder={`${CASCADE_DEFAULTS.minCategoryAudit}`}
                {...number('minCategoryAudit')}
              />
            </Field>
            <Field
              label="Percent that may be overruled"
              hint="Past this, the strong judge gets every battle."
            >
              <input min={0} {...percent('maxOverruled')} />
            </Field>
          </div>
        </More>
        {initial.name !== undefined && whatDecides(initial) !== whatDecides(judge) && (
          <Notice tone="warn">
            This makes a new revision. Its earlier votes leave the reports, and it votes anew. No reply is
            paid for twice.
          </Notice>
        )}
        <Refusal error={save.error} />
        <div className="row actions">
          <button className="button primary" disabled={save.isPending}>
            Save
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

interface MemberProps {
  tier: Tier;
  draft: SettingsDraft<CascadeMember>;
  cascade: string;
  initial: CascadeMember | undefined;
}

function MemberFields({ tier, draft, cascade, initial }: MemberProps) {
  const { value, set, text } = draft;
  const test = useConnectionTest();
  const asJudge = { ...value, name: `${cascade}/${memberOf({ cascade: [value, value] }, tier).name}` };
  return (
    <fieldset className="cascade-member stack">
      <legend>{TITLES[tier]}</legend>
      <Field label="Provider">
        <select {...text('provider')}>{PROVIDER_OPTIONS}</select>
      </Field>
      <EndpointFields draft={draft} />
      {initial?.rubric && (
        <Checkbox
          checked={value.rubric !== undefined}
          onChange={(on) => set({ rubric: on ? initial.rubric : undefined })}
        >
          Follow its own rubric, “{initial.rubric.name}”, in place of the arena’s
        </Checkbox>
      )}
      {JSON.stringify(test.variables) === JSON.stringify(asJudge) && <ConnectionResult test={test} />}
      <div className="row">
        <button
          type="button"
          className="button"
          disabled={test.isPending || !value.model}
          onClick={() => test.mutate(asJudge)}
        >
          {test.isPending ? 'Asking…' : 'Test with one call'}
        </button>
      </div>
    </fieldset>
  );
}
