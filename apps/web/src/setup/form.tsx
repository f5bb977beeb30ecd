import type { Explanation } from '@tiebreak/contracts';
import type { ReactNode } from 'react';
import { Notice } from '../design/states';
import { findingOf } from './finding';

export function Form({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }) {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      // A browser cannot point at a field that is folded away.
      onInvalid={({ target }) => (target as Element).closest('details')?.setAttribute('open', '')}
    >
      {children}
    </form>
  );
}

/** For the refusals whose own message speaks of the config or the command line. */
const BY_CODE: Record<string, string> = {
  'lineage-loop': 'These versions would form a loop. The first version must have “None” as its previous one.',
  'unknown-price': 'The limit in dollars cannot be kept, since a judge or contestant has no known price.',
  'unbounded-output':
    'The limit in dollars cannot be kept, since a judge or contestant has no limit on its output. Set its most output tokens under Setup, or limit the calls instead.',
  'key-not-paired':
    'A key would go to an address that it is not paired with. Only the store’s owner can pair them, by saving these settings.',
};

export function Refusal({ error }: { error: (Explanation & { code?: string }) | null | undefined }) {
  return error && <Notice tone="bad">{BY_CODE[error.code ?? ''] ?? findingOf(error)}</Notice>;
}
