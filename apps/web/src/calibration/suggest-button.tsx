import { useMutation, useQuery } from '@tanstack/react-query';
import type { CandidateSetup, GuidelineChanges, Suggestion } from '@tiebreak/contracts';
import { changesNothing } from '@tiebreak/contracts/guideline-changes';
import { counted } from '@tiebreak/stats/wording';
import { Lightbulb } from 'lucide-react';
import { useState } from 'react';
import { api } from '../api/client';
import { Dialog } from '../design/dialog';
import { Form, Refusal } from '../setup/form';
import { useArena } from '../shell/arena-context';
import { CostLine } from './cost-line';
import { useBudget } from './use-budget';

interface SuggestProps {
  /** Whose misses are read. */
  candidate: CandidateSetup;
  onTake: (changes: GuidelineChanges) => void;
}

function ChangeList({ title, guidelines }: { title: string; guidelines: string[] }) {
  if (guidelines.length === 0) return null;
  return (
    <div>
      <h3 className="eyebrow">{title}</h3>
      <ul className="suggested">
        {guidelines.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </div>
  );
}

function Suggested(
  props: Pick<Suggestion, 'model' | 'battles'> & { changes: GuidelineChanges; onTake: () => void },
) {
  const { model, battles, changes, onTake } = props;
  const isEmpty = changesNothing(changes);
  return (
    <>
      <p role="status">
        {model} read {counted(battles, 'miss', 'misses')}
        {isEmpty ? ', and suggests no change.' : '.'} {changes.reasoning}
      </p>
      <ChangeList title="Remove" guidelines={changes.removed} />
      <ChangeList title="Add" guidelines={changes.added} />
      {!isEmpty && (
        <>
          <p className="soft small">Only a try shows whether it helps. You can edit it first.</p>
          <button className="button primary" onClick={onTake}>
            Put it in the editor
          </button>
        </>
      )}
    </>
  );
}

function SuggestDialog({ candidate, onTake, onClose }: SuggestProps & { onClose: () => void }) {
  const request = { arena: useArena().name, query: { candidate: candidate.id } };
  const estimate = useQuery({
    queryKey: ['suggestion estimate', request],
    queryFn: () => api.estimateSuggestion(request),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const { fields, options } = useBudget();
  const suggest = useMutation({ mutationFn: () => api.suggestGuidelines({ ...request, body: options }) });
  const { data } = suggest;
  function take(changes: GuidelineChanges) {
    onTake(changes);
    onClose();
  }
  return (
    <Dialog title={`Suggest changes to ${candidate.judge}`} onClose={onClose}>
      {data?.changes ? (
        <Suggested {...data} changes={data.changes} onTake={() => take(data.changes!)} />
      ) : (
        <Form onSubmit={() => suggest.mutate()}>
          <p>
            Its model, {candidate.settings?.model}, is sent some of its misses, with the raters' notes and
            with names masked. No sealed or hidden case is sent.
          </p>
          {fields}
          <CostLine estimate={estimate} />
          <Refusal error={suggest.error ?? data?.failure} />
          <button className="button primary" disabled={!estimate.data || suggest.isPending}>
            {suggest.isPending ? 'Asking…' : 'Ask for a suggestion'}
          </button>
        </Form>
      )}
    </Dialog>
  );
}

export function SuggestButton(props: SuggestProps) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div>
      <button className="button" onClick={() => setIsOpen(true)}>
        <Lightbulb aria-hidden /> Suggest changes
      </button>
      {isOpen && <SuggestDialog {...props} onClose={() => setIsOpen(false)} />}
    </div>
  );
}
