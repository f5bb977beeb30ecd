import { useQuery } from '@tanstack/react-query';
import type { ArenaState, SweepEstimate, SweepOptions } from '@tiebreak/contracts';
import { counted, formatCount, formatDollars } from '@tiebreak/stats/wording';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { api } from '../../api/client';
import { useChange } from '../../api/queries';
import { Field } from '../../design/controls';
import { LimitField } from '../../design/limit-field';
import { type TableColumn, Table } from '../../design/table';
import { useArena } from '../../shell/arena-context';
import { numberIn, useDraft } from '../draft';
import { Form } from '../form';
import { More, Checkbox } from '../step-parts';
import { PlanRefusal, PlanWarnings } from './plan-advice';
import { SavingOptions } from './saving-options';

const PAIRINGS: Record<SweepOptions['pairs'], string> = {
  all: 'Every pair',
  versions: 'Each version against its previous',
  baseline: 'Each against a baseline',
  best: 'Until the best is known',
  ranking: 'Until the order is known',
};

export function SweepPlan({ state }: { state: ArenaState }) {
  const { name } = useArena();
  const earlier = state.sweepOptions;
  const { value, set, text, number } = useDraft<SweepOptions & { sample: number }>(
    earlier ?? { pairs: 'all', order: 'both' },
  );
  const { sample, ...options } = value;
  const body = { options, sample };
  // Planning a large sweep takes a while, so it waits until typing has ended.
  const [planned, setPlanned] = useState(body);
  const isPlanned = JSON.stringify(planned) === JSON.stringify(body);
  const estimate = useQuery({
    queryKey: ['estimate', name, planned],
    queryFn: ({ signal }) => api.estimateSweep({ arena: name, body: planned }, { signal }),
    meta: { route: 'estimateSweep' },
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const start = useChange(['getSetup', 'getSweep', 'listRunningSweeps'], () =>
    api.startSweep({ arena: name, body }),
  );
  const names = state.contestants.map(({ settings }) => settings.name);
  const choosePairs = (pairs: string) =>
    set({ pairs: pairs as SweepOptions['pairs'], baseline: pairs === 'baseline' ? names[0] : undefined });
  const limit = (key: 'maxCost' | 'maxCalls') => ({
    value: value[key] ?? '',
    onChange: (typed: string) => set({ [key]: numberIn(typed) }),
  });
  function dropCostLimit() {
    set({ maxCost: undefined });
    setPlanned({ ...body, options: { ...options, maxCost: undefined } });
    start.reset();
  }
  const known = isPlanned ? estimate.data : undefined;
  return (
    <section className="card stack">
      <h2>{earlier ? 'A new sweep' : 'Plan'}</h2>
      <Form onSubmit={() => (isPlanned ? start.mutate() : setPlanned(body))}>
        <div className="fields">
          <Field label="Pairs">
            <select value={value.pairs} onChange={({ target }) => choosePairs(target.value)}>
              {Object.entries(PAIRINGS).map(([pairs, title]) => (
                <option key={pairs} value={pairs}>
                  {title}
                </option>
              ))}
            </select>
          </Field>
          {value.pairs === 'baseline' && (
            <Field label="Baseline">
              <select {...text('baseline')}>
                {names.map((baseline) => (
                  <option key={baseline} value={baseline}>
                    {baseline}
                  </option>
                ))}
              </select>
            </Field>
          )}
          <Field label="Order">
            <select {...text('order')}>
              <option value="both">Both, which cancels a bias</option>
              <option value="random">One at random, for half the calls</option>
            </select>
          </Field>
          <Field label="Cases">
            <input min={1} placeholder={`All ${formatCount(state.cases)}`} {...number('sample')} />
          </Field>
        </div>
        <More title="Budget and seed" open={(earlier?.maxCost ?? earlier?.maxCalls) !== undefined}>
          <div className="fields">
            <LimitField label="Limit in dollars" step="any" {...limit('maxCost')} />
            <LimitField label="Limit on calls" step="1" {...limit('maxCalls')} />
            <Field label="Seed">
              <input placeholder="1" {...number('seed')} />
            </Field>
          </div>
          <Checkbox
            checked={value.settleByChecks ?? false}
            onChange={(settleByChecks) => set({ settleByChecks })}
          >
            Make no call where only one side passes its checks
          </Checkbox>
        </More>
        {known && <Estimate estimate={known} state={state} />}
        {isPlanned && (
          <PlanRefusal state={state} error={start.error ?? estimate.error} onDropLimit={dropCostLimit} />
        )}
        <div className="row actions">
          <span className="soft small" role="status">
            {isPlanned && estimate.isFetching && 'Estimating…'}
          </span>
          {isPlanned ? (
            <button
              key="start"
              className="button primary"
              disabled={!known || estimate.isFetching || start.isPending}
            >
              <Play aria-hidden /> Start the sweep
            </button>
          ) : (
            <button className="button primary">Estimate again</button>
          )}
        </div>
      </Form>
    </section>
  );
}

const COLUMNS: TableColumn<SweepEstimate['callers'][0]>[] = [
  { title: 'Who', cell: ({ name, role }) => `${name} (${role})` },
  { title: 'Calls', cell: ({ toMake }) => formatCount(toMake), number: true },
  { title: 'Free', cell: ({ reused, settled }) => formatCount(reused + settled), number: true },
  {
    title: 'Tokens',
    cell: ({ inputTokens, outputTokens }) => formatCount(inputTokens + outputTokens),
    number: true,
  },
  {
    title: 'Cost',
    cell: ({ costRange }) => (costRange ? describeRange(costRange) : 'unknown'),
    number: true,
  },
];

function describeRange({ low, high }: { low: number; high: number }): string {
  return formatDollars(low) === formatDollars(high)
    ? formatDollars(low)
    : `${formatDollars(low)} to ${formatDollars(high)}`;
}

function Estimate({ estimate, state }: { estimate: SweepEstimate; state: ArenaState }) {
  const { toMake, cost, costRange, callers, warnings } = estimate;
  return (
    <div className="stack estimate">
      <div>
        <h3>
          {toMake === 0
            ? 'No call is needed.'
            : `About ${counted(toMake, 'call')}, ${costRange ? `for ${describeRange(costRange)}` : 'at an unknown cost'}.`}
        </h3>
        {toMake > 0 && (
          <p className="soft small">
            {cost !== null && `The likeliest cost is ${formatDollars(cost)}. `}A model that thinks at length
            costs more. Try a few cases first to see.
          </p>
        )}
      </div>
      <Table label="Estimate" columns={COLUMNS} rows={callers} keyOf={(_, at) => at} />
      <SavingOptions advice={estimate.savings} />
      {toMake > 0 && warnings.length > 0 && <PlanWarnings state={state} warnings={warnings} />}
    </div>
  );
}
