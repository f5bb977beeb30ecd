import type { ArenaState, CostProblem, SweepEstimate } from '@tiebreak/contracts';
import { Notice } from '../../design/states';
import { CostProblemLine, isCostProblem } from '../cost-problem-line';
import { Refusal } from '../form';

function CostProblems({ state, code }: { state: ArenaState; code: CostProblem }) {
  return (['contestant', 'judge'] as const).flatMap((role) =>
    state[`${role}s`]
      .filter(({ costProblem }) => costProblem === code)
      .map(({ settings: { name } }) => (
        <CostProblemLine key={`${role} ${name}`} role={role} name={name} code={code} />
      )),
  );
}

export function PlanRefusal(props: { state: ArenaState; error: Error | null; onDropLimit: () => void }) {
  const { state, error, onDropLimit } = props;
  const code = error && 'code' in error && error.code;
  if (!isCostProblem(code)) return <Refusal error={error} />;
  return (
    <Notice tone="bad">
      <p>The limit in dollars cannot be kept.</p>
      <CostProblems state={state} code={code} />
      <div className="row advice">
        <button type="button" className="button" onClick={onDropLimit}>
          Remove the limit in dollars
        </button>
      </div>
    </Notice>
  );
}

export function PlanWarnings({ state, warnings }: { state: ArenaState } & Pick<SweepEstimate, 'warnings'>) {
  const others = warnings.filter(({ code }) => code !== 'unknown-price');
  return (
    <Notice tone="warn">
      {others.length < warnings.length && <CostProblems state={state} code="unknown-price" />}
      {others.map(({ code, message }, at) => (
        <p key={at}>
          {code === 'upper-bound'
            ? 'This sweep stops once its goal is settled. These figures are for judging every pair.'
            : message}
        </p>
      ))}
    </Notice>
  );
}
